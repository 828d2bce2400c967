import json
import subprocess
import sys
import unicodedata
from dataclasses import asdict, replace

import pytest

from simplifier import (
    InputError,
    Sentence,
    Target,
    Trace,
    load_system,
    pipeline,
    profile_targets,
    run_systems,
    simplify,
)
from simplifier.analysis import analyse_document, load_analyser
from simplifier.stages import each
from simplifier.systems import check_system, list_comparisons, list_systems
from tests.simplifier.systems.factories import find_targets, parse_sentence, run_system

SAMPLES = {
    "es": "Los vecinos de la [urbe] protestaron ayer.",
    "en": "They [purchased] a house by the river.",
    "fr": "Les ouvriers [redoutaient] une tempête.",
}
CLASSIC = [
    (spec.name, language)
    for spec in list_systems()
    if spec.name in ("frequency", "lexsis", "cassa", "bigram")
    for language in spec.languages
]
DOCUMENT = [
    "La urbe despertó temprano y los obreros contemplaban el edificio.",
    "Un tribunal carece de jurisdicción sobre ese litigio.",
    "El acaudalado comerciante adquirió una morada en la urbe.",
    "Nadie discutió la jurisdicción del alcalde en la comarca.",
]


@pytest.mark.parametrize(("name", "language"), CLASSIC)
def test_every_system_has_the_trace_schema_and_a_provenance(name, language):
    system = load_system(name, language)
    (output,) = system.run([parse_sentence(SAMPLES[language])])[0].outputs
    trace = json.loads(json.dumps(asdict(output), allow_nan=False))["trace"]
    assert trace.keys() == Trace.__annotations__.keys()
    assert trace["candidates"]
    assert [c["form"] for c in trace["candidates"] if not c["dropped"]] == list(output.candidates)
    assert all(candidate["form"] for candidate in trace["candidates"])
    assert bool(trace["unchanged"]) == (not output.candidates) == (not output.text)
    provenance = json.loads(json.dumps(system.provenance))
    assert {"tagger", "thesaurus", "wordnet"} <= {each["kind"] for each in provenance["resources"]}
    assert all(len(each["checksum"]) == 64 and each["version"] for each in provenance["resources"])


@pytest.mark.parametrize(("name", "language"), CLASSIC)
def test_a_rank_only_run_keeps_every_candidate_and_ignores_their_order(name, language):
    words = ("zzq", "qqz", "casa", "house", "maison")
    system = load_system(name, language)
    sentences = [
        parse_sentence(SAMPLES[language], candidates=order) for order in (words, words[::-1])
    ]
    first, second = (result.outputs[0].candidates for result in system.run(sentences))
    assert first == second
    assert sorted(first) == sorted(words)


def test_the_substitute_is_inflected_and_its_neighbours_agree():
    assert run_system("frequency", "es", "Las [urbes] crecen.").text == "Las ciudades crecen."
    assert run_system("frequency", "en", "He drove an [automobile].").text == "He drove a car."


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_text_outside_the_substitutes_is_preserved(form):
    text = "\ufeff  Él está aquí…\t¿Sí?\r\n\r\nÉl  vive\u00a0en la {} 🙂 y es\nfeliz.  \r\n"
    text = unicodedata.normalize(form, text)
    assert simplify(text.format("urbe"), "es", "frequency") == text.format("ciudad")


def test_a_word_with_decomposed_accents_is_found_whole():
    word = unicodedata.normalize("NFD", "báculo")
    assert word in find_targets("frequency", "es", f"El anciano levantó su {word} del suelo.")


@pytest.mark.parametrize(
    ("language", "text", "excluded", "included"),
    [
        ("es", "Pedro Manzano compró una docena y tres millones de flores.", "Manzano", "flores"),
        ("es", "El niño compró tres millones de flores.", "millones", "flores"),
        ("es", "El ladrón llevaba armas blancas en el coche.", "blancas", "coche"),
        ("es", "El ladrón, sin embargo, huyó del coche.", "embargo", "coche"),
        ("en", "The prime minister visited a school.", "prime", "school"),
        ("en", "A well-known singer met the Supreme Court.", "known", "singer"),
        ("en", "A well-known singer met the Supreme Court.", "Supreme", "singer"),
        ("fr", "Il mange une pomme de terre dans le jardin.", "pomme", "jardin"),
    ],
)
def test_names_numbers_and_fixed_expressions_are_not_targets(language, text, excluded, included):
    targets = find_targets("frequency", language, text, max_frequency=100, resource="both")
    assert included in targets
    assert excluded not in targets


