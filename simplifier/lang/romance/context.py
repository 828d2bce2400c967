"""The base class of the Spanish and French slot readers."""

from collections.abc import Sequence

from simplifier.lang.closed_words import ClosedWords
from simplifier.lang.grammar import Grammar, coarsen_pos
from simplifier.lang.words import Reading
from simplifier.text import fold_case
from simplifier.tokens import Token


class TokenReader:
    """Look-ups by token index. An index out of range has an empty word and part of speech."""

    def __init__(self, grammar: Grammar, closed: ClosedWords, tokens: Sequence[Token]) -> None:
        self.grammar, self.closed, self.tokens = grammar, closed, tokens

    def _get_key(self, index: int) -> str:
        return fold_case(self.tokens[index].text) if 0 <= index < len(self.tokens) else ""

    def _get_pos(self, index: int) -> str:
        return coarsen_pos(self.tokens[index].pos) if 0 <= index < len(self.tokens) else ""

    def _get_readings(self, index: int, pos: str) -> list[Reading]:
        return [r for r in self.grammar.get_readings(self._get_key(index)) if r.pos == pos]

    def _list_tenses(self, index: int, pos: str = "VERB") -> set[str]:
        return {reading.cell.tense for reading in self._get_readings(index, pos)}

    def _skip_clitics(self, index: int) -> int:
        index -= 1
        while self._get_key(index) in self.closed.clitics:
            index -= 1
        return index

    def _skip_adverbs(self, index: int) -> int:
        index -= 1
        while self._get_pos(index) == "ADV" or self._get_key(index) in self.closed.adverbs:
            index -= 1
        return index

    def _follows_auxiliary(self, index: int) -> bool:
        lemmas = self.grammar.get_lemmas(self._get_key(self._skip_adverbs(index)))
        return self.closed.have in lemmas or not self.closed.copulas.isdisjoint(lemmas)
