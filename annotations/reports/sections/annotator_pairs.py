"""Cohen's kappa for every pair of annotators.

The number of pairs is quadratic, so the report has cells only for the annotators with the most
judgements. All pairs are stored separately, as one frame, for the full heat map and its CSV file.
"""

import pandas as pd

from annotations.reports import cells
from annotations.reports.data.agreement_inputs import CategoricalRatings
from annotations.reports.report import Cell, Figure, Series
from annotations.statistics.cohen import Weights, compare_annotators

MAX_INLINE_ANNOTATORS, MAX_ANNOTATORS = 20, 1000
PAIR_COLUMNS = ["figure", "a", "b", "n", "value", "low", "high"]


def build_kappa_heatmaps(ratings: CategoricalRatings) -> list[Figure]:
    """Return one heat map of `ratings` per weighting, if it has categories and two annotators."""
    names, rows = _select_top(ratings, MAX_INLINE_ANNOTATORS)
    if len(names) < 2 or ratings.scale.is_continuous:
        return []
    return [
        _build_heatmap(ratings, weights, names, compare_annotators(rows, ratings.scale, weights))
        for weights in _list_weights(ratings)
    ]


def list_annotator_pairs(rating_sets: list[CategoricalRatings]) -> pd.DataFrame:
    """Return `PAIR_COLUMNS` for those of `rating_sets` that have a full heat map."""
    parts = [
        compare_annotators(_select_top(ratings, MAX_ANNOTATORS)[1], ratings.scale, weights)
        .assign(figure=_get_figure_key(ratings, weights))
        .astype({"a": "str", "b": "str"})
        for ratings in rating_sets
        if _get_full_size(ratings) and not ratings.scale.is_continuous
        for weights in _list_weights(ratings)
    ]
    return pd.concat(parts)[PAIR_COLUMNS] if parts else pd.DataFrame(columns=PAIR_COLUMNS)


def _select_top(ratings: CategoricalRatings, limit: int) -> tuple[list[str], pd.DataFrame]:
    annotators = ratings.judgements["annotator"]
    counts = annotators.value_counts(sort=False)
    top = counts[counts > 0].nlargest(limit).sort_index().index
    return [str(name) for name in top], ratings.judgements[annotators.isin(top)]


def _list_weights(ratings: CategoricalRatings) -> list[Weights]:
    """On two points all weightings are equal, and on a slider exact matches are not expected."""
    if ratings.scale.is_interval and len(ratings.scale.categories) > 2:
        return ["quadratic"]
    graded = ratings.scale.ordered and len(ratings.scale.categories) > 2
    return ["plain", "linear", "quadratic"] if graded else ["plain"]


def _get_figure_key(ratings: CategoricalRatings, weights: Weights) -> str:
    return f"annotator-pairs-{ratings.key}-{weights}"


def _get_full_size(ratings: CategoricalRatings) -> int:
    total = ratings.agreement.annotators
    return min(total, MAX_ANNOTATORS) if total > MAX_INLINE_ANNOTATORS else 0


def _build_heatmap(
    ratings: CategoricalRatings, weights: Weights, names: list[str], pairs: pd.DataFrame
) -> Figure:
    by_pair = {frozenset((str(row["a"]), str(row["b"]))): row for row in pairs.to_dict("records")}

    def build_cell(a: str, b: str) -> Cell:
        if (pair := by_pair.get(frozenset((a, b)))) is None:
            return cells.text("")
        items = ratings.items.narrow(judged=None, annotator=a, second_annotator=b)
        interval = {key: pair[key] for key in ("low", "high", "n")}
        reason = "both always gave the same answer"
        return cells.number(pair["value"], "coefficient", **interval, items=items, reason=reason)

    name = "Cohen’s kappa" + ("" if weights == "plain" else f" with {weights} weights")
    return Figure(
        key=_get_figure_key(ratings, weights),
        title=f"{name} on {ratings.title}, annotator by annotator",
        chart="heatmap",
        categories=names,
        series=[Series(name=a, cells=[build_cell(a, b) for b in names]) for a in names],
        value_label=name,
        note="Grey: no items in common, or undefined." + _describe_full_map(ratings, weights),
        folded=True,
        whole=_get_full_size(ratings),
    )


def _describe_full_map(ratings: CategoricalRatings, weights: Weights) -> str:
    if not (size := _get_full_size(ratings)):
        return ""
    scope = f"all {size:,}" if size == ratings.agreement.annotators else f"the {size:,} busiest"
    return (
        f" These are the {MAX_INLINE_ANNOTATORS} annotators with the most judgements. The files "
        f"{_get_figure_key(ratings, weights)}-all.csv, .png and .pdf have {scope}."
    )
