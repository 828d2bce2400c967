"""Inflection from a full-form dictionary, shared by Spanish and French."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from simplifier.lang.closed_words import ClosedWords, find_cells
from simplifier.lang.draft import Draft
from simplifier.lang.grammar import Grammar, coarsen_pos
from simplifier.lang.inflections import Inflections
from simplifier.lang.romance.analogy import guess_form, guess_gender
from simplifier.lang.romance.slots import SlotReader
from simplifier.lang.words import (
    CACHED_WORDS,
    GENDERS,
    MASCULINE,
    PLURAL,
    SINGULAR,
    Cell,
    Reading,
    Slot,
    Tense,
)
from simplifier.text import fold_case, normalize_apostrophes
from simplifier.tokens import Token


class Romance(Grammar, ABC):
    """A grammar defined by an inflection `dictionary` and the subclass's `closed` word lists."""

    closed: ClosedWords

    def __init__(self, dictionary: Inflections) -> None:
        super().__init__()
        self.dictionary = dictionary
        self.get_noun_cells = lru_cache(CACHED_WORDS)(self._find_noun_cells)
        self.get_modifier_cells = lru_cache(CACHED_WORDS)(self._find_modifier_cells)

    @abstractmethod
    def split_reflexive(self, phrase: str) -> tuple[str, bool]:
        """Return `phrase` without its reflexive pronoun, and whether it had one."""

    @abstractmethod
    def add_pronouns(self, verb: str, slot: Slot, reflexive: bool) -> str:
        """Return the inflected `verb` with the enclitics of `slot` and any `reflexive` pronoun."""

    @abstractmethod
    def shorten_adjective(self, adjective: str, cell: Cell, noun: str) -> str:
        """Return the form of `adjective` in `cell` before `noun`; elsewhere if `noun` is empty."""

    def get_readings(self, form: str) -> tuple[Reading, ...]:
        return self.dictionary.get_readings(fold_case(form))

    def get_forms(self, lemma: str, pos: str | None = None) -> tuple[str, ...]:
        table = self.dictionary.get_paradigm(lemma, coarsen_pos(pos) if pos else None)
        return tuple(dict.fromkeys([lemma, *(reading.form for reading in table)]))

    def get_gender(self, noun: str) -> str | None:
        genders = {cell.gender for cell in self.get_noun_cells(noun)}
        return min(genders) if len(genders) == 1 else None

    def list_expressions(self) -> list[str]:
        return self.dictionary.list_phrases()

    def _find_modifier_cells(self, key: str) -> Sequence[Cell]:
        """Return the genders and numbers in which `key` can modify a noun."""
        if table := self.closed.determiners.get(key) or self.closed.possessives.get(key):
            return find_cells(key, table)
        return [
            Cell(gender=r.cell.gender, number=r.cell.number)
            for r in self.get_readings(self.closed.long_adjectives.get(key, key).split(" ")[0])
            if r.cell.gender and (r.pos == "ADJ" or r.cell.tense == Tense.PARTICIPLE)
        ]

    def _find_noun_cells(self, noun: str) -> Sequence[Cell]:
        """Return the possible genders and numbers of `noun`, guessed if it is not listed."""
        words = fold_case(noun).split()
        if len(words) > 1:
            heads = [word for word in words if word not in self.closed.before_noun]
            return self.get_noun_cells(heads[0] if heads else words[-1])
        readings = self.get_readings(noun)
        cells = [r.cell for r in readings if r.pos == "NOUN" and r.cell.gender]
        usual_genders = (self.closed.usual_genders.get(reading.lemma) for reading in readings)
        if usual := next(filter(None, usual_genders), None):
            cells = [cell for cell in cells if cell.gender == usual] or cells
        if cells or readings or not words or not words[0].replace("-", "").isalpha():
            return cells
        singular = self._guess_singular(words[0])
        gender = guess_gender(self.dictionary, singular)
        number = SINGULAR if singular == words[0] else PLURAL
        return [Cell(gender=each, number=number) for each in GENDERS if gender in (None, each)]

    def read_slot(self, tokens: Sequence[Token], first: int, last: int) -> Slot:
        return SlotReader(self, self.closed, tokens).read(first, last)

    def drop_second_article(self, draft: Draft, index: int) -> None:
        """Drop the substitute's own article if a determiner precedes `index`: not "el la cosa"."""
        first, _, rest = draft.words[index].text.partition(" ")
        is_article = fold_case(first) in self.closed.determiners["la"].values()
        if rest and is_article and draft.get_key(index - 1) in self.closed.determiners:
            draft.words[index].text = rest

    def decline(self, adjective: str, cell: Cell) -> str:
        """Return `adjective`, a word or phrase, in the gender and number of `cell`."""
        words = adjective.split()
        for index, word in enumerate(self._drop_complement(words)):
            is_adverb = word in self.closed.adverbs or self.get_pos_tags(word) == {"ADV"}
            if index == len(words) - 1 or not is_adverb:
                words[index] = self._decline_word(word, cell)
                break
        return " ".join(words)

    def _drop_complement(self, words: list[str]) -> list[str]:
        """Return `words` up to the first preposition. A single word, like "bajo", is never one."""
        prepositions = self.closed.prepositions if len(words) > 1 else ()
        return list(takewhile(lambda word: word not in prepositions and "'" not in word, words))

    def _inflect(self, word: str, slot: Slot) -> str:
        word = normalize_apostrophes(word)
        if slot.pos == "VERB":
            return self._conjugate(word, slot)
        if slot.pos == "ADJ":
            return self.shorten_adjective(self.decline(word, slot.cell), slot.cell, slot.next_noun)
        return self._inflect_noun_phrase(word, slot.cell) if slot.pos == "NOUN" else word

    def _conjugate(self, phrase: str, slot: Slot) -> str:
        bare, reflexive = self.split_reflexive(phrase)
        # "S'en aller" keeps its "en" before the verb.
        particle = next((each for each in ("en ", "y ") if reflexive and bare.startswith(each)), "")
        head, space, rest = bare.removeprefix(particle).partition(" ")
        verbs = [r for r in self.get_readings(head) if r.pos == "VERB"]
        exact = [r for r in verbs if r.cell == slot.cell]
        infinitives = [r for r in verbs if r.cell.tense == Tense.INFINITIVE]
        if verbs:
            lemma = (infinitives or exact or verbs)[0].lemma
        elif not self.get_readings(head) and head.endswith(self.closed.infinitive_endings):
            lemma = head
        else:
            is_adjective = slot.cell.tense == Tense.PARTICIPLE
            return self.decline(phrase, slot.cell._replace(tense="")) if is_adjective else phrase
        form = exact[0].form if exact and not infinitives else self._form_verb(lemma, slot.cell)
        return self.add_pronouns(particle + form, slot, reflexive) + space + rest

    def _form_verb(self, lemma: str, cell: Cell) -> str:
        if cell.tense == Tense.INFINITIVE:
            return lemma
        form = self.dictionary.find_form(lemma, "VERB", cell)
        if form is None and cell.tense == Tense.PARTICIPLE:
            # The participles of "être" and "dormir" never agree.
            invariant = cell._replace(gender=MASCULINE, number=SINGULAR)
            form = self.dictionary.find_form(lemma, "VERB", invariant)
        return form or guess_form(self.dictionary, lemma, "VERB", cell) or lemma

    def _decline_word(self, word: str, cell: Cell) -> str:
        word = self.closed.long_adjectives.get(word, word)
        readings = self.get_readings(word)
        plain = cell._replace(tense="")
        adjectives = sorted((r for r in readings if r.pos == "ADJ"), key=lambda r: r.lemma != word)
        for reading in adjectives:
            for degree in (cell.tense or reading.cell.tense, ""):
                graded = plain._replace(tense=degree)
                if form := self.dictionary.find_form(reading.lemma, "ADJ", graded):
                    return form
        for reading in readings:
            if reading.cell.tense in (Tense.PARTICIPLE, Tense.INFINITIVE):
                return self._form_verb(reading.lemma, plain._replace(tense=Tense.PARTICIPLE))
        if any(reading.pos == "NOUN" for reading in readings):
            return self._inflect_noun(word, plain)
        if not word.islower() or any(reading.pos not in ("VERB", "DET") for reading in readings):
            return word
        return guess_form(self.dictionary, self._guess_singular(word), "ADJ", plain) or word

    def _inflect_noun_phrase(self, phrase: str, cell: Cell) -> str:
        """Inflect the noun and its adjectives, up to the first preposition."""
        words = phrase.split()
        if words[0] in self.closed.determiners or words[0] in self.closed.prepositions:
            # Alone, "sobre" and "son" are nouns.
            is_noun = len(words) == 1 and "NOUN" in self.get_pos_tags(phrase)
            return self._inflect_noun(phrase, cell) if is_noun else phrase
        head = int(len(words) > 1 and words[0] in self.closed.before_noun)
        noun = self._inflect_noun(words[head], cell)
        if noun == words[head]:
            return phrase
        words[head] = noun
        agreed = Cell(gender=self.get_gender(noun) or cell.gender or MASCULINE, number=cell.number)
        for index, word in enumerate(self._drop_complement(words)):
            if index != head and self.get_pos_tags(word) & {"ADJ", "VERB"}:
                words[index] = self._decline_word(word, agreed)
        return " ".join(words)

    def _inflect_noun(self, word: str, cell: Cell) -> str:
        readings = self.get_readings(word)
        nouns = [r for r in readings if r.pos == "NOUN"] or [r for r in readings if r.pos == "ADJ"]
        verbs = [r for r in readings if r.cell.tense in (Tense.INFINITIVE, Tense.PARTICIPLE)]
        if verbs and not nouns:
            return self._use_as_noun(verbs[0], cell)
        nouns.sort(key=lambda reading: (reading.lemma != word, reading.cell.number != cell.number))
        if not word.islower() or (readings and not nouns):
            return word
        # The target's sex counts only for a noun that has both genders.
        options = [(r, cell.gender) for r in nouns if cell.gender]
        for reading, gender in options + [(r, r.cell.gender) for r in nouns]:
            required = Cell(gender=gender, number=cell.number)
            if reading.cell == required:
                return word
            if form := self.dictionary.find_form(reading.lemma, reading.pos, required):
                return form
        if cell.number == SINGULAR or any(r.cell.number == PLURAL for r in nouns):
            return word
        return self._guess_plural(word, cell)

    def _use_as_noun(self, verb: Reading, cell: Cell) -> str:
        """A verb can stand for a noun only as its participle: "el tallado", "los lesionados"."""
        gender = (cell.gender or verb.cell.gender) if verb.cell.gender else MASCULINE
        return self._form_verb(verb.lemma, Cell(Tense.PARTICIPLE, "", gender, cell.number))

    def _guess_plural(self, word: str, cell: Cell) -> str:
        if self._guess_singular(word) != word:
            return word
        gender = self.get_gender(word) or cell.gender or MASCULINE
        return guess_form(self.dictionary, word, "NOUN", Cell(gender=gender, number=PLURAL)) or word

    def _guess_singular(self, word: str) -> str:
        """Return the unlisted `word` without its plural ending, if it has one."""
        for plural, singular in self.closed.plural_endings:
            if word.endswith(plural):
                return word.removesuffix(plural) + singular
        return word
