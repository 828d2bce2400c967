"""Correlation between an automatic score and a human score."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from annotations.statistics.counts import encode_keys
from annotations.statistics.estimate import Estimate, find_critical_t
from annotations.statistics.jackknife import Grouping, delete_clusters
from annotations.statistics.means import EPSILON

MIN_CLUSTERS = 4


@dataclass(frozen=True)
class Correlation:
    pearson: Estimate
    spearman: Estimate


def compute_correlation(points: pd.DataFrame) -> Correlation:
    """Correlate the columns `automatic` and `human` of `points`. Undefined if either is constant.

    Intervals are on Fisher's z scale, with the larger of the usual variance 1 / (n - 3) and the
    jackknife variance, which is clustered by `sentence` if `points` has that column.
    """
    points = points.dropna(subset=["automatic", "human"])
    values = points[["automatic", "human"]].astype(float)
    clusters = Grouping(*encode_keys(points.get("sentence", np.arange(len(points)))))
    return Correlation(_estimate_r(values, clusters), _estimate_r(values.rank(), clusters))


def _estimate_r(values: pd.DataFrame, clusters: Grouping) -> Estimate:
    n = len(values)
    if n < 3:
        return Estimate(None, n=n, reason="a correlation needs at least three points")
    if (values.max() - values.min()).min() < EPSILON:
        return Estimate(None, n=n, reason="one of the two scores never varies")
    x, y = ((values - values.mean()) / values.std()).to_numpy().T
    terms = [np.ones(n), x, y, x * x, y * y, x * y]
    totals = [term.sum() for term in terms]
    value = float(np.clip(totals[5] / (n - 1), -1, 1))
    if abs(value) > 1 - EPSILON:
        return Estimate(value, n=n, reason="a perfect correlation has no interval")
    variance = delete_clusters(_compute_fisher_z, totals, terms, clusters).variance
    if clusters.size < MIN_CLUSTERS or not np.isfinite(variance):
        return Estimate(value, n=n, reason="too few points vary to give an interval")
    margin = find_critical_t(clusters.size - 1) * np.sqrt(max(variance, 1 / (n - 3)))
    low, high = np.tanh(_compute_fisher_z(*totals) + np.array([-margin, margin])).tolist()
    return Estimate(value, min(low, value), max(high, value), n)


def _compute_fisher_z(n: Any, x: Any, y: Any, xx: Any, yy: Any, xy: Any) -> Any:
    product = (xx - x * x / n) * (yy - y * y / n)
    r = (xy - x * y / n) / np.sqrt(np.where(product > EPSILON * n**2, product, np.nan))
    return np.arctanh(np.clip(r, EPSILON - 1, 1 - EPSILON))
