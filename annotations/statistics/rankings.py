"""Agreement between rankings. Each ranking of an item covers all its candidates."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from annotations.statistics.coefficients import NO_OVERLAP, summarise_influence
from annotations.statistics.counts import encode_keys, encode_pairs
from annotations.statistics.estimate import Estimate
from annotations.statistics.tallies import Coefficient, Tallies

ALL_TIED = "every candidate is tied with every other"


@dataclass(frozen=True)
class RankingAgreement:
    """`kendall_w` is the mean of the items' W, where that is defined."""

    kendall_w: Estimate
    semeval_kappa: Estimate


def measure_ranking_agreement(rankings: pd.DataFrame) -> RankingAgreement:
    """Compute the mean Kendall's W and the SemEval kappa of `rankings`."""
    items = compute_kendall_w(rankings)
    w = items["w"].dropna().to_numpy()
    if len(w):
        mean = summarise_influence(w.mean(), w, np.ones(len(w)), (0.0, 1.0))
    else:
        mean = Estimate(None, reason=ALL_TIED if (items["annotators"] > 1).any() else NO_OVERLAP)
    return RankingAgreement(mean, compute_semeval_kappa(rankings))


def compute_midranks(rankings: pd.DataFrame) -> pd.Series:
    """Return each row's rank in `rankings`, from 1; tied candidates get the mean of their ranks."""
    ranking, _ = encode_pairs(
        encode_keys(rankings["item"])[0], encode_keys(rankings["annotator"])[0]
    )
    return rankings["rank"].astype(float).groupby(ranking).rank()


def compute_kendall_w(rankings: pd.DataFrame) -> pd.DataFrame:
    """Compute each item's Kendall's W, with and without tie correction, and Friedman's test.

    W = Σ (a candidate's sum of centred midranks)² / (annotators × Σ centred midranks²), which
    equals the usual tie-corrected formula (Kendall and Babington Smith 1939). It is NaN with one
    annotator, or if all of them tie every candidate.
    """
    item, names = pd.factorize(rankings["item"])
    candidate, size = encode_pairs(item, encode_keys(rankings["candidate"])[0])
    item_of = np.empty(size, dtype=np.intp)
    item_of[candidate] = item
    candidates = np.bincount(item_of)
    annotators = np.bincount(item) // candidates
    centred = compute_midranks(rankings).to_numpy() - (candidates[item] + 1) / 2
    between = np.bincount(item_of, np.bincount(candidate, centred) ** 2)
    total = np.bincount(item, centred**2)
    between = np.where((annotators > 1) & (total > 0), between, np.nan)
    w = between / (annotators * total)
    chi2 = annotators * (candidates - 1) * w
    columns = {
        "annotators": annotators,
        "w": w,
        "w_uncorrected": 12 * between / (annotators**2 * (candidates**3 - candidates)),
        "chi2": chi2,
        "p": special.chdtrc(candidates - 1, chi2),
    }
    return pd.DataFrame(columns, index=names)


def compute_semeval_kappa(rankings: pd.DataFrame) -> Estimate:
    """Compute the pooled SemEval-2012 kappa of `rankings` (Specia, Jauhar and Mihalcea 2012).

    Over all pairs of candidates and of annotators, A is the share with the same order or both
    tied, t the share of ties, E = t² + (1 - t)² / 2, and kappa = (A - E) / (1 - E). Undefined if
    no item has two rankings, or if everything is tied.
    """
    return SEMEVAL_KAPPA.measure(rankings)


def _summarise_pairs(sums: np.ndarray) -> Estimate:
    pairs, agreeing, ties = sums[:, sums[0] > 0]
    if not len(pairs):
        return Estimate(None, reason=NO_OVERLAP)
    observed, tied = agreeing.sum() / pairs.sum(), ties.sum() / pairs.sum()
    if tied == 1:
        return Estimate(None, n=len(pairs), reason=ALL_TIED)
    value = float(_combine_pairs(pairs.sum(), agreeing.sum(), ties.sum()))
    gradient = agreeing - observed * pairs - (1 - value) * (3 * tied - 1) * (ties - tied * pairs)
    influence = gradient / pairs.mean() / (1 - _compute_chance(tied))
    return summarise_influence(value, influence, np.ones(len(pairs)))


def _compute_chance(tied: Any) -> Any:
    return tied**2 + (1 - tied) ** 2 / 2


def _combine_pairs(pairs: Any, agreeing: Any, ties: Any) -> Any:
    pairs = np.where(pairs - ties > 0.5, pairs, np.nan)
    chance = _compute_chance(ties / pairs)
    return (agreeing / pairs - chance) / (1 - chance)


def _tally_pairs(rankings: pd.DataFrame) -> Tallies:
    """Sum per item: comparisons between two annotators, agreeing comparisons, and ties."""
    row, item, (pairs, matches, ties) = _compare_rankings(rankings)
    others = np.bincount(item) - 1
    all_pairs, agreeing, all_ties = (np.bincount(item, each) for each in (pairs, matches, ties))
    others_left = np.maximum(others[item] - 1, 0)
    without = [
        others_left * (all_pairs[item] - pairs),
        agreeing[item] - 2 * matches,
        others_left * (all_ties[item] - ties),
    ]
    sums = [others * all_pairs, agreeing, others * all_ties]
    return Tallies(np.array(sums), row, item, np.array(without))


def _compare_rankings(rankings: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return, per ranking, one of its rows, its item, and three counts over candidate pairs.

    The counts are pairs, matches with another annotator's order of a pair, and ties.
    """
    item, _ = encode_keys(rankings["item"])
    ranking, size = encode_pairs(item, encode_keys(rankings["annotator"])[0])
    order = np.lexsort((encode_keys(rankings["candidate"])[0], ranking))
    ranks, lengths = rankings["rank"].to_numpy(dtype=float)[order], np.bincount(ranking)
    row, counts = order[lengths.cumsum() - lengths], np.zeros((3, size))
    for length in np.unique(lengths):
        mask = lengths == length
        table, item_of = ranks[mask.repeat(lengths)].reshape(-1, length), item[row[mask]]
        matches, ties = np.zeros((2, len(table)))
        for first, second in combinations(table.T, 2):
            order_code = 3 * item_of + np.sign(first - second).astype(int) + 1
            matches += np.bincount(order_code)[order_code] - 1
            ties += first == second
        counts[:, mask] = np.full(len(table), length * (length - 1) / 2), matches, ties
    return row, item[row], counts


SEMEVAL_KAPPA = Coefficient(_tally_pairs, _combine_pairs, _summarise_pairs)
