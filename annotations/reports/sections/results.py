"""Each system's results."""

import numpy as np
import pandas as pd

from annotations.protocols.common.outcomes import get_answer_column
from annotations.protocols.ranking import RANK
from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.study_data import ORIGINAL, QuestionInfo
from annotations.reports.drilldown.filters import ALL_ITEMS, JUDGED, ItemFilter
from annotations.reports.drilldown.index import COVERAGE
from annotations.reports.report import Block, Cell, Section, Table
from annotations.reports.sections.ratings import tabulate_distribution, tabulate_z_scores
from annotations.statistics.estimate import Estimate
from annotations.statistics.means import estimate_by
from annotations.statistics.plackett_luce import estimate_strengths
from simplifier.text import fold_case

ALL_ITEMS_LABEL = "All items"
MAX_LISTED_ANSWERS = 25


def build_results(analysis: Analysis) -> Section:
    """Return the results section of `analysis`."""
    blocks: list[Block] = [_tabulate_results(analysis)] if analysis.data.labels else []
    if analysis.protocol.has_rankings:
        blocks += [_tabulate_strengths(analysis), *_tabulate_positions(analysis)]
    labels = analysis.ranked_labels
    if summaries := {outcome.key: summary for outcome, summary in analysis.rating_summaries}:
        blocks.append(tabulate_z_scores(analysis.rating_summaries, labels, ItemFilter))
    for question in analysis.info.questions:
        if summary := summaries.get(question.key):
            table = tabulate_distribution(question.key, question.key, summary, labels, ItemFilter)
            table.note += f" Annotators were asked: “{question.text}”"
            blocks.append(table)
        elif question.kind == "choice" and (question.custom or len(question.scale) > 2):
            blocks.append(_tabulate_answers(analysis, question))
        elif question.kind == "words" or (
            question.kind == "text" and len(analysis.data.select_answers(question.key))
        ):
            blocks.append(_tabulate_typed(analysis, question))
    return Section(key="results", title="Results", blocks=blocks)


def list_result_columns(analysis: Analysis) -> list[str]:
    """Return the headings of the outcomes of `analysis` and of coverage."""
    first, *rest = (outcome.title for outcome in analysis.outcomes)
    return [first, "Coverage", *rest]


def build_result_rows(
    analysis: Analysis, mask: np.ndarray | None = None, items: ItemFilter = ALL_ITEMS
) -> list[list[Cell]]:
    """Return one row per system over the outputs in `mask` (default: all), linked to `items`."""
    outputs = analysis.outputs if mask is None else analysis.outputs[mask]
    columns = [
        (analysis.estimate(outcome, mask), outcome.format, outcome.key)
        for outcome in analysis.outcomes
    ]
    columns.insert(1, (analysis.estimate_coverage(outputs), "share", COVERAGE))
    present = set(outputs["system"].unique())
    return [
        [
            cells.text(label),
            *(
                cells.text("")
                if label == ORIGINAL and label not in results
                else cells.estimate(
                    results.get(label), format, items.narrow(system=label, scored=key)
                )
                for results, format, key in columns
            ),
        ]
        for label in analysis.ranked_labels
        if label in present
    ]


def _tabulate_results(analysis: Analysis) -> Table:
    definitions = [f"{outcome.title}: {outcome.definition}." for outcome in analysis.outcomes]
    definitions.insert(1, "Coverage: share of sampled targets that the system changed.")
    if analysis.protocol.ranks_original:
        definitions.append("A system that left a target unchanged takes the original’s rank.")
    return Table(
        key="results",
        title="Results by system",
        columns=["System", *list_result_columns(analysis)],
        rows=build_result_rows(analysis),
        note=" ".join([cells.UNITS, *definitions]),
    )


def compute_strengths(analysis: Analysis) -> dict[str, Estimate]:
    """Return the Plackett-Luce strength of each system in `analysis`."""
    ranks = analysis.score(RANK).rename(columns={"score": "rank"})
    return estimate_strengths(ranks, crowd=analysis.info.crowd) if len(ranks) else {}


