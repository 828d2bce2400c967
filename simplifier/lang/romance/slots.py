"""Determining a Spanish or French target's slot from its form, tags and context.

The dictionary gives the possible readings. The context disambiguates them first and the tagger
last, because its tenses are unreliable.
"""

from simplifier.lang.closed_words import find_cells
from simplifier.lang.grammar import find_head
from simplifier.lang.romance.context import TokenReader
from simplifier.lang.romance.verb_slots import VerbReader
from simplifier.lang.words import (
    FEMININE,
    GENDERS,
    MASCULINE,
    PLURAL,
    SINGULAR,
    Cell,
    Slot,
    Tense,
    read_casing,
)

_CLAUSE_ENDS = frozenset(".;:!?¿¡")


class SlotReader(TokenReader):
    def read(self, first: int, last: int) -> Slot:
        """Return the slot of the tokens from `first` to `last`, inclusive."""
        head = find_head(self.tokens, first, last)
        casing = read_casing(self.tokens[first].text)
        match pos := self._choose_pos(head):
            case "VERB":
                return self._read_verb(head, first)._replace(casing=casing)
            case "ADJ":
                noun = self._get_key(last + 1) if self._is_prenominal(last) else ""
                return Slot(pos, self._read_adjective(head), casing, next_noun=noun)
            case "NOUN":
                return Slot(pos, self._read_noun(head), casing)
        return Slot(pos, casing=casing)

    def _choose_pos(self, index: int) -> str:
        pos, possible = self._get_pos(index), self.grammar.get_pos_tags(self._get_key(index))
        if "VERB" in possible and self._has_subject_pronoun(index):
            return "VERB"
        following = [self._get_pos(index + step) for step in (1, 2, 3)]
        if pos == "NOUN" and possible == {"ADJ"} and following == ["CCONJ", "ADJ", "NOUN"]:
            return "ADJ"  # "Sus extravagantes y misteriosas tías".
        if not possible or pos in possible or (pos == "NOUN" and "ADJ" in possible):
            return pos
        tenses = self._list_tenses(index)
        follows_determiner = self._get_pos(index - 1) == "DET"
        if Tense.PARTICIPLE in tenses and not self._follows_auxiliary(index):
            return "NOUN" if pos == "NOUN" and follows_determiner else "ADJ"
        # Nouns that the dictionary lacks often look like a verb in the present: "el despiece".
        if pos == "NOUN" and follows_determiner and tenses & {Tense.PRESENT, Tense.SUBJUNCTIVE}:
            return pos
        return next((each for each in ("ADJ", "NOUN", "VERB", "ADV") if each in possible), pos)

    def _has_subject_pronoun(self, index: int) -> bool:
        before = self._skip_clitics(index)
        is_object = self._get_pos(before - 1) in ("ADP", "VERB")
        return self._get_key(before) in self.closed.subjects and not is_object

    def _read_verb(self, index: int, first: int) -> Slot:
        slot = VerbReader(self.grammar, self.closed, self.tokens).read(index, first)
        if slot.cell.tense != Tense.PARTICIPLE:
            return slot
        return slot._replace(cell=self._read_adjective(index)._replace(tense=Tense.PARTICIPLE))

    def _list_cells(self, index: int, pos: str) -> list[Cell]:
        """Return the genders and numbers that the form at `index` allows."""
        readings = self._get_readings(index, pos) or self.grammar.get_readings(self._get_key(index))
        cells = [Cell(gender=r.cell.gender, number=r.cell.number) for r in readings]
        return list(dict.fromkeys(cell for cell in cells if cell.gender and cell.number))

    def _get_tagged_cell(self, index: int) -> Cell:
        morph = self.tokens[index].morph
        looks_plural = self._get_key(index).endswith(("s", "x"))
        number = morph.get("Number", PLURAL) if looks_plural else SINGULAR
        return Cell(gender=morph.get("Gender", MASCULINE), number=number)

    def _list_determiner_cells(self, index: int) -> list[Cell]:
        """Return the cells allowed by the determiner before `index` and any adjectives."""
        index -= 1
        while self._get_pos(index) in ("ADJ", "NUM") or self._get_key(index) in self.closed.adverbs:
            index -= 1
        key = self._get_key(index)
        return find_cells(key, self.closed.determiners.get(key, {}))

    def _resolve_cell(self, index: int, pos: str, *hints: list[Cell]) -> Cell:
        """Return the cell at `index`, filtered by `hints` in order and then by the tagger."""
        tagged = self._get_tagged_cell(index)
        cells = self._list_cells(index, pos) or [tagged]
        for hint in (*hints, [tagged]):
            cells = [cell for cell in cells if cell in hint] or cells
        return min(cells, key=lambda cell: (cell.number != tagged.number, cell.gender == FEMININE))

    def _resolve_noun(self, index: int) -> Cell:
        has_adjective = self._get_pos(index + 1) == "ADJ"
        after = self._list_cells(index + 1, "ADJ") if has_adjective else []
        hints = self._list_determiner_cells(index), after, self._list_copula_cells(index)
        return self._resolve_cell(index, "NOUN", *hints)

    def _list_copula_cells(self, index: int) -> list[Cell]:
        """Return the cells allowed by a copula before `index`: "era guardaespaldas" is singular."""
        verbs = (r for r in self._get_readings(index - 1, "VERB") if r.lemma in self.closed.copulas)
        numbers = {verb.cell.number for verb in verbs if verb.cell.person}
        return [Cell(gender=gender, number=number) for gender in GENDERS for number in numbers]

    def _read_noun(self, index: int) -> Cell:
        cell = self._resolve_noun(index)
        readings = self._get_readings(index, "NOUN") or self._get_readings(index, "ADJ")
        feminine = [r for r in readings if r.cell.gender == FEMININE]
        # "Alumna" is a form of "alumno", and "estudiante" has both genders; "ciudad" is neither.
        is_natural = bool(feminine) and all(
            any(
                other.cell.gender == MASCULINE and other.pos == reading.pos
                for other in self.grammar.get_readings(reading.lemma)
            )
            for reading in feminine
        )
        return cell if is_natural and cell.gender == FEMININE else cell._replace(gender="")

    def _is_prenominal(self, index: int) -> bool:
        follows_noun = self._get_pos(self._skip_adverbs(index)) == "NOUN"
        return self._get_pos(index + 1) == "NOUN" and not follows_noun

    def _read_adjective(self, index: int) -> Cell:
        cells = self._list_cells(index, self._get_pos(index))
        hints = [] if len(cells) == 1 else self._find_agreement(index)
        cell = self._resolve_cell(index, self._get_pos(index), *hints)
        degrees = self._list_tenses(index, "ADJ")
        return cell._replace(tense=Tense.SUPERLATIVE) if degrees == {Tense.SUPERLATIVE} else cell

    def _find_agreement(self, index: int) -> list[list[Cell]]:
        """Return the cells of the words that `index` may agree with, best first."""
        if self._is_prenominal(index):
            return [[self._resolve_noun(index + 1)]]
        if self._get_pos(index + 1) == "CCONJ" and self._get_pos(index + 2) == "ADJ":
            cells = self._list_cells(index + 2, "ADJ")
            if len(cells) == 1:
                return [cells]
        before = self._skip_adverbs(index)
        if self._get_pos(before) == "DET":
            nouns = [i for i in range(index + 1, index + 4) if self._get_pos(i) == "NOUN"]
            earlier = self._find_nouns(before, subject_only=False)
            later_cells = [[self._resolve_noun(i)] for i in nouns]
            return [self._list_determiner_cells(index), *later_cells, *earlier]
        hints = []
        while self._get_pos(before) in ("ADJ", "CCONJ") or self._get_key(before) == ",":
            if self._get_pos(before) == "ADJ":
                hints.append(self._list_cells(before, "ADJ"))
            before = self._skip_adverbs(before)
        if self._get_pos(before) == "NOUN":
            return hints + self._find_nouns(before + 1, subject_only=False)
        return hints + self._find_predicate_agreement(index, before)

    def _find_predicate_agreement(self, index: int, verb: int) -> list[list[Cell]]:
        masculine = [Cell(gender=MASCULINE, number=number) for number in (SINGULAR, PLURAL)]
        is_infinitive = Tense.INFINITIVE in self._list_tenses(index + 1)
        if is_infinitive or self._get_key(index + 1) in ("que", "qu'"):
            return [masculine]
        is_verb = self._get_pos(verb) == "VERB"
        if is_verb and self.closed.have in self.grammar.get_lemmas(self._get_key(verb)):
            return [masculine[:1]]
        later = [i for i in range(index + 1, index + 4) if self._get_pos(i) == "NOUN"]
        has_subject_after = self._get_pos(index + 1) in ("DET", "CCONJ") and later
        after = [[self._resolve_noun(later[0])]] if has_subject_after else []
        return after + self._find_nouns(index, subject_only=True) + [masculine]

    def _find_nouns(self, index: int, subject_only: bool) -> list[list[Cell]]:
        """Return the cells of the nouns and subject pronouns before `index`, nearest first."""
        hints = []
        for i in range(index - 1, -1, -1):
            key = self._get_key(i)
            if key in _CLAUSE_ENDS:
                break
            if (subject := self.closed.subjects.get(key)) and subject.gender:
                hints.append([subject._replace(person="")])
            elif self._get_pos(i) == "NOUN" and not (subject_only and self._is_governed(i)):
                hints.append([self._resolve_noun(i)])
        return hints

    def _is_governed(self, index: int) -> bool:
        """Return whether the noun at `index` is a preposition's object, and so not the subject."""
        while self._get_pos(index - 1) in ("DET", "ADJ", "NUM", "NOUN"):
            if self._get_key(index - 1) in self.closed.prepositions:
                return True
            index -= 1
        return self._get_pos(index - 1) == "ADP"
