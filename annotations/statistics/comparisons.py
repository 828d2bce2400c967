"""Pairwise differences, with the test for a panel and the test for a crowd."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from annotations.statistics.estimate import SIGNIFICANCE, Estimate, build_t_interval
from annotations.statistics.jackknife import Jackknife, VarianceEstimate
from annotations.statistics.means import EPSILON, build_estimate, jackknife_levels


@dataclass(frozen=True)
class Comparison:
    """`diff` is a - b, over `diff.n` sentences; its interval has no multiplicity correction.

    `sentence_p` generalises to new sentences judged by these annotators, `twoway_p` also to new
    annotators. Holm's correction gives `holm_p` and `twoway_holm_p`. An undefined p is None.
    """

    a: str
    b: str
    diff: Estimate
    crowd: bool = False
    sentence_p: float | None = None
    holm_p: float | None = None
    twoway_p: float | None = None
    twoway_holm_p: float | None = None
    sentence_df: int | None = None
    twoway_df: int | None = None

    @property
    def verdict_p(self) -> float | None:
        return self.twoway_holm_p if self.crowd else self.holm_p

    @property
    def is_significant(self) -> bool:
        return self.verdict_p is not None and self.verdict_p < SIGNIFICANCE

    def as_json(self) -> dict[str, Any]:
        tests = ("sentence_p", "holm_p", "twoway_p", "twoway_holm_p")
        interval = self.diff.as_json()
        head = {"a": self.a, "b": self.b, "diff": interval.pop("value")}
        return head | {name: getattr(self, name) for name in tests} | interval


@dataclass(frozen=True)
class SystemSummary:
    """Each system's share or mean, and every pair's difference."""

    share: bool
    systems: dict[Any, Estimate]
    pairs: list[Comparison]

    def as_json(self) -> dict[str, Any]:
        systems = {name: estimate.as_json() for name, estimate in self.systems.items()}
        return {"pairs": [pair.as_json() for pair in self.pairs], "systems": systems}


def is_binary(scores: pd.DataFrame) -> bool:
    """Return whether every score in `scores` is 0, 1 or missing."""
    values = scores["score"].to_numpy(dtype=float, na_value=np.nan)
    return bool(((values == 0) | (values == 1) | np.isnan(values)).all())


def summarise_systems(
    scores: pd.DataFrame, *, crowd: bool = False, per_target: bool = False
) -> SystemSummary:
    """Combine `estimate_by` and `compare_systems` in one pass. Binary `scores` give shares."""
    share = is_binary(scores)
    means = jackknife_levels(scores, "system", per_target)
    systems = {name: build_estimate(mean, share=share, crowd=crowd) for name, mean in means.items()}
    return SystemSummary(share, systems, compare_levels(means, crowd=crowd))


def compare_systems(
    scores: pd.DataFrame, *, crowd: bool = False, per_target: bool = False
) -> list[Comparison]:
    """Compare every pair of systems in `scores`, in sorted order. See `means` for the schema.

    The panel test is the delete-one-sentence jackknife t test, which is the paired t test when
    the design is balanced.
    """
    return compare_levels(jackknife_levels(scores, "system", per_target), crowd=crowd)


def measure_side_effect(scores: pd.DataFrame, *, crowd: bool = False) -> Comparison | None:
    """Estimate the mean score with the output shown first minus that with the original first.

    `scores` has each judgement once, and a column `first`. Returns None unless both orders occur.
    """
    means = jackknife_levels(scores, "first", per_target=False)
    if not {"output", "original"} <= means.keys():
        return None
    return compare_levels({side: means[side] for side in ("output", "original")}, crowd=crowd)[0]


def compare_levels(
    levels: dict[Any, Jackknife | None], *, crowd: bool, separate_annotators: bool = False
) -> list[Comparison]:
    """Test every pair of `levels`, with Holm's correction.

    With `separate_annotators`, the level with fewer annotators sets the degrees of freedom: its
    mean is the less precise one, whatever the size of the other.
    """
    pairs = [
        _compare_pair(str(a), str(b), levels[a], levels[b], crowd, separate_annotators)
        for a, b in combinations(levels, 2)
    ]
    return correct_pairs(pairs)


def correct_pairs(pairs: list[Comparison]) -> list[Comparison]:
    """Apply Holm's correction to both tests over `pairs`."""
    panel_ps = apply_holm_correction([pair.sentence_p for pair in pairs])
    crowd_ps = apply_holm_correction([pair.twoway_p for pair in pairs])
    return [
        replace(pair, holm_p=panel_p, twoway_holm_p=crowd_p)
        for pair, panel_p, crowd_p in zip(pairs, panel_ps, crowd_ps, strict=True)
    ]


def _compare_pair(
    a: str, b: str, first: Jackknife | None, second: Jackknife | None, crowd: bool, separate: bool
) -> Comparison:
    if first is None or second is None:
        reason = f"there is no result for {a if first is None else b}"
        return Comparison(a, b, Estimate(None, reason=reason), crowd)
    delta = first - second
    annotators = min(first.annotator.count, second.annotator.count) if separate else None
    panel, twoway = delta.estimate_variance(crowd=False), delta.estimate_variance(True, annotators)
    variance = twoway if crowd else panel
    if variance.reason:
        diff = Estimate(delta.value, n=delta.sentences, reason=variance.reason)
    else:
        diff = build_t_interval(delta.value, variance.se, variance.df, delta.sentences)
    return Comparison(
        a,
        b,
        diff,
        crowd,
        sentence_p=compute_p_value(delta, panel),
        twoway_p=compute_p_value(delta, twoway),
        sentence_df=panel.df or None,
        twoway_df=twoway.df or None,
    )


def compute_p_value(delta: Jackknife, variance: VarianceEstimate) -> float | None:
    """Return the two-sided p-value of Student's t for `delta`.

    If every sentence has an identical difference, `variance` is 0. The sign test is then used, so
    that two sentences never give p = 0.
    """
    if variance.reason:
        return None
    if variance.se < EPSILON:
        return 1.0 if abs(delta.value) < EPSILON else 0.5 ** (delta.sentences - 1)
    return float(2 * special.stdtr(variance.df, -abs(delta.value) / variance.se))


def apply_holm_correction(p_values: Sequence[float | None]) -> list[float | None]:
    """Apply Holm's (1979) step-down correction to the `p_values` that are not None."""
    ranked = sorted((p, position) for position, p in enumerate(p_values) if p is not None)
    corrected: list[float | None] = [None] * len(p_values)
    running_max = 0.0
    for rank, (p, position) in enumerate(ranked):
        running_max = max(running_max, min(1.0, (len(ranked) - rank) * p))
        corrected[position] = running_max
    return corrected
