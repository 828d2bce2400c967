"""The index of outputs that error analysis counts and filters.

It has a row for each credit, for each output with no item (`item` 0), and for each item with no
credit (`system` ""). The report's counts and the items page both use `filter_index`, so they agree.
"""

import numpy as np
import pandas as pd

from annotations.protocols.common.outcomes import Outcome, get_answer_column
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Banding
from annotations.reports.data.study_data import ORIGINAL
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.drilldown.index import build_masks, get_mask_column
from simplifier.errors import InputError

# The key of a list entry. Systems with identical outputs share one.
ENTRY_KEY = ["target", "item", "option"]
LINK_COLUMNS = ["output", *ENTRY_KEY, "system", "substitute", "position", "lead", "changed"]
MAX_LISTED_WORDS = 8


def build_index(analysis: Analysis, bandings: list[Banding]) -> pd.DataFrame:
    """Return the index of `analysis`, with a column for each of `bandings`.

    `yes:OUTCOME` of `n:OUTCOME` annotators accepted a row; the first outcome is the default. A row
    is `votable` if it is changed, or if annotators rate the decision to leave a target unchanged.
    It has `failed` if it is not votable or at most half accepted it; only then has it `causes`.
    """
    index = _list_rows(analysis)
    rows = index["output"].to_numpy(dtype=int)
    for banding in bandings:
        index[f"band:{banding.name}"] = banding.values.take(rows, allow_fill=True)
    outputs = analysis.outputs.set_index("output")
    index["reading"] = index["output"].map(outputs["reading"]).fillna(0).astype(int)
    rates_decisions = analysis.primary.on_target
    index["votable"] = index["changed"] | rates_decisions | analysis.protocol.credits_unchanged
    rejected = ~index["votable"] | (compute_acceptance(index) <= 0.5)
    index["failed"] = rejected & ~index["system"].isin(["", ORIGINAL])
    # A trace explains a bad or missing substitute, not a needless decision to replace.
    explained = index["failed"] & index["lead"] & ~(index["changed"] & rates_decisions)
    index["causes"] = index["output"].map(outputs["causes"]).where(explained, "")
    index["answers"] = index["item"].map(_summarise_answers(analysis)).fillna("")
    index["target_pk"] = index["target"].map(analysis.data.targets.set_index("target")["pk"])
    return index.join(build_masks(index, analysis)).drop(columns="output")


def _list_rows(analysis: Analysis) -> pd.DataFrame:
    links, outputs, items = analysis.links, analysis.outputs, analysis.data.items
    credited = links[LINK_COLUMNS].copy()
    judged = analysis.judged
    for outcome in analysis.votes:
        score = outcome.score(judged)
        for name, weights in (("yes", outcome.find_acceptances(score)), ("n", score.notna())):
            credited[f"{name}:{outcome.key}"] = np.bincount(judged["link"], weights, len(links))
    if analysis.protocol.has_rankings:
        credited["rank"] = judged.groupby("link")["rank"].mean()
    unlinked = outputs[~outputs["output"].isin(links["output"]) & (outputs["system"] != ORIGINAL)]
    unlinked = unlinked[["output", "target", "system", "changed"]].assign(item=0)
    for outcome in analysis.votes:
        if outcome.on_target:
            unlinked = _add_target_votes(unlinked, analysis, outcome)
    parts = [
        credited,
        unlinked,
        items.loc[~items["item"].isin(links["item"]), ["target", "item"]].assign(changed=True),
    ]
    index = pd.concat(parts, ignore_index=True).astype({"system": object})
    numbers = {name: 0 for name in index if name.startswith(("yes:", "n:"))}
    numbers |= {"output": -1, "option": 0, "position": 1, "target": 0, "item": 0}
    index = index.fillna(numbers | {"system": "", "substitute": "", "lead": True})
    return index.astype(dict.fromkeys(numbers, int) | {"lead": bool, "changed": bool})


def _add_target_votes(outputs: pd.DataFrame, analysis: Analysis, outcome: Outcome) -> pd.DataFrame:
    """Give outputs with no credit the item of their target, and its votes on their decision."""
    votes = analysis.score(outcome).dropna(subset="annotator").groupby("output")["score"]
    return outputs.assign(
        item=outputs["target"].map(analysis.data.items.set_index("target")["item"]),
        **{
            f"yes:{outcome.key}": outputs["output"].map(votes.sum()),
            f"n:{outcome.key}": outputs["output"].map(votes.count()),
        },
    )


def _summarise_answers(analysis: Analysis) -> pd.Series:
    """Return one line per question for each item, such as "meaning: yes 3, no 2"."""
    lines = pd.Series("", analysis.data.items["item"], dtype=object)
    for question in analysis.info.questions:
        if question.kind in ("choice", "words"):
            answers = analysis.answers[get_answer_column(question.key)]
            tallies = _format_counts(analysis.answers["item"], answers, question.kind == "words")
            lines += (f"{question.key}: " + tallies + "\n").reindex(lines.index).fillna("")
    return lines


