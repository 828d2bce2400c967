"""French: elision, "du" and "au", "cet" and "bel", "être" or "avoir", and "ajoute-t-il"."""

import re

from simplifier.lang.draft import Draft
from simplifier.lang.fr.words import FRENCH, VERBS_WITH_EITHER, VERBS_WITH_ETRE, allows_elision
from simplifier.lang.romance.agreement import AgreementRepair
from simplifier.lang.romance.grammar import Romance
from simplifier.lang.romance.noun_phrase import NounPhrase
from simplifier.lang.words import FEMININE, MASCULINE, SINGULAR, Cell, Reading, Slot, Tense
from simplifier.text import fold_case

_REFLEXIVES = {"1Sing": "me", "2Sing": "te", "1Plur": "nous", "2Plur": "vous"}
_SHORT_ADJECTIVES = {long: short for short, long in FRENCH.long_adjectives.items()}
_ELIDING = ("je", "me", "te", "se", "de", "ne", "que", "jusque", "lorsque", "puisque", "quoique")
_FULL_FORMS = {word[:-1] + "'": word for word in _ELIDING} | {"c'": "ce"}
_BEFORE_VOWEL = {word: elided for elided, word in _FULL_FORMS.items()} | {
    "le": "l'", "la": "l'", "du": "de l'", "de_la": "de l'", "au": "à l'", "à_la": "à l'",
    "ma": "mon", "ta": "ton", "sa": "son",
}  # fmt: skip
_CONTRACTIONS = {
    "de le": "du", "de les": "des", "de lequel": "duquel", "de des": "de", "d' des": "de",
    "à le": "au", "à les": "aux", "à lequel": "auquel",
}  # fmt: skip
_FEMININE_POSSESSIVES = {"mon": "ma", "ton": "ta", "son": "sa"}


