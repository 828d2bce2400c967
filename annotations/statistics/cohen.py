"""Cohen's (1960, 1968) kappa, plain and weighted, for every pair of annotators."""

from typing import Literal

import numpy as np
import pandas as pd

from annotations.statistics.coefficients import (
    COEFFICIENT_BOUNDS,
    NO_OVERLAP,
    NO_VARIATION,
    ONE_ITEM,
)
from annotations.statistics.counts import Scale, count_answers
from annotations.statistics.estimate import Estimate, build_t_interval, find_critical_t

Weights = Literal["plain", "linear", "quadratic"]
MAX_BATCH_CELLS = 2_000_000


def compare_annotators(
    judgements: pd.DataFrame, scale: Scale, weights: Weights = "plain"
) -> pd.DataFrame:
    """Return a row `a, b, n, value, se, low, high` per annotator pair with items in common.

    kappa = 1 - observed / expected disagreement, with `weights` on the distances of `scale`; the
    standard error follows Fleiss, Cohen and Everitt (1969). The value is NaN if both annotators
    always gave the same single answer, and the interval is NaN if they share only one item.
    """
    size, distances = len(scale.categories), _measure_distances(scale, weights)
    names, pair, cell, count = _cross_tabulate(judgements, scale)
    pairs, starts, pair = np.unique(pair, return_index=True, return_inverse=True)
    starts = np.append(starts, len(pair))
    results, step = np.empty((3, len(pairs))), max(MAX_BATCH_CELLS // max(size**2, 1), 1)
    for first in range(0, len(pairs), step):
        last = min(first + step, len(pairs))
        entries = slice(starts[first], starts[last])
        tables = np.zeros((last - first, size**2))
        tables[pair[entries] - first, cell[entries]] = count[entries]
        results[:, first:last] = _compute_kappas(tables.reshape(-1, size, size), distances)
    n, value, se = results
    sizes, size_of = np.unique(n, return_inverse=True)
    margin = find_critical_t(sizes - 1)[size_of] * se
    a, b = np.divmod(pairs, max(len(names), 1))
    table = {"a": names[a], "b": names[b], "n": n.astype(int), "value": value, "se": se}
    low, high = np.clip([value - margin, value + margin], *COEFFICIENT_BOUNDS)
    return pd.DataFrame(table | {"low": low, "high": high})


def compute_cohen_kappa(
    judgements: pd.DataFrame, scale: Scale, weights: Weights = "plain"
) -> Estimate:
    """Compute kappa for `judgements` of exactly two annotators."""
    pairs = compare_annotators(judgements, scale, weights)
    if pairs.empty:
        return Estimate(None, reason=NO_OVERLAP)
    [(n, value, se)] = pairs[["n", "value", "se"]].itertuples(index=False)
    if np.isnan(value):
        return Estimate(None, n=n, reason=NO_VARIATION)
    if n < 2:
        return Estimate(value, n=n, reason=ONE_ITEM)
    return build_t_interval(value, se, n - 1, n, COEFFICIENT_BOUNDS)


def _measure_distances(scale: Scale, weights: Weights) -> np.ndarray:
    deltas = np.abs(np.subtract.outer(scale.values, scale.values))
    return {"plain": 1 - np.eye(len(deltas)), "linear": deltas, "quadratic": deltas**2}[weights]


def _cross_tabulate(
    judgements: pd.DataFrame, scale: Scale
) -> tuple[pd.Index, np.ndarray, np.ndarray, np.ndarray]:
    """Return annotator names, then pair, cell and count of each nonzero cell, sorted by pair."""
    from scipy import sparse  # Slow to import, and most commands do not need it.

    answers, size = count_answers(judgements, scale), max(len(scale.categories), 1)
    annotator, names = pd.factorize(judgements["annotator"][answers.rows], sort=True)
    indicators = sparse.csr_array(
        (np.ones(len(annotator)), (answers.item, annotator * size + answers.category)),
        shape=(len(answers.counts), len(names) * size),
    )
    cooccurrences = sparse.triu(indicators.T @ indicators, k=1, format="coo")
    a, answer_a = np.divmod(cooccurrences.row.astype(np.int64), size)
    b, answer_b = np.divmod(cooccurrences.col.astype(np.int64), size)
    pair = a * len(names) + b
    order = np.argsort(pair, kind="stable")
    return names, pair[order], (answer_a * size + answer_b)[order], cooccurrences.data[order]


def _compute_kappas(tables: np.ndarray, distances: np.ndarray) -> np.ndarray:
    n = tables.sum(axis=(1, 2))
    shares = tables / n[:, None, None]
    rows, columns = shares.sum(axis=2), shares.sum(axis=1)
    by_row, by_column = columns @ distances, rows @ distances
    expected = (rows * by_row).sum(axis=1)
    expected[expected == 0] = np.nan
    ratio = (shares * distances).sum(axis=(1, 2)) / expected
    influence = ratio[:, None, None] * (by_row[:, :, None] + by_column[:, None, :]) - distances
    influence -= (shares * influence).sum(axis=(1, 2), keepdims=True)
    se = np.sqrt((shares * influence**2).sum(axis=(1, 2)) / n) / expected
    return np.array([n, 1 - ratio, se])
