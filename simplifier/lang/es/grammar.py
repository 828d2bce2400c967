"""Spanish: enclitic pronouns, short adjectives, "del" and "al", "el agua", "e" and "u"."""

import re

from wordfreq import word_frequency

from simplifier.lang.draft import Draft
from simplifier.lang.es.words import SPANISH
from simplifier.lang.romance.agreement import AgreementRepair
from simplifier.lang.romance.enclitics import attach_enclitics, detach_enclitics, find_stress
from simplifier.lang.romance.grammar import Romance
from simplifier.lang.romance.noun_phrase import NounPhrase
from simplifier.lang.words import FEMININE, MASCULINE, SINGULAR, Cell, Reading, Slot, Tense
from simplifier.text import fold_case

_MIN_VERB_FREQUENCY = 5e-6
_MIN_REFLEXIVE_RATIO = 0.002
_HOST_TENSES = (Tense.INFINITIVE, Tense.GERUND, Tense.IMPERATIVE)  # Those that take enclitics.
_REFLEXIVES = {"1Sing": "me", "2Sing": "te", "1Plur": "nos", "2Plur": "os"}
_SHORT_ADJECTIVES = {long: short for short, long in SPANISH.long_adjectives.items()}
_BEFORE_STRESSED_A = {"la": "el", "una": "un", "de_la": "del", "a_la": "al"}
_BEFORE_OTHER_SOUNDS = {short: long for long, short in _BEFORE_STRESSED_A.items()}
_CONJUNCTIONS = (("y", "e", re.compile(r"h?[ií](?![aeo])")), ("o", "u", re.compile(r"h?[oó]")))


class Spanish(Romance):
    closed = SPANISH

    def get_readings(self, form: str) -> tuple[Reading, ...]:
        """Return the readings of `form`; for a verb with enclitics, those of the bare verb."""
        listed = super().get_readings(form)
        if listed:
            return listed
        for verb, _ in detach_enclitics(fold_case(form)):
            readings = self.dictionary.get_readings(verb)
            if hosts := [r for r in readings if r.cell.tense in _HOST_TENSES]:
                return tuple(hosts)
            if verb.endswith(self.closed.infinitive_endings) and form.endswith("se"):
                return (Reading(verb, verb, "VERB", Cell(Tense.INFINITIVE)),)
        return ()

    def split_reflexive(self, phrase: str) -> tuple[str, bool]:
        if phrase.startswith("se "):
            return phrase.removeprefix("se "), True
        bare = re.sub(r"^(\w*(?:[aeií]r))se\b", r"\1", phrase)
        return bare, bare != phrase

    def add_pronouns(self, verb: str, slot: Slot, reflexive: bool) -> str:
        if slot.enclitics == ("se",) and not reflexive and _is_non_reflexive(verb):
            return verb
        if slot.enclitics or not (reflexive and slot.takes_pronoun):
            return attach_enclitics(verb, slot.enclitics)
        pronoun = _REFLEXIVES.get(slot.cell.person + slot.cell.number, "se")
        if slot.cell.tense in _HOST_TENSES:
            return attach_enclitics(verb, [pronoun])
        return verb if slot.cell.tense == Tense.PARTICIPLE else f"{pronoun} {verb}"

    def shorten_adjective(self, adjective: str, cell: Cell, noun: str) -> str:
        is_short = cell.number == SINGULAR and (adjective == "grande" or cell.gender == MASCULINE)
        return _SHORT_ADJECTIVES.get(adjective, adjective) if noun and is_short else adjective

    def repair(self, draft: Draft, index: int) -> None:
        self.drop_second_article(draft, index)
        phrase = NounPhrase(self, draft, index)
        if change := phrase.find_change():
            for i in AgreementRepair(phrase, *change).apply():
                _write_article(draft, i, draft.get_key(i))
            self._repair_modifiers(draft, index, phrase.modifiers, change[1])
        else:
            self._repair_adjective(draft, index)
        _repair_conjunction(draft, index)

    def _repair_modifiers(self, draft: Draft, index: int, modifiers: list[int], cell: Cell) -> None:
        noun = draft.get_key(index)
        for i in modifiers:
            key = draft.get_key(i)
            if i == modifiers[0] and cell == Cell(gender=FEMININE, number=SINGULAR):
                key = _choose_feminine_article(key, noun)
            if draft.words[i].text != draft.words[i].original:
                key = self.shorten_adjective(key, cell, noun)
            _write_article(draft, i, key)

    def _repair_adjective(self, draft: Draft, index: int) -> None:
        """Turn "un grande problema" into "un gran problema"."""
        key, noun = draft.get_key(index), draft.get_key(index + 1)
        before = draft.get_key(draft.find_previous(index))
        if key in _SHORT_ADJECTIVES and before in self.closed.determiners:
            nouns = [r.cell for r in self.get_readings(noun) if r.pos == "NOUN"]
            if nouns and "ADJ" in self.get_pos_tags(draft.words[index].original):
                draft.rewrite(index, self.shorten_adjective(key, nouns[0], noun))


def _is_non_reflexive(verb: str) -> bool:
    """Return whether `verb` is a common infinitive that rarely takes "se", like "protestar"."""
    if not verb.endswith("r"):
        return False
    bare, reflexive = (word_frequency(form, "es") for form in (verb, verb + "se"))
    return bare > _MIN_VERB_FREQUENCY and reflexive < _MIN_REFLEXIVE_RATIO * bare


def _choose_feminine_article(article: str, noun: str) -> str:
    """A feminine noun that starts with a stressed "a" takes "el" and "un": "el agua"."""
    first = noun.split()[0]
    is_stressed_a = re.match("h?[aá]", first) and find_stress(first)[1] == 0
    if is_stressed_a and first not in ("hache", "árabe", "árbitra"):
        return _BEFORE_STRESSED_A.get(article, article)
    return _BEFORE_OTHER_SOUNDS.get(article, article)


def _write_article(draft: Draft, index: int, key: str) -> None:
    """Write "de la" as two words, and "de el" and "a el" as one."""
    preposition = draft.get_key(index - 1)
    if key == "el" and preposition in ("de", "a") and draft.words[index].original_key != "el":
        draft.rewrite(index - 1, {"de": "del", "a": "al"}[preposition])
        draft.delete(index)
    else:
        draft.rewrite(index, key.replace("_", " "))


def _repair_conjunction(draft: Draft, index: int) -> None:
    """Write "e" for "y" before an "i" sound, and "u" for "o" before an "o" sound."""
    previous = draft.find_previous(index)
    for usual, special, sound in _CONJUNCTIONS:
        if draft.get_key(previous) in (usual, special):
            draft.rewrite(previous, special if sound.match(draft.get_key(index)) else usual)
