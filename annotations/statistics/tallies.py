"""Coefficients computed from per-item sums, so that deleting a judgement is cheap."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from annotations.statistics.estimate import Estimate
from annotations.statistics.jackknife import Clusters, Jackknife, delete_clusters


@dataclass(frozen=True)
class Tallies:
    """`sums` has a row for each sum and a column for each item.

    The other fields have an entry per judgement: one of its rows in the frame, its item's column
    index, and that column's values without the judgement.
    """

    sums: np.ndarray
    row: np.ndarray
    item: np.ndarray
    without: np.ndarray


@dataclass(frozen=True)
class Coefficient:
    """A coefficient defined by per-item sums.

    `tally` computes the sums, `combine` maps their totals to the value (or NaN), and `summarise`
    maps them to an estimate with an interval.
    """

    tally: Callable[[pd.DataFrame], Tallies]
    combine: Callable[..., Any]
    summarise: Callable[[np.ndarray], Estimate]

    def measure(self, frame: pd.DataFrame) -> Estimate:
        return self.summarise(self.tally(frame).sums)

    def leave_annotators_out(self, frame: pd.DataFrame) -> dict[Any, Estimate]:
        """Compute the leave-one-annotator-out estimates for `frame`, sorted by annotator."""
        tallies = self.tally(frame)
        annotators = frame["annotator"].iloc[tallies.row]
        estimates = {}
        for name, rows in annotators.groupby(annotators, observed=True).indices.items():
            sums = tallies.sums.copy()
            sums[:, tallies.item[rows]] = tallies.without[:, rows]
            estimates[name] = self.summarise(sums)
        return estimates


def jackknife_tallies(
    tallies: Tallies, combine: Callable[..., Any], clusters: Clusters
) -> Jackknife | None:
    """Jackknife `combine` over `clusters` of the frame's rows; None if its value is undefined."""
    totals, clusters = tallies.sums.sum(axis=1).tolist(), clusters.take(tallies.row)
    value = float(combine(*totals))
    if np.isnan(value):
        return None
    item_sums = tallies.sums[:, tallies.item]
    losses = list(item_sums - tallies.without)
    # Deleting a sentence deletes whole items, so each judgement carries an equal part of the sums.
    shares = list(item_sums / np.bincount(tallies.item)[tallies.item])
    by_sentence = delete_clusters(combine, totals, shares, clusters.sentence)
    return Jackknife(
        value=value,
        n=tallies.sums.shape[1],
        sentence=by_sentence,
        annotator=delete_clusters(combine, totals, losses, clusters.annotator),
        cell=delete_clusters(combine, totals, losses, clusters.cell),
        informative=by_sentence.present,
    )
