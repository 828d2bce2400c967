"""Each system against the original in a reading study, for all readers and for each group."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from annotations.protocols.common.outcomes import Outcome
from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.study_data import ORIGINAL
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.report import Block, Cell, Section, Table
from annotations.reports.sections.comparisons import (
    format_p,
    format_verdict,
    get_diff_format,
    negate_diff,
)
from annotations.statistics.comparisons import Comparison, compare_systems, correct_pairs
from annotations.statistics.estimate import Estimate
from annotations.statistics.groups import estimate_groups

# An interval over two texts can be wide enough to overflow a float.
MAX_EXPONENT = 700


class Contrast(NamedTuple):
    """One system, `pair.a`, against the original. `group` is None for all readers."""

    group: str | None
    system: Estimate | None
    original: Estimate | None
    pair: Comparison


def build_reading(analysis: Analysis) -> Section | None:
    """Return the section for `analysis`, or None unless it is a reading study."""
    if not analysis.protocol.measures_reading:
        return None
    blocks: list[Block] = [_tabulate(analysis, outcome) for outcome in _list_outcomes(analysis)]
    explanation = (
        "Nobody read two versions of a text, so the tests use the two-way variance, over texts and "
        "readers. A text that a system left unchanged has the original’s results. A difference in "
        "one group but not in another does not show that the groups differ."
    )
    return Section(
        key="reading", title="Against the original", paragraphs=[explanation], blocks=blocks
    )


def summarise_reading(analysis: Analysis) -> dict[str, Any]:
    """Return the entry `against_original` of results.json, if `analysis` is a reading study."""
    if not analysis.protocol.measures_reading:
        return {}
    entries = {
        outcome.key: [
            {"group": contrast.group} | contrast.pair.as_json()
            for contrast in list_contrasts(analysis, outcome)
        ]
        for outcome in _list_outcomes(analysis)
    }
    return {"against_original": entries}


def _list_outcomes(analysis: Analysis) -> list[Outcome]:
    return [outcome for outcome in analysis.outcomes if outcome.per_target]


def list_contrasts(analysis: Analysis, outcome: Outcome) -> list[Contrast]:
    """Compare each system of `analysis` with the original on `outcome`: overall, then by group."""
    estimates = analysis.estimate(outcome)
    contrasts = [
        Contrast(None, estimates.get(pair.a), estimates.get(ORIGINAL), pair)
        for pair in _select_against_original(analysis.compare(outcome))
    ]
    if len(analysis.info.groups) < 2:
        return contrasts
    scores, share = analysis.score(outcome), outcome.format == "share"
    by_system = {
        label: estimate_groups(rows, share=share, per_target=True)
        for label, rows in scores.groupby("system", observed=True)
    }
    tests = [
        (group, pair) for group in analysis.info.groups for pair in _compare_in_group(scores, group)
    ]
    corrected = correct_pairs([pair for _, pair in tests])
    return contrasts + [
        Contrast(group, by_system[pair.a].get(group), by_system[ORIGINAL].get(group), pair)
        for (group, _), pair in zip(tests, corrected, strict=True)
    ]


def _compare_in_group(scores: pd.DataFrame, group: str) -> list[Comparison]:
    rows = scores[scores["group"] == group]
    if rows.empty:
        return []
    return _select_against_original(compare_systems(rows, crowd=True, per_target=True))


def _select_against_original(pairs: list[Comparison]) -> list[Comparison]:
    return [
        pair
        if pair.b == ORIGINAL
        else replace(pair, a=pair.b, b=pair.a, diff=negate_diff(pair.diff))
        for pair in pairs
        if ORIGINAL in (pair.a, pair.b)
    ]


def _tabulate(analysis: Analysis, outcome: Outcome) -> Table:
    title, columns = outcome.title.lower(), ["System’s text", "Original", "Difference"]
    note = "Differences between shares are in percentage points. " * (outcome.format == "share")
    if outcome.is_logarithm:
        title, columns = "reading time", ["System’s text (s)", "Original (s)", "Ratio"]
        note = "Times are geometric means. A ratio below 1 is faster than the original. "
    note += (
        "Brackets hold 95% intervals, over n texts. Holm’s correction is over all pairs of "
        "versions for all readers, and over all the groups’ rows for a group."
    )
    return Table(
        key=f"against-original-{outcome.key}",
        title=f"Each system against the original: {title}",
        columns=["Readers", "System", *columns, "Holm p", "Verdict"],
        stubs=2,
        rows=[_build_row(outcome, contrast) for contrast in list_contrasts(analysis, outcome)],
        note=note,
    )


def _build_row(outcome: Outcome, contrast: Contrast) -> list[Cell]:
    group, system, original, pair = contrast
    items = ItemFilter(system=pair.a, scored=outcome.key, group=group)
    estimates = [
        estimate and estimate.clip(outcome.minimum, outcome.maximum)
        for estimate in (system, original)
    ] + [pair.diff]
    if outcome.is_logarithm:
        estimates = [estimate and _exponentiate(estimate) for estimate in estimates]
    return [
        cells.text(group or "All readers"),
        cells.text(pair.a),
        cells.estimate(estimates[0], outcome.format, items),
        cells.estimate(estimates[1], outcome.format, items.narrow(system=ORIGINAL)),
        cells.estimate(estimates[2], get_diff_format(outcome), items),
        format_p(pair.verdict_p, pair, items),
        format_verdict(pair),
    ]


def _exponentiate(estimate: Estimate) -> Estimate:
    value, low, high = (
        None if x is None else math.exp(min(x, MAX_EXPONENT))
        for x in (estimate.value, estimate.low, estimate.high)
    )
    return replace(estimate, value=value, low=low, high=high)
