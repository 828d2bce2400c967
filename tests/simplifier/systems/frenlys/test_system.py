from pathlib import Path

import pytest
from packaging.requirements import Requirement

from simplifier import InputError, Sentence, Target, load_system
from simplifier.lang.standard_resources import MULTILINGUAL_MASKED_MODEL
from simplifier.resource_specs import Build
from simplifier.resources.catalogue import get_resource
from simplifier.systems import check_system, frenlys
from tests.simplifier.systems.factories import require_modules

TEXT = "Les vieilles demeures brillent."


def run_frenlys(text=TEXT, target="demeures", language="fr", candidates=None, **options):
    start = text.index(target)
    sentence = Sentence(text, (Target(start, start + len(target), candidates),))
    [result] = load_system("frenlys", language, options).run([sentence])
    assert result.error is None
    return result.outputs[0]


def list_stand_ins(language="fr", **options):
    provenance = load_system("frenlys", language, options).provenance
    return {each["paper"] for each in provenance["stand_ins"]}


def test_resyf_gives_the_three_simplest_of_every_sense(added_files):
    output = run_frenlys(selector="none", ranker="none")
    assert output.candidates == ("maisons", "châteaux", "gîtes", "retards")


def test_fasttext_gives_the_nearest_words_but_not_the_targets_own_forms(added_files):
    output = run_frenlys(generator="fasttext", neighbours=3, selector="none", ranker="none")
    assert [each["lemma"] for each in output.trace["candidates"]] == ["maison", "habiter", "palais"]


def test_the_pos_selector_drops_words_of_another_class(added_files):
    output = run_frenlys("Les demeures brillent.", generator="fasttext", neighbours=4)
    assert {each["dropped"] for each in output.trace["candidates"]} == {None}
    output = run_frenlys("Les maisons brillent.", "maisons", generator="fasttext", neighbours=4)
    dropped = {each["lemma"]: each["dropped"] for each in output.trace["candidates"]}
    assert dropped == {"demeure": None, "palais": None, "bateau": None, "habiter": "part of speech"}


def test_the_word_selector_keeps_cosines_above_a_half(added_files):
    output = run_frenlys(generator="fasttext", neighbours=4, selector="word")
    traces = {each["lemma"]: each for each in output.trace["candidates"]}
    assert traces["palais"]["scores"]["word similarity"] == pytest.approx(0.5736, abs=1e-4)
    assert traces["palais"]["dropped"] is None
    assert traces["bateau"]["dropped"] == "word similarity"


def test_the_sentence_selector_compares_with_the_mean_of_all_words(added_files):
    # "Demeures" and "brillent" cancel out, so the sentence points where "vieilles" does.
    output = run_frenlys(generator="fasttext", neighbours=4, selector="sentence")
    traces = {each["lemma"]: each for each in output.trace["candidates"]}
    assert traces["maison"]["scores"]["sentence similarity"] == pytest.approx(0.342, abs=1e-3)
    assert traces["maison"]["dropped"] == "sentence similarity"
    assert traces["bateau"]["dropped"] is None


@pytest.mark.parametrize("ranker", ["frequency", "senses", "svm"])
def test_every_ranker_puts_the_most_common_word_first(ranker):
    output = run_frenlys(candidates=("gentilhommières", "maisons", "bâtisses"), ranker=ranker)
    assert output.candidates[0] == "maisons"
    assert len(output.candidates) == 3


def test_frequency_breaks_ties_between_numbers_of_senses():
    output = run_frenlys(ranker="senses", per_sense=50)
    kept = [each["scores"] for each in output.trace["candidates"] if not each["dropped"]]
    scores = [(each["senses"], each["frequency"]) for each in kept]
    assert scores == sorted(scores, reverse=True)
    assert len({senses for senses, _ in scores}) < len(scores)


def test_stand_ins_are_recorded_until_the_original_resources_are_added(request):
    assert list_stand_ins() == {"ReSyf"}
    assert list_stand_ins("es") == {"ReSyf", "Delaf", "Lexique3 subtitle frequencies"}
    request.getfixturevalue("added_files")
    assert list_stand_ins(selector="word") == set()


@pytest.mark.parametrize(
    ("language", "text", "target", "expected"),
    [
        ("es", "Vive en una urbe lejana.", "urbe", "ciudad"),
        ("en", "They purchased a car.", "purchased", "bought"),
    ],
)
def test_frenlys_runs_in_spanish_and_english(language, text, target, expected):
    assert expected in run_frenlys(text, target, language).candidates


def test_the_svm_ranker_is_rejected_outside_french():
    with pytest.raises(InputError, match="only French"):
        check_system("frenlys", "es", {"ranker": "svm"})


def test_without_the_extra_only_masked_variants_are_unavailable(monkeypatch):
    monkeypatch.setattr(frenlys, "explain_missing_extra", lambda: "Install the neural extra.")
    for generator in ("mlm", "mlm+resyf", "mlm+fasttext", "union"):
        with pytest.raises(InputError, match="neural extra"):
            check_system("frenlys", "fr", {"generator": generator})
    assert check_system("frenlys", "fr", {"generator": "fasttext"})


@pytest.mark.slow
def test_combined_generators_give_the_intersection_or_union(added_files):
    require_modules("torch")

    def generate(generator, **options):
        output = run_frenlys(
            "Ils habitent de grandes demeures avec un jardin.",
            generator=generator,
            masked_model=MULTILINGUAL_MASKED_MODEL,
            selector="none",
            ranker="none",
            **options,
        )
        return [each["lemma"] for each in output.trace["candidates"]]

    predicted = generate("mlm", predictions=200)
    for other in ("resyf", "fasttext"):
        overlap = generate(f"mlm+{other}", overlap_predictions=200)
        proposed = generate(other)
        assert overlap == [lemma for lemma in predicted if lemma in proposed]
        assert "maison" in overlap
    assert set(generate("union")) == {*predicted[:10], *generate("resyf"), *generate("fasttext")}


def test_without_gensim_only_the_fasttext_variants_are_unavailable(monkeypatch, tmp_path):
    monkeypatch.setattr(frenlys, "find_spec", lambda name: None)
    check_system("frenlys", "fr")
    for options in ({"generator": "fasttext"}, {"generator": "union"}, {"selector": "word"}):
        with pytest.raises(InputError, match="need Gensim"):
            check_system("frenlys", "fr", options)
    with pytest.raises(InputError, match="need Gensim"):
        get_resource("fasttext", "fr").prepare_added(Build("fr", tmp_path, tmp_path))


@pytest.mark.parametrize(("version", "expected"), [("3.13", True), ("3.14", False)])
def test_gensim_is_required_only_where_it_can_be_installed(version, expected):
    lines = (Path(__file__).parents[4] / "requirements.txt").read_text().splitlines()
    (gensim,) = [Requirement(line) for line in lines if line.startswith("gensim")]
    assert gensim.marker.evaluate({"python_version": version}) == expected
