import pytest

from simplifier import Sentence, measure_coverage
from simplifier.lexicons.senses import Sense
from simplifier.resources import Resources
from simplifier.resources.installer import add_resource
from simplifier.systems.cassa.ngram_senses import is_complex, load_sense_inventory
from tests.simplifier.systems.factories import find_targets, run_system

THESAURUS = (
    "UTF-8\nfarol|2\n-|embuste|mentira\n-|luz|lámpara|luz de gas\nembuste|1\n-|mentira|farol\n"
)
NGRAMS = "fue una mentira muy grande\t2000\t3\t1\nfue una luz muy grande\t2000\t2\t1\n"


@pytest.fixture
def small_resources(tmp_path, spanish_resources):
    for kind, content in (("thesaurus", THESAURUS), ("ngrams", NGRAMS)):
        (tmp_path / kind).write_text(content, "utf-8")
        add_resource(kind, "es", tmp_path / kind)


def test_senses_are_unique_word_sets_shared_by_their_members(small_resources):
    senses = load_sense_inventory(Resources("es").thesaurus).get_senses
    assert [set(s.words) for s in senses("farol")] == [{"embuste", "mentira"}, {"luz", "lámpara"}]
    assert [set(s.words) for s in senses("lámpara")] == [{"farol", "luz"}]


@pytest.mark.parametrize(("k", "expected"), [(10, True), (10.1, False), (0, True)])
def test_a_word_is_complex_when_a_synonym_is_k_times_as_frequent(k, expected):
    frequency = {"urbe": 5, "ciudad": 50, "villa": 1}.get
    assert is_complex("urbe", [Sense("thesaurus", ("villa", "ciudad"))], frequency, k) is expected


@pytest.mark.parametrize(
    ("text", "options", "best", "context"),
    [
        ("Eso fue una [farol] muy grande.", {}, "mentira", "5-gram"),
        ("Eso fue una [farol] muy grande.", {"context": False}, "luz", "not found"),
        ("Eso era una [farol] muy fea.", {}, "luz", "not found"),
        ("Eso era una [farol] muy grande.", {"backoff": True}, "mentira", "4-gram"),
        ("Eso era una [farol] muy fea.", {"backoff": True}, "mentira", "3-gram"),
        ("Fue una [farol] muy grande.", {}, "luz", "not found"),
    ],
)
def test_the_sense_is_chosen_by_context_with_frequency_as_fallback(
    small_resources, text, options, best, context
):
    output = run_system("cassa", "es", text, **options)
    assert (output.candidates[0], output.trace["notes"]["context"]) == (best, context)


def test_a_smaller_k_finds_more_words():
    text = "Los vecinos de la urbe contemplaban en silencio el edificio nuevo y la casa."
    targets = [set(find_targets("cassa", "es", text, k=k)) for k in (100, 10, 0)]
    assert "urbe" in targets[1]
    assert targets[0] < targets[1] < targets[2]


def test_coverage_matches_a_worked_example(small_resources):
    # Content words: farol, grande; farol, calle; luz. Only the two farol have a full context.
    texts = ["Eso fue una farol muy grande.", "Ese es el farol de la calle.", "La luz."]
    coverage = measure_coverage("es", [Sentence(text) for text in texts])
    assert (coverage["words"], coverage["contexts"]) == (5, 2)
    assert coverage["columns"] == ["k = 10", "k = 5", "k = 2", "No k"]
    extremes = {label: (shares[0], shares[-1]) for label, shares in coverage["shares"].items()}
    assert extremes == {
        "Complex words": (0.4, 1),
        "Baseline (absolute)": (0.4, 0.6),
        "Baseline (relative)": (1, 0.6),
        "Complex contexts": (1, 1),
        "CASSA (absolute)": (0.5, 0.5),
        "CASSA (relative)": (0.5, 0.5),
    }


def test_coverage_of_no_words_is_undefined_rather_than_zero():
    assert measure_coverage("es", [Sentence("12.")])["shares"]["Complex words"] == [None] * 4
