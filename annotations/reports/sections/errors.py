"""Error analysis per system, after section 7 of the LexSiS paper."""

import numpy as np
import pandas as pd

from annotations.protocols.common.outcomes import Outcome
from annotations.protocols.pairs import SUCCESS
from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.causes import CAUSES, TRACELESS_CAUSES
from annotations.reports.data.study_data import ORIGINAL
from annotations.reports.drilldown.filters import VIEWS, ItemFilter, View
from annotations.reports.drilldown.output_rows import ENTRY_KEY, compute_acceptance, count_entries
from annotations.reports.report import Block, Cell, Figure, Section, Series, Table

WORST_OUTPUT_COUNT = 10
CONTEXT_LENGTH = 60  # Characters shown on each side of the target.


def build_errors(analysis: Analysis, index: pd.DataFrame) -> Section | None:
    """Return the error analysis of `analysis` from its `index`, or None if it has no systems."""
    labels = [label for label in analysis.ranked_labels if label != ORIGINAL]
    if not labels:
        return None
    frames = {label: index[index["system"] == label] for label in labels}
    first, *others = analysis.votes
    blocks: list[Block] = [_chart_votes(frames, first), _tabulate_views(analysis, frames)]
    blocks += [_tabulate_worst(analysis, index), *_tabulate_causes(analysis, frames)]
    blocks += [
        _chart_votes(frames, outcome).model_copy(update={"folded": True})
        for outcome in others
        if outcome.vote != first.vote
    ]
    return Section(key="errors", title="Error analysis", blocks=blocks)


def _chart_votes(frames: dict[str, pd.DataFrame], outcome: Outcome) -> Figure:
    yes, n = f"yes:{outcome.key}", f"n:{outcome.key}"
    judged = {label: rows[rows["votable"] & (rows[n] > 0)] for label, rows in frames.items()}
    sizes = pd.concat([rows[n] for rows in judged.values()])
    maximum = int(sizes.max()) if len(sizes) else 0
    series = []
    for label, rows in judged.items():
        items = ItemFilter(system=label, outcome=outcome.key)
        bars = [
            cells.count(int(count), items.narrow(votes=votes), n=len(rows))
            for votes, count in enumerate(np.bincount(rows[yes], minlength=maximum + 1))
        ]
        series.append(Series(name=label, cells=bars))
    note = f"Outputs have from {sizes.min()} to {maximum} judgements each." * (sizes.nunique() > 1)
    return Figure(
        key=f"votes-{outcome.key}",
        title=f"How many annotators {outcome.vote}",
        chart="bars",
        categories=[str(votes) for votes in range(maximum + 1)],
        series=series,
        value_label="Outputs",
        category_label=f"Annotators who {outcome.vote}",
        note=note,
    )


def _tabulate_views(analysis: Analysis, frames: dict[str, pd.DataFrame]) -> Table:
    views: list[View] = ["rejected", "disputed", "simpler_not_same", "unchanged"]
    if SUCCESS not in analysis.outcomes:
        views.remove("simpler_not_same")
    if analysis.primary.on_target:  # Leaving a target unchanged can be right.
        views[-1:] = ["wrongly_changed", "wrongly_unchanged"]

    def count(label: str, view: View) -> Cell:
        items = ItemFilter(system=label, view=view)
        return cells.count(count_entries(frames[label], items), items, n=len(frames[label]))

    return Table(
        key="kinds-of-failure",
        title="Kinds of failure",
        columns=["System", *(VIEWS[view] for view in views)],
        rows=[[cells.text(label), *(count(label, view) for view in views)] for label in frames],
        note=f"Counts of outputs. Rejected by all: no annotator {analysis.votes[0].vote}. Most "
        "disputed: from a quarter to three quarters did.",
    )


