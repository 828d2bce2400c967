"""English: inflection by LemmInflect, and the choice between "a" and "an"."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from types import ModuleType

from wordfreq import word_frequency

from simplifier.lang.draft import Draft
from simplifier.lang.en.repair import MASS_NOUNS, repair_neighbours
from simplifier.lang.grammar import Grammar, coarsen_pos, find_head
from simplifier.lang.words import CACHED_WORDS, Cell, Reading, Slot, read_casing
from simplifier.text import fold_case
from simplifier.tokens import Token

_BASE_TAGS = {"NOUN": "NN", "VERB": "VB", "ADJ": "JJ", "ADV": "RB"}
_DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
_PREPOSITIONS = frozenset(
    {"of", "in", "on", "for", "to", "at", "with", "from", "by", "about", "into", "up", "out", "off"}
)
# The form in which a verb can stand for a noun or an adjective.
_VERB_TAG_BY_POS = {"NOUN": "VBG", "ADJ": "VBN"}
# A plural/singular frequency ratio below this indicates a mass noun: "researches".
_MIN_PLURAL_RATIO = 0.03
_BE = {"VB": "be", "VBP": "are", "VBZ": "is", "VBN": "been", "VBG": "being"}


@cache
def _import_lemminflect() -> ModuleType:
    # Imported lazily: it imports spaCy, which sentence repair does not need.
    import lemminflect

    return lemminflect


@lru_cache(CACHED_WORDS)
def _look_up_readings(form: str) -> tuple[Reading, ...]:
    lemmas = _import_lemminflect().getAllLemmas(form)
    return tuple(
        dict.fromkeys(
            Reading(form, lemma, coarsen_pos(pos), Cell(tag))
            for pos in sorted(lemmas)
            for lemma in lemmas[pos]
            for tag in _list_tags(form, lemma, pos)
        )
    )


def _list_tags(form: str, lemma: str, pos: str) -> list[str]:
    table = _get_forms(lemma, coarsen_pos(pos))
    return [tag for tag, forms in table.items() if form in forms] or [""]


@lru_cache(CACHED_WORDS)
def _get_forms(lemma: str, pos: str | None) -> dict[str, tuple[str, ...]]:
    table = _import_lemminflect().getAllInflections(lemma, pos)
    # LemmInflect lists the participle only where it differs from the past tense.
    return {"VBN": table["VBD"], **table} if "VBD" in table else table


class English(Grammar):
    """The English grammar. `Cell.tense` holds the Penn Treebank tag."""

    def get_readings(self, form: str) -> tuple[Reading, ...]:
        return _look_up_readings(fold_case(form))

    def get_forms(self, lemma: str, pos: str | None = None) -> tuple[str, ...]:
        pos = coarsen_pos(pos) if pos else None
        table = _get_forms(lemma, pos) if pos is None or pos in _BASE_TAGS else {}
        return tuple(dict.fromkeys([lemma, *(form for forms in table.values() for form in forms)]))

    def read_slot(self, tokens: Sequence[Token], first: int, last: int) -> Slot:
        head = find_head(tokens, first, last)
        if coarsen_pos(tokens[head].pos) == "NOUN":
            while head < last and coarsen_pos(tokens[head + 1].pos) == "NOUN":
                head += 1
        pos, tag = self._check_tag(tokens[head])
        if head == 0 and tag == "NN" and self._is_bare_verb(tokens[0].text):
            pos, tag = "VERB", "VB"  # An imperative mistagged as a proper noun: "Commence now."
        number = "Plur" if tag == "VBD" and _follows_plural(tokens, first) else ""
        return Slot(pos, Cell(tag, number=number), read_casing(tokens[first].text))

    def repair(self, draft: Draft, index: int) -> None:
        repair_neighbours(draft, index)

    def _is_bare_verb(self, word: str) -> bool:
        return self.get_pos_tags(word) == {"VERB"} and fold_case(word) in self.get_lemmas(word)

    def _check_tag(self, token: Token) -> tuple[str, str]:
        """Return the POS and tag of `token`, corrected if the dictionary rules them out."""
        pos, tag = coarsen_pos(token.pos), token.tag.replace("NNP", "NN")
        readings = [r for r in self.get_readings(token.text) if r.cell.tense]
        if not readings or pos not in _BASE_TAGS or any(r.cell.tense == tag for r in readings):
            return pos, tag
        same_pos = [r for r in readings if r.pos == pos]
        if same_pos:
            return pos, same_pos[0].cell.tense
        if pos in ("ADJ", "NOUN"):
            verbal = [r.cell.tense for r in readings if r.cell.tense in ("VBN", "VBG", "VBZ")]
            return ("VERB", verbal[0]) if verbal else (pos, tag)
        return pos, tag

    def _inflect(self, word: str, slot: Slot) -> str:
        tag = slot.cell.tense
        if slot.pos not in _BASE_TAGS or not tag.startswith(_BASE_TAGS[slot.pos]):
            return word
        if tag in _DEGREES:
            return self._inflect_degree(word, slot.pos, tag)
        if slot.pos in _VERB_TAG_BY_POS and self.get_pos_tags(word) == {"VERB"}:
            is_base = word in self.get_lemmas(word)
            return self._choose_form(word, "VERB", _VERB_TAG_BY_POS[slot.pos]) if is_base else word
        if slot.pos in ("ADJ", "ADV"):
            return word
        words = word.split()
        head = self._find_verb(words) if slot.pos == "VERB" else _find_noun(words)
        words[head] = self._inflect_word(words[head], slot)
        return " ".join(words)

    def _find_verb(self, words: list[str]) -> int:
        """Return the head index in `words`: 0 for "give up", 1 for "strongly dislike"."""
        return next((i for i, w in enumerate(words) if "VERB" in self.get_pos_tags(w)), 0)

    def _inflect_word(self, word: str, slot: Slot) -> str:
        tag = slot.cell.tense
        is_mass = slot.pos == "NOUN" and word in MASS_NOUNS
        if word != word.lower() or not word[-1].isalpha() or is_mass:
            return word
        readings = [r for r in self.get_readings(word) if r.pos == slot.pos]
        lemmas = [r.lemma for r in readings]
        lemma = word if word in lemmas or not lemmas else lemmas[0]
        if lemma == "be":
            return _BE.get(tag) or ("were" if slot.cell.number else "was")
        if word != lemma and any(r.cell.tense == tag for r in readings):
            return word
        if readings:
            return self._choose_form(lemma, slot.pos, tag)
        return self._inflect_unlisted(word, slot)

    def _choose_form(self, lemma: str, pos: str, tag: str) -> str:
        forms = _get_forms(lemma, pos).get(tag) or _import_lemminflect().getInflection(lemma, tag)
        if tag == "NNS" and lemma in forms:
            minimum = _MIN_PLURAL_RATIO * word_frequency(lemma, "en")
            usual = (f for f in forms if f != lemma and word_frequency(f, "en") >= minimum)
            return next(usual, forms[0])
        return forms[0] if forms else lemma

    def _inflect_unlisted(self, word: str, slot: Slot) -> str:
        tag = slot.cell.tense
        prefix, hyphen, last = word.rpartition("-")
        if hyphen and slot.pos == "VERB" and last in (*_PREPOSITIONS, "down"):
            return word  # "Run-down" and "worn-out" are adjectives.
        if hyphen and slot.pos in self.get_pos_tags(last):
            return prefix + hyphen + self._inflect_word(last, slot)
        # A word of another class cannot take the ending; an inflected one has it already.
        if self.get_readings(word) or tag in ("NN", "VB", "VBP") or _looks_inflected(word, tag):
            return word
        return self._choose_form(word, slot.pos, tag)

    def _inflect_degree(self, word: str, pos: str, tag: str) -> str:
        """Return the degree `tag` of `word`: "bigger" for short words, else "more careful"."""
        if word.split()[0] in ("more", "most", "less", "least"):
            return word
        lemmas = self.get_lemmas(word, pos)
        lemma = word if word in lemmas or not lemmas else lemmas[0]
        if any(r.cell.tense[2:] == tag[2:] for r in self.get_readings(word) if r.pos == pos):
            return word
        forms = _get_forms(lemma, pos).get(tag)
        syllables = len(re.findall(r"[aeiouy]+", lemma.removesuffix("e")))
        is_short = syllables == 1 or (syllables == 2 and lemma.endswith(("y", "ow")))
        return forms[0] if forms and is_short else f"{_DEGREES[tag]} {lemma}"


def _find_noun(words: list[str]) -> int:
    """Return the head index in `words`: 1 for "police officer", 0 for "point of view"."""
    return next((i - 1 for i, w in enumerate(words) if i and w in _PREPOSITIONS), len(words) - 1)


def _looks_inflected(word: str, tag: str) -> bool:
    if tag in ("NNS", "VBZ"):
        return word.endswith("s") and not word.endswith(("ss", "us", "is"))
    return word.endswith("ing" if tag == "VBG" else "ed")


def _follows_plural(tokens: Sequence[Token], index: int) -> bool:
    """Return whether the nearest noun or pronoun before `index` is plural, for "was"/"were"."""
    for token in reversed(tokens[:index]):
        if token.tag.startswith("NN") or token.tag == "PRP":
            return token.tag.endswith("S") or fold_case(token.text) in ("we", "you", "they")
    return False
