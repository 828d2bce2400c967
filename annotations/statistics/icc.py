"""The one-way intraclass correlation, ICC(1,1) and ICC(1,k) of Shrout and Fleiss (1979)."""

from typing import Any

import numpy as np
import pandas as pd

from annotations.statistics.coefficients import NO_OVERLAP, NO_VARIATION
from annotations.statistics.counts import encode_keys
from annotations.statistics.estimate import Estimate, find_critical_t
from annotations.statistics.z_scores import NO_Z_SCORES, compute_z_scores

ONE_ITEM = "it needs ratings of at least two items"
EQUAL_MEANS = "all items have the same mean rating"
NO_INTERVAL = "an interval needs more items whose ratings vary"
# Sums of squares below this fraction of the total are rounding error.
TOLERANCE = 1e-12


def compute_icc(ratings: np.ndarray, items: np.ndarray) -> tuple[Estimate, Estimate]:
    """Return the reliability of one of `ratings`, and of the mean rating of one of `items`.

    With F = between-item / within-item mean square, they are (F - 1) / (F + k - 1) and 1 - 1 / F.
    For n items with k_i ratings, N in all, k = (N - Σ k_i² / N) / (n - 1), so no item is dropped.
    The intervals come from the delete-one-item jackknife of log F, which does not assume normal
    ratings. NaN ratings are skipped. Both are undefined with fewer than two items, with no item
    rated twice or with no variance; the second also if all item means are equal.
    """
    is_rated = ~np.isnan(ratings)
    ratings, (item, n) = ratings[is_rated], encode_keys(items[is_rated])
    if reason := _find_undefined_reason(ratings, n):
        return Estimate(None, n=n, reason=reason), Estimate(None, n=n, reason=reason)
    deviations = (ratings - ratings.mean()) / ratings.std()
    sizes, sums = np.bincount(item), np.bincount(item, deviations)
    within = np.bincount(item, (deviations - (sums / sizes)[item]) ** 2)
    terms = np.array([np.ones(n), sizes, sums, sums**2 / sizes, within])
    totals = terms.sum(axis=1)
    k = (len(ratings) - sizes @ sizes / len(ratings)) / (n - 1)
    log_f, log_fs = _compute_log_f(*totals), _compute_log_f(*(totals[:, None] - terms))
    has_interval = np.isfinite(log_f) and np.isfinite(log_fs).all()
    margin = find_critical_t(n - 1) * np.sqrt((n - 1) * log_fs.var()) if has_interval else 0
    with np.errstate(over="ignore", divide="ignore"):
        f = np.exp(log_f + np.array([0, -margin, margin]))
        coefficients = 1 - k / (f + k - 1), 1 - 1 / f
    single, average = (_build_estimate(values, n, bool(has_interval)) for values in coefficients)
    return single, average


def _find_undefined_reason(ratings: np.ndarray, item_count: int) -> str | None:
    if len(ratings) == item_count:
        return NO_OVERLAP
    if item_count < 2:
        return ONE_ITEM
    return None if np.ptp(ratings) else NO_VARIATION


def _compute_log_f(items: Any, count: Any, total: Any, explained: Any, within: Any) -> Any:
    """Return log F from the sums over items of `compute_icc`'s terms; ±inf or NaN if degenerate."""
    between, within = (
        np.where(squares > TOLERANCE * count, squares, 0)
        for squares in (explained - total**2 / count, within)
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.log(between / (items - 1)) - np.log(within / (count - items))


def _build_estimate(values: np.ndarray, n: int, has_interval: bool) -> Estimate:
    value, low, high = values.tolist()
    if not np.isfinite(value):
        return Estimate(None, n=n, reason=EQUAL_MEANS)
    if not has_interval or not np.isfinite(low):
        return Estimate(value, n=n, reason=NO_INTERVAL)
    return Estimate(value, low, high, n)


def measure_iccs(
    ratings: np.ndarray, items: np.ndarray, annotators: pd.Series | np.ndarray
) -> dict[str, Estimate]:
    """Return `compute_icc` of `ratings` of `items`, and of their z-scores within `annotators`."""
    z_scores = compute_z_scores(ratings, annotators)
    standardised = compute_icc(z_scores, items)
    if np.isnan(z_scores).all():
        standardised = (Estimate(None, reason=NO_Z_SCORES),) * 2
    keys = ("icc_single", "icc_average", "icc_single_z", "icc_average_z")
    return dict(zip(keys, (*compute_icc(ratings, items), *standardised), strict=True))
