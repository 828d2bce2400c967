"""All agreement coefficients for one question."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from annotations.statistics import alpha, coefficients, continuous
from annotations.statistics.cohen import Weights, compute_cohen_kappa
from annotations.statistics.counts import (
    CountPatterns,
    Scale,
    count_answers,
    find_distinct_rows,
    find_patterns,
)
from annotations.statistics.estimate import Estimate
from annotations.statistics.icc import measure_iccs

LANDIS_KOCH = {0.2: "slight", 0.4: "fair", 0.6: "moderate", 0.8: "substantial"}
COEFFICIENT_NAMES = {
    "fleiss_kappa": "Fleiss’ kappa",
    "gwet_ac1": "Gwet’s AC1",
    "observed": "Observed agreement",
    "alpha_nominal": "Krippendorff’s alpha, nominal",
    "alpha_ordinal": "Krippendorff’s alpha, ordinal",
    "alpha_interval": "Krippendorff’s alpha, interval",
    "icc_single": "ICC, single rating",
    "icc_average": "ICC, average rating",
    "icc_single_z": "ICC, single z-score",
    "icc_average_z": "ICC, average z-score",
    "cohen_kappa": "Cohen’s kappa",
    "cohen_linear": "Cohen’s kappa, linear weights",
    "cohen_quadratic": "Cohen’s kappa, quadratic weights",
}


@dataclass(frozen=True)
class Agreement:
    """Agreement coefficients; None where not applicable.

    Ordinal, interval and weighted coefficients require an ordered scale, and ICCs a numeric one;
    Cohen's require exactly two annotators; `fleiss_z`, which tests kappa = 0, requires equal answer
    counts for all items. `primary_key` names the coefficient that summaries quote.
    """

    items: int
    annotators: int
    judgements: int
    fleiss_kappa: Estimate
    gwet_ac1: Estimate
    observed: Estimate
    alpha_nominal: Estimate
    categories: dict[str, Estimate]
    primary_key: str = "fleiss_kappa"
    fleiss_z: float | None = None
    alpha_ordinal: Estimate | None = None
    alpha_interval: Estimate | None = None
    icc_single: Estimate | None = None
    icc_average: Estimate | None = None
    icc_single_z: Estimate | None = None
    icc_average_z: Estimate | None = None
    cohen_kappa: Estimate | None = None
    cohen_linear: Estimate | None = None
    cohen_quadratic: Estimate | None = None

    @property
    def primary(self) -> Estimate:
        return self.coefficients[self.primary_key]

    @property
    def kappa_label(self) -> str | None:
        """The Landis-Koch label. None on an ordered scale, since kappa ignores distances."""
        kappa = self.fleiss_kappa.value
        return (
            None if kappa is None or self.primary_key != "fleiss_kappa" else interpret_kappa(kappa)
        )

    @property
    def fleiss_p(self) -> float | None:
        return None if self.fleiss_z is None else float(2 * special.ndtr(-abs(self.fleiss_z)))

    @property
    def coefficients(self) -> dict[str, Estimate]:
        """The applicable coefficients, keyed as in `COEFFICIENT_NAMES`."""
        return {key: value for key in COEFFICIENT_NAMES if (value := getattr(self, key))}

    def as_json(self) -> dict[str, Any]:
        return {key: estimate.as_json() for key, estimate in self.coefficients.items()}


def interpret_kappa(kappa: float) -> str:
    """Return the Landis and Koch (1977) label of `kappa`, rounded to two decimals as in theirs."""
    rounded = round(kappa, 2)
    if rounded < 0:
        return "poor"
    return next(
        (label for upper, label in LANDIS_KOCH.items() if rounded <= upper), "almost perfect"
    )


def choose_primary_key(scale: Scale) -> str:
    """Return the key of the coefficient that fits the level of measurement of `scale`."""
    if not scale.ordered:
        return "fleiss_kappa"
    return "alpha_interval" if scale.is_interval or scale.is_averaged else "alpha_ordinal"


def measure_agreement(judgements: pd.DataFrame, scale: Scale) -> Agreement:
    """Compute agreement on `scale` from `judgements`, which has one row per item and annotator."""
    if scale.is_continuous:
        return _measure_continuous(continuous.encode_scores(judgements, scale))
    answers = count_answers(judgements, scale)
    patterns = find_patterns(answers.counts)
    annotator_names = judgements["annotator"][answers.rows]
    annotators = annotator_names.nunique()
    kappa = coefficients.compute_fleiss_kappa(patterns)
    null_error = coefficients.compute_null_error(patterns)
    optional = _measure_cohen(judgements, scale) if annotators == 2 else {}
    if scale.ordered:
        optional["alpha_ordinal"] = alpha.compute_ordinal_alpha(patterns)
        optional["alpha_interval"] = alpha.compute_interval_alpha(patterns, scale.values)
    if scale.is_numeric:
        optional |= measure_iccs(scale.values[answers.category], answers.item, annotator_names)
    return Agreement(
        items=len(answers.counts),
        annotators=annotators,
        judgements=len(answers.item),
        fleiss_kappa=kappa,
        gwet_ac1=coefficients.compute_gwet_ac1(patterns),
        observed=coefficients.compute_observed_agreement(patterns),
        alpha_nominal=alpha.compute_nominal_alpha(patterns),
        categories=_measure_categories(patterns, scale),
        primary_key=choose_primary_key(scale),
        fleiss_z=kappa.value / null_error if kappa.value is not None and null_error else None,
        **optional,
    )


def _measure_continuous(scores: continuous.Scores) -> Agreement:
    item_count = int(scores.item.max(initial=-1)) + 1
    undefined = Estimate(None, n=item_count, reason="the scores are continuous, not categories")
    return Agreement(
        items=item_count,
        annotators=len(pd.unique(scores.annotator)),
        judgements=len(scores.item),
        fleiss_kappa=undefined,
        gwet_ac1=undefined,
        observed=undefined,
        alpha_nominal=undefined,
        categories={},
        primary_key="alpha_interval",
        alpha_ordinal=continuous.compute_alpha(scores, ordinal=True),
        alpha_interval=continuous.compute_alpha(scores),
        fleiss_z=None,
        **measure_iccs(scores.values[scores.category], scores.item, scores.annotator),
    )


def _measure_cohen(judgements: pd.DataFrame, scale: Scale) -> dict[str, Estimate]:
    kinds: dict[str, Weights] = {"cohen_kappa": "plain"}
    if scale.ordered:
        kinds |= {"cohen_linear": "linear", "cohen_quadratic": "quadratic"}
    return {key: compute_cohen_kappa(judgements, scale, kind) for key, kind in kinds.items()}


def _measure_categories(patterns: CountPatterns, scale: Scale) -> dict[str, Estimate]:
    unused = Estimate(None, n=int(patterns.weights.sum()), reason="nobody gave this answer")
    return {
        str(category): coefficients.compute_fleiss_kappa(patterns.binarise(position))
        if patterns.counts[:, position].any()
        else unused
        for position, category in enumerate(scale.categories)
    }


def leave_annotators_out(
    judgements: pd.DataFrame, scale: Scale, key: str = "fleiss_kappa"
) -> dict[Any, Estimate]:
    """Compute the leave-one-annotator-out values of coefficient `key`, sorted by annotator.

    Removing an answer moves its item from one count pattern to another, so each value needs only
    new weights, and the time does not grow with annotators × items.
    """
    if judgements["annotator"].isna().all():  # A table of counts names no annotator.
        return {}
    if scale.is_continuous:
        scores = continuous.encode_scores(judgements, scale)
        return continuous.leave_annotators_out(scores, ordinal=key == "alpha_ordinal")
    estimators: dict[str, Callable[[CountPatterns], Estimate]] = {
        "fleiss_kappa": coefficients.compute_fleiss_kappa,
        "alpha_ordinal": alpha.compute_ordinal_alpha,
        "alpha_interval": partial(alpha.compute_interval_alpha, values=scale.values),
    }
    answers, size = count_answers(judgements, scale), len(scale.categories)
    if not len(answers.item):
        return {}
    full, pattern = find_distinct_rows(answers.counts)
    transition, transitions = pd.factorize(pattern[answers.item] * size + answers.category)
    reduced = full[transitions // size] - np.eye(size, dtype=int)[transitions % size]
    counts, codes = find_distinct_rows(np.vstack([full, reduced]))
    before, after = codes[pattern[answers.item]], codes[len(full) + transition]
    weights = np.bincount(codes[pattern], minlength=len(counts))
    annotator, names = pd.factorize(judgements["annotator"][answers.rows], sort=True)
    annotator_rows = np.split(np.argsort(annotator), np.bincount(annotator).cumsum()[:-1])
    estimates = {}
    for name, rows in zip(names.tolist(), annotator_rows, strict=True):
        added = np.bincount(after[rows], minlength=len(counts))
        removed = np.bincount(before[rows], minlength=len(counts))
        estimates[name] = estimators[key](CountPatterns(counts, weights + added - removed))
    return estimates
