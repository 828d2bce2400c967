"""Krippendorff's (2011) alpha: 1 - observed disagreement / expected disagreement.

Only items with at least two answers count. Alpha is undefined if there is none, or if their answers
are all equal. An item's influence is the derivative of alpha with respect to its weight.
"""

import numpy as np

from annotations.statistics.coefficients import NO_OVERLAP, NO_VARIATION, summarise_influence
from annotations.statistics.counts import CountPatterns
from annotations.statistics.estimate import Estimate


def compute_nominal_alpha(patterns: CountPatterns) -> Estimate:
    """Compute alpha of `patterns` with distance 1 between any two different answers."""
    return _compute_alpha(patterns.filter_min_size(2), 1 - np.eye(patterns.counts.shape[1]))


def compute_interval_alpha(patterns: CountPatterns, values: np.ndarray) -> Estimate:
    """Compute alpha of `patterns` with the squared difference of category `values` as distance."""
    return _compute_alpha(patterns.filter_min_size(2), np.subtract.outer(values, values) ** 2)


def compute_ordinal_alpha(patterns: CountPatterns) -> Estimate:
    """Compute alpha of `patterns` with the squared difference of pooled midranks as distance."""
    paired = patterns.filter_min_size(2)
    midranks = paired.counts.cumsum(axis=1) - paired.counts / 2
    deltas = np.subtract.outer(paired.weights @ midranks, paired.weights @ midranks)
    return _compute_alpha(paired, deltas**2, (deltas, midranks))


def _compute_alpha(
    paired: CountPatterns,
    distances: np.ndarray,
    ranking: tuple[np.ndarray, np.ndarray] | None = None,
) -> Estimate:
    counts, weights = paired.counts, paired.weights
    items, sizes, totals = int(weights.sum()), counts.sum(axis=1), weights @ counts
    if not items:
        return Estimate(None, reason=NO_OVERLAP)
    expected = totals @ distances @ totals
    if expected == 0:
        return Estimate(None, n=items, reason=NO_VARIATION)
    within = (counts @ distances * counts).sum(axis=1) / (sizes - 1)
    observed, df = weights @ within, totals.sum() - 1
    ratio = observed / expected
    gradient = within - 2 * ratio * (counts @ distances @ totals)
    if ranking is not None:
        # Ordinal distances are themselves estimated: each item moves the midranks too.
        deltas, midranks = ranking
        coincidences = (counts.T * (weights / (sizes - 1))) @ counts
        excess = coincidences - ratio * np.outer(totals, totals)
        gradient += midranks @ (4 * (excess * deltas).sum(axis=1))
    influence = -items * (sizes * ratio + df * gradient / expected)
    return summarise_influence(1 - df * ratio, influence, weights)
