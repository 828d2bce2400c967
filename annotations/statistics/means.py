"""Shares and means of a frame of scores, with intervals for a panel or a crowd.

The frame has `sentence, annotator, score`. Rows have equal weight unless `per_target` is
set. Then it also has `target`, targets have equal weight whatever their judgement counts, and
two kinds of row have no annotator:

- a target that needs no judging has its score: an unchanged target fails, with 0;
- a pending target, with no judgement yet, has NaN. It is imputed with the mean of the
  judged targets. Dropping it would give the unchanged targets too much weight.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from annotations.statistics.counts import encode_keys, encode_pairs
from annotations.statistics.estimate import (
    Estimate,
    build_t_interval,
    find_critical_t,
    find_wilson_bounds,
)
from annotations.statistics.jackknife import (
    Clusters,
    Grouping,
    Jackknife,
    delete_clusters,
    encode_clusters,
)

NO_JUDGEMENTS = "there are no judgements"
EPSILON = 1e-12


@dataclass(frozen=True)
class EncodedScores:
    """A frame of scores as arrays. `target` is None if rows have equal weight."""

    score: np.ndarray
    clusters: Clusters
    target: np.ndarray | None = None

    def take(self, rows: np.ndarray) -> "EncodedScores":
        target = None if self.target is None else self.target[rows]
        return EncodedScores(self.score[rows], self.clusters.take(rows), target)


def encode_scores(frame: pd.DataFrame, per_target: bool) -> EncodedScores:
    """Convert `frame` to arrays, with a code per target and system if `per_target` is set."""
    score = frame["score"].to_numpy(dtype=float, na_value=np.nan)
    clusters = encode_clusters(frame["sentence"], frame["annotator"])
    if not per_target:
        return EncodedScores(score, clusters)
    target, _ = encode_pairs(clusters.sentence.codes, encode_keys(frame["target"])[0])
    if "system" in frame:
        target, _ = encode_pairs(target, encode_keys(frame["system"])[0])
    return EncodedScores(score, clusters, target)


def jackknife_mean(scores: EncodedScores) -> Jackknife | None:
    """Jackknife the mean of `scores`; None if there are no rows, or judgements are all pending."""
    if scores.target is None:
        scores = scores.take(np.flatnonzero(~np.isnan(scores.score)))
    rows, known = len(scores.score), ~np.isnan(scores.score)
    target = (
        Grouping(np.arange(rows), rows)
        if scores.target is None
        else Grouping(*encode_keys(scores.target))
    )
    judged = known & (scores.clusters.annotator.codes >= 0)
    fixed = known & ~judged
    score, sentence = np.where(known, scores.score, 0.0), np.empty(target.size, dtype=np.intp)
    sentence[target.codes] = scores.clusters.sentence.codes
    votes = target.sum_by_cluster(judged)
    means = target.sum_by_cluster(score * judged) / np.maximum(votes, 1)
    is_open = target.sum_by_cluster(fixed) == 0
    terms = [np.ones(target.size), target.sum_by_cluster(score * fixed), is_open, votes > 0, means]
    totals = [term.sum() for term in terms]
    if not rows or (is_open.any() and not judged.any()):
        return None
    sentences = Grouping(sentence, scores.clusters.sentence.size)
    has_pending = (is_open & (votes == 0)).any()
    codes, clusters = target.codes[judged], scores.clusters.take(np.flatnonzero(judged))
    losses = [None, None, None, *_measure_losses(score[judged], votes[codes], means[codes])]
    return Jackknife(
        value=float(_combine_totals(*totals)),
        n=int(np.count_nonzero(~is_open | (votes > 0))),
        sentence=delete_clusters(_combine_totals, totals, terms, sentences),
        annotator=delete_clusters(_combine_totals, totals, losses, clusters.annotator),
        cell=delete_clusters(_combine_totals, totals, losses, clusters.cell),
        informative=sentences.sum_by_cluster(votes if has_pending else None) > 0,
    )


def _combine_totals(
    targets: Any, fixed_sum: Any, to_judge: Any, judged: Any, judged_sum: Any
) -> Any:
    scale = np.where(to_judge > 0, to_judge / np.where(judged > 0, judged, np.nan), 0.0)
    return (fixed_sum + scale * judged_sum) / np.where(targets > 0, targets, np.nan)


def _measure_losses(
    score: np.ndarray, votes: np.ndarray, means: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return, per deleted judgement, the decrease in judged targets and in the sum of means."""
    is_single = votes == 1
    return is_single, np.where(is_single, score, (score - means) / np.maximum(votes - 1, 1))


def jackknife_levels(frame: pd.DataFrame, by: str, per_target: bool) -> dict[Any, Jackknife | None]:
    """Jackknife the mean for each level of column `by` of `frame`, in sorted order."""
    scores = encode_scores(frame, per_target)
    codes, levels = pd.factorize(frame[by])
    return {
        level: jackknife_mean(scores.take(np.flatnonzero(codes == code)))
        for level, code in sorted((level, code) for code, level in enumerate(levels.tolist()))
    }


def build_estimate(mean: Jackknife | None, *, share: bool, crowd: bool) -> Estimate:
    """Build a t interval for `mean` or, if `share` is set, Wilson's with effective n and t.

    The effective n is p(1 - p) / variance, capped at the number of observations (Korn and Graubard
    1998). A share of 0 or 1 has no variance, so its effective n is the sentence count.
    """
    if mean is None:
        return Estimate(None, reason=NO_JUDGEMENTS)
    error = mean.estimate_variance(crowd)
    if error.reason:
        return Estimate(mean.value, n=mean.n, reason=error.reason)
    if not share:
        return build_t_interval(mean.value, error.se, error.df, mean.n)
    value = min(max(mean.value, 0.0), 1.0)
    binomial, observations = value * (1 - value), max(mean.n, mean.cell.count)
    effective = min(binomial / max(error.variance, EPSILON), observations)
    if binomial < EPSILON:
        effective = mean.sentences
    low, high = find_wilson_bounds(value, effective, float(find_critical_t(error.df)))
    return Estimate(value, low, high, mean.n, error.se)


def estimate_share(
    scores: pd.DataFrame, *, crowd: bool = False, per_target: bool = False
) -> Estimate:
    """Estimate the mean of `scores` in [0, 1]. Undefined without judgements."""
    return build_estimate(
        jackknife_mean(encode_scores(scores, per_target)), share=True, crowd=crowd
    )


def estimate_by(
    scores: pd.DataFrame,
    by: str = "system",
    *,
    share: bool = True,
    crowd: bool = False,
    per_target: bool = False,
) -> dict[Any, Estimate]:
    """Estimate the share or mean of `scores` for each level of column `by`, in sorted order."""
    means = jackknife_levels(scores, by, per_target)
    return {level: build_estimate(mean, share=share, crowd=crowd) for level, mean in means.items()}
