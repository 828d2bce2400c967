import pytest

from annotations.reports.data.causes import repeats_in_coordination, suggest_causes

TWO_SENSES = [{}, {}]


def make_candidate(word, source="thesaurus", dropped=None, form=None):
    return {"lemma": word, "form": form or word, "source": source, "dropped": dropped}


def trace(*candidates, senses=TWO_SENSES, **notes):
    return {"senses": senses, "candidates": list(candidates), "notes": notes}


@pytest.mark.parametrize(
    ("traced", "offered", "gold", "causes"),
    [
        (trace(senses=[]), [], [], ["no_entry"]),
        (trace(make_candidate("a"), senses=[{}]), ["a"], [], ["one_sense"]),
        (trace(make_candidate("a", "hypernym")), ["a"], [], ["hypernym"]),
        (trace(make_candidate("a"), make_candidate("b", "hypernym")), ["a", "b"], [], []),
        (trace(make_candidate("a", dropped="cosine")), [], [], ["all_filtered"]),
        (trace(make_candidate("a")), ["a"], ["b"], ["gold_not_generated"]),
        (
            trace(make_candidate("a"), make_candidate("b", dropped="x")),
            ["a"],
            ["b"],
            ["gold_filtered"],
        ),
        (trace(make_candidate("a"), make_candidate("b")), ["a", "b"], ["b"], ["gold_outranked"]),
        (trace(make_candidate("a"), make_candidate("b")), ["a", "b"], ["A", "b"], []),
        (trace(make_candidate("a", form="as"), make_candidate("b")), ["as", "b"], ["a", "b"], []),
        (trace(make_candidate("a"), local_sense=0, global_sense=1), ["a"], [], ["senses_differ"]),
        (trace(make_candidate("a"), local_sense=1, global_sense=1), ["a"], [], []),
        ({}, ["a", "b"], ["b"], ["gold_outranked"]),
        ({}, ["a"], ["b"], []),  # An upload does not say what it generated.
    ],
)
def test_a_trace_suggests_its_causes(traced, offered, gold, causes):
    assert suggest_causes(traced, offered, gold) == causes


@pytest.mark.parametrize(
    ("language", "sentence", "word", "repeated"),
    [
        ("es", "Premian al escritor y escritor Sampedro.", "escritor", True),
        ("fr", "L’auteur et l’auteur sont là.", "auteur", True),
        ("en", "A writer, writer and poet.", "writer", True),
        ("en", "The writer met another writer.", "writer", False),
        ("en", "The writer and writers met.", "writer", False),
        ("en", "a (b and (b", "(b", True),
        ("fr", "Va y va.", "va", False),
    ],
)
def test_repeated_word_in_coordination_is_detected(language, sentence, word, repeated):
    assert repeats_in_coordination(sentence, word, language) is repeated
