"""Finding the words that agree with a Spanish or French noun, from the dictionary and word order.

The rules leave an ambiguous word unchanged.
"""

from simplifier.lang.draft import Draft
from simplifier.lang.romance.grammar import Romance
from simplifier.lang.words import GENDERS, Cell, Tense

_ARTICLES_LIKE_PRONOUNS = frozenset({"la", "las", "los", "le", "les"})
_MAX_MODIFIERS = 6


class NounPhrase:
    """The words around one substitute, which may turn out not to be a noun."""

    def __init__(self, grammar: Romance, draft: Draft, index: int) -> None:
        self.grammar, self.closed, self.draft, self.index = grammar, grammar.closed, draft, index
        self.word, closed = draft.words[index], grammar.closed
        # The indexes of the adjectives and determiners before the noun, nearest first.
        self.modifiers = self._find_modifiers()
        self.determiners = [i for i in self.modifiers if draft.get_key(i) in closed.determiners]
        self.before = draft.find_previous(min([index, *self.modifiers]))

    def find_change(self) -> tuple[Cell, Cell] | None:
        """Return the old and new cell, or None unless both target and substitute are nouns."""
        grammar, target = self.grammar, self.word.original_key
        old_cells = list(grammar.get_noun_cells(target) or grammar.get_modifier_cells(target))
        new_cells = self.grammar.get_noun_cells(self.word.text)
        if not old_cells or not new_cells or self._is_adjective() or self._is_verb():
            return None
        # The gender may be a guess or only the usual one, so the modifiers can overrule it.
        if not self.grammar.get_readings(target) or target in self.closed.usual_genders:
            old_cells += [cell._replace(gender=each) for cell in old_cells for each in GENDERS]
        following = [self.index + 1] if self.is_modifier(self.index + 1) else []
        old = self._filter_cells(old_cells, self.modifiers + following)[0]
        new = min(new_cells, key=lambda c: (c.number != old.number, c.gender != old.gender))
        return old, new

    def is_plain_noun(self, key: str) -> bool:
        """Return whether `key` can be a noun and cannot be a modifier or function word."""
        tags = self.grammar.get_pos_tags(key)
        is_noun = "NOUN" in tags and tags <= {"NOUN", "VERB"}
        return is_noun and not self.grammar.get_modifier_cells(key)

    def is_modifier(self, index: int) -> bool:
        """Return whether the word at `index` can be an adjective next to a noun."""
        key, closed = self.draft.get_key(index), self.closed
        if not key or key in closed.never_agree or key in closed.prepositions:
            return False
        if key in closed.determiners and key not in closed.possessives:
            return False
        is_name = index > 0 and self.draft.words[index].text.istitle() and self.word.text.islower()
        is_nominal = is_name or key in closed.subjects
        return not is_nominal and bool(self.grammar.get_modifier_cells(key))

    def _filter_cells(self, cells: list[Cell], indexes: list[int]) -> list[Cell]:
        for index in indexes:
            allowed = self.grammar.get_modifier_cells(self.draft.words[index].original_key)
            cells = [cell for cell in cells if cell in allowed] or cells
        return cells

    def _find_modifiers(self) -> list[int]:
        indexes: list[int] = []
        index, seen_determiner = self.draft.find_previous(self.index), False
        while index >= 0 and len(indexes) < _MAX_MODIFIERS:
            key = self.draft.get_key(index)
            if key in self.closed.determiners:
                if seen_determiner and not self._may_precede_determiner(key, indexes[-1]):
                    break
                seen_determiner = True
                indexes.append(index)
                if key in self.closed.prepositions:
                    break
            elif not seen_determiner and self._is_adjective_before(index):
                indexes.append(index)
            elif not self._is_skippable(index, bool(indexes) and not seen_determiner):
                break
            index = self.draft.find_previous(index)
        return indexes

    def _is_adjective_before(self, index: int) -> bool:
        """Return whether `index` modifies the next noun, rather than a preceding noun or verb."""
        key, closed = self.draft.get_key(index), self.closed
        if key in closed.before_noun:
            return True
        if not self.is_modifier(index) or key in closed.adverbs:
            return False
        before = self.draft.find_previous(index)
        earlier = self.draft.get_key(before)
        if earlier in closed.conjunctions or earlier in closed.adverbs:
            return self.draft.get_key(before - 1) in closed.determiners or (
                self._is_adjective_before(before - 1)
            )
        opens_phrase = (closed.determiners, closed.prepositions, closed.before_noun)
        if before < 0 or earlier.isdigit() or any(earlier in words for words in opens_phrase):
            return True
        # "Tiene graves problemas", but not "ha causado problemas".
        tenses = {reading.cell.tense for reading in self.grammar.get_readings(key)}
        return tenses <= {"", Tense.SUPERLATIVE} and not self.is_plain_noun(earlier)

    def _is_skippable(self, index: int, after_adjective: bool) -> bool:
        """Return whether the phrase continues past the invariable word at `index`."""
        key = self.draft.get_key(index)
        if key.isdigit() or key in self.closed.numerals:
            return True
        if key in self.closed.conjunctions:
            return after_adjective and self._is_adjective_before(index - 1)
        return after_adjective and key in self.closed.adverbs

    def _may_precede_determiner(self, key: str, inner: int) -> bool:
        """True of "todas las" and "las otras", but not of "da a unas la"."""
        is_predeterminer = key.startswith(("tod", "tou"))
        return is_predeterminer or self.draft.get_key(inner) in self.closed.after_article

    def _is_adjective(self) -> bool:
        """Return whether a target that could be a noun or an adjective is an adjective here."""
        cells = set(self.grammar.get_modifier_cells(self.word.original_key))
        for word in (self.draft.words[index] for index in self.determiners):
            cells &= set(self.grammar.get_modifier_cells(word.original_key) or cells)
        if not cells:
            return False
        previous = self.draft.get_key(self.draft.find_previous(self.index))
        new_cells = self.grammar.get_modifier_cells(self.word.key)
        if self._precedes_its_noun(cells):
            return True
        if not self.determiners:
            return previous not in self.closed.prepositions or bool(new_cells)
        if previous in self.closed.adverbs or previous in self.closed.conjunctions:
            return True
        return not cells.isdisjoint(new_cells)

    def _precedes_its_noun(self, cells: set[Cell]) -> bool:
        following = self.draft.get_key(self.index + 1)
        tags = self.grammar.get_pos_tags(following)
        if "NOUN" not in tags or cells.isdisjoint(self.grammar.get_noun_cells(following)):
            return False
        if tags == {"NOUN"} or self.word.original_key in self.closed.before_noun:
            return True
        return tags <= {"NOUN", "VERB", "ADJ"} and not self.is_plain_noun(self.word.key)

    def _is_verb(self) -> bool:
        """Whether both words are verbs, and any "la" is a pronoun as in "se la juega"."""
        heads = (self.word.original_key.split()[0], self.word.key.split()[0])
        if not all("VERB" in self.grammar.get_pos_tags(head) for head in heads):
            return False
        previous = self.draft.find_previous(self.index)
        key, earlier = self.draft.get_key(previous), self.draft.get_key(previous - 1)
        if key in _ARTICLES_LIKE_PRONOUNS:
            tenses = [{r.cell.tense for r in self.grammar.get_readings(head)} for head in heads]
            is_pronoun = earlier in self.closed.clitics or earlier in self.closed.subjects
            return is_pronoun or all(Tense.INFINITIVE in each for each in tenses)
        is_counted = key.isdigit() or key in self.closed.numerals
        return not (self.determiners or is_counted or key in self.closed.prepositions)
