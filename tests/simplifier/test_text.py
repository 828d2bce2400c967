import pytest

from simplifier.text import (
    fold_case,
    is_same_text,
    make_label_key,
    make_match_key,
    make_word_key,
    normalize_for_comparison,
    normalize_word,
)

SAME = [
    ("Il boit l'eau.", "Il boit lʼeau."),
    ("Il boit l’eau.", "Il boit l' eau ."),
    ("caf\u00e9", "cafe\u0301"),
    ("Oui !", "Oui\u202f!"),
    ("sim\xadple\u200b", "simple"),
]
DIFFERENT = [
    ("It may be so.", "It maybe so."),
    ("sino", "si no"),
    ("papa", "papá"),
    ("Polish", "polish"),
    ("Stop.", "Stop?"),
]


@pytest.mark.parametrize(("first", "second"), SAME)
def test_typography_does_not_change_a_text(first, second):
    assert is_same_text(first, second)


@pytest.mark.parametrize(("first", "second"), DIFFERENT)
def test_word_boundaries_accents_case_and_punctuation_change_a_text(first, second):
    assert not is_same_text(first, second)


@pytest.mark.parametrize(
    "normalize",
    [
        normalize_word,
        fold_case,
        normalize_for_comparison,
        make_word_key,
        make_match_key,
        make_label_key,
    ],
)
def test_every_normaliser_treats_all_apostrophes_alike(normalize):
    assert len({normalize(f"l{apostrophe}eau") for apostrophe in "'’‘ʼ"}) == 1
