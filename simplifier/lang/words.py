"""Morphological features, word analyses and letter case."""

from enum import StrEnum
from typing import Literal, NamedTuple

Casing = Literal["lower", "title", "upper"]

CACHED_WORDS = 200_000
GENDERS = MASCULINE, FEMININE = "Masc", "Fem"
NUMBERS = SINGULAR, PLURAL = "Sing", "Plur"


class Tense(StrEnum):
    """The tenses, moods and degrees of a Spanish or French paradigm."""

    INFINITIVE = "inf"
    GERUND = "ger"
    PARTICIPLE = "part"
    PRESENT = "pres"
    IMPERFECT = "impf"
    PAST = "past"
    FUTURE = "fut"
    CONDITIONAL = "cond"
    SUBJUNCTIVE = "subj"
    PAST_SUBJUNCTIVE = "psubj"
    PAST_SUBJUNCTIVE_SE = "psubj-se"
    FUTURE_SUBJUNCTIVE = "fsubj"
    IMPERATIVE = "imp"
    SUPERLATIVE = "sup"


class Cell(NamedTuple):
    """One cell of an inflectional paradigm. A feature that does not apply is empty.

    Gender, number and person have their Universal Dependencies values. `tense` also covers mood and
    degree; in English it is the Penn Treebank tag, which encodes every feature.
    """

    tense: str = ""
    person: str = ""
    gender: str = ""
    number: str = ""


class Reading(NamedTuple):
    """One analysis of a written form."""

    form: str
    lemma: str
    pos: str
    cell: Cell


class Slot(NamedTuple):
    """The features of a target that determine its substitute's inflection.

    A noun's cell has a gender only if it is natural gender: "alumna" requires "discípula", but
    "ciudad" does not require "puebla".
    """

    pos: str
    cell: Cell = Cell()
    casing: Casing = "lower"
    enclitics: tuple[str, ...] = ()
    # A reflexive pronoun cannot be added after another pronoun or an auxiliary.
    takes_pronoun: bool = True
    # The noun that an adjective stands before, which may call for "gran" or "bel".
    next_noun: str = ""


def read_casing(word: str) -> Casing:
    """Return the letter case of `word`. A single capital letter is title case."""
    if word.isupper() and len(word.rstrip("'’")) > 1:
        return "upper"
    return "title" if word[:1].isupper() else "lower"


def apply_casing(word: str, casing: Casing) -> str:
    """Apply `casing` to `word` without lowering its capitals, since it may be a name."""
    if casing == "upper":
        return word.upper()
    return word[:1].upper() + word[1:] if casing == "title" else word
