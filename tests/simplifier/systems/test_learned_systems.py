"""`dictionary` and `contextual` with their real resources, weights and models."""

import json
from functools import cache

import pytest

from simplifier import Sentence, load_system
from tests.simplifier.systems.factories import (
    get_output,
    list_dropped,
    parse_sentence,
    require_modules,
)

SIMPLER = {
    "es": {
        "Los vecinos [edificaron] una escuela.": {"construyeron", "levantaron"},
        "Sus respuestas fueron [erróneas].": {"incorrectas", "equivocadas", "falsas"},
        "Decidió [obsequiarle] un libro.": {"regalarle", "darle"},
        "Viene [de vez en cuando].": {"a veces", "ocasionalmente"},
    },
    "en": {
        "The council [purchased] two buses.": {"bought"},
        "It was an [arduous] climb to the top.": {"hard", "difficult", "tough"},
        "They [put up with] the noise.": {"tolerate", "bear", "stand", "endure", "accept"}
        | {"tolerated", "endured", "accepted", "stood", "bore", "suffered"},
        "They [did away with] the old tax.": {"eliminated", "abolished", "removed"},
        "She [looks down on] them.": {"despises", "scorns", "hates", "disdains"},
    },
    "fr": {
        "Les ouvriers [achèvent] les travaux.": {"finissent", "terminent"},
        "Elle vit dans une belle [demeure].": {"maison", "habitation", "résidence"},
    },
}
ANTONYMS = {
    "es": {
        "El agua es [escasa] en verano.": {"abundante"},
        "Es una ley [injusta].": {"justa"},
        "Los precios [disminuyen] cada año.": {"aumentan", "suben", "crecen"},
    },
    "en": {
        "Water is [scarce] in summer.": {"abundant", "plentiful"},
        "The claim is [implausible].": {"plausible", "believable"},
        "Prices [decrease] every year.": {"increase", "rise", "grow"},
    },
    "fr": {
        "Cette loi est [injuste].": {"juste"},
        "Les prix [diminuent] chaque année.": {"augmentent", "montent"},
    },
}
NAMES_AND_NUMBERS = {
    "es": ("Amparo Cautivo edificó catorce casas en un lustro.", "Amparo Cautivo", "catorce"),
    "en": (
        "Ernest Sterling purchased fourteen cows in a fortnight.",
        "Ernest Sterling",
        "fourteen",
    ),
    "fr": ("Prudence Lajoie achève quatorze tableaux par décennie.", "Prudence Lajoie", "quatorze"),
}
PERIODS = {
    "es": ("Vivió allí una [década].", {"semana", "año", "centuria"}),
    "en": ("She lived there for a [decade].", {"year", "century", "month", "ten"}),
    "fr": ("Il y a vécu une [décennie].", {"année", "siècle", "semaine"}),
}

load_cached = cache(load_system)
MARKS_BY_SYSTEM = {"dictionary": (), "contextual": pytest.mark.slow}


@pytest.fixture(
    params=[
        pytest.param((name, language), marks=marks)
        for name, marks in MARKS_BY_SYSTEM.items()
        for language in SIMPLER
    ],
    ids=str,
)
def system(request):
    if request.param[0] == "contextual":
        require_modules("torch")
    return load_cached(*request.param)


def test_an_inflected_simpler_word_is_in_the_top_three(system):
    for text, expected in SIMPLER[system.language].items():
        assert expected & set(get_output(system, text).candidates[:3]), text


def test_no_antonym_is_among_the_first_candidates(system):
    for text, antonyms in ANTONYMS[system.language].items():
        candidates = get_output(system, text).candidates
        assert candidates
        assert not antonyms & set(candidates[:3]), text


def test_names_and_numbers_in_running_text_are_unchanged(system):
    text, *kept = NAMES_AND_NUMBERS[system.language]
    permissive = load_system(
        system.name, system.language, {"max_frequency": 1, "min_confidence": 0}
    )
    (result,) = permissive.run([Sentence(text)])
    assert result.text != text
    assert all(words in result.text for words in kept)


def test_a_duration_is_not_replaced_by_a_different_duration(system):
    text, others = PERIODS[system.language]
    output = get_output(system, text)
    assert not others & set(output.candidates)
    assert "other quantity" in list_dropped(output).values()


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=marks) for name, marks in MARKS_BY_SYSTEM.items()]
)
class TestInEnglish:
    @pytest.fixture(autouse=True)
    def require_extra(self, name):
        if name == "contextual":
            require_modules("torch")

    def test_min_confidence_applies_only_to_identified_targets(self, name):
        options = {"max_frequency": 0.02}
        sentence = Sentence("It was an arduous climb.")
        permissive, strict = (
            load_system(name, "en", options | {"min_confidence": n}) for n in (0, 1)
        )
        assert "arduous" not in permissive.run([sentence])[0].text
        (result,) = strict.run([sentence])
        assert result.text == sentence.text
        assert result.outputs[0].trace["unchanged"] == "the confidence is too low"
        assert get_output(strict, "It was an [arduous] climb.").candidates

    def test_given_candidates_are_ordered_and_none_is_dropped(self, name):
        candidates = ("sold", "bought", "zzyzxed", "got hold of")
        output = get_output(
            load_cached(name, "en"), "The council [purchased] two buses.", candidates
        )
        assert output.candidates[0] == "bought"
        assert sorted(output.candidates) == sorted(candidates)

    def test_outputs_do_not_depend_on_the_other_sentences(self, name):
        texts = [*SIMPLER["en"], "A [zzyzx] <mask> came.", "[?]", "[Arduous]"]
        batched = load_cached(name, "en").run([parse_sentence(text) for text in texts])
        unbatched = [get_output(load_cached(name, "en"), text).candidates for text in texts]
        assert [result.outputs[0].candidates for result in batched] == unbatched

    def test_the_trace_has_confidence_and_feature_group_scores(self, name):
        output = get_output(load_cached(name, "en"), "The council [purchased] two buses.")
        first, *_, last = json.loads(json.dumps(output.trace, allow_nan=False))["candidates"][:10]
        assert 0 < last["scores"]["confidence"] < first["scores"]["confidence"] < 1
        assert {"lexicons", "frequency"} < first["scores"].keys()
