"""Agreement on an open vocabulary, where no correction for chance applies.

It is the share of an item's pairs of annotators who gave the same answer, averaged over the items
that have two answers, and undefined if none has.
"""

from typing import Any

import numpy as np
import pandas as pd

from annotations.statistics.coefficients import NO_OVERLAP, summarise_influence
from annotations.statistics.counts import encode_keys, encode_pairs
from annotations.statistics.estimate import Estimate
from annotations.statistics.tallies import Coefficient, Tallies


def _tally_words(judgements: pd.DataFrame) -> Tallies:
    row = np.flatnonzero(judgements["answer"].notna())
    item, _ = encode_keys(judgements["item"].iloc[row])
    word, _ = encode_pairs(item, encode_keys(judgements["answer"].iloc[row])[0])
    matches, sizes = np.bincount(word)[word] - 1, np.bincount(item)
    agreeing = np.bincount(item, matches)
    without = _compute_item_sums(agreeing[item] - 2 * matches, sizes[item] - 1)
    return Tallies(_compute_item_sums(agreeing, sizes), row, item, without)


def _compute_item_sums(agreeing: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return np.array([agreeing / np.maximum(sizes * (sizes - 1), 1), sizes >= 2])


def _combine_totals(shares: Any, items: Any) -> Any:
    return shares / np.where(items > 0.5, items, np.nan)


def _build_estimate(sums: np.ndarray) -> Estimate:
    shares = sums[0, sums[1] > 0]
    if not len(shares):
        return Estimate(None, reason=NO_OVERLAP)
    return summarise_influence(shares.mean(), shares, np.ones(len(shares)), (0.0, 1.0))


WORD_AGREEMENT = Coefficient(_tally_words, _combine_totals, _build_estimate)
