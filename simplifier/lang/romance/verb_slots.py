"""Chooses a Spanish or French verb's tense and person among those that its form allows."""

from collections.abc import Mapping

from simplifier.lang.romance.context import TokenReader
from simplifier.lang.romance.enclitics import find_enclitics
from simplifier.lang.words import SINGULAR, Cell, Slot, Tense

_INDICATIVE = {"Imp": Tense.IMPERFECT, "Past": Tense.PAST, "Fut": Tense.FUTURE}
_NOT_FINITE = {"Inf": Tense.INFINITIVE, "Ger": Tense.GERUND, "Part": Tense.PARTICIPLE}
_MOODS = {"Cnd": Tense.CONDITIONAL, "Imp": Tense.IMPERATIVE, "Sub": Tense.SUBJUNCTIVE}
_IMPERATIVE_CLITICS = ("-le", "-la", "-les", "-moi", "-toi", "-lui", "-leur", "-y", "-en")
_RARE_TENSES = (Tense.IMPERATIVE, Tense.PAST_SUBJUNCTIVE, Tense.FUTURE_SUBJUNCTIVE)


class VerbReader(TokenReader):
    def read(self, index: int, first: int) -> Slot:
        """Return the slot of the verb at `index`, in a target that starts at `first`."""
        readings = self._get_readings(index, "VERB")
        enclitics = find_enclitics(self._get_key(index), readings)
        if readings:
            cell = max((r.cell for r in readings), key=lambda each: self._score_cell(each, index))
        else:
            cell = _read_tagged_verb(self.tokens[index].morph)
        takes_pronoun = not self._follows_clitic(first)
        return Slot("VERB", cell, enclitics=enclitics, takes_pronoun=takes_pronoun)

    def _follows_clitic(self, index: int) -> bool:
        before = self._get_key(index - 1)
        if before in self.closed.subjects:
            # One "nous" is the subject; a second is not.
            return self._get_key(index - 2) in self.closed.subjects.keys() | self.closed.clitics
        return before in self.closed.clitics and before not in self.closed.adverbs

    def _score_cell(self, cell: Cell, index: int) -> float:
        """Return a score for how well the reading `cell` fits the context of `index`."""
        tagged = _read_tagged_verb(self.tokens[index].morph)
        before = self._skip_clitics(index)
        subject = self._find_subject_pronoun(index)
        if cell.tense == Tense.PARTICIPLE:
            if self._follows_auxiliary(index):
                return 20
            return 12 if tagged.tense == cell.tense and not subject else 0
        score = 3.0 + 2 * (cell.tense == tagged.tense) + (cell.tense == Tense.PRESENT)
        if subject:
            score += 8 * (cell.person == subject.person and cell.number == subject.number)
        else:
            score += 4 * (cell.person == "3") + (cell.person == tagged.person)
        if cell.tense == Tense.SUBJUNCTIVE:
            score += 4 if self._follows_subjunctive_cue(index) else -1.5
        if cell.tense == Tense.PAST and self._is_past_context():
            score += 3.5
        # "Dit-il" and "dit Paul" report speech, which is nearly always in the past.
        follows_speech = self._get_key(before) in (",", "!", "?", "»")
        if cell.tense == Tense.PAST and cell.person == "3" and follows_speech:
            score += 3.5
        if cell.tense == Tense.IMPERATIVE and not subject:
            score += self._score_imperative(index, before)
        return score - 2 * (cell.tense in _RARE_TENSES)

    def _score_imperative(self, index: int, before: int) -> float:
        following = self._get_key(index + 1)
        clitic = following + self._get_key(index + 2) if following == "-" else following
        if clitic in _IMPERATIVE_CLITICS:
            return 12
        has_pronoun_after = following.startswith("-")
        opens_clause = before < 0 or self._get_pos(before) == "PUNCT"
        has_imperative_ending = self._get_key(index).endswith(("ez", "ons"))
        return 6 if has_pronoun_after or (opens_clause and has_imperative_ending) else 0

    def _find_subject_pronoun(self, index: int) -> Cell | None:
        after = self._get_key(index + 1 + (self._get_key(index + 1) == "-t"))
        if after.startswith("-") and after.rpartition("-")[2] in self.closed.subjects:
            return self.closed.subjects[after.rpartition("-")[2]]
        start = self._skip_clitics(index)
        # "Nous" and "vous" are clitics too, so the subject may be among them.
        subjects = (self.closed.subjects.get(self._get_key(i)) for i in range(start, index))
        return next(filter(None, subjects), None)

    def _follows_subjunctive_cue(self, index: int) -> bool:
        for i in range(index - 1, 0, -1):
            if self._get_key(i) in ("que", "qu'", "quoique", "quoiqu'"):
                cues = {self._get_key(i), self._get_key(i - 1), self.tokens[i - 1].lemma}
                return not cues.isdisjoint(self.closed.subjunctive_cues)
            if self._get_pos(i) == "VERB":
                break
        return False

    def _is_past_context(self) -> bool:
        """Return whether more unambiguous verbs in the sentence are past than present."""
        balance = 0
        for index in range(len(self.tokens)):
            if self._get_pos(index) == "VERB":
                tenses = self._list_tenses(index)
                balance += bool(tenses & {Tense.PAST, Tense.IMPERFECT}) - (Tense.PRESENT in tenses)
        return balance > 0


def _read_tagged_verb(morph: Mapping[str, str]) -> Cell:
    """Return the cell for the tagger's features `morph`."""
    if morph.get("VerbForm") == "Part" and morph.get("Tense") == "Pres":
        return Cell(Tense.GERUND)
    if tense := _NOT_FINITE.get(morph.get("VerbForm", "")):
        return Cell(tense)
    tense = _MOODS.get(morph.get("Mood", "")) or _INDICATIVE.get(morph.get("Tense", ""))
    if tense == Tense.SUBJUNCTIVE and morph.get("Tense") == "Imp":
        tense = Tense.PAST_SUBJUNCTIVE
    return Cell(tense or Tense.PRESENT, morph.get("Person", "3"), "", morph.get("Number", SINGULAR))