def _tabulate_strengths(analysis: Analysis) -> Table:
    strengths = compute_strengths(analysis)
    return Table(
        key="strengths",
        title="Plackett–Luce strengths",
        columns=["System", "Strength"],
        rows=[
            [
                cells.text(label),
                cells.estimate(
                    strengths.get(label), "share", ItemFilter(system=label, scored=RANK.key)
                ),
            ]
            for label in analysis.ranked_labels
        ],
        note="A strength is the chance, in percent, of being ranked simplest if all were ranked "
        "together. Unlike a mean rank, it allows for which rivals a system met.",
    )


def _tabulate_positions(analysis: Analysis) -> list[Table]:
    """Tabulate the annotators' mean rank by each system's own candidate position."""
    judged = analysis.judged[analysis.judged["system"] != ORIGINAL]
    judged = judged[judged["changed"]].rename(columns={"rank": "score"})
    positions = sorted(judged["position"].unique())[:10]
    if len(positions) < 2:
        return []
    columns = {
        int(position): estimate_by(
            judged[judged["position"] == position], share=False, crowd=analysis.info.crowd
        )
        for position in positions
    }
    rows = [
        [
            cells.text(label),
            *(
                cells.estimate(c.get(label), "number", JUDGED.narrow(system=label, position=i))
                for i, c in columns.items()
            ),
        ]
        for label in analysis.data.labels
    ]
    title = "Mean rank that annotators gave each system’s first, second… candidate"
    headings = ["System", *(f"Candidate {position}" for position in positions)]
    return [Table(key="rank-by-position", title=title, columns=headings, rows=rows)]


def _tabulate_answers(analysis: Analysis, question: QuestionInfo) -> Table:
    column = get_answer_column(question.key)
    frames = [(analysis.answers.assign(system=ALL_ITEMS_LABEL), [ALL_ITEMS_LABEL])]
    if not analysis.protocol.has_rankings:
        frames.insert(0, (analysis.judged, analysis.ranked_labels))
    rows, credited = (
        [],
        JUDGED.narrow(view=None if analysis.protocol.credits_unchanged else "changed"),
    )
    for frame, labels in frames:
        answers = frame.loc[frame[column].notna(), ["sentence", "annotator", "system", column]]
        shares = [
            estimate_by(answers.assign(score=answers[column] == answer), crowd=analysis.info.crowd)
            for answer in question.scale
        ]
        for label in labels:
            items = JUDGED if label == ALL_ITEMS_LABEL else credited.narrow(system=label)
            row = [
                cells.estimate(
                    share.get(label), "share", items.narrow(question=question.key, answer=answer)
                )
                for share, answer in zip(shares, question.scale, strict=True)
            ]
            rows.append([cells.text(label), *row])
    return Table(
        key=f"answers-{question.key}",
        title=f"Answers on {question.key}",
        columns=["System", *(answer.replace("_", " ") for answer in question.scale)],
        rows=rows,
        note=f"Percent of judgements. Annotators were asked: “{question.text}”",
        folded=not (question.custom or analysis.primary.on_target),
    )


def _tabulate_typed(analysis: Analysis, question: QuestionInfo) -> Table:
    """Tabulate the most frequent (item, typed answer) pairs for `question`."""
    typed = analysis.data.select_answers(question.key)[["item", "answer"]].astype({"answer": "str"})
    if question.kind == "words":
        typed["answer"] = typed["answer"].map(fold_case)
    counts = typed.value_counts(sort=False).sort_index().nlargest(MAX_LISTED_ANSWERS)
    totals = typed["item"].value_counts()
    items = analysis.data.items.set_index("item")
    targets = analysis.data.targets.set_index("target")
    rows = []
    for (item, answer), count in counts.items():
        target: pd.Series = targets.loc[items.at[item, "target"]]
        criteria = ItemFilter(item=int(item))
        votes = cells.number(count, "count", n=int(totals[item]), items=criteria)
        rows.append([cells.text(target["word"] or target["text"]), cells.text(answer), votes])
    return Table(
        key=f"answers-{question.key}",
        title=f"Most frequent answers on {question.key}",
        columns=["Target", "Answer", "Annotators"],
        rows=rows,
        note=f"Annotators were asked: “{question.text}” All {len(typed):,} answers are in the "
        f"bundle’s judgements.csv{', if you ask for free text' * (question.kind == 'text')}.",
        free_text=question.kind == "text",
        folded=question.kind == "text" or bool(analysis.labels),
    )
