"""Scores of complexity predictions against gold, as in the CompLex and MLSP shared tasks."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import rankdata

from simplifier.metrics.resampling import Tally
from simplifier.metrics.uncertainty import compute_ratios, divide_safely

# A sum of squared deviations below this share of the sum of squares is rounding error.
RELATIVE_TOLERANCE = 1e-12


def tally_complexity(gold: Sequence[float], predictions: Sequence[float]) -> dict[str, Tally]:
    """Return Pearson, Spearman, MAE and R² of `predictions` against `gold`, row by row."""
    x, y = np.array(gold, dtype=float), np.array(predictions, dtype=float)
    ones = np.ones(len(x))
    return {
        "pearson": _tally_correlation(x, y),
        "spearman": _tally_correlation(rankdata(x), rankdata(y)),
        "mae": Tally(np.column_stack([abs(x - y), ones]), compute_ratios),
        "r2": Tally(np.column_stack([ones, x, x * x, (x - y) ** 2]), _compute_r2),
    }


def _tally_correlation(x: np.ndarray, y: np.ndarray) -> Tally:
    return Tally(np.column_stack([np.ones(len(x)), x, y, x * x, y * y, x * y]), _compute_pearson)


def _compute_pearson(totals: np.ndarray) -> np.ndarray:
    n, x, y, xx, yy, xy = totals.T
    spread = np.sqrt(_sum_deviations(n, x, xx) * _sum_deviations(n, y, yy))
    return divide_safely(xy - x * y / n, spread).clip(-1, 1)


def _compute_r2(totals: np.ndarray) -> np.ndarray:
    n, x, xx, squared_error = totals.T
    return 1 - divide_safely(squared_error, _sum_deviations(n, x, xx))


def _sum_deviations(n: np.ndarray, total: np.ndarray, squares: np.ndarray) -> np.ndarray:
    deviations = squares - total * total / n
    return np.where(deviations > RELATIVE_TOLERANCE * squares, deviations, 0)