def _tabulate_worst(analysis: Analysis, index: pd.DataFrame) -> Table:
    judged = index[index["votable"] & index["failed"]]
    key = analysis.votes[0].key
    order = pd.DataFrame({o.key: compute_acceptance(judged, o.key) for o in analysis.votes})
    order["fewer"] = -judged[f"n:{key}"]
    judged = judged.loc[order.sort_values(list(order), kind="stable").index]
    # One item can stand for different outputs, if its question is about the target.
    keys = [*ENTRY_KEY, "changed", "substitute"]
    worst = judged.drop_duplicates(keys).head(WORST_OUTPUT_COUNT)[keys].merge(judged, on=keys)
    targets = analysis.data.targets.set_index("target")
    rows = []
    for _, credited in worst.groupby(keys, sort=False):
        row = credited.iloc[0]
        target, items = targets.loc[row["target"]], ItemFilter(item=int(row["item"]))
        rows.append(
            [
                cells.text(_format_context(target["text"], target["word"], target["start"])),
                cells.text(row["substitute"] if row["changed"] else "(unchanged)"),
                cells.text(", ".join(credited["system"])),
                cells.number(row[f"yes:{key}"], "count", n=int(row[f"n:{key}"]), items=items),
            ]
        )
    return Table(
        key="worst-outputs",
        title="Worst-rated outputs",
        columns=["Original", "Output", "Systems", "Accepted by"],
        rows=rows,
        note=f"Accepted by: how many of the n annotators {analysis.votes[0].vote}.",
    )


def _format_context(text: str, word: str, start: int) -> str:
    """Return `word` in brackets, with the surrounding part of `text`."""
    if not word:
        return text
    before, after = text[:start], text[start + len(word) :]
    if len(before) > CONTEXT_LENGTH:
        before = "… " + before[-CONTEXT_LENGTH:].partition(" ")[2]
    if len(after) > CONTEXT_LENGTH:
        after = after[:CONTEXT_LENGTH].rpartition(" ")[0] + " …"
    return f"{before}[{word}]{after}"


def _tabulate_causes(analysis: Analysis, frames: dict[str, pd.DataFrame]) -> list[Table]:
    failed = {label: rows[rows["failed"] & rows["lead"]] for label, rows in frames.items()}
    patterns = {label: rows["causes"].value_counts() for label, rows in failed.items()}
    untraced = {s.label for s in analysis.info.systems if s.system in ("upload", "gold")}

    def count(label: str, cause: str) -> Cell:
        total = sum(n for keys, n in patterns[label].items() if cause in str(keys).split())
        if not total and label in untraced and cause not in TRACELESS_CAUSES:
            return cells.text("–")
        return cells.count(total, ItemFilter(system=label, cause=cause), n=len(failed[label]))

    rows = [[cells.text(CAUSES[key]), *(count(label, key) for label in frames)] for key in CAUSES]
    rows = [row for row in rows if any(cell.value for cell in row)]
    failures = "decisions" if analysis.primary.on_target else "outputs left unchanged, or"
    note = (
        f"Among each system’s n failures: {failures} accepted by at most half of "
        "the annotators. An output can have several causes. They are read from traces and gold, "
        "and nobody has confirmed them. A dash means that the system has no trace."
    )
    table = Table(
        key="causes", title="Suggested causes", columns=["Cause", *frames], rows=rows, note=note
    )
    return [table] if rows else []


def tabulate_tags(counts: dict[tuple[str, str], int], labels: list[str]) -> Table:
    """Return the table of `counts`, keyed by tag and system, with a column per one of `labels`."""
    return Table(
        key="tags",
        title="Researchers’ tags",
        columns=["Tag", *labels],
        rows=[
            [
                cells.text(tag),
                *(
                    cells.count(counts.get((tag, s), 0), ItemFilter(system=s, tag=tag))
                    for s in labels
                ),
            ]
            for tag in sorted({tag for tag, _ in counts})
        ],
        note="Outputs that researchers gave each tag, the causes that they confirmed included.",
    )
