"""The extra header rows and the invalid responses in the exports of survey tools."""

import re
from collections import Counter
from dataclasses import replace

from simplifier.io import Row
from simplifier.io.mapping import ColumnMapping
from simplifier.io.text import quote
from simplifier.text import make_label_key

# A cell of Qualtrics' second or third header row, or of SurveyMonkey's second.
EXTRA_HEADER_CELL = re.compile(r'\{"ImportId":.*|Response|Open-Ended Response|Start Date')
# Qualtrics' Status, as the numeric and the text export write it.
INVALID_STATUSES = {
    "1": "Survey Preview",
    "2": "Survey Test",
    "8": "Spam",
    "9": "Survey Preview Spam",
    "12": "Imported Spam",
    "17": "Offline Survey Preview",
    "40": "EX Spam",
    "256": "Synthetic",
}


def is_qualtrics_export(mapping: ColumnMapping) -> bool:
    """Return whether the headings of `mapping` include Qualtrics' own."""
    headings = {column.heading for column in mapping.columns}
    return "ResponseId" in headings or {"StartDate", "Status"} <= headings


def count_extra_headers(rows: list[Row]) -> int:
    """Return how many of the first `rows` below a header are further header rows."""
    matches = [any(map(EXTRA_HEADER_CELL.fullmatch, row.cells)) for row in rows[:2]]
    return max((count for count, is_header in enumerate(matches, 1) if is_header), default=0)


def get_question_texts(mapping: ColumnMapping) -> Row | None:
    """Return the row of `mapping` in which Qualtrics writes each question's text, if any."""
    if mapping.header is None or not is_qualtrics_export(mapping):
        return None
    start = mapping.table.rows.index(mapping.header) + 1
    rows = mapping.table.rows[start : start + 2]
    return rows[0] if count_extra_headers(rows) else None


def drop_invalid_responses(mapping: ColumnMapping) -> tuple[ColumnMapping, list[str]]:
    """Return `mapping` without previews, tests, spam and rejected assignments, and notes."""
    rows, counts = mapping.rows, Counter[str]()
    for index, reasons in _find_status_columns(mapping).items():
        counts.update(reasons[cell] for row in rows if (cell := row.get_cell(index)) in reasons)
        rows = [row for row in rows if row.get_cell(index) not in reasons]
    notes = [f"Rows marked {quote(label)}, and left out: {n:,}." for label, n in counts.items()]
    return replace(mapping, rows=rows), notes


def _find_status_columns(mapping: ColumnMapping) -> dict[int, dict[str, str]]:
    """Return the label of each value that invalidates a row, by column index."""
    indexes = {make_label_key(column.heading): column.index for column in mapping.columns}
    labels = {label: label for label in INVALID_STATUSES.values()}
    reasons = {"assignmentstatus": {"Rejected": "Rejected"}}
    if is_qualtrics_export(mapping):
        reasons["status"] = labels | INVALID_STATUSES
        reasons["distributionchannel"] = {"preview": "Survey Preview", "test": "Survey Test"}
    else:
        # Without Qualtrics' own headings, a number or "Spam" may be an answer.
        previews = {label: label for label in labels if "Survey" in label}
        reasons |= {"status": previews, "responsetype": previews}
    if {"assignmentstatus", "reject"} <= indexes.keys():
        # A requester rejects an assignment by writing the reason in this column.
        cells = {row.get_cell(indexes["reject"]) for row in mapping.rows}
        reasons["reject"] = dict.fromkeys(cells - {""}, "Rejected")
    return {indexes[key]: values for key, values in reasons.items() if key in indexes}
