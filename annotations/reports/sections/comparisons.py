"""Every pair of systems: the difference, both tests, and how often their outputs differ."""

from dataclasses import replace

import numpy as np

from annotations.protocols.common.outcomes import Outcome, standardise_outcome
from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.drilldown.filters import ItemFilter, View
from annotations.reports.report import Block, Cell, Format, Section, Table
from annotations.statistics.comparisons import Comparison, compare_systems, correct_pairs
from annotations.statistics.estimate import Estimate

MAX_UNFOLDED_PAIRS = 15

OutputIds = dict[str, np.ndarray]


def build_comparisons(analysis: Analysis) -> Section | None:
    """Return the pairwise tests of `analysis`, or None if there is no pair of systems."""
    if not analysis.compare(analysis.primary):
        return None
    output_ids = get_output_ids(analysis)
    blocks: list[Block] = [_tabulate_primary(analysis, output_ids)]
    if not analysis.data.outputs["changed"].all() and not analysis.primary.on_target:
        pairs = _compare_on_shared_targets(
            analysis, analysis.primary, {label: ids != 0 for label, ids in output_ids.items()}
        )
        scope = ", on the targets that both systems changed"
        key = "comparisons-both-changed"
        blocks.append(tabulate_pairs(key, analysis.primary, pairs, scope, "both_changed"))
    for outcome in analysis.outcomes[1:]:
        if not outcome.conditional and analysis.compare(outcome):
            blocks.append(_tabulate_secondary(analysis, outcome))
    for rating, summary in analysis.rating_summaries:
        outcome = standardise_outcome(rating)
        pairs = sort_pairs(summary.standardised.pairs, analysis)
        blocks.append(tabulate_pairs(f"comparisons-{outcome.key}", outcome, pairs))
    paragraphs = [_describe_tests(analysis)]
    return Section(key="comparisons", title="Comparisons", paragraphs=paragraphs, blocks=blocks)


def _describe_tests(analysis: Analysis) -> str:
    crowd = analysis.info.crowd
    source, test = ("came from a crowd", "two-way") if crowd else ("were a named panel", "sentence")
    if analysis.protocol.measures_reading:
        source = "were a sample of readers"
    return (
        "The sentence test asks whether a difference would hold on new sentences judged by these "
        "annotators; the two-way test, with new annotators too. Holm’s correction allows for the "
        f"number of pairs. Annotators {source}, so the {test} test gives verdicts and intervals."
    )


def negate_diff(diff: Estimate) -> Estimate:
    """Return `diff` with its value and interval negated."""
    value, low, high = (None if x is None else 0 - x for x in (diff.value, diff.high, diff.low))
    return replace(diff, value=value, low=low, high=high)


def get_diff_format(outcome: Outcome) -> Format:
    """Return the cell format for differences in `outcome`."""
    return "points" if outcome.format == "share" else "number"


def format_p(p: float | None, pair: Comparison, items: ItemFilter | None) -> Cell:
    """Return a cell for `p`, linked to `items`. `pair` gives the reason if it is undefined."""
    return cells.number(p, "p", items=items, reason=pair.diff.reason or "too few annotators")


def format_verdict(pair: Comparison) -> Cell:
    """Return a cell that says whether the systems of `pair` differ."""
    if pair.verdict_p is None:
        return cells.text("cannot tell")
    return Cell(
        text="differ" if pair.is_significant else "no clear difference", strong=pair.is_significant
    )


def get_output_ids(analysis: Analysis) -> OutputIds:
    """Return each system's output id per target: equal for identical outputs, 0 if unchanged."""
    outputs = analysis.outputs[["target", "system", "reading"]].sort_values("target")
    by_system = outputs.groupby("system", observed=True)
    return {str(label): rows["reading"].to_numpy() for label, rows in by_system}


