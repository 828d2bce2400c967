"""Per-annotator standardisation of ratings, which removes each annotator's offset and spread."""

import numpy as np
import pandas as pd

from annotations.statistics.counts import encode_keys, encode_pairs

NO_Z_SCORES = "no identified annotator gave two different ratings"


def compute_z_scores(
    ratings: np.ndarray, annotators: pd.Series | np.ndarray, items: pd.Series | None = None
) -> np.ndarray:
    """Return (rating - mean) / population standard deviation of `ratings`, within `annotators`.

    Rows with the same annotator and value of `items` are one rating credited to several systems,
    and count once towards the mean and the deviation. The result is NaN for a missing rating or
    annotator, and for an annotator with one rating or no variance.
    """
    annotator, annotator_count = encode_keys(annotators)
    is_counted = (annotator >= 0) & ~np.isnan(ratings)
    if items is not None:
        is_counted &= ~pd.Index(encode_pairs(annotator, encode_keys(items)[0])[0]).duplicated()
    codes, values = annotator[is_counted], ratings[is_counted]
    # The extra last entry stays undefined, and is what the code -1 of a missing annotator indexes.
    size = annotator_count + 1
    # Shifting by one of the annotator's own ratings makes a constant one's variance exactly 0.
    offsets = np.zeros(size)
    offsets[codes] = values
    counts = np.maximum(np.bincount(codes, minlength=size), 1)
    means = offsets + np.bincount(codes, values - offsets[codes], size) / counts
    deviations = np.sqrt(np.bincount(codes, (values - means[codes]) ** 2, size) / counts)
    return (ratings - means[annotator]) / np.where(deviations > 0, deviations, np.nan)[annotator]


def standardise_scores(scores: pd.DataFrame) -> pd.DataFrame:
    """Return `scores`, which has `item, annotator, score`, with z-scores as its `score`."""
    ratings = scores["score"].to_numpy(dtype=float, na_value=np.nan)
    return scores.assign(score=compute_z_scores(ratings, scores["annotator"], scores["item"]))


def measure_imbalance(scores: pd.DataFrame) -> float:
    """Return how unequally the annotators in `scores` saw the systems, from 0 to 1.

    It is the total variation distance between an annotator's distribution over systems and the
    overall one, averaged over ratings. Z-scores shrink the differences between systems as it grows.
    """
    counts = scores.dropna(subset="score").groupby(["annotator", "system"], observed=True).size()
    if counts.empty:
        return 0.0
    observed = counts.unstack(fill_value=0).to_numpy()
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    return float(np.abs(observed - expected).sum() / (2 * observed.sum()))
