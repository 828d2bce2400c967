"""Derives a power simulation's design and assumptions from a study."""

import numpy as np
import pandas as pd

from annotations.protocols.common.outcomes import Outcome
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.study_data import ORIGINAL
from annotations.statistics.assumptions import Assumptions, estimate_assumptions
from annotations.statistics.counts import encode_pairs
from annotations.statistics.simulation import Design
from annotations.studies.estimates import estimate_study
from annotations.studies.models import Study
from simplifier.errors import InputError

# Log times have no bounds. This nominal range sets their default standard deviation.
LOG_TIME_RANGE = 2


def build_design(study: Study) -> Design:
    """Return the simulation design of `study`. Groups are pooled, as in the report's tests."""
    protocol = study.protocol
    if (runs := study.runs.count()) < 2 and not protocol.requires_systems:
        raise InputError(
            "This study collects gold and compares no two systems, so it has no difference to "
            "detect. With two runs or more, each is scored against the annotators’ answers."
        )
    if study.is_preparing:
        raise InputError("The study’s items are still being made. Try again when they are ready.")
    estimate, config = estimate_study(study), study.config
    if estimate.problems:
        raise InputError(estimate.problems[0])
    systems = runs + protocol.scores_original
    sentences = study.sample.values("sentence").distinct().count()
    if systems < 2 or not estimate.items:
        raise InputError("Power is about a difference between two systems. Add another run.")
    return Design(
        sentences=sentences,
        systems=systems,
        judgements_per_item=sum(group.judgements_per_item for group in estimate.groups),
        annotators=estimate.seats,
        targets_per_sentence=estimate.sampled / sentences,
        crowd=config.uses_two_way_test,
        ranking=protocol.has_rankings,
        one_answer=protocol.has_one_answer_per_target,
        side_by_side=protocol.rates_side_by_side,
        scale_range=_get_scale_range(protocol.list_outcomes()[0]),
        is_logarithm=protocol.list_outcomes()[0].is_logarithm,
    )


def _get_scale_range(outcome: Outcome) -> float | None:
    if outcome.is_logarithm:
        return LOG_TIME_RANGE
    return outcome.maximum - outcome.minimum if outcome.bounds else None


def measure_outputs(analysis: Analysis) -> dict[str, float]:
    """Return the assumptions that the outputs in `analysis` determine without a pilot."""
    outputs = analysis.outputs[analysis.outputs["system"] != ORIGINAL]
    if analysis.protocol.measures_reading:  # The original is one of the versions compared.
        return {"coverage": 1, "shared": _compute_overlap(analysis.outputs, ["target", "reading"])}
    if analysis.primary.bounds:
        return {"shared": _compute_overlap(outputs, ["target", "reading"])}
    if analysis.protocol.ranks_original:
        # An unchanged target takes the original's rank, so it is an output like any other.
        return {"coverage": 1, "shared": _compute_overlap(outputs, ["target", "reading"])}
    if analysis.primary.on_target:
        # An unchanged word is also a decision; of two different decisions, exactly one is right.
        shared = _compute_overlap(outputs, ["target", "changed"])
        return {"coverage": 1, "shared": shared, "accepted": 0.5}
    changed = outputs[outputs["changed"]]
    shared = _compute_overlap(changed, ["target", "reading"])
    return {"coverage": len(changed) / len(outputs), "shared": shared}


def estimate_from_pilot(pilot: Analysis, primary: Outcome) -> Assumptions:
    """Estimate the assumptions for the outcome `primary` from the judgements in `pilot`.

    Ratings are those of the same question if `pilot` asked it, converted to the scale of `primary`.
    """
    outcome = pilot.protocol.get_pilot_outcome()
    scale_range = _get_scale_range(primary)
    if scale_range or pilot.protocol.measures_reading:
        outcome = next((o for o in pilot.outcomes if o.key == primary.key), outcome)
    scores = pilot.score(outcome)
    pilot_range = _get_scale_range(outcome)
    if scale_range and pilot_range:
        scores = scores.assign(score=scores["score"] * scale_range / pilot_range)
    # A ranking or a suggestion is one item for several outputs, which count as an item each.
    output_ids = scores["output"].map(pilot.outputs["reading"])
    item, _ = encode_pairs(scores["item"].to_numpy(int), output_ids.to_numpy(int))
    return estimate_assumptions(scores.assign(item=item), is_rating=bool(pilot_range))


def _compute_overlap(outputs: pd.DataFrame, keys: list[str]) -> float:
    pairs = _count_pairs(outputs, ["target"])
    return _count_pairs(outputs, keys) / pairs if pairs else np.nan


def _count_pairs(outputs: pd.DataFrame, keys: list[str]) -> int:
    return int((outputs.groupby(keys).size() ** 2).sum()) - len(outputs)
