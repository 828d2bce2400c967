"""Inter-annotator agreement. The tables take rating sets, so uploaded judgements can use them."""

from collections.abc import Sequence

import pandas as pd

from annotations.reports import cells
from annotations.reports.data.agreement_inputs import CategoricalRatings, PairwiseRatings, Ratings
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Banding
from annotations.reports.drilldown.filters import ALL_ITEMS, ItemFilter
from annotations.reports.report import Block, Cell, Section, Table
from annotations.reports.sections.annotator_pairs import build_kappa_heatmaps
from annotations.statistics.agreement import COEFFICIENT_NAMES, Agreement, measure_agreement
from annotations.statistics.estimate import Estimate

# These use every item with an answer; the other coefficients, only those with two.
ALL_ITEM_COEFFICIENTS = (
    "fleiss_kappa",
    "gwet_ac1",
    "icc_single",
    "icc_average",
    "icc_single_z",
    "icc_average_z",
)
ICC_NOTE = (
    " The ICCs are one-way: the reliability of a single rating, and of an item’s average rating."
)

# A row of a breakdown: subset kind, subset name, item ids, and the filter that lists them.
Subset = tuple[str, str, pd.Series, ItemFilter]


def build_agreement(analysis: Analysis, bandings: list[Banding]) -> Section:
    """Return the agreement section of `analysis`, broken down by system and by `bandings`."""
    subsets = _list_subsets(analysis, bandings)
    blocks: list[Block] = []
    for ratings in analysis.pairwise_ratings:
        blocks += _tabulate_pairwise(ratings, subsets)
    if rating_sets := analysis.categorical_ratings:
        blocks += [tabulate_agreement(rating_sets), *tabulate_categories(rating_sets)]
        blocks += [_tabulate_subsets(ratings, subsets) for ratings in rating_sets if subsets]
        blocks += [figure for ratings in rating_sets for figure in build_kappa_heatmaps(ratings)]
    blocks.append(tabulate_left_out(analysis.rating_sets))
    return Section(key="agreement", title="Agreement", blocks=blocks)


def format_coefficients(agreement: Agreement, keys: list[str], items: ItemFilter) -> list[Cell]:
    """Return a cell, linked to `items`, for each coefficient of `agreement` in `keys`."""
    row = []
    for key in keys:
        criteria = items.narrow(judged=1 if key in ALL_ITEM_COEFFICIENTS else 2)
        result = agreement.coefficients.get(key)
        cell = cells.text("") if result is None else cells.estimate(result, "coefficient", criteria)
        if key == "fleiss_kappa" and agreement.kappa_label:
            cell.text = agreement.kappa_label
        cell.strong = key == agreement.primary_key
        row.append(cell)
    return row


def tabulate_agreement(rating_sets: list[CategoricalRatings]) -> Table:
    """Return the table of all coefficients for each of `rating_sets`."""
    keys = [k for k in COEFFICIENT_NAMES if any(k in r.agreement.coefficients for r in rating_sets)]
    if any(ratings.scale.is_averaged for ratings in rating_sets):
        keys.sort(key=lambda key: not key.startswith(("alpha_interval", "icc_")))
    columns = [format_coefficients(r.agreement, keys, r.items) for r in rating_sets]
    return Table(
        key="agreement",
        title="Agreement on each question",
        columns=["Coefficient", *(ratings.title.capitalize() for ratings in rating_sets)],
        rows=[
            [cells.text(COEFFICIENT_NAMES[key]), *row]
            for key, *row in zip(keys, *columns, strict=True)
        ],
        note="Over n unique items, with 95% intervals. The coefficient that fits each scale is in "
        "bold. For unordered answers, kappa is read on the scale of Landis and Koch (1977). Where "
        "nearly all answers are the same, kappa and alpha are near 0 although people agree: read "
        "AC1 and observed agreement beside them." + ICC_NOTE * ("icc_single" in keys),
    )


def tabulate_categories(rating_sets: list[CategoricalRatings]) -> list[Table]:
    """Return the table of Fleiss' kappa per answer for `rating_sets`, unless all are sliders."""
    rows = [
        [
            cells.text(ratings.title),
            cells.text(answer),
            cells.estimate(
                k, "coefficient", ratings.items.narrow(question=ratings.question, answer=answer)
            ),
        ]
        for ratings in rating_sets
        if not ratings.scale.is_interval
        for answer, k in ratings.agreement.categories.items()
    ]
    table = Table(
        key="agreement-by-answer",
        title="Fleiss’ kappa for each answer",
        columns=["Question", "Answer", "Kappa"],
        stubs=2,
        rows=rows,
        note="Agreement on giving this answer rather than any other.",
        folded=True,
    )
    return [table] if rows else []