class French(Romance):
    closed = FRENCH

    def get_readings(self, form: str) -> tuple[Reading, ...]:
        key = fold_case(form)
        # Delaf writes "oe" for "œ".
        if "œ" not in key:
            return self.dictionary.get_readings(key)
        readings = self.dictionary.get_readings(key.replace("œ", "oe"))
        return tuple(r._replace(form=key, lemma=r.lemma.replace("oe", "œ")) for r in readings)

    def get_forms(self, lemma: str, pos: str | None = None) -> tuple[str, ...]:
        forms = super().get_forms(lemma.replace("œ", "oe"), pos)
        return tuple(form.replace("oe", "œ") for form in forms) if "œ" in lemma else forms

    def list_expressions(self) -> list[str]:
        phrases = super().list_expressions()
        return phrases + [phrase.replace("oe", "œ") for phrase in phrases if "oe" in phrase]

    def split_reflexive(self, phrase: str) -> tuple[str, bool]:
        bare = re.sub(r"^(se |s')(?=\w)", "", phrase)
        return bare, bare != phrase

    def add_pronouns(self, verb: str, slot: Slot, reflexive: bool) -> str:
        if not (reflexive and slot.takes_pronoun) or slot.cell.tense == Tense.PARTICIPLE:
            return verb
        pronoun = _REFLEXIVES.get(slot.cell.person + slot.cell.number, "se")
        if slot.cell.tense == Tense.IMPERATIVE:
            return f"{verb}-{'toi' if pronoun == 'te' else pronoun}"
        elides = pronoun in _BEFORE_VOWEL and allows_elision(verb)
        return _BEFORE_VOWEL[pronoun] + verb if elides else f"{pronoun} {verb}"

    def shorten_adjective(self, adjective: str, cell: Cell, noun: str) -> str:
        is_short = cell.number == SINGULAR and allows_elision(noun)
        return _SHORT_ADJECTIVES.get(adjective, adjective) if is_short else adjective

    def _inflect(self, word: str, slot: Slot) -> str:
        form = super()._inflect(word.replace("œ", "oe"), slot)
        return form.replace("oe", "œ") if "œ" in word else form

    def repair(self, draft: Draft, index: int) -> None:
        self.drop_second_article(draft, index)
        self._merge_degree(draft, index)
        phrase = self._expand_determiner(draft, index)
        indexes = {draft.find_previous(index), *phrase.modifiers, phrase.before}
        if change := phrase.find_change():
            indexes.update(AgreementRepair(phrase, *change).apply())
            self._repair_modifiers(phrase, *change)
        else:
            self._repair_adjective(draft, index)
            self._choose_auxiliary(draft, index)
        head = draft.get_key(index).split()[0]
        is_verb = self.get_pos_tags(head) <= {"VERB"} or head in self.get_lemmas(head, "VERB")
        for i in sorted(indexes, reverse=True):
            if i >= 0 and (_is_edited(draft, i) or _is_edited(draft, _find_next(draft, i))):
                _repair_elision(draft, i, is_determiner=bool(change) or not is_verb)
        _repair_inversion(draft, index)

    def _merge_degree(self, draft: Draft, index: int) -> None:
        """Turn "plus bon" into "meilleur", unless it is the "plus" of "ne ... plus"."""
        key = draft.get_key(index)
        if draft.get_key(index - 1) != "plus" or "bon" not in self.get_lemmas(key, "ADJ"):
            return
        if not {"ne", "n'"} & {draft.get_key(i) for i in range(index - 5, index)}:
            cell = next(r.cell for r in self.get_readings(key) if r.pos == "ADJ")
            draft.merge_previous(index, self.decline("meilleur", cell))

    def _expand_determiner(self, draft: Draft, index: int) -> NounPhrase:
        """Expand an initial "l'" or "cet", so that the agreement rules see full determiners."""
        phrase = NounPhrase(self, draft, index)
        key = draft.get_key(phrase.before)
        if phrase.determiners or key not in ("l'", "cet"):
            return phrase
        is_feminine = self._is_feminine(draft, index)
        draft.rewrite(phrase.before, "ce" if key == "cet" else "la" if is_feminine else "le")
        return NounPhrase(self, draft, index)

    def _is_feminine(self, draft: Draft, index: int) -> bool:
        """Return whether the first gender-marked word at or after `index` is feminine."""
        has_subject = draft.get_key(index - 2) in self.closed.subjects.keys() | self.closed.clitics
        for key in (draft.words[index].original_key, *map(draft.get_key, (index, index + 1))):
            cells = {r.cell for r in self.get_readings(key) if r.pos != "VERB"}
            is_verb = has_subject and any(r.cell.person for r in self.get_readings(key))
            genders = {cell.gender for cell in cells if cell.number == SINGULAR}
            if len(genders) == 1 and not is_verb:
                return genders == {FEMININE}
        return False

    def _repair_modifiers(self, phrase: NounPhrase, old: Cell, new: Cell) -> None:
        draft = phrase.draft
        for index in phrase.modifiers:
            key, original = draft.get_key(index), draft.words[index].original_key
            if original == "l'":
                draft.rewrite(index, self.closed.determiners["le"][new])
            elif original == "des" and new.number == SINGULAR != old.number:
                # After a noun it is "de" and "les", not the plural of "un".
                is_determined = draft.get_key(index - 2) in self.closed.determiners
                if is_determined or phrase.is_plain_noun(draft.get_key(index - 1)):
                    draft.rewrite(index, self.closed.determiners["du"][new])
            elif key in _FEMININE_POSSESSIVES and new == Cell(gender=FEMININE, number=SINGULAR):
                draft.rewrite(index, _FEMININE_POSSESSIVES[key])
            elif index == phrase.modifiers[0] and new.gender == MASCULINE:
                long = self.closed.long_adjectives.get(key, key)
                draft.rewrite(index, self.shorten_adjective(long, new, phrase.word.key))

    def _repair_adjective(self, draft: Draft, index: int) -> None:
        """A new adjective before its noun: "son ancienne maison" becomes "sa vieille maison"."""
        previous, noun = draft.find_previous(index), draft.get_key(index + 1)
        cells = [r.cell for r in self.get_readings(noun) if r.pos == "NOUN"]
        key = draft.get_key(previous)
        if key in _FEMININE_POSSESSIVES and self._is_feminine(draft, index):
            draft.rewrite(previous, _FEMININE_POSSESSIVES[key])
        if cells and key in self.closed.determiners:
            draft.rewrite(index, self.shorten_adjective(draft.get_key(index), cells[0], noun))

    def _choose_auxiliary(self, draft: Draft, index: int) -> None:
        """Turn "a péri" into "est morte", and "est parvenue" into "a réussi"."""
        old, new = map(self._find_participle, (draft.words[index].original, draft.get_key(index)))
        if new in VERBS_WITH_ETRE and self.get_lemmas(draft.words[index].original, "VERB"):
            self._swap_auxiliary(draft, index, "avoir", "être")
        # "Il est mort" may be a state, as "il est perdu" is.
        elif old in VERBS_WITH_ETRE - {"mourir"} and new and new not in VERBS_WITH_EITHER:
            self._swap_auxiliary(draft, index, "être", "avoir")

    def _find_participle(self, words: str) -> str:
        """Return the lemma of the past participle at the start of `words`, or ""."""
        readings = self.get_readings(words.split()[0])
        return next((r.lemma for r in readings if r.cell.tense == Tense.PARTICIPLE), "")

    def _swap_auxiliary(self, draft: Draft, index: int, old: str, new: str) -> None:
        auxiliary = index - 1
        while draft.get_key(auxiliary) in self.closed.adverbs:
            auxiliary -= 1
        readings = self.get_readings(draft.get_key(auxiliary))
        cells = [r.cell for r in readings if r.lemma == old and r.pos == "VERB"]
        if not cells:
            return
        before = auxiliary - 1 - (draft.get_key(auxiliary - 1) in ("n'", "ne"))
        subject = self.closed.subjects.get(draft.get_key(before)) or Cell(person="3")
        cell = min(cells, key=lambda each: each.person != subject.person)
        gender = subject.gender or self.get_gender(draft.get_key(before)) or MASCULINE
        agreed = Cell(gender=gender, number=cell.number or SINGULAR)
        if new != "être":
            agreed = Cell(gender=MASCULINE, number=SINGULAR)
        draft.rewrite(
            auxiliary, self.dictionary.find_form(new, "VERB", cell) or draft.get_key(auxiliary)
        )
        draft.rewrite(index, self.decline(draft.get_key(index), agreed))
        if auxiliary > 0:
            _repair_elision(draft, auxiliary - 1, is_determiner=False)


