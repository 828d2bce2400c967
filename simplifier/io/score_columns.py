"""Numeric cells, and the `score` columns of an outputs table."""

import re

from simplifier.errors import InputError
from simplifier.io.columns import list_proposed_columns
from simplifier.io.mapping import ColumnMapping, MappingError
from simplifier.io.records import Row
from simplifier.io.schema import IGNORE
from simplifier.io.text import quote

NUMBER = re.compile(r"[+-]?(?:\d{1,20}(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d{1,2})?")
MISSING_VALUES = {"", "na", "n/a", "nan"}
MAX_SCORE_COLUMNS = 20
MAX_NAME_LENGTH = 60


def parse_number(cell: str, name: str) -> float:
    """Return `cell`, of the column `name`, as a finite number. A decimal comma is accepted."""
    if not NUMBER.fullmatch(cell):
        raise InputError(f"{name} is {quote(cell)}. Write a number.")
    return float(cell.replace(",", "."))


def check_score_columns(mapping: ColumnMapping) -> ColumnMapping:
    """Return `mapping` without the proposed `score` columns that do not score sentences."""
    has_sentences = "output" in mapping.indexes
    unused = [
        column.index
        for column in list_proposed_columns(mapping, "score")
        if not (
            has_sentences and any(NUMBER.fullmatch(r.get_cell(column.index)) for r in mapping.rows)
        )
    ]
    mapping = mapping.reassign(dict.fromkeys(unused, IGNORE))
    names: set[str] = set()
    for column in mapping.get_columns("score"):
        if not has_sentences:
            problem = "a score needs a column of rewritten sentences."
        elif column.label in names or len(column.label) > MAX_NAME_LENGTH:
            problem = f"each score needs its own heading of up to {MAX_NAME_LENGTH} characters."
        elif len(names) == MAX_SCORE_COLUMNS:
            problem = f"more than the limit of {MAX_SCORE_COLUMNS} columns hold scores."
        else:
            names.add(column.label)
            continue
        raise MappingError(mapping, problem, [(IGNORE, column)])
    return mapping


def read_scores(mapping: ColumnMapping, row: Row) -> dict[str, float]:
    """Return the values of `row` in the `score` columns of `mapping`, by heading."""
    columns = mapping.get_columns("score") if "score" in mapping.indexes else []
    return {
        column.label: parse_number(cell, quote(column.label))
        for column in columns
        if (cell := row.get_cell(column.index)).lower() not in MISSING_VALUES
    }
