"""Bootstrap intervals and randomisation tests for a ratio of sums.

A row of `parts` is one cluster's numerator and denominator. Rows repeat a great deal, so draws are
made over the distinct rows: the same distribution, in a time that hardly grows with the dataset.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

RESAMPLES = 2_000
SWAPS = 10_000
SEED = 0
PERCENTILES = (2.5, 97.5)
# Draws are made in blocks of this many weights, to bound memory when many rows are distinct.
MAX_BLOCK_CELLS = 4_000_000


@dataclass(frozen=True)
class RatioEstimate:
    """A score with its 95% interval. `n` is its denominator. None means undefined."""

    value: float | None
    low: float | None
    high: float | None
    n: int


@dataclass(frozen=True)
class Difference:
    """First run minus second, with its 95% interval and two-sided p. None means undefined."""

    value: float | None
    low: float | None
    high: float | None
    p: float | None


def estimate_ratio(parts: np.ndarray) -> RatioEstimate:
    """Return the ratio of sums of `parts`, with a percentile bootstrap interval (Efron 1979).

    The value is undefined with no denominator, and the interval with fewer than two clusters.
    """
    numerator, denominator = parts.sum(axis=0)
    if not denominator:
        return RatioEstimate(None, None, None, 0)
    value, n = float(numerator / denominator), round(denominator)
    if np.count_nonzero(parts[:, 1]) < 2:
        return RatioEstimate(value, None, None, n)
    low, high = compute_interval(compute_ratios(resample_totals(*_count_rows(parts))))
    return RatioEstimate(value, low, high, n)


def compare_ratios(first: np.ndarray, second: np.ndarray) -> Difference:
    """Return the ratio of sums of `first` minus that of `second`, over the same clusters.

    The interval is a paired bootstrap. The p value is from a paired randomisation test (Noreen
    1989), which swaps the two runs within each cluster at random.
    """
    parts = np.hstack([first, second])
    totals = parts.sum(axis=0, keepdims=True)
    observed = float(_subtract_ratios(totals)[0])
    if np.isnan(observed):
        return Difference(None, None, None, None)
    if len(parts) < 2:
        return Difference(observed, None, None, None)
    rows, counts = _count_rows(parts)
    low, high = compute_interval(_subtract_ratios(resample_totals(rows, counts)))
    changes = sample_swaps(rows[:, [2, 3, 0, 1]] - rows, counts)
    return Difference(observed, low, high, compute_p(observed, _subtract_ratios(totals + changes)))


def compute_p(observed: float, swapped: np.ndarray) -> float:
    """Return the two-sided p of the difference `observed`, given the `swapped` differences."""
    swapped = np.abs(swapped[~np.isnan(swapped)])
    extreme_count = np.count_nonzero(swapped >= abs(observed) - 1e-12)
    return float((extreme_count + 1) / (len(swapped) + 1))


def _count_rows(parts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    counts = pd.DataFrame(parts).value_counts(sort=False).sort_index()
    return counts.index.to_frame().to_numpy(), counts.to_numpy()


def resample_totals(rows: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return the column totals of each bootstrap sample of `rows`, which occur `counts` times."""
    rng, size = np.random.default_rng(SEED), counts.sum()
    blocks = _list_block_sizes(RESAMPLES, len(rows))
    return np.vstack([rng.multinomial(size, counts / size, block) @ rows for block in blocks])


def sample_swaps(rows: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return the column totals of each random half of `rows`, which occur `counts` times."""
    rng, blocks = np.random.default_rng(SEED), _list_block_sizes(SWAPS, len(rows))
    return np.vstack([rng.binomial(counts, 0.5, (block, len(rows))) @ rows for block in blocks])


def _list_block_sizes(draw_count: int, row_count: int) -> list[int]:
    size = max(MAX_BLOCK_CELLS // row_count, 1)
    return [min(size, draw_count - start) for start in range(0, draw_count, size)]


def divide_safely(
    numerators: np.ndarray, denominators: np.ndarray, default: float = np.nan
) -> np.ndarray:
    """Return `numerators / denominators`, with `default` where a denominator is not positive."""
    result = np.full(numerators.shape, default)
    return np.divide(numerators, denominators, out=result, where=denominators > 0)


def compute_ratios(totals: np.ndarray) -> np.ndarray:
    """Return the first column of `totals` over the second, or NaN where that is 0."""
    return divide_safely(totals[:, 0], totals[:, 1])


def _subtract_ratios(totals: np.ndarray) -> np.ndarray:
    return compute_ratios(totals[:, :2]) - compute_ratios(totals[:, 2:])


def compute_interval(samples: np.ndarray) -> tuple[float, float]:
    """Return the 95% percentile interval of `samples`, ignoring NaN."""
    low, high = np.nanpercentile(samples, PERCENTILES)
    return float(low), float(high)