def _is_edited(draft: Draft, index: int) -> bool:
    return draft.get_key(index) != draft.words[index].original_key


def _find_next(draft: Draft, index: int) -> int:
    """Return the index of the first word after `index`, else of the last token."""
    later = range(index + 1, len(draft.words))
    return next((i for i in later if draft.get_key(i)[:1].isalnum()), len(draft.words) - 1)


def _repair_elision(draft: Draft, index: int, is_determiner: bool) -> None:
    """Elide, contract or expand the word at `index`, according to the next word."""
    key = _FULL_FORMS.get(draft.get_key(index), draft.get_key(index))
    contraction = _CONTRACTIONS.get(f"{draft.get_key(index - 1)} {key}")
    following = _find_next(draft, index)
    is_elided = allows_elision(draft.get_key(following)) and key in _BEFORE_VOWEL
    if is_elided and draft.find_previous(following) == index:
        is_cet = key == "ce" and is_determiner and draft.words[index].original_key != "c'"
        key = "cet" if is_cet else _BEFORE_VOWEL[key]
    elif contraction and is_determiner and _is_edited(draft, index):
        draft.rewrite(index - 1, contraction)
        draft.delete(index)
        return
    if key:
        draft.rewrite(index, key.replace("_", " "))


def _repair_inversion(draft: Draft, index: int) -> None:
    """A verb that ends in a vowel takes a "t" before its pronoun: "dit-il", "ajoute-t-il"."""
    match = re.fullmatch(r"(?:t-)?(il|elle|on)", draft.get_key(index + 2))
    if match and draft.get_key(index + 1) == "-" and not draft.words[index].space:
        needs_t = draft.get_key(index).endswith(("a", "e", "c"))
        draft.rewrite(index + 2, f"t-{match[1]}" if needs_t else match[1])
