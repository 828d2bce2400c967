import math
from itertools import islice

import numpy as np
import pytest

from simplifier import Sentence, list_document_notes, load_system, run_systems
from simplifier.io import split_sentences
from simplifier.lexicons.corpus_reader import read_lines
from simplifier.resources import Resources
from simplifier.systems.lexsis.simplicity import fit_weights, score_simplicity
from tests.simplifier.systems.factories import find_targets, parse_sentence, run_system

ARTICLE = [
    "El tribunal supremo estudió ayer la [competencia] del juez para decidir el recurso.",
    "La ley atribuye esa [competencia] al gobierno y a las autoridades regionales.",
    "Según la sentencia, la [competencia] legal corresponde al poder del estado.",
    "El equipo perdió la [competencia] tras una dura lucha contra su rival.",
]


def test_simplicity_scores_match_the_papers_example():
    assert round(score_simplicity("tipo", 2499), 2) == 3.77
    assert round(score_simplicity("grupo", 5437), 2) == 3.76


def test_weights_are_the_mean_differences_of_the_pairs():
    counts = {"especies": 10, "tipo": 1000, "envergaduras": 1, "valor": 10}
    weights = fit_weights([("especies", "tipo"), ("envergaduras", "valor")], counts.get)
    assert weights == pytest.approx(((-2 + 1 - math.sqrt(8)) / 2, 1.5))


def test_cosines_equal_those_of_plain_dense_vectors():
    corpus = Resources("es").corpus

    def sum_vectors(lemmas):
        rows = [corpus.lemma_ids[lemma] for lemma in set(lemmas) if lemma in corpus.lemma_ids]
        return corpus.cooccurrence[rows].toarray().sum(axis=0, dtype=float)

    context = np.zeros(len(corpus.lemmas))
    for lemma in ("alcalde", "centro", "presidente", "centro", "gobierno"):
        context[corpus.lemma_ids[lemma]] += 1

    def compute_cosine(lemmas):
        return (
            sum_vectors(lemmas)
            @ context
            / np.linalg.norm(sum_vectors(lemmas))
            / np.linalg.norm(context)
        )

    text = "Al alcalde la [tarea] del centro, al presidente el centro y el gobierno de la nación."
    trace = run_system("lexsis", "es", text).trace
    senses = [["tarea", *(w for w in each["words"] if " " not in w)] for each in trace["senses"]]
    expected = [compute_cosine(words) for words in senses]
    assert [each["score"] for each in trace["senses"]] == pytest.approx(expected)
    assert trace["sense"] == np.argmax(expected)
    scored = [c for c in trace["candidates"] if c["scores"].get("cosine")]
    assert scored
    for candidate in scored:
        assert candidate["scores"]["cosine"] == pytest.approx(compute_cosine([candidate["lemma"]]))


def test_both_resources_give_all_the_senses_of_each():
    senses = run_system("lexsis", "es", "Cayó una [hoja].", resource="both").trace["senses"]
    assert [sense["source"] for sense in senses] == ["thesaurus"] * 3 + ["wordnet"] * 4


def test_hypernyms_can_be_turned_off():
    def get_sources(**options):
        output = run_system("lexsis", "en", "He bought a [poodle].", resource="wordnet", **options)
        return {each["lemma"]: each["source"] for each in output.trace["candidates"]}

    assert get_sources()["dog"] == "hypernym"
    assert "dog" not in get_sources(hypernyms=False)


def choose_senses(wsd, sentences, read_document=None):
    results = run_systems([load_system("lexsis", "es", {"wsd": wsd})], sentences, read_document)
    return [result.outputs[0].trace["sense"] for (result,) in results]


def test_global_disambiguation_gives_a_document_one_sense_where_local_gives_several():
    sentences = [parse_sentence(text, "article") for text in ARTICLE]
    local, global_ = choose_senses("local", sentences), choose_senses("global", sentences)
    assert len(set(local)) > 1
    assert len(set(global_)) == 1
    index = next(i for i in range(len(ARTICLE)) if local[i] != global_[i])
    texts = [sentence.text for sentence in sentences]
    assert choose_senses("global", [sentences[index]], lambda name: texts) == [global_[index]]


def test_local_and_global_differ_on_a_debate_of_the_spanish_parliament(shared):
    text = "".join(islice(read_lines(shared / "data/corpora/parlamint-es.txt.xz"), 60))
    sentences = [Sentence(text[a:b], document="debate") for a, b in split_sentences(text, "es")]
    options = {"max_frequency": 0.01}
    systems = [load_system("lexsis", "es", options | {"wsd": wsd}) for wsd in ("local", "global")]
    pairs = [
        pair
        for local, global_ in run_systems(systems, sentences)
        for pair in zip(local.outputs, global_.outputs, strict=True)
    ]
    assert any(local.text != global_.text for local, global_ in pairs)
    for local, global_ in pairs:
        assert global_.trace["notes"].get("local_sense") == local.trace["sense"]


def test_local_and_global_coincide_on_single_sentences_with_a_note():
    sentences = [parse_sentence(text) for text in ARTICLE]
    assert choose_senses("local", sentences) == choose_senses("global", sentences)
    system = load_system("lexsis", "es", {"wsd": "global"})
    assert "coincides with local" in list_document_notes(system, 1)[0]
    assert (
        list_document_notes(system, 2) == list_document_notes(load_system("lexsis", "es"), 1) == []
    )


def test_each_threshold_option_records_its_drop_reason():
    text = "El alcalde de la [urbe] visitó el centro con el presidente."
    assert run_system("lexsis", "es", text).candidates[0] == "ciudad"
    for option, reason in (({"min_gain": 9}, "not simpler"), ({"min_cosine": 1}, "context")):
        output = run_system("lexsis", "es", text, **option)
        dropped = {each["lemma"]: each["dropped"] for each in output.trace["candidates"]}
        assert (output.candidates, dropped["ciudad"]) == ((), reason)
    assert "ciudad" not in find_targets("lexsis", "es", "Vive en la ciudad.")
    assert "ciudad" in find_targets("lexsis", "es", "Vive en la ciudad.", max_frequency=1)


def test_the_ablations_omit_disambiguation_or_length():
    text, count = "Un banco de gran [envergadura] y una hoja.", Resources("es").corpus.count
    trace = run_system("lexsis", "es", "Cayó una [hoja].", wsd="none").trace
    assert trace["sense"] is None
    assert all(candidate["selected"] for candidate in trace["candidates"])
    for simplicity, length in (("score", -0.39), ("frequency", 0)):
        output = run_system("lexsis", "es", text, wsd="none", simplicity=simplicity)
        best = output.trace["candidates"][0]
        word = best["lemma"]
        expected = length * math.sqrt(len(word) - 4) + 1.11 * math.log10(count(word))
        assert best["scores"]["simplicity"] == pytest.approx(expected)


def test_stand_ins_are_recorded_in_provenance():
    stand_ins = load_system("lexsis", "es", {"resource": "wordnet"}).provenance["stand_ins"]
    papers = {each["paper"] for each in stand_ins}
    assert papers == {"8 million words of Spanish news", "FreeLing", "Spanish EuroWordNet"}
