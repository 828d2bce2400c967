"""Distinguishing a total or a mean in a wide table from a rated word such as "mean"."""

import math
from collections.abc import Iterable
from dataclasses import replace

from annotations.external_judgements.files.names import SUMMARIES
from annotations.external_judgements.files.values import parse_number
from simplifier.io import Row
from simplifier.io.mapping import ColumnMapping
from simplifier.io.text import quote
from simplifier.text import make_label_key

SUMMARY_LENGTH = max(map(len, SUMMARIES)) + 3  # Allows for spaces and punctuation.


def is_aggregate(groups: Iterable[tuple[str, list[str]]]) -> bool:
    """Return whether each cell in `groups` is the count, sum or mean of the cells beside it.

    Whole-number means are not accepted, since ratings can equal them by chance.
    """
    pairs = [(cell, [*filter(None, cells)]) for cell, cells in groups if cell and any(cells)]
    totals = [parse_number(cell) for cell, _ in pairs]
    if not pairs or None in totals:
        return False
    numbers = [[n for n in map(parse_number, cells) if n is not None] for _, cells in pairs]
    if not any(numbers):
        return True
    compared = [
        (t, each) for t, each in zip(totals, numbers, strict=True) if t is not None and each
    ]
    if all(len(each) > 1 and math.isclose(total, sum(each)) for total, each in compared):
        return True
    is_fractional = any(total % 1 for total, _ in compared)
    return is_fractional and all(abs(t - sum(each) / len(each)) < 0.0501 for t, each in compared)


def drop_summary_rows(mapping: ColumnMapping, layout: str) -> tuple[ColumnMapping, list[str]]:
    """Return `mapping` without the rows that summarise the others in `layout`, and notes."""
    labels = {row.cells[0] for row in mapping.rows}
    labels = {s for s in labels if len(s) <= SUMMARY_LENGTH and make_label_key(s) in SUMMARIES}
    if not labels:
        return mapping, []
    candidates = [row for row in mapping.rows if row.cells[0] in labels]
    others = [row for row in mapping.rows if row.cells[0] not in labels]
    rows_are_items = layout in ("items", "counts")
    if rows_are_items:
        # A summary follows the items, and each kind appears once.
        last_number = others[-1].number if others else 0
        trailing = [row for row in candidates if row.number > last_number][-len(SUMMARIES) :]
        dropped = [row for row in trailing if _aggregates_rows(row, mapping, others)]
    else:
        # In a column of answers, "average" may be an answer, and then other cells are words too.
        has_ids = mapping.columns[0].role != "answer"
        dropped = [row for row in candidates if has_ids or _is_numeric(row)]
    dropped_labels = dict.fromkeys(row.cells[0] for row in dropped)
    notes = [f"Rows marked {quote(label)} were left out." for label in dropped_labels]
    if rows_are_items and (kept := sorted(labels - dropped_labels.keys())):
        notes.append(f"Rows read as items, not as summaries: {', '.join(map(quote, kept))}.")
    numbers = {row.number for row in dropped}
    return replace(mapping, rows=[r for r in mapping.rows if r.number not in numbers]), notes


def _is_numeric(row: Row) -> bool:
    return all(parse_number(cell) is not None for cell in row.cells[1:] if cell)


def _aggregates_rows(row: Row, mapping: ColumnMapping, others: list[Row]) -> bool:
    """Compare `row` with `others`, with and without the earlier items named like summaries."""
    earlier = [other for other in mapping.rows if other.number < row.number]
    indexes = [index for index in mapping.indexes.get("answer", ()) if index]
    return any(
        is_aggregate((row.get_cell(i), [other.get_cell(i) for other in rows]) for i in indexes)
        for rows in (others, earlier)
    )
