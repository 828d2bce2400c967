"""Intervals and paired tests for any metric that is a function of summed per-sentence counts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from simplifier.metrics.uncertainty import (
    Difference,
    RatioEstimate,
    compute_interval,
    compute_p,
    resample_totals,
    sample_swaps,
)


@dataclass(frozen=True)
class Tally:
    """One metric of one run. A row of `parts` is a sentence's sufficient statistics.

    A sentence that the metric skips has a row of zeros. `statistic` maps each row of a matrix of
    column totals to the metric's value, or to NaN where it is undefined.
    """

    parts: np.ndarray
    statistic: Callable[[np.ndarray], np.ndarray]

    @cached_property
    def totals(self) -> np.ndarray:
        return self.parts.sum(axis=0, keepdims=True)

    @cached_property
    def value(self) -> float:
        return float(self.statistic(self.totals)[0])

    @property
    def row_values(self) -> np.ndarray:
        """The metric of each sentence alone, or NaN where it is skipped."""
        return np.where(self.parts.any(axis=1), self.statistic(self.parts), np.nan)

    @cached_property
    def row_count(self) -> int:
        """The number of sentences that the metric covers."""
        return int(self.parts.any(axis=1).sum())


class Resampling:
    """Bootstrap samples and random swaps, drawn once for all `runs` over the same sentences."""

    def __init__(self, runs: Sequence[Mapping[str, Tally]]) -> None:
        self.runs = runs

    def estimate(self, run: int) -> dict[str, RatioEstimate]:
        """Return each metric of the run at index `run`, with its 95% percentile interval."""
        estimates = {}
        for name, tally in self.runs[run].items():
            if np.isnan(tally.value):
                estimates[name] = RatioEstimate(None, None, None, tally.row_count)
            elif tally.row_count < 2:
                estimates[name] = RatioEstimate(tally.value, None, None, tally.row_count)
            else:
                low, high = compute_interval(self._samples[run, name])
                estimates[name] = RatioEstimate(tally.value, low, high, tally.row_count)
        return estimates

    def compare(
        self, first: int, second: int, names: Iterable[str] | None = None
    ) -> dict[str, Difference]:
        """Return run `first` minus run `second`, in those of `names` that both have, or in all."""
        shared = self.runs[first].keys() & self.runs[second].keys()
        selected = [name for name in names or self.runs[first] if name in shared]
        return {name: self._compare_metric(first, second, name) for name in selected}

    def _compare_metric(self, first: int, second: int, name: str) -> Difference:
        a, b = self.runs[first][name], self.runs[second][name]
        observed = a.value - b.value
        if np.isnan(observed):
            return Difference(None, None, None, None)
        if min(a.row_count, b.row_count) < 2:
            return Difference(observed, None, None, None)
        low, high = compute_interval(self._samples[first, name] - self._samples[second, name])
        change = self._swaps[second, name] - self._swaps[first, name]
        swapped = a.statistic(a.totals + change) - b.statistic(b.totals - change)
        return Difference(observed, low, high, compute_p(observed, swapped))

    @cached_property
    def _samples(self) -> dict[tuple[int, str], np.ndarray]:
        totals = self._draw_totals(resample_totals)
        return {key: self.runs[key[0]][key[1]].statistic(each) for key, each in totals.items()}

    @cached_property
    def _swaps(self) -> dict[tuple[int, str], np.ndarray]:
        return self._draw_totals(sample_swaps)

    def _draw_totals(
        self, draw: Callable[[np.ndarray, np.ndarray], np.ndarray]
    ) -> dict[tuple[int, str], np.ndarray]:
        parts = {
            (index, name): tally.parts
            for index, run in enumerate(self.runs)
            for name, tally in run.items()
        }
        rows = np.hstack(list(parts.values()), dtype=float)
        ends = np.cumsum([each.shape[1] for each in parts.values()])
        totals = draw(rows, np.ones(len(rows), dtype=int))
        return dict(zip(parts, np.hsplit(totals, ends[:-1]), strict=True))