def sort_pairs(pairs: list[Comparison], analysis: Analysis) -> list[Comparison]:
    """Orient and sort `pairs` by the primary outcome of `analysis`, the better system first."""
    rank = analysis.ranked_labels.index
    oriented = [
        p if rank(p.a) < rank(p.b) else replace(p, a=p.b, b=p.a, diff=negate_diff(p.diff))
        for p in pairs
    ]
    return sorted(oriented, key=lambda pair: (rank(pair.a), rank(pair.b)))


def _tabulate_primary(analysis: Analysis, output_ids: OutputIds) -> Table:
    pairs = sort_pairs(analysis.compare(analysis.primary), analysis)
    table = tabulate_pairs("comparisons", analysis.primary, pairs)
    table.columns += ["Outputs differ", "Verdict"]
    table.spanners += ["", ""]
    for row, pair in zip(table.rows, pairs, strict=True):
        differ = output_ids[pair.a] != output_ids[pair.b]
        count = cells.number(int(differ.sum()), "count", n=len(differ), items=row[2].items)
        row += [count, format_verdict(pair)]
    table.note += (
        " Outputs differ: on so many of the n targets. No clear difference does not mean equal."
    )
    table.folded = len(pairs) > MAX_UNFOLDED_PAIRS
    return table


def _tabulate_secondary(analysis: Analysis, outcome: Outcome) -> Table:
    key = f"comparisons-{outcome.key}"
    if not outcome.paired_targets:
        return tabulate_pairs(key, outcome, sort_pairs(analysis.compare(outcome), analysis))
    rated = {
        str(label): np.isin(analysis.data.targets["target"], targets)
        for label, targets in analysis.score(outcome).groupby("system", observed=True)["target"]
    }
    pairs = _compare_on_shared_targets(analysis, outcome, rated)
    return tabulate_pairs(key, outcome, pairs, ", on the targets rated for both", "both_changed")


def tabulate_pairs(
    key: str, outcome: Outcome, pairs: list[Comparison], scope: str = "", view: View = "differs"
) -> Table:
    """Return the table of `pairs` on `outcome`. `scope` ends its title; cells link to `view`."""
    unit = " in percentage points" if outcome.format == "share" else ""
    return Table(
        key=key,
        title=f"Pairwise differences: {outcome.title.lower()}{scope}",
        columns=["A", "B", "A − B", "p", "Holm p", "p", "Holm p"],
        spanners=["", "", "", *["Sentence test"] * 2, *["Two-way test"] * 2],
        stubs=2,
        rows=[_build_row(outcome, pair, view) for pair in pairs],
        note=f"Differences{unit}, over n sentences, with 95% intervals that are not corrected for "
        "the number of pairs.",
        folded=True,
    )


def _build_row(outcome: Outcome, pair: Comparison, view: View) -> list[Cell]:
    items = ItemFilter(system=pair.a, other=pair.b, view=view)
    tests = (pair.sentence_p, pair.holm_p, pair.twoway_p, pair.twoway_holm_p)
    return [
        cells.text(pair.a),
        cells.text(pair.b),
        cells.estimate(pair.diff, get_diff_format(outcome), items),
        *(format_p(p, pair, items) for p in tests),
    ]


def _compare_on_shared_targets(
    analysis: Analysis, outcome: Outcome, masks: dict[str, np.ndarray]
) -> list[Comparison]:
    """Compare each pair of systems on the targets that are in both their `masks`."""
    scores = analysis.score(outcome)
    indices = scores.groupby("system", observed=True).indices
    target = scores["target"].to_numpy() - 1
    pairs = []
    for pair in analysis.compare(outcome):
        both = masks[pair.a] & masks[pair.b]
        rows = np.concatenate([indices[pair.a], indices[pair.b]])
        shared = scores.iloc[rows[both[target[rows]]]]
        pairs += compare_systems(shared, crowd=analysis.info.crowd, per_target=outcome.per_target)
    return sort_pairs(correct_pairs(pairs), analysis)
