"""Boolean masks of the index rows in each statistic, so that a cell lists exactly its inputs."""

from collections.abc import Iterator

import pandas as pd

from annotations.protocols.common.outcomes import Outcome, get_answer_column, standardise_outcome
from annotations.protocols.common.scales import RANGE
from annotations.reports.data.analysis import Analysis
from annotations.reports.drilldown.filters import ItemFilter
from simplifier.errors import InputError

# Statistics other than outcomes.
COVERAGE, GOLD = "coverage", "gold"


def get_start_key(position: int) -> str:
    """Return the key of the statistic over the options first shown at `position`."""
    return f"start_{position}"


def get_mask_column(criteria: ItemFilter) -> str:
    """Return the name of the index column for the statistic that `criteria` selects."""
    return f"scored:{criteria.scored}:{criteria.among or ''}:{criteria.group or ''}"


def build_masks(index: pd.DataFrame, analysis: Analysis) -> pd.DataFrame:
    """Return one boolean column over `index` for each statistic of `analysis`."""
    leads = index["lead"] & (index["system"] != "")
    masks = {
        ItemFilter(scored=COVERAGE): leads,
        ItemFilter(scored=GOLD): leads & index["output"].isin(analysis.outputs_with_gold["output"]),
    }
    for criteria, outcome, scores in _list_scores(analysis):
        rows = index["item"].isin(scores["item"]) if outcome.all_candidates else leads
        masks[criteria] = rows & index["output"].isin(scores["output"])
    if analysis.protocol.has_rankings:
        options = pd.MultiIndex.from_frame(index[["item", "option"]])
        ranks = analysis.data.ranks
        for start in ranks["start"].unique():
            shown = pd.MultiIndex.from_frame(ranks.loc[ranks["start"] == start, ["item", "option"]])
            masks[ItemFilter(scored=get_start_key(start))] = pd.Series(options.isin(shown))
    return pd.DataFrame({get_mask_column(criteria): mask for criteria, mask in masks.items()})


def _list_scores(analysis: Analysis) -> Iterator[tuple[ItemFilter, Outcome, pd.DataFrame]]:
    versions = {
        None: analysis,
        "first_exposures": analysis.first_exposures,
        "with_excluded": analysis.with_excluded,
    }
    for outcome, summary in analysis.rating_summaries:
        criteria = ItemFilter(scored=standardise_outcome(outcome).key)
        yield criteria, outcome, summary.z_scores.dropna(subset="score")
    for outcome in analysis.outcomes:
        criteria = ItemFilter(scored=outcome.key)
        for among, version in versions.items():
            if version:
                yield criteria.narrow(among=among), outcome, _get_defined_scores(version, outcome)
        if len(analysis.info.groups) > 1:
            scores = _get_defined_scores(analysis, outcome)
            for group in analysis.info.groups:
                in_group = (scores["group"] == group) | scores["annotator"].isna()
                yield criteria.narrow(group=group), outcome, scores[in_group]


def _get_defined_scores(analysis: Analysis, outcome: Outcome) -> pd.DataFrame:
    scores = analysis.score(outcome)
    return scores.loc[scores["score"].notna(), ["output", "item", "annotator", "group"]]


def list_judgements(analysis: Analysis) -> pd.DataFrame:
    """Return one row per judgement: `item, annotator, group, first, first_exposure, excluded`.

    The answer to each closed question is in its `get_answer_column`.
    """
    answers = (analysis.with_excluded or analysis).answers
    columns = [get_answer_column(question.key) for question in analysis.choices]
    judgements = answers[["item", "annotator", "group", "first", "first_exposure", *columns]]
    return judgements.assign(
        excluded=~answers["annotator"].isin(analysis.answers["annotator"].unique())
    )


def find_judged_items(rows: pd.DataFrame, criteria: ItemFilter) -> pd.Series:
    """Return the items in the judgement `rows` that meet the judgement conditions of `criteria`."""
    if criteria.among != "with_excluded":
        rows = rows[~rows["excluded"]]
    if criteria.among == "first_exposures":
        rows = rows[rows["first_exposure"]]
    if criteria.first:
        rows = rows[rows["first"] == criteria.first]
    if criteria.group:
        rows = rows[rows["group"] == criteria.group]
    counts = rows["item"].value_counts()
    items = counts.index[counts >= (criteria.judged or 1)].to_series()
    for name in filter(None, (criteria.annotator, criteria.second_annotator)):
        items = items[items.isin(rows["item"][rows["annotator"] == name])]
    if criteria.question or criteria.answer:
        items = items[items.isin(rows["item"][_match_answer(rows, criteria)])]
    return items


def _match_answer(rows: pd.DataFrame, criteria: ItemFilter) -> pd.Series:
    if not criteria.question or not criteria.answer:
        raise InputError("The filters 'question' and 'answer' go together. Give both.")
    if get_answer_column(criteria.question) not in rows:
        raise InputError(f"This study has no closed question '{criteria.question}'.")
    answers = rows[get_answer_column(criteria.question)]
    matches = answers == criteria.answer
    if not matches.any() and (ends := RANGE.fullmatch(criteria.answer)):
        numbers = pd.to_numeric(answers.astype(object), errors="coerce")
        return numbers.between(int(ends[1]), int(ends[2]))
    return matches
