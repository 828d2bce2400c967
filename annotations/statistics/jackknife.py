"""Jackknife variances for judgements clustered by sentence and by annotator.

A statistic is recomputed without each sentence, each annotator and each sentence × annotator
cell. Each of the three variances is (G - 1) / G × Σ shift² over its G deletions.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from annotations.statistics.counts import encode_keys, encode_pairs

FEW_SENTENCES = "an interval or test needs judgements of at least two sentences"
FEW_ANNOTATORS = "too few annotators to speak of new ones"


@dataclass(frozen=True)
class Grouping:
    """Each row's cluster code, numbered over a whole frame so that its subsets are comparable."""

    codes: np.ndarray
    size: int

    def take(self, rows: np.ndarray) -> "Grouping":
        return Grouping(self.codes[rows], self.size)

    def sum_by_cluster(self, values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(self.codes, values, minlength=self.size)


@dataclass(frozen=True)
class Clusters:
    sentence: Grouping
    annotator: Grouping
    cell: Grouping

    def take(self, rows: np.ndarray) -> "Clusters":
        return Clusters(self.sentence.take(rows), self.annotator.take(rows), self.cell.take(rows))


def encode_clusters(
    sentences: pd.Series | np.ndarray, annotators: pd.Series | np.ndarray
) -> Clusters:
    """Encode each row's sentence, annotator and sentence × annotator cell."""
    sentence, annotator = Grouping(*encode_keys(sentences)), Grouping(*encode_keys(annotators))
    return Clusters(sentence, annotator, Grouping(*encode_pairs(sentence.codes, annotator.codes)))


@dataclass(frozen=True)
class Deletions:
    """A statistic's change on deleting each cluster. `present` marks the clusters with data."""

    shifts: np.ndarray
    present: np.ndarray

    def __sub__(self, other: "Deletions") -> "Deletions":
        return Deletions(self.shifts - other.shifts, self.present | other.present)

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(self.present))

    @cached_property
    def variance(self) -> float:
        """NaN if some deletion leaves the statistic undefined."""
        return float((self.count - 1) / max(self.count, 1) * np.square(self.shifts).sum())


def delete_clusters(
    statistic: Callable[..., np.ndarray],
    totals: Sequence[float],
    losses: Sequence[np.ndarray | None],
    grouping: Grouping,
) -> Deletions:
    """Recompute `statistic(*totals)` without each cluster of `grouping`.

    `losses` has, for each total, the decrease caused by deleting each row; None if it is constant.
    """
    present = grouping.sum_by_cluster() > 0
    remaining = [
        total if loss is None else total - grouping.sum_by_cluster(loss)[present]
        for total, loss in zip(totals, losses, strict=True)
    ]
    shifts = np.zeros(grouping.size)
    with np.errstate(divide="ignore", invalid="ignore"):
        shifts[present] = statistic(*remaining) - statistic(*totals)
    return Deletions(shifts, present)


@dataclass(frozen=True)
class VarianceEstimate:
    """A variance with its degrees of freedom, or the reason why it is undefined."""

    variance: float = 0.0
    df: int = 0
    reason: str | None = None

    @property
    def se(self) -> float:
        return self.variance**0.5


@dataclass(frozen=True)
class Jackknife:
    """A statistic of `n` observations. `informative` marks the sentences that count towards df."""

    value: float
    n: int
    sentence: Deletions
    annotator: Deletions
    cell: Deletions
    informative: np.ndarray

    def __sub__(self, other: "Jackknife") -> "Jackknife":
        return Jackknife(
            self.value - other.value,
            self.n + other.n,
            self.sentence - other.sentence,
            self.annotator - other.annotator,
            self.cell - other.cell,
            self.informative | other.informative,
        )

    @cached_property
    def sentences(self) -> int:
        return int(np.count_nonzero(self.informative))

    def estimate_variance(self, crowd: bool, annotators: int | None = None) -> VarianceEstimate:
        """Return Vs with sentences - 1 df, or the two-way variance if `crowd` is set.

        That is max(Vs + Va - Vc, Vs, Va) with min(sentences, `annotators`) - 1 df, after Cameron,
        Gelbach and Miller (2011). A statistic that no annotator contributes to has only Vs.
        """
        by_sentence, by_annotator = self.sentence.variance, self.annotator.variance
        if self.sentences < 2 or not np.isfinite(by_sentence):
            return VarianceEstimate(reason=FEW_SENTENCES)
        if not crowd or not self.annotator.count:
            return VarianceEstimate(by_sentence, self.sentences - 1)
        annotators = annotators or self.annotator.count
        twoway = by_sentence + by_annotator - self.cell.variance
        if annotators < 2 or not np.isfinite(twoway):
            return VarianceEstimate(reason=FEW_ANNOTATORS)
        return VarianceEstimate(
            max(twoway, by_sentence, by_annotator), min(self.sentences, annotators) - 1
        )
