"""Flesch reading ease, with textstat's coefficients and Pyphen's hyphenation patterns.

textstat's own function gives no per-sentence counts, and downloads a dictionary for English.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import regex

from simplifier.io.sentences import split_sentences
from simplifier.metrics.resampling import Tally
from simplifier.metrics.uncertainty import divide_safely

WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}'’-]*")


def load_reading_ease(language: str) -> Callable[[Sequence[str]], Tally] | None:
    """Return a function that tallies texts, or None if the tag `language` has no formula."""
    from pyphen import Pyphen
    from textstat.backend.utils.constants import LANG_CONFIGS

    code = language.partition("-")[0].lower()
    formula = LANG_CONFIGS.get(code, {})
    if "fre_base" not in formula:
        return None
    hyphenator = Pyphen(lang=code)

    @lru_cache(100_000)
    def count_syllables(word: str) -> int:
        return len(hyphenator.positions(word)) + 1

    def count_units(text: str) -> tuple[int, int, int]:
        words = WORD.findall(text.lower())
        sentence_count = len(list(split_sentences(text, language))) if words else 0
        return sentence_count, len(words), sum(map(count_syllables, words))

    def compute_ease(totals: np.ndarray) -> np.ndarray:
        sentences, words, syllables = totals.T
        return (
            formula["fre_base"]
            - formula["fre_sentence_length"] * divide_safely(words, sentences)
            - formula["fre_syll_per_word"] * divide_safely(syllables, words)
        )

    return lambda texts: Tally(np.array(list(map(count_units, texts)), float), compute_ease)
