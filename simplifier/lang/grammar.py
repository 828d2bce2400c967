"""The `Grammar` base class: morphological analysis, inflection and agreement repair."""

from collections.abc import Sequence
from functools import lru_cache

from simplifier.lang.draft import Draft
from simplifier.lang.words import CACHED_WORDS, Reading, Slot, apply_casing, read_casing
from simplifier.text import fold_case
from simplifier.tokens import Token

_COARSE_POS = {"PROPN": "NOUN", "AUX": "VERB"}


def coarsen_pos(pos: str) -> str:
    """Map the tagger's `pos` to the dictionary's: AUX to VERB, and PROPN to NOUN."""
    return _COARSE_POS.get(pos, pos)


def find_head(tokens: Sequence[Token], first: int, last: int) -> int:
    """Return the index of the inflected head among `tokens` from `first` to `last`, inclusive."""
    indexes = range(first, last + 1)
    content = [i for i in indexes if coarsen_pos(tokens[i].pos) in ("NOUN", "VERB", "ADJ")]
    if not content or tokens[first].pos == "ADP":
        return first
    nouns = [i for i in content if coarsen_pos(tokens[i].pos) == "NOUN"]
    return nouns[0] if nouns and tokens[content[0]].pos == "ADJ" else content[0]


class Grammar:
    """Analysis, inflection and agreement in one language. Parts of speech are Universal tags.

    This base class is the grammar of a generic language: it has no dictionary and no rules.
    """

    def __init__(self) -> None:
        self._cached_inflect = lru_cache(CACHED_WORDS)(self._inflect)
        self.get_pos_tags = lru_cache(CACHED_WORDS)(self._list_pos_tags)

    def get_readings(self, form: str) -> tuple[Reading, ...]:
        """Return the dictionary's analyses of `form`, ignoring letter case."""
        return ()

    def get_forms(self, lemma: str, pos: str | None = None) -> tuple[str, ...]:
        """Return the distinct forms of `lemma` as `pos`; only `lemma` if it is not listed."""
        return (lemma,)

    def read_slot(self, tokens: Sequence[Token], first: int, last: int) -> Slot:
        """Return the features for a substitute of `tokens` from `first` to `last`, inclusive."""
        return Slot(coarsen_pos(tokens[first].pos), casing=read_casing(tokens[first].text))

    def repair(self, draft: Draft, index: int) -> None:
        """Make the neighbours of the substitute at `index` in `draft` agree with it."""

    def _inflect(self, word: str, slot: Slot) -> str:
        """Inflect `word` for `slot`, without applying its letter case."""
        return word

    def inflect(self, word: str, slot: Slot) -> str:
        """Return the form of `word` (a lemma, phrase or inflected form) that fits `slot`."""
        return apply_casing(self._cached_inflect(word, slot), slot.casing) if word.strip() else word

    def get_lemmas(self, form: str, pos: str | None = None) -> tuple[str, ...]:
        """Return the possible lemmas of `form` as `pos`; empty if it is not listed."""
        readings = (r for r in self.get_readings(form) if not pos or r.pos == coarsen_pos(pos))
        return tuple(dict.fromkeys(r.lemma for r in readings))

    def _list_pos_tags(self, form: str) -> frozenset[str]:
        return frozenset(reading.pos for reading in self.get_readings(form))

    def lemmatise(self, form: str, pos: str, tagger_lemma: str = "") -> str:
        """Return `tagger_lemma` if the dictionary allows it for `form`, else the dictionary's."""
        guess = fold_case(form) if " " in form else fold_case(tagger_lemma or form).split(" ")[0]
        lemmas = self.get_lemmas(form, pos)
        if not lemmas and guess not in self.get_lemmas(form):
            lemmas = self.get_lemmas(form)
        return guess if guess in lemmas or not lemmas else lemmas[0]

    def get_gender(self, noun: str) -> str | None:
        """Return "Masc" or "Fem"; None if `noun` has both genders or the language has none."""
        return None

    def list_expressions(self) -> list[str]:
        """Return every multi-word form in the dictionary."""
        return []