def _list_subsets(analysis: Analysis, bandings: list[Banding]) -> list[Subset]:
    links, judged = analysis.links, ALL_ITEMS
    if not analysis.protocol.rates_outputs:
        links, judged = links[links["changed"]], ItemFilter(view="changed")
    subsets: list[Subset] = [
        ("System", label, links["item"][links["system"] == label], judged.narrow(system=label))
        for label in analysis.ranked_labels
    ]
    for banding in bandings:
        for band in banding.bands:
            items = banding.find_items(band, analysis)
            subsets.append((banding.name, band, items, ItemFilter(by=banding.name, band=band)))
    return [subset for subset in subsets if len(subset[2])]


def _tabulate_subsets(ratings: CategoricalRatings, subsets: list[Subset]) -> Table:
    # Z-scores within a subset would not be those of the whole study.
    keys = [
        key
        for key in ratings.agreement.coefficients
        if not key.startswith("cohen") and not key.endswith("_z")
    ]
    judgements = ratings.judgements[["item", "annotator", "answer"]]
    rows = []
    for kind, name, items, criteria in subsets:
        agreement = measure_agreement(judgements[judgements["item"].isin(items)], ratings.scale)
        row = format_coefficients(agreement, keys, criteria.narrow(first=ratings.items.first))
        rows.append([cells.text(kind), cells.text(name), *row])
    return _tabulate_by_band(ratings, [COEFFICIENT_NAMES[key] for key in keys], rows)


def format_pairwise(
    ratings: PairwiseRatings, results: dict[str, Estimate], items: ItemFilter
) -> list[Cell]:
    """Return a cell, linked to `items`, for each coefficient of `ratings` in `results`."""
    criteria = items.narrow(judged=2)
    return [cells.estimate(results[key], ratings.format, criteria) for key in ratings.names]


def _tabulate_pairwise(ratings: PairwiseRatings, subsets: list[Subset]) -> list[Table]:
    names = list(ratings.names.values())
    values = format_pairwise(ratings, ratings.overall, ALL_ITEMS)
    overall = Table(
        key=f"agreement-{ratings.key}",
        title=f"Agreement between {ratings.title}",
        columns=["Coefficient", "Value"],
        rows=[[cells.text(name), cell] for name, cell in zip(names, values, strict=True)],
        note=ratings.note,
    )
    judgements, rows = ratings.judgements, []
    for kind, name, items, criteria in subsets:
        results = ratings.measure_rows(judgements[judgements["item"].isin(items)])
        rows.append(
            [cells.text(kind), cells.text(name), *format_pairwise(ratings, results, criteria)]
        )
    by_band = _tabulate_by_band(ratings, names, rows)
    return [overall, by_band] if rows else [overall]


def _tabulate_by_band(ratings: Ratings, names: list[str], rows: list[list[Cell]]) -> Table:
    return Table(
        key=f"agreement-{ratings.key}-by-band",
        title=f"Agreement on {ratings.title}, by system and band",
        columns=["By", "Items of", *names],
        stubs=2,
        rows=rows,
        note="Over n items, with 95% intervals.",
        folded=True,
    )


def tabulate_left_out(rating_sets: Sequence[Ratings]) -> Table:
    """Return the table of leave-one-annotator-out agreement for each of `rating_sets`."""
    columns = [(ratings, ratings.leave_annotators_out()) for ratings in rating_sets]
    rows = [
        [cells.text("Nobody"), *(cells.estimate(r.primary, r.format, r.items) for r in rating_sets)]
    ]
    for name in dict.fromkeys(name for _, column in columns for name in column):
        items = ItemFilter(annotator=str(name))
        row = [cells.estimate(column.get(name), r.format, items) for r, column in columns]
        rows.append([cells.text(name), *row])
    return Table(
        key="agreement-left-out",
        title="Agreement with each annotator left out",
        columns=["Left out", *(ratings.title.capitalize() for ratings in rating_sets)],
        spanners=["", *(ratings.measure for ratings in rating_sets)],
        rows=rows,
        note="A value well above the first row’s marks an annotator who disagrees with the rest.",
        folded=True,
    )
