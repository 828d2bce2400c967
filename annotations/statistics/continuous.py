"""Krippendorff's alpha for scores with too many distinct values for a count matrix.

With squared differences as distances, both disagreements follow from each item's count, sum and
sum of squares, so time and memory are linear in the answers. The results equal those of `alpha`.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from annotations.statistics.coefficients import NO_OVERLAP, NO_VARIATION, summarise_influence
from annotations.statistics.counts import Scale, encode_keys, find_categories
from annotations.statistics.estimate import Estimate


@dataclass(frozen=True)
class Scores:
    """Parallel arrays: each answer's `item` code, `annotator`, and index into `values`."""

    item: np.ndarray
    annotator: np.ndarray
    category: np.ndarray
    values: np.ndarray

    def select(self, kept: np.ndarray) -> "Scores":
        """Return the answers where `kept` is true, with consecutive item codes."""
        item, _ = encode_keys(self.item[kept])
        return Scores(item, self.annotator[kept], self.category[kept], self.values)

    def select_paired(self) -> "Scores":
        """Return the answers to the items that have at least two."""
        return self.select(np.bincount(self.item)[self.item] > 1)


def encode_scores(judgements: pd.DataFrame, scale: Scale) -> Scores:
    """Encode the non-missing answers of `judgements` on the numeric `scale`."""
    category = find_categories(judgements["answer"], scale)
    item, annotator = encode_keys(judgements["item"])[0], judgements["annotator"].to_numpy()
    return Scores(item, annotator, category, scale.values).select(category >= 0)


def compute_alpha(scores: Scores, *, ordinal: bool = False) -> Estimate:
    """Compute the interval alpha of `scores`, or if `ordinal`, the alpha of their midranks.

    Undefined if no item has two answers, or if those answers are all equal.
    """
    paired = scores.select_paired()
    item, category = paired.item, paired.category
    if not len(item):
        return Estimate(None, reason=NO_OVERLAP)
    sizes, totals = np.bincount(item), np.bincount(category, minlength=len(scores.values))
    if np.count_nonzero(totals) == 1:
        return Estimate(None, n=len(sizes), reason=NO_VARIATION)
    deviations = (totals.cumsum() - totals / 2 if ordinal else scores.values)[category]
    deviations = deviations - deviations.mean()
    sums, squares = np.bincount(item, deviations), np.bincount(item, deviations**2)
    answer_count, expected = len(item), 2 * len(item) * squares.sum()
    within = 2 * (sizes * squares - sums**2) / (sizes - 1)
    ratio, df = within.sum() / expected, answer_count - 1
    gradient = within - 2 * ratio * (answer_count * squares + sizes * squares.sum())
    if ordinal:
        # Each answer also moves the midranks of its own category and of all higher ones.
        observed = (sizes[item] * deviations - sums[item]) / (sizes[item] - 1)
        excess = 4 * np.bincount(category, observed - ratio * answer_count * deviations)
        gradient += np.bincount(item, (excess[::-1].cumsum()[::-1] - excess / 2)[category])
    influence = -len(sizes) * (sizes * ratio + df * gradient / expected)
    return summarise_influence(1 - df * ratio, influence, np.ones(len(sizes)))


def leave_annotators_out(scores: Scores, *, ordinal: bool = False) -> dict[Any, Estimate]:
    """Return `compute_alpha` of `scores` without each annotator in turn, sorted by annotator."""
    codes, names = pd.factorize(scores.annotator, sort=True)
    return {
        name: compute_alpha(scores.select(codes != code), ordinal=ordinal)
        for code, name in enumerate(names.tolist())
    }
