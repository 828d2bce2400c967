"""Agreement of a Spanish or French noun's modifiers with its new gender and number.

Each language applies its own contractions and elisions afterwards.
"""

from simplifier.lang.closed_words import find_cells
from simplifier.lang.romance.noun_phrase import NounPhrase
from simplifier.lang.words import FEMININE, PLURAL, Cell, Tense

_SENTENCE_OPENERS = ("", ".", ";", ":", "¿", "¡", "—", "–")
_REFLEXIVE = ("se", "s'")


class AgreementRepair:
    """Rewrites the words that agree with the noun of `phrase`, from the cell `old` to `new`."""

    def __init__(self, phrase: NounPhrase, old: Cell, new: Cell) -> None:
        self.phrase, self.old, self.new = phrase, old, new
        self.grammar, self.closed, self.draft = phrase.grammar, phrase.closed, phrase.draft

    def apply(self) -> list[int]:
        """Rewrite the agreeing words, and return the indexes of any rewritten relative pronouns."""
        if self.old == self.new:
            return []
        self._agree_partitive()
        for index in self.phrase.modifiers:
            self._agree_word(index)
        end = self._agree_adjectives(self.phrase.index + 1)
        if self.old.number != self.new.number:
            return []
        clause = end + (self.draft.get_key(end) == ",")
        if self.draft.get_key(clause) == self.closed.subject_relative:
            self._agree_predicate(clause + 1)
        elif self._is_sole_subject():
            self._agree_predicate(self._skip_complement(end))
        return self._agree_relative(clause)

    def _is_sole_subject(self) -> bool:
        keys = [self.draft.get_key(index) for index in (self.phrase.before, *self.phrase.modifiers)]
        # The predicate of "los perros y las gatas" stays masculine.
        is_feminine_plural = self.new == Cell(gender=FEMININE, number=PLURAL)
        is_joined = keys[0] in self.closed.conjunctions and is_feminine_plural
        is_governed = not self.closed.prepositions.isdisjoint(keys)
        return bool(self.phrase.modifiers) and not is_joined and not is_governed

    def _skip_complement(self, end: int) -> int:
        """Return the verb's index after an initial subject: "la casa de mi padre es bonita".

        Return `end` if a word that could start another clause comes first.
        """
        draft, closed = self.draft, self.closed
        # Adjectives after a comma open an aside, which the next comma closes.
        in_apposition = "," in map(draft.get_key, range(self.phrase.index + 1, end))
        key = draft.get_key(end)
        has_complement = key in closed.prepositions or (in_apposition and key == ",")
        if draft.get_key(self.phrase.before) not in _SENTENCE_OPENERS or not has_complement:
            return end
        for index in range(end, len(draft.words)):
            key = draft.get_key(index)
            if key == "," and in_apposition:
                return index + 1
            if not in_apposition and self._opens_predicate(index):
                return index
            if not self._continues_complement(key):
                break
        return end

    def _opens_predicate(self, index: int) -> bool:
        key, verbs = self.draft.get_key(index), self.closed.copulas | self.closed.auxiliaries
        is_verb = any(r.cell.person and r.lemma in verbs for r in self.grammar.get_readings(key))
        is_noun = self.draft.get_key(index - 1) in self.closed.determiners  # "l'est", "la era"
        return key in ("no", "ne", "n'", *_REFLEXIVE) or (is_verb and not is_noun)

    def _continues_complement(self, key: str) -> bool:
        if key in self.closed.prepositions or key in self.closed.determiners or key == "l'":
            return True
        tags = self.grammar.get_pos_tags(key)
        is_nominal = not tags or not tags.isdisjoint({"NOUN", "ADJ"})
        return key.isalnum() and is_nominal and tags.isdisjoint({"PRON", "SCONJ", "CCONJ"})

    def _agree_word(self, index: int) -> None:
        word, key = self.draft.words[index], self.draft.get_key(index)
        if table := self.closed.determiners.get(key) or self.closed.possessives.get(key):
            # Match by number only: "el agua" and "mon amie" do not show their gender.
            if self.old.number in {c.number for c in find_cells(key, table)} and self.new in table:
                self.draft.rewrite(index, table[self.new])
        elif self.old in self.grammar.get_modifier_cells(key) or word.is_substitute:
            self.draft.rewrite(index, self.grammar.decline(key, self.new))

    def _agree_partitive(self) -> None:
        """Turn "una de las ciudades" into "uno de los pueblos"."""
        index, determiners = self.phrase.before, self.phrase.determiners
        if not determiners or not self.old.number == self.new.number == PLURAL:
            return
        if self.draft.get_key(index) == "de":
            index -= 1
        elif self.draft.get_key(determiners[-1]) != "des":
            return
        table = self.closed.partitives.get(self.draft.get_key(index), {})
        for cell in find_cells(self.draft.get_key(index), table):
            self.draft.rewrite(index, table[cell._replace(gender=self.new.gender)])

    def _agree_adjectives(self, start: int) -> int:
        """Rewrite the adjectives from `start` onwards, and return the index after the last."""
        index, end, linked = start, start, False
        while key := self.draft.get_key(index):
            if self.phrase.is_modifier(index) and key not in self.closed.adverbs:
                if not self._belongs_to_noun(index, linked):
                    break
                self._agree_word(index)
                end, linked = index + 1, False
            elif key in self.closed.conjunctions or key == ",":
                if linked or (end == start and key != ","):
                    break
                linked = True
            elif not self._is_adverb(key):
                break
            index += 1
        return end

    def _is_adverb(self, key: str) -> bool:
        return key in self.closed.adverbs or (
            key.endswith(("mente", "ment")) and self.grammar.get_pos_tags(key) <= {"ADV"}
        )

    def _belongs_to_noun(self, index: int, linked: bool) -> bool:
        key, following = self.draft.get_key(index), self.draft.get_key(index + 1)
        if self.old not in self.grammar.get_modifier_cells(self.draft.words[index].original_key):
            return False
        readings = self.grammar.get_readings(key)
        before_preposition = following in self.closed.prepositions
        has_object = following in self.closed.determiners and not before_preposition
        is_finite = any(r.cell.person == "3" and r.cell.number == self.old.number for r in readings)
        is_participle = any(reading.cell.tense == Tense.PARTICIPLE for reading in readings)
        # "La empresa completa el pago": a verb, though spelt like an adjective.
        if is_finite and (has_object or following in ("que", "qu'") or linked):
            return False
        if not linked:
            return True
        # After "and" or a comma it may begin something else: "y buena parte", ", dado que".
        if has_object or following == "que" or self.phrase.is_plain_noun(following):
            return False
        is_noun = any(reading.pos == "NOUN" for reading in readings)
        if is_noun and self.draft.get_key(index - 1) == ",":
            is_listed = following == "," or following in self.closed.conjunctions
            is_later_item = is_listed and index > self.phrase.index + 2
            return (is_participle and before_preposition) or is_later_item
        return True

    def _agree_predicate(self, index: int) -> None:
        """Agree what follows the subject's copula: "la ciudad ha sido destruida"."""
        copulas, has_copula, is_reflexive = self.closed.copulas, False, False
        while key := self.draft.get_key(index):
            lemmas = set(self.grammar.get_lemmas(key, "VERB"))
            if lemmas & copulas:
                has_copula = True
            elif has_copula and not self._is_adverb(key):
                break
            elif key in _REFLEXIVE:
                copulas, is_reflexive = copulas | self.closed.reflexive_copulas, True
            elif not (lemmas & self.closed.auxiliaries or self._is_adverb(key)):
                return
            index += 1
        if not has_copula or self.phrase.is_plain_noun(self.draft.get_key(index + 1)):
            return
        # "S'est acheté un livre", "s'est permis de rire": the participle may not be the subject's.
        if not (is_reflexive and self._may_have_object(index)):
            self._agree_adjectives(index)

    def _may_have_object(self, index: int) -> bool:
        following = self.draft.get_key(index + 1)
        is_verb = "ADV" not in self.grammar.get_pos_tags(following)  # Delaf has a verb "hier".
        is_infinitive = is_verb and following in self.grammar.get_lemmas(following, "VERB")
        opens_object = following in ("l'", "de", "d'", "que", "qu'", "si")
        return is_infinitive or opens_object or following in self.closed.determiners

    def _agree_relative(self, index: int) -> list[int]:
        """Agree "en la que" and "dans laquelle"."""
        key = self.draft.get_key(index)
        if key not in self.closed.relatives:
            if key not in self.closed.prepositions:
                return []
            index += 1
        elif key in ("el", "la", "los", "las"):
            return []
        key = self.draft.get_key(index)
        table = self.closed.relatives.get(key, {})
        is_pronoun = "quel" in key or self.draft.get_key(index + 1) in ("que", "cual", "cuales")
        if not is_pronoun or table.get(self.old) != key:
            return []
        self.draft.rewrite(index, table[self.new])
        return [index]
