"""LexSiS's simplicity score (Saggion et al., section 4.2)."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from simplifier.errors import InputError


class SimplicityWeights(NamedTuple):
    length: float
    frequency: float


PAPER_WEIGHTS = SimplicityWeights(length=-0.39, frequency=1.11)


def score_length(word: str) -> float:
    """Return sqrt(len(`word`) - 4), or 0 for fewer than 5 letters."""
    return math.sqrt(max(len(word) - 4, 0))


def score_frequency(count: int) -> float:
    """Return log10(`count`), treating 0 as 1."""
    return math.log10(max(count, 1))


def score_simplicity(word: str, count: int, weights: SimplicityWeights = PAPER_WEIGHTS) -> float:
    """Return the sum of `score_length(word)` and `score_frequency(count)`, with `weights`."""
    return weights.length * score_length(word) + weights.frequency * score_frequency(count)


def fit_weights(pairs: Sequence[tuple[str, str]], count: Callable[[str], int]) -> SimplicityWeights:
    """Return each term's mean (simple - complex) difference over `pairs`, as in the paper."""
    if not pairs:
        raise InputError("There are no pairs to fit. Give a complex word and a simpler one a row.")
    lengths = (score_length(simple) - score_length(target) for target, simple in pairs)
    frequencies = [[score_frequency(count(word)) for word in pair] for pair in pairs]
    return SimplicityWeights(
        fmean(lengths), fmean(simple - target for target, simple in frequencies)
    )
