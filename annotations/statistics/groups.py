"""Results and agreement of groups of annotators, always with the two-way variance.

Each frame has a column `group`, which is missing on rows that have no annotator.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from annotations.statistics.coefficients import compute_pair_agreement
from annotations.statistics.comparisons import Comparison, compare_levels
from annotations.statistics.counts import Scale, count_answers
from annotations.statistics.estimate import Estimate
from annotations.statistics.jackknife import Jackknife, encode_clusters
from annotations.statistics.means import EPSILON, build_estimate, encode_scores, jackknife_mean
from annotations.statistics.tallies import Coefficient, Tallies, jackknife_tallies


def estimate_groups(
    scores: pd.DataFrame, *, share: bool = True, per_target: bool = False
) -> dict[Any, Estimate]:
    """Estimate each group's mean of `scores`, as a proportion if `share` is set."""
    means = _jackknife_groups(scores, per_target)
    return {group: build_estimate(mean, share=share, crowd=True) for group, mean in means.items()}


def compare_groups(scores: pd.DataFrame, *, per_target: bool = False) -> list[Comparison]:
    """Test the difference in the mean of `scores` for every pair of groups."""
    means = _jackknife_groups(scores, per_target)
    return compare_levels(means, crowd=True, separate_annotators=True)


def compare_group_agreement(judgements: pd.DataFrame, scale: Scale) -> list[Comparison]:
    """Test the difference in agreement of `judgements` for every pair of groups.

    The coefficient is interval alpha if `scale` is averaged, and otherwise Fleiss' kappa.
    """
    if scale.is_averaged:
        return _compare_tallies(judgements, partial(_tally_ratings, scale=scale), _combine_moments)
    return _compare_tallies(judgements, partial(_tally_answers, scale=scale), _combine_totals)


def compare_group_coefficients(frame: pd.DataFrame, coefficient: Coefficient) -> list[Comparison]:
    """Test the difference in `coefficient` for every pair of groups in `frame`."""
    return _compare_tallies(frame, coefficient.tally, coefficient.combine)


def _compare_tallies(
    frame: pd.DataFrame, tally: Callable[[pd.DataFrame], Tallies], combine: Callable[..., Any]
) -> list[Comparison]:
    """Cluster by `sentence` if `frame` has that column, else by item."""
    sentences = frame["sentence" if "sentence" in frame else "item"]
    clusters = encode_clusters(sentences, frame["annotator"])
    values = {
        group: jackknife_tallies(tally(frame[rows]), combine, clusters.take(rows))
        for group, rows in _build_group_masks(frame).items()
    }
    return compare_levels(values, crowd=True, separate_annotators=True)


def _build_group_masks(frame: pd.DataFrame) -> dict[Any, np.ndarray]:
    codes, groups = pd.factorize(frame["group"])
    return dict(sorted((group, codes == code) for code, group in enumerate(groups.tolist())))


def _jackknife_groups(frame: pd.DataFrame, per_target: bool) -> dict[Any, Jackknife | None]:
    """Within each group, a target judged only by other groups counts as pending."""
    scores = encode_scores(frame, per_target)
    common = scores.clusters.annotator.codes < 0
    return {
        group: jackknife_mean(replace(scores, score=np.where(rows | common, scores.score, np.nan)))
        for group, rows in _build_group_masks(frame).items()
    }


def _tally_ratings(judgements: pd.DataFrame, scale: Scale) -> Tallies:
    answers = count_answers(judgements, scale)
    powers = scale.values ** np.arange(3)[:, None]
    moments = powers @ answers.counts.T
    without = _compute_alpha_sums(*(moments[:, answers.item] - powers[:, answers.category]))
    row = np.flatnonzero(answers.rows)
    return Tallies(_compute_alpha_sums(*moments), row, answers.item, without)


def _compute_alpha_sums(size: np.ndarray, total: np.ndarray, squares: np.ndarray) -> np.ndarray:
    """Return each item's part of interval alpha's sufficient statistics; 0 if it has no pair."""
    within = (size * squares - total**2) / np.maximum(size - 1, 1)
    return np.vstack([size, total, squares, within]) * (size >= 2)


def _combine_moments(size: Any, total: Any, squares: Any, within: Any) -> Any:
    expected = size * squares - total**2
    has_variation = (size > 1) & (expected > EPSILON * (1 + size * squares))
    return 1 - (size - 1) * within / np.where(has_variation, expected, np.nan)


def _tally_answers(judgements: pd.DataFrame, scale: Scale) -> Tallies:
    answers = count_answers(judgements, scale)
    one_hot = np.eye(len(scale.categories), dtype=int)[answers.category]
    without = _compute_item_sums(answers.counts[answers.item] - one_hot)
    row = np.flatnonzero(answers.rows)
    return Tallies(_compute_item_sums(answers.counts), row, answers.item, without)


def _compute_item_sums(counts: np.ndarray) -> np.ndarray:
    """Return each item's contribution to kappa's sufficient statistics, one row per statistic."""
    sizes = counts.sum(axis=1)
    shares = counts.T / np.maximum(sizes, 1)
    paired = sizes >= 2
    return np.vstack(
        [compute_pair_agreement(counts), paired, sizes >= 1, shares, counts.T * paired]
    )


def _combine_totals(agreeing: Any, pairable: Any, items: Any, *by_category: Any) -> Any:
    """`by_category` is the sum of shares of each category, then its count on paired items."""
    size = len(by_category) // 2
    shares, paired_counts = by_category[:size], by_category[size:]
    has_variation = sum(np.greater(count, 0.5).astype(int) for count in paired_counts) > 1
    items, pairable = (np.where(count > 0.5, count, np.nan) for count in (items, pairable))
    chance = sum((share / items) ** 2 for share in shares)
    return (agreeing / pairable - chance) / np.where(has_variation, 1 - chance, np.nan)
