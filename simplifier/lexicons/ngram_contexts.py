"""Counts of each lemma at the centre of an n-gram, as used by CASSA."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from simplifier.lexicons.ngram_counts import CountTable, hash_context, hash_words

# (left, right) word counts: the paper's 5-gram, then the back-off steps in order.
FULL_WINDOW = (2, 2)
BACKOFF = ((FULL_WINDOW,), ((2, 1), (1, 2)), ((1, 1),))
WINDOWS = tuple(window for step in BACKOFF for window in step)


def is_context_word(word: str) -> bool:
    """Return whether `word` is lower-case and alphabetic, CASSA's rule for excluding names."""
    return word.rstrip("'").isalpha() and word.islower()


class NgramContexts:
    def __init__(self, directory: Path) -> None:
        self._table = CountTable(directory / "contexts")

    def count(self, left: Sequence[str], lemmas: Sequence[str], right: Sequence[str]) -> list[int]:
        """Return how often any form of each of `lemmas` occurs between `left` and `right`."""
        return self._table.look_up(hash_words(lemmas) + np.uint64(hash_context(left, right)))
