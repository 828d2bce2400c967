"""Results and agreement for each group of annotators, and whether the groups differ."""

from dataclasses import replace

from annotations.protocols.common.outcomes import Outcome
from annotations.reports import cells
from annotations.reports.data.agreement_inputs import PairwiseRatings, Ratings
from annotations.reports.data.analysis import Analysis
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.report import Block, Cell, Format, Section, Table
from annotations.reports.sections.agreement import format_coefficients, format_pairwise
from annotations.reports.sections.comparisons import format_p, format_verdict, get_diff_format
from annotations.statistics.agreement import COEFFICIENT_NAMES, measure_agreement
from annotations.statistics.comparisons import Comparison, apply_holm_correction
from annotations.statistics.groups import compare_groups, estimate_groups

COEFFICIENTS = ["fleiss_kappa", "gwet_ac1", "observed", "alpha_nominal"]
TEST_NOTE = (
    "Differences are over n sentences, with 95% intervals; between shares, they are in percentage "
    "points. Holm’s correction is over all the rows of this table."
)


def build_groups(analysis: Analysis) -> Section | None:
    """Return the section for `analysis`, or None if it has fewer than two groups."""
    if len(analysis.info.groups) < 2:
        return None
    blocks: list[Block] = []
    if analysis.labels:
        blocks.append(_tabulate_results(analysis))
        blocks += [_compare_results(analysis, o) for o in analysis.outcomes if not o.conditional]
    blocks += [_tabulate_pairwise(analysis, ratings) for ratings in analysis.pairwise_ratings]
    if analysis.categorical_ratings:
        blocks.append(_tabulate_agreement(analysis))
    blocks.append(_compare_agreement(analysis.rating_sets))
    explanation = (
        "Groups are different people, so their results and the tests between them use the two-way "
        "variance. With a handful of annotators in a group, only a large difference can show."
    )
    return Section(key="groups", title="Annotator groups", paragraphs=[explanation], blocks=blocks)


def _tabulate_results(analysis: Analysis) -> Table:
    rows = []
    for label in analysis.ranked_labels:
        columns = []
        for outcome in analysis.outcomes:
            scores, share = analysis.score(outcome), outcome.format == "share"
            subset = scores[scores["system"] == label]
            columns.append(estimate_groups(subset, share=share, per_target=outcome.per_target))
        for group in analysis.info.groups:
            items = ItemFilter(system=label, group=group)
            pairs = zip(columns, analysis.outcomes, strict=True)
            estimates = [cells.score(column.get(group), o, items) for column, o in pairs]
            rows.append([cells.text(label), cells.text(group), *estimates])
    return Table(
        key="results-by-group",
        title="Results by annotator group",
        columns=["System", "Group", *(outcome.title for outcome in analysis.outcomes)],
        stubs=2,
        rows=rows,
        note=cells.UNITS,
    )


def _compare_results(analysis: Analysis, outcome: Outcome) -> Table:
    scores = analysis.score(outcome)
    tests = [
        (label, pair, get_diff_format(outcome), ItemFilter(system=label, scored=outcome.key))
        for label in analysis.ranked_labels
        for pair in compare_groups(scores[scores["system"] == label], per_target=outcome.per_target)
    ]
    return Table(
        key=f"group-differences-{outcome.key}",
        title=f"Differences between groups: {outcome.title.lower()}",
        columns=["System", "Group A", "Group B", "A − B", "Two-way p", "Holm p", "Verdict"],
        stubs=3,
        rows=_build_test_rows(tests),
        note=TEST_NOTE,
        folded=outcome is not analysis.primary,
    )


def _build_test_rows(tests: list[tuple[str, Comparison, Format, ItemFilter]]) -> list[list[Cell]]:
    corrected = apply_holm_correction([pair.twoway_p for _, pair, _, _ in tests])
    return [
        [
            *map(cells.text, (name, pair.a, pair.b)),
            cells.estimate(pair.diff, format, items),
            format_p(pair.twoway_p, pair, items),
            format_p(holm_p, pair, items),
            format_verdict(replace(pair, twoway_holm_p=holm_p)),
        ]
        for (name, pair, format, items), holm_p in zip(tests, corrected, strict=True)
    ]


def _tabulate_agreement(analysis: Analysis) -> Table:
    rating_sets = analysis.categorical_ratings
    keys = list(dict.fromkeys([*COEFFICIENTS, *(r.agreement.primary_key for r in rating_sets)]))
    rows = []
    for ratings in rating_sets:
        for group in analysis.info.groups:
            subset = ratings.judgements[ratings.judgements["group"] == group]
            agreement = measure_agreement(subset, ratings.scale)
            row = format_coefficients(agreement, keys, ratings.items.narrow(group=group))
            rows.append([cells.text(ratings.title), cells.text(group), *row])
    return Table(
        key="agreement-by-group",
        title="Agreement within each group",
        columns=["Question", "Group", *(COEFFICIENT_NAMES[key] for key in keys)],
        stubs=2,
        rows=rows,
        folded=True,
    )


def _tabulate_pairwise(analysis: Analysis, ratings: PairwiseRatings) -> Table:
    rows = []
    for group in analysis.info.groups:
        result = ratings.measure_rows(ratings.judgements[ratings.judgements["group"] == group])
        rows.append([cells.text(group), *format_pairwise(ratings, result, ItemFilter(group=group))])
    return Table(
        key=f"{ratings.key}-agreement-by-group",
        title=f"Agreement between {ratings.title} within each group",
        columns=["Group", *ratings.names.values()],
        rows=rows,
        folded=True,
    )


def _compare_agreement(rating_sets: list[Ratings]) -> Table:
    tests: list[tuple[str, Comparison, Format, ItemFilter]] = [
        (r.title, pair, "points" if r.format == "share" else r.format, r.items)
        for r in rating_sets
        for pair in r.compare_groups()
    ]
    measures = " ".join(f"{r.title.capitalize()}: {r.group_test_measure}." for r in rating_sets)
    return Table(
        key="group-differences-in-agreement",
        title="Differences between groups: agreement",
        columns=["Question", "Group A", "Group B", "A − B", "Two-way p", "Holm p", "Verdict"],
        stubs=3,
        rows=_build_test_rows(tests),
        note=f"{measures} {TEST_NOTE}",
        folded=True,
    )