def test_a_given_target_is_attempted_however_frequent():
    assert "casa" not in find_targets("frequency", "es", "Vive en una casa.")
    assert run_system("frequency", "es", "Vive en una [casa].").candidates


def test_a_given_phrase_is_looked_up_whole():
    assert (
        run_system("frequency", "es", "Le disparó [a bocajarro].").candidates[0] == "directamente"
    )


def test_sentence_error_does_not_affect_other_sentences():
    def fail_on_perro(problem):
        if problem.lemma == "perro":
            raise KeyError("perro")

    system = load_system("frequency", "es")
    system = replace(system, stages=replace(system.stages, select=[each(fail_on_perro)]))
    bad = [
        Sentence("Corta.", (Target(40, 44),)),
        parse_sentence("Un [perro]."),
        Sentence("a " * 60_000),
    ]
    results = system.run([parse_sentence("La [urbe]."), *bad, Sentence(""), Sentence("Ya \ud800.")])
    assert [result.text for result in results[:3]] == ["La ciudad.", "Corta.", "Un perro."]
    assert "characters 40 to 44" in results[1].error
    assert results[2].error == "KeyError: 'perro'"
    assert "Split it" in results[3].error
    assert [results[index].error for index in (0, 4, 5)] == [None] * 3


def load_comparison():
    comparison = list_comparisons("es")["lexsis"]
    identifier = load_system(comparison.identifier.system, "es", comparison.identifier.options)
    return [load_system(v.system, "es", v.options, identifier) for v in comparison.variants]


def test_outputs_are_the_same_however_sentences_are_chunked(monkeypatch):
    systems, sentences = load_comparison(), [Sentence(text, document="d") for text in DOCUMENT]
    expected = list(run_systems(systems, sentences))
    monkeypatch.setattr(pipeline, "CHUNK_SENTENCES", 1)
    assert list(run_systems(systems, sentences)) == expected
    separate = [next(run_systems(systems, [each], lambda name: DOCUMENT)) for each in sentences]
    assert separate == expected


def test_a_batch_tags_each_sentence_once_and_shares_its_targets(monkeypatch):
    analyser, tagged = load_analyser("es"), []
    monkeypatch.setattr(analyser, "_recent", {})
    analyse_document.cache_clear()
    tag = analyser.tagger.tag
    monkeypatch.setattr(analyser.tagger, "tag", lambda t: tag(tagged.append(x) or x for x in t))
    systems = load_comparison()
    results = list(run_systems(systems, [Sentence(text, document="d") for text in DOCUMENT]))
    assert (len(systems), tagged) == (7, DOCUMENT)
    for row in results:
        assert len({tuple(o.target for o in result.outputs) for result in row}) == 1
    assert any(result.outputs for result, *_ in results)
    assert systems[-1].provenance["identifier"]["options"]["resource"] == "both"


def test_a_profile_counts_the_senses_in_each_lexicon():
    ((leaf,), (unknown,)) = profile_targets(
        "es", [parse_sentence("Las [hojas] caen."), parse_sentence("Un [zzq].")]
    )
    assert (leaf["lemma"], leaf["thesaurus_senses"], leaf["wordnet_senses"]) == ("hoja", 3, 4)
    assert leaf["frequency"] > unknown["frequency"] == unknown["thesaurus_senses"] == 0


@pytest.mark.parametrize(
    ("name", "language", "options", "message"),
    [
        ("lexis", "es", {}, "Unknown system 'lexis'. Choose from"),
        ("bigram", "es", {}, "bigram does not handle Spanish"),
        ("lexsis", "de", {}, "no built-in systems or language resources for German"),
        ("lexsis", "es", {"wsd": "both"}, "'wsd' is 'both'.*'local', 'global'"),
        ("lexsis", "es", {"k": 3}, "no setting 'k'. Choose from: resource"),
        ("cassa", "es", {"k": "nan"}, "'k' is 'nan'"),
    ],
)
def test_invalid_option_error_lists_valid_choices(name, language, options, message):
    with pytest.raises(InputError, match=message):
        check_system(name, language, options)


def test_the_registry_and_the_catalogue_load_neither_spacy_nor_torch():
    code = (
        "import sys, simplifier; from simplifier.resources.catalogue import list_resources;"
        "simplifier.list_systems(); list_resources('fr');"
        "print(sorted({'spacy', 'torch'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
