"""Agreement coefficients for any number of annotators per item, with linearised errors.

Each standard error is that of the mean of the items' influence values, so intervals generalise to
new items judged by the same annotators.
"""

import numpy as np

from annotations.statistics.counts import CountPatterns
from annotations.statistics.estimate import Estimate, build_t_interval

NO_OVERLAP = "no item has answers from two annotators"
NO_VARIATION = "all answers are the same, so agreement by chance is already perfect"
NO_PAIRED_VARIATION = "all answers are the same on the items that have more than one"
ONE_ITEM = "an interval needs at least two items"
COEFFICIENT_BOUNDS = (-1.0, 1.0)


def summarise_influence(
    value: float,
    influence: np.ndarray,
    weights: np.ndarray,
    bounds: tuple[float, float] = COEFFICIENT_BOUNDS,
) -> Estimate:
    """Build the t interval of `value` from per-item `influence` values with frequency `weights`."""
    items = int(weights.sum())
    if items < 2:
        return Estimate(float(value), n=items, reason=ONE_ITEM)
    deviations = influence - weights @ influence / items
    se = np.sqrt(weights @ deviations**2 / (items * (items - 1)))
    return build_t_interval(value, se, items - 1, items, bounds)


def compute_pair_agreement(counts: np.ndarray) -> np.ndarray:
    """Return the proportion of agreeing answer pairs per row of `counts`; 0 if it has no pair."""
    sizes = counts.sum(axis=1)
    return (counts * (counts - 1)).sum(axis=1) / np.maximum(sizes * (sizes - 1), 1)


def compute_observed_agreement(patterns: CountPatterns) -> Estimate:
    """Average the pairwise agreement over items with at least two answers; undefined if none."""
    paired = patterns.filter_min_size(2)
    if not len(paired.weights):
        return Estimate(None, reason=NO_OVERLAP)
    agreeing = compute_pair_agreement(paired.counts)
    value = np.average(agreeing, weights=paired.weights)
    return summarise_influence(float(value), agreeing, paired.weights, (0.0, 1.0))


def compute_prevalence(patterns: CountPatterns) -> tuple[np.ndarray, np.ndarray]:
    """Return the category proportions of each of `patterns`, and their mean over items."""
    shares = patterns.counts / patterns.counts.sum(axis=1, keepdims=True)
    return shares, patterns.weights @ shares / max(patterns.weights.sum(), 1)


def compute_fleiss_kappa(patterns: CountPatterns) -> Estimate:
    """Compute Fleiss' (1971) kappa of `patterns`, generalised to unequal counts by Gwet (2014).

    (observed - chance) / (1 - chance), where chance is the sum of the squared prevalences.
    Undefined if no item has two answers, or if the items that have two use only one category:
    variation among singly rated items would give 1 without any evidence of agreement on it.
    """
    patterns = patterns.filter_min_size(1)
    if np.count_nonzero(patterns.filter_min_size(2).counts.sum(axis=0)) == 1:
        is_constant = np.count_nonzero(patterns.counts.sum(axis=0)) == 1
        reason = NO_VARIATION if is_constant else NO_PAIRED_VARIATION
        return Estimate(None, n=int(patterns.weights.sum()), reason=reason)
    shares, prevalence = compute_prevalence(patterns)
    return _correct_for_chance(patterns, shares @ prevalence)


def compute_gwet_ac1(patterns: CountPatterns) -> Estimate:
    """Compute Gwet's (2008) AC1 of `patterns`: kappa with chance = Σ p(1 - p) / (categories - 1).

    Undefined if no item has two answers. It is 1 when only one category is used.
    """
    patterns = patterns.filter_min_size(1)
    shares, prevalence = compute_prevalence(patterns)
    return _correct_for_chance(patterns, shares @ (1 - prevalence) / max(len(prevalence) - 1, 1))


def _correct_for_chance(patterns: CountPatterns, item_chance: np.ndarray) -> Estimate:
    weights, paired = patterns.weights, patterns.counts.sum(axis=1) >= 2
    items = int(weights.sum())
    if not paired.any():
        return Estimate(None, n=items, reason=NO_OVERLAP)
    chance = weights @ item_chance / items
    agreeing, pairable = compute_pair_agreement(patterns.counts), weights @ paired
    value = (weights @ agreeing / pairable - chance) / (1 - chance)
    direct = items / pairable * (agreeing - chance * paired)
    influence = (direct - 2 * (1 - value) * (item_chance - chance)) / (1 - chance)
    return summarise_influence(value, influence, weights)


def compute_null_error(patterns: CountPatterns) -> float | None:
    """Compute kappa's standard error under no agreement (Fleiss, Nee and Landis 1979).

    Valid for the z test only, never for an interval. Undefined unless all `patterns` have the same
    number of answers, at least two, and two categories are used.
    """
    sizes = np.unique(patterns.counts.sum(axis=1))
    _, prevalence = compute_prevalence(patterns)
    variances = prevalence * (1 - prevalence)
    if len(sizes) != 1 or sizes[0] < 2 or not variances.any():
        return None
    pairs = patterns.weights.sum() * sizes[0] * (sizes[0] - 1)
    skew = variances @ (1 - 2 * prevalence)
    return float(np.sqrt(2 * (variances.sum() ** 2 - skew) / pairs) / variances.sum())