def _format_counts(items: pd.Series, answers: pd.Series, open_ended: bool) -> pd.Series:
    counts = (
        items.groupby([items, answers.cat.codes.rename("code")]).size().rename("n").reset_index()
    )
    counts = counts[counts["code"] >= 0]
    counts = counts.sort_values("n" if open_ended else "code", ascending=False, kind="stable")
    if open_ended:
        counts = counts.groupby("item").head(MAX_LISTED_WORDS)
    names = answers.cat.categories.to_numpy(dtype=object)[counts["code"]]
    parts = pd.Series(
        names + " " + counts["n"].to_numpy().astype(str).astype(object) + ", ", dtype=object
    )
    return parts.groupby(counts["item"].to_numpy()).sum().map(lambda line: line[:-2]).astype(object)


def list_vote_keys(index: pd.DataFrame) -> list[str]:
    """Return the keys of the outcomes whose votes `index` counts."""
    return [name.removeprefix("yes:") for name in index if name.startswith("yes:")]


def compute_acceptance(index: pd.DataFrame, outcome: str | None = None) -> pd.Series:
    """Return each `index` row's share of accepting votes on `outcome`; NaN if it is unjudged."""
    keys = list_vote_keys(index)
    if (outcome := outcome or keys[0]) not in keys:
        raise InputError(f"This study has no outcome '{outcome}'. Choose from {', '.join(keys)}.")
    return index[f"yes:{outcome}"] / index[f"n:{outcome}"].replace(0, np.nan)


def filter_index(index: pd.DataFrame, criteria: ItemFilter) -> pd.DataFrame:
    """Return the rows of `index` that meet the output conditions of `criteria`, worst first."""
    share = compute_acceptance(index, criteria.outcome).where(index["votable"])
    mask = _match_columns(index, criteria)
    if criteria.votes is not None:
        accepted = index[f"yes:{criteria.outcome or list_vote_keys(index)[0]}"]
        mask &= share.notna() & (accepted == criteria.votes)
    if criteria.cause:
        causes = " " + index["causes"].astype("str") + " "
        mask &= causes.str.contains(f" {criteria.cause} ", regex=False)
    if criteria.view:
        mask &= _match_view(index, criteria, share)
    order = (share - 0.5).abs() if criteria.view == "disputed" else share
    return index.loc[order[mask].sort_values(kind="stable").index]


def _match_columns(index: pd.DataFrame, criteria: ItemFilter) -> pd.Series:
    """Return the mask for the equality conditions of `criteria`."""
    values = {
        "system": criteria.system or None,
        "item": criteria.item,
        "position": criteria.position,
    }
    conditions: dict[str, object] = {name: v for name, v in values.items() if v is not None}
    if criteria.by and criteria.band:
        if f"band:{criteria.by}" not in index:
            raise InputError(f"This report has no bands by '{criteria.by}'.")
        conditions[f"band:{criteria.by}"] = criteria.band
    if criteria.scored:
        if get_mask_column(criteria) not in index:
            raise InputError(f"This report has no figure '{criteria.scored}' for these judgements.")
        conditions[get_mask_column(criteria)] = True
    # The original is no system's output, so it is listed only on request.
    mask = (index["system"] != ORIGINAL) | bool(criteria.system or criteria.scored)
    for name, value in conditions.items():
        mask &= index[name] == value
    return mask


def _match_view(index: pd.DataFrame, criteria: ItemFilter, share: pd.Series) -> pd.Series:
    match criteria.view:
        case "rejected":
            return share == 0
        case "disputed":
            return share.between(0.25, 0.75)
        case "unchanged":
            return ~index["changed"]
        case "changed":
            return index["changed"]
        case "wrongly_changed":
            return index["failed"] & index["changed"]
        case "wrongly_unchanged":
            return index["failed"] & ~index["changed"]
        case "simpler_not_same":
            meaning, simpler = (compute_acceptance(index, key) for key in ("meaning", "simpler"))
            return (simpler > 0.5) & (meaning < 0.5)
    if not criteria.system or not criteria.other:
        raise InputError("This view compares two systems. Choose both.")
    other = index["lead"] & (index["system"] == criteria.other)
    if criteria.view == "differs":
        readings = index["reading"]
        other_readings = readings[other].set_axis(index["target"][other])
        return index["lead"] & (readings != index["target"].map(other_readings))
    if criteria.view == "both_changed":
        changed = index["target"][other & index["changed"]]
        return index["lead"] & index["changed"] & index["target"].isin(changed)
    wrong = index["target"][other & (~index["votable"] | (share <= 0.5))]
    return index["lead"] & (share > 0.5) & index["target"].isin(wrong)


def count_entries(index: pd.DataFrame, criteria: ItemFilter) -> int:
    """Count the distinct entries of `index` that match `criteria`."""
    return len(filter_index(index, criteria).drop_duplicates(ENTRY_KEY))
