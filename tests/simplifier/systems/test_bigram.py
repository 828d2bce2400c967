from simplifier import Sentence, load_system
from simplifier.resources import Resources
from simplifier.systems.bigram.counts import read_counts
from tests.simplifier.systems.factories import find_targets, run_system

TEXT = "He [sought] to accomplish this."


def test_brown_has_its_known_counts():
    assert Resources("en").load("brown", read_counts)["the"] == 69_971


def test_the_best_bigram_score_is_the_mean_of_two_counts_of_the_inflected_word():
    counts = Resources("en").load("brown", read_counts)
    best = run_system("bigram", "en", TEXT).trace["candidates"][0]
    assert best["form"] == "tried"
    assert best["scores"]["bigram"] == (counts["he tried"] + counts["tried to"]) / 2


def test_only_the_frequency_strategy_ignores_the_context():
    with_context = run_system("bigram", "en", TEXT, strategy="context")
    without_context = run_system("bigram", "en", TEXT, strategy="frequency")
    assert set(run_system("bigram", "en", TEXT).candidates) == set(with_context.candidates)
    assert set(with_context.candidates) < set(without_context.candidates)
    for output in (with_context, without_context):
        counts = [c["scores"]["count"] for c in output.trace["candidates"] if not c["dropped"]]
        assert counts == sorted(counts, reverse=True)


def test_the_rarest_two_fifths_of_the_words_are_difficult():
    text = "The man had a gigantic dwelling near the verdant meadow."
    assert find_targets("bigram", "en", text) == ["gigantic", "dwelling", "verdant", "meadow"]
    assert find_targets("bigram", "en", text, difficult=0) == []


def test_the_threshold_is_computed_over_the_whole_document():
    texts = ["The man had a house.", "Verdant meadows enthralled gigantic ruminants."]
    system = load_system("bigram", "en")
    assert system.run([Sentence(texts[0])])[0].outputs
    assert not system.run([Sentence(text, document="d") for text in texts])[0].outputs
