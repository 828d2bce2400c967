"""Everything that is reported about one question's numeric ratings of systems."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from annotations.statistics import continuous
from annotations.statistics.comparisons import SystemSummary, compare_levels
from annotations.statistics.counts import MAX_LIKERT_POINTS, Scale
from annotations.statistics.estimate import UNBOUNDED, Estimate
from annotations.statistics.icc import measure_iccs
from annotations.statistics.means import build_estimate, estimate_by, jackknife_levels
from annotations.statistics.z_scores import NO_Z_SCORES, measure_imbalance, standardise_scores

BIN_COUNT = 10
# Above this value of `measure_imbalance`, z-score means carry a warning.
MAX_IMBALANCE = 0.2


@dataclass(frozen=True)
class RatingSummary:
    """Lazily computed statistics of `scores`, a frame as in `means` with a column `item`.

    `values` is the scale, in increasing order. `bounds` is its ends, if they were declared.
    """

    scores: pd.DataFrame
    values: np.ndarray
    bounds: tuple[float, float] = UNBOUNDED
    crowd: bool = False
    per_target: bool = False

    @cached_property
    def z_scores(self) -> pd.DataFrame:
        """`scores` standardised within each annotator, with NaN where that is undefined."""
        return standardise_scores(self.scores)

    @cached_property
    def raw(self) -> SystemSummary:
        """The means and differences of the ratings."""
        return self._summarise(self.scores, self.bounds)

    @cached_property
    def standardised(self) -> SystemSummary:
        """The means and differences of the z-scores."""
        summary = self._summarise(self.z_scores, UNBOUNDED)
        for system, mean in summary.systems.items():
            if mean.value is None and self.raw.systems[system].value is not None:
                summary.systems[system] = Estimate(None, reason=NO_Z_SCORES)
        return summary

    def _summarise(self, scores: pd.DataFrame, bounds: tuple[float, float]) -> SystemSummary:
        means = jackknife_levels(scores, "system", self.per_target)
        systems = {
            system: build_estimate(mean, share=False, crowd=self.crowd).clip(*bounds)
            for system, mean in means.items()
        }
        return SystemSummary(False, systems, compare_levels(means, crowd=self.crowd))

    @cached_property
    def distribution(self) -> dict[str, dict[Any, Estimate]]:
        """Each system's share of ratings in each bin of `list_bins`, keyed by the bin's label."""
        rated = self.scores[["sentence", "annotator", "system", "score"]].dropna(subset="score")
        bins = list_bins(self.values)
        indexes = np.searchsorted(list(bins.values()), rated["score"], side="right") - 1
        return {
            label: estimate_by(rated.assign(score=indexes == index), crowd=self.crowd)
            for index, label in enumerate(bins)
        }

    @cached_property
    def agreement(self) -> dict[str, Estimate]:
        """Interval alpha and the ICCs over unique items, keyed as in `COEFFICIENT_NAMES`."""
        judgements = self.scores.drop_duplicates(["item", "annotator"])
        scale = Scale(tuple(self.values.tolist()), ordered=True)
        encoded = continuous.encode_scores(judgements.rename(columns={"score": "answer"}), scale)
        iccs = measure_iccs(self.values[encoded.category], encoded.item, encoded.annotator)
        return {"alpha_interval": continuous.compute_alpha(encoded), **iccs}

    @cached_property
    def warnings(self) -> list[str]:
        """Sentences on the annotators who have no z-scores, and on unequal exposure to systems."""
        rated = self.scores["score"].notna()
        annotators = self.scores["annotator"]
        undefined_count = annotators[rated & self.z_scores["score"].isna()].nunique()
        warnings = []
        if undefined_count:
            warnings.append(
                f"Z-scores leave out {undefined_count:,} of {annotators[rated].nunique():,} "
                "annotators, who gave only one rating or always the same."
            )
        if measure_imbalance(self.z_scores) > MAX_IMBALANCE:
            warnings.append(
                "Annotators did not see the systems about equally often, so z-scores can distort "
                "the differences between systems."
            )
        return warnings

    def as_json(self) -> dict[str, Any]:
        standardised = self.standardised.as_json()
        return self.raw.as_json() | {
            "systems_z": standardised["systems"],
            "pairs_z": standardised["pairs"],
            "z_warnings": self.warnings,
            "distributions": {
                system: {
                    label: shares[system].as_json()
                    for label, shares in self.distribution.items()
                    if system in shares
                }
                for system in self.raw.systems
            },
        }


def list_bins(values: np.ndarray) -> dict[str, float]:
    """Return the label and the inclusive lower edge of each bin of the sorted scale `values`.

    A short scale has a bin per value, and a longer one `BIN_COUNT` bins of equal width, of which
    the last includes the maximum: "0–9" to "90–100" for a slider.
    """
    if len(values) <= MAX_LIKERT_POINTS:
        return {f"{value:.15g}": value for value in values.tolist()}
    edges = np.linspace(values[0], values[-1], BIN_COUNT + 1).round(12)
    if (values % 1).any():
        edges[0] = values[0]
        digits = max(0, 2 - int(np.floor(np.log10(np.ptp(values) / BIN_COUNT))))
        return {f"{a:z.{digits}f}–{b:z.{digits}f}": a for a, b in pairwise(edges.tolist())}
    edges = np.append(np.ceil(edges[:-1]), values[-1] + 1)
    return {f"{a:z.0f}–{b - 1:z.0f}": a for a, b in pairwise(edges.tolist())}
