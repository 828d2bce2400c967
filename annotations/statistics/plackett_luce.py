"""Strengths of systems from rankings, under the model of Luce (1959) and Plackett (1975)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import special
from scipy.sparse.csgraph import connected_components

from annotations.statistics.counts import encode_keys, encode_pairs, find_distinct_rows
from annotations.statistics.estimate import Estimate, find_critical_t
from annotations.statistics.jackknife import (
    Clusters,
    Deletions,
    Grouping,
    Jackknife,
    encode_clusters,
)

NOT_CONNECTED = "some systems always rank above the rest, or never meet them"
MAX_ITERATIONS = 200
TOLERANCE = 1e-10


def estimate_strengths(rankings: pd.DataFrame, *, crowd: bool = False) -> dict[Any, Estimate]:
    """Estimate each system's probability of ranking first among all; the probabilities sum to 1.

    `rankings` has `sentence, item, annotator, system, rank`, and a ranking may hold any subset of
    the systems. Ties follow Efron (1977). Intervals are on the logit scale, from the one-step
    jackknife. Undefined unless the graph of wins and ties is strongly connected.
    """
    system, names = pd.factorize(rankings["system"].astype(object), sort=True)
    ranking, size = encode_pairs(
        encode_keys(rankings["item"])[0], encode_keys(rankings["annotator"])[0]
    )
    table = np.zeros((size, len(names)), dtype=np.int32)
    table[ranking, system] = pd.factorize(rankings["rank"], sort=True)[0] + 1
    ranks, pattern = find_distinct_rows(table)
    counts = np.count_nonzero(table, axis=0).tolist()
    if len(names) < 2 or not _is_connected(ranks):
        reason = NOT_CONNECTED if len(names) > 1 else "there is only one system"
        return {
            name: Estimate(None, n=n, reason=reason) for name, n in zip(names, counts, strict=True)
        }
    strengths, influence = _fit_strengths(ranks, np.bincount(pattern))
    rows = np.empty(size, dtype=np.intp)
    rows[ranking] = np.arange(len(ranking))
    clusters = encode_clusters(rankings["sentence"].iloc[rows], rankings["annotator"].iloc[rows])
    jacobian = (np.eye(len(names)) - strengths) / (1 - strengths[:, None])
    return {
        name: _build_estimate(strength, n, (influence @ gradient)[pattern], clusters, crowd)
        for name, strength, n, gradient in zip(
            names, strengths.tolist(), counts, jacobian, strict=True
        )
    }


def _is_connected(ranks: np.ndarray) -> bool:
    not_below = [((rank[:, None] > 0) & (ranks >= rank[:, None])).any(axis=0) for rank in ranks.T]
    return bool(connected_components(np.array(not_below), connection="strong")[0] == 1)


def _iter_risk_sets(ranks: np.ndarray) -> Iterator[np.ndarray]:
    """Yield, per system, each system's weight in the risk set at the time it is chosen."""
    for system, rank in enumerate(ranks.T[:, :, None]):
        tied = ranks == rank
        removed = tied[:, :system].sum(axis=1, keepdims=True) / tied.sum(axis=1, keepdims=True)
        yield (rank > 0) * ((ranks > rank) + tied * (1 - removed))


def _fit_strengths(ranks: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fit by Newton's method. Return the strengths and each pattern's influence on their logs."""
    logs = np.zeros(ranks.shape[1])
    for _ in range(MAX_ITERATIONS):
        gradients, information = (ranks > 0).astype(float), np.zeros((len(logs), len(logs)))
        for at_risk in _iter_risk_sets(ranks):
            probabilities = at_risk * np.exp(logs)
            probabilities /= np.maximum(
                probabilities.sum(axis=1, keepdims=True), np.finfo(float).tiny
            )
            gradients -= probabilities
            information += (
                np.diag(weights @ probabilities) - (probabilities.T * weights) @ probabilities
            )
        # Only differences of logarithms matter; the constant fixes their sum.
        influence = gradients @ np.linalg.inv(information + 1)
        step = weights @ influence
        step_norm = np.abs(step).max()
        if step_norm < TOLERANCE:
            break
        logs += step / max(step_norm, 1)
    return special.softmax(logs), influence


def _build_estimate(
    strength: float, n: int, influence: np.ndarray, clusters: Clusters, crowd: bool
) -> Estimate:
    def delete_each(grouping: Grouping) -> Deletions:
        sizes = grouping.sum_by_cluster()
        remaining = np.where(sizes < len(influence), 1 - sizes / len(influence), np.nan)
        return Deletions(-grouping.sum_by_cluster(influence) / remaining, sizes > 0)

    by_sentence, logit = delete_each(clusters.sentence), special.logit(strength)
    deletions = by_sentence, delete_each(clusters.annotator), delete_each(clusters.cell)
    variance = Jackknife(logit, n, *deletions, by_sentence.present).estimate_variance(crowd)
    if variance.reason:
        return Estimate(strength, n=n, reason=variance.reason)
    margin = find_critical_t(variance.df) * variance.se
    low, high = special.expit([logit - margin, logit + margin]).tolist()
    return Estimate(strength, min(low, strength), max(high, strength), n)
