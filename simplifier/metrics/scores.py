"""A run's scores over a dataset, and the comparison of two runs."""

from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from simplifier.errors import InputError
from simplifier.metrics.definitions import tally_target
from simplifier.metrics.gold import Gold, Prediction
from simplifier.metrics.uncertainty import Difference, RatioEstimate, compare_ratios, estimate_ratio

METRICS = tuple(tally_target(Gold("", {}), None))
COMPARED = ("ACC@1", "MAP@3")

Predictions = Sequence[Prediction | None]
Comparison = dict[str, Difference]


@dataclass(frozen=True)
class Scores:
    """Estimates by metric name, over `instances` gold targets, of which `missing` had no output."""

    metrics: dict[str, RatioEstimate]
    instances: int
    missing: int

    def as_json(self) -> dict[str, Any]:
        """Return unrounded values with `group.metric` nested, and "intervals" by full name."""
        values: dict[str, Any] = {}
        for name, estimate in self.metrics.items():
            group, _, metric = name.partition(".") if "." in name else ("", "", name)
            (values.setdefault(group, {}) if group else values)[metric] = estimate.value
        intervals = {name: asdict(estimate) for name, estimate in self.metrics.items()}
        counts = {"instances": self.instances, "missing": self.missing}
        return values | counts | {"intervals": intervals}


@dataclass(frozen=True)
class RunTally:
    """A run's numerators and denominators by cluster and metric, reusable across comparisons."""

    parts: np.ndarray
    reported: tuple[str, ...]
    instances: int
    missing: int


def tally_run(
    golds: Sequence[Gold], predictions: Predictions, clusters: Sequence[Hashable] | None = None
) -> RunTally:
    """Tally `predictions` against `golds`, in parallel. None is a missing output, and scores 0.

    Targets with the same entry in `clusters` (their word, say) are resampled together.
    `generator.*` is reported only if the system traced that stage, and `unjudged.*` only if the
    gold has rejections: elsewhere it would just be the share of misses.
    """
    if not golds:
        raise InputError("No target has gold substitutes, so there is nothing to score against.")
    codes = range(len(golds)) if clusters is None else pd.factorize(pd.Series(clusters))[0]
    parts = np.zeros((max(codes) + 1, len(METRICS), 2))
    for code, gold, prediction in zip(codes, golds, predictions, strict=True):
        parts[code] += list(tally_target(gold, prediction).values())
    applies = {
        "generator": any(each and each.generated is not None for each in predictions),
        "unjudged": any(gold.rejected for gold in golds),
    }
    reported = tuple(name for name in METRICS if applies.get(name.partition(".")[0], True))
    return RunTally(parts, reported, len(golds), sum(each is None for each in predictions))


def score_tally(tally: RunTally) -> Scores:
    """Return the estimate and interval of each reported metric of `tally`."""
    metrics = {name: estimate_ratio(tally.parts[:, METRICS.index(name)]) for name in tally.reported}
    return Scores(metrics, tally.instances, tally.missing)


def compare_tallies(
    first: RunTally, second: RunTally, metrics: Sequence[str] = COMPARED
) -> Comparison:
    """Test `first` minus `second`, on the same targets, for `metrics`. P values are uncorrected."""
    if unknown := [name for name in metrics if name not in METRICS]:
        raise InputError(f"There is no metric {unknown[0]!r}. Choose from {', '.join(METRICS)}.")
    columns = {name: METRICS.index(name) for name in metrics}
    return {
        name: compare_ratios(first.parts[:, column], second.parts[:, column])
        for name, column in columns.items()
    }


def score_predictions(
    golds: Sequence[Gold], predictions: Predictions, clusters: Sequence[Hashable] | None = None
) -> Scores:
    """Score `predictions` against `golds`. See `tally_run` for `clusters`."""
    return score_tally(tally_run(golds, predictions, clusters))


def compare_predictions(
    golds: Sequence[Gold],
    first: Predictions,
    second: Predictions,
    clusters: Sequence[Hashable] | None = None,
    metrics: Sequence[str] = COMPARED,
) -> Comparison:
    """Test `first` minus `second` against `golds`. See `tally_run` for `clusters`."""
    return compare_tallies(
        tally_run(golds, first, clusters), tally_run(golds, second, clusters), metrics
    )
