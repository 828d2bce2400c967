"""Closed-class word lists that parameterise the Spanish and French rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from simplifier.lang.words import FEMININE, GENDERS, MASCULINE, NUMBERS, Cell

Determiner = Mapping[Cell, str]


@dataclass(frozen=True)
class ClosedWords:
    """One Romance language's function words and endings."""

    determiners: Mapping[str, Determiner]  # Maps each form to its whole paradigm.
    possessives: Mapping[str, Determiner]  # Postnominal: they agree like adjectives.
    prepositions: frozenset[str]
    partitives: Mapping[str, Determiner]  # The first word of "una de las".
    relatives: Mapping[str, Determiner]  # The word that agrees in "en la que", "dans laquelle".
    subject_relative: str
    after_article: frozenset[str]  # Determiners that may follow another: "las otras".
    numerals: frozenset[str]
    conjunctions: frozenset[str]
    adverbs: frozenset[str]  # Those between a noun or copula and its adjective.
    clitics: frozenset[str]  # Object pronouns that stand before the verb.
    subjects: Mapping[str, Cell]
    copulas: frozenset[str]  # Lemmas.
    reflexive_copulas: frozenset[str]  # Lemmas that are copulas after "se".
    auxiliaries: frozenset[str]  # Lemmas of verbs that stand between a subject and its copula.
    have: str  # The lemma of the auxiliary after which a participle does not agree.
    before_noun: frozenset[str]  # Adjectives that are usually prenominal.
    never_agree: frozenset[str]  # Listed as adjectives, but after a noun mostly something else.
    usual_genders: Mapping[str, str]  # Of nouns that have the other only in a rare sense.
    long_adjectives: Mapping[str, str]  # "gran" -> "grande"
    subjunctive_cues: frozenset[str]  # Words whose "que" takes the subjunctive.
    infinitive_endings: tuple[str, ...]
    plural_endings: tuple[tuple[str, str], ...]  # With their singulars; the first match counts.


def split_words(words: str) -> frozenset[str]:
    """Return the set of the space-separated `words`."""
    return frozenset(words.split())


def parse_genders(masculine: str, feminine: str) -> dict[str, str]:
    """Return the gender of each word in the space-separated `masculine` and `feminine`."""
    return dict.fromkeys(masculine.split(), MASCULINE) | dict.fromkeys(feminine.split(), FEMININE)


def parse_paradigms(rows: str) -> dict[str, Determiner]:
    """Map each form to its paradigm. Comma-separated `rows` are m.sg f.sg m.pl f.pl, or "-"."""
    cells = [Cell(gender=gender, number=number) for number, gender in product(NUMBERS, GENDERS)]
    tables = [
        {cell: form for cell, form in zip(cells, row.split(), strict=True) if form != "-"}
        for row in rows.split(",")
    ]
    return {form: table for table in reversed(tables) for form in table.values()}


def find_cells(form: str, determiner: Determiner) -> list[Cell]:
    """Return the cells of the paradigm `determiner` that contain `form`."""
    return [cell for cell, each in determiner.items() if each == form]
