"""An editable token list for a sentence, which keeps each token's original text and offset."""

import re
from dataclasses import dataclass

from simplifier.lang.words import apply_casing, read_casing
from simplifier.text import fold_case

_LETTERS = r"(?:[^\Wʼ]|[\u0300-\u036f])+"
_WORD = re.compile(rf"{_LETTERS}(?:-{_LETTERS})*(?:['’ʼ](?=\w|[«“\"]|$))?|\S")
# Characters before and after a substitute in which a word may need repair.
_WINDOW_BEFORE, _WINDOW_AFTER = 50, 90
_OPENING_MARKS = frozenset("\"“«‘'([*_")


@dataclass(slots=True)
class Word:
    """A word or punctuation mark and the following space, in original and current form."""

    start: int
    original: str
    text: str
    is_substitute: bool = False
    original_space: str = ""
    space: str = ""

    @property
    def key(self) -> str:
        return fold_case(self.text)

    @property
    def original_key(self) -> str:
        return fold_case(self.original)


class Draft:
    """The words of `text` around its `substitutes`, for the repair rules to edit."""

    def __init__(self, text: str, substitutes: list[Word]) -> None:
        self.words: list[Word] = []
        # Tokenise only a window, so that a long paragraph costs no more than a sentence.
        position = text.rfind(" ", 0, max(substitutes[0].start - _WINDOW_BEFORE, 0)) + 1
        for substitute in substitutes:
            self.words += _tokenize_text(text, position, substitute.start)
            self.words.append(substitute)
            position = substitute.start + len(substitute.original)
        stop = text.find(" ", position + _WINDOW_AFTER)
        stop = len(text) if stop < 0 else stop
        self.words += _tokenize_text(text, position, stop)
        ends = [word.start for word in self.words[1:]] + [stop]
        for word, end in zip(self.words, ends, strict=True):
            word.space = word.original_space = text[word.start + len(word.original) : end]
        self._apostrophe = next((mark for mark in "’ʼ" if mark in text), "'")
        self._is_upper_case = text.isupper()

    def get_key(self, index: int) -> str:
        """Return the case-folded word at `index`, or "" if `index` is out of range."""
        return fold_case(self.words[index].text) if 0 <= index < len(self.words) else ""

    def find_previous(self, index: int) -> int:
        """Return the index of the word before `index`, past opening quotes and deleted words."""
        index -= 1
        while index >= 0 and (not self.words[index].text or self._is_opening_mark(index)):
            index -= 1
        return index

    def rewrite(self, index: int, key: str) -> None:
        """Replace the word at `index` with `key`, preserving letter case and apostrophe style."""
        word = self.words[index]
        if key == word.key:
            return
        if key.endswith("'"):
            word.space = ""
        elif word.key.endswith("'") and not word.space:
            word.space = " "
        casing = "upper" if self._is_upper_case else read_casing(word.original)
        word.text = apply_casing(key.replace("'", self._apostrophe), casing)

    def delete(self, index: int) -> None:
        """Delete the word at `index` and the following space."""
        self.words[index].text = self.words[index].space = ""

    def merge_previous(self, index: int, key: str) -> None:
        """Replace the words at `index - 1` and `index` with `key`, in the first one's case."""
        self.words[index].text = apply_casing(key, read_casing(self.words[index - 1].text))
        self.delete(index - 1)

    def _is_opening_mark(self, index: int) -> bool:
        word = self.words[index]
        return word.text == "«" or (word.text in _OPENING_MARKS and not word.space)


def _tokenize_text(text: str, start: int, end: int) -> list[Word]:
    return [Word(match.start(), match[0], match[0]) for match in _WORD.finditer(text, start, end)]
