"""Sensitivity of the results to repeated exposure, presentation order and exclusions."""

from annotations.protocols.common.outcomes import Outcome
from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.drilldown.filters import JUDGED, Among, ItemFilter
from annotations.reports.drilldown.index import get_start_key
from annotations.reports.report import Block, Cell, Section, Table
from annotations.reports.sections.comparisons import format_p
from annotations.statistics.comparisons import measure_side_effect
from annotations.statistics.means import estimate_by

CONTRASTS = {
    "first_exposures": ("Results on first exposures alone", "All", "First only"),
    "with_excluded": ("Results without and with excluded annotators", "Without", "With"),
}


def build_robustness(analysis: Analysis) -> Section | None:
    """Return the section for `analysis`, or None if no check applies."""
    blocks: list[Block] = []
    paragraphs = []
    if analysis.protocol.has_two_sides:
        blocks.append(_tabulate_sides(analysis))
    if analysis.protocol.has_rankings:
        blocks.append(_tabulate_starts(analysis))
    if first := analysis.first_exposures:
        total = len(analysis.answers)
        paragraphs.append(
            f"In {total - len(first.answers):,} of {total:,} judgements the annotator had seen the "
            "sentence before, which can give the original away."
        )
        blocks.append(_tabulate_contrast(analysis, first, "first_exposures"))
    if unfiltered := analysis.with_excluded:
        blocks.append(_tabulate_contrast(analysis, unfiltered, "with_excluded"))
        blocks.append(_tabulate_agreement_contrast(analysis, unfiltered))
    if not blocks:
        return None
    return Section(key="robustness", title="Robustness", paragraphs=paragraphs, blocks=blocks)


def _tabulate_contrast(analysis: Analysis, other: Analysis, among: Among) -> Table:
    title, *names = CONTRASTS[among]
    rows = [
        [
            cells.text(label),
            cells.text(name),
            *(
                cells.score(variant.estimate(o).get(label), o, ItemFilter(system=label, among=key))
                for o in analysis.outcomes
            ),
        ]
        for label in analysis.ranked_labels
        for name, variant, key in zip(names, (analysis, other), (None, among), strict=True)
    ]
    return Table(
        key=among.replace("_", "-"),
        title=title,
        columns=["System", "Judgements", *(outcome.title for outcome in analysis.outcomes)],
        stubs=2,
        rows=rows,
        note=cells.UNITS,
        folded=True,
    )


def _tabulate_agreement_contrast(analysis: Analysis, unfiltered: Analysis) -> Table:
    return Table(
        key="agreement-with-excluded",
        title="Agreement without and with excluded annotators",
        columns=["Question", "Coefficient", "Without", "With"],
        stubs=2,
        rows=[
            [
                cells.text(a.title),
                cells.text(a.measure),
                cells.estimate(a.primary, a.format, a.items),
                cells.estimate(b.primary, a.format, a.items.narrow(among="with_excluded")),
            ]
            for a, b in zip(analysis.rating_sets, unfiltered.rating_sets, strict=True)
        ],
        folded=True,
    )


def _tabulate_sides(analysis: Analysis) -> Table:
    outcomes = analysis.protocol.list_side_effect_outcomes()
    return Table(
        key="side-effect",
        title="Effect of the side shown first",
        columns=["Outcome", "Output first", "Original first", "Difference", "p"],
        rows=[_compare_sides(analysis, outcome) for outcome in outcomes],
        note="Percent of the judgements of unique items; the difference is over n sentences. "
        "Sides are counterbalanced, so an effect here favours no system.",
    )


def _compare_sides(analysis: Analysis, outcome: Outcome) -> list[Cell]:
    answers, crowd = analysis.answers, analysis.info.crowd
    scores = answers[["sentence", "annotator", "first"]].assign(score=outcome.score(answers))
    sides = estimate_by(scores, "first", crowd=crowd)
    row = [cells.text(outcome.title)]
    row += [
        cells.estimate(sides.get(side), "share", JUDGED.narrow(first=side))
        for side in ("output", "original")
    ]
    if (effect := measure_side_effect(scores, crowd=crowd)) is None:
        reason = "only one order has been judged"
        return row + [cells.number(None, format, reason=reason) for format in ("points", "p")]
    return [
        *row,
        cells.estimate(effect.diff, "points", JUDGED),
        format_p(effect.verdict_p, effect, JUDGED),
    ]


def _tabulate_starts(analysis: Analysis) -> Table:
    ranks = analysis.rankings
    scores = ranks[["annotator", "start"]].assign(
        sentence=ranks["item"].map(analysis.data.items.set_index("item")["sentence"]),
        score=ranks["rank"] - ranks["middle_rank"],
    )
    estimates = estimate_by(scores, "start", share=False, crowd=analysis.info.crowd)
    return Table(
        key="side-effect",
        title="Effect of the starting position",
        columns=["Shown in place", "Final rank less the middle rank"],
        rows=[
            [cells.text(i), cells.estimate(e, "number", ItemFilter(scored=get_start_key(i)))]
            for i, e in estimates.items()
        ],
        note="Starting positions are balanced, so each value is 0 if they have no effect. Below 0, "
        "options that started there ended up ranked simpler.",
    )
