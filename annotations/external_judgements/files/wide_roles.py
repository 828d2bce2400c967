"""Proposing, from their headings and cells, which columns of a wide table hold answers."""

import re

from annotations.external_judgements.files.names import (
    ANSWER_KEYS,
    CODED_METADATA,
    METADATA,
    SUMMARIES,
    TEXT_KEYS,
    Z_SCORE,
)
from annotations.external_judgements.files.records import UNIT_ROLES, ReadingOptions
from annotations.external_judgements.files.schemas import AXES, KEY_HEADINGS
from annotations.external_judgements.files.summaries import is_aggregate
from annotations.external_judgements.files.survey_tools import is_qualtrics_export
from annotations.external_judgements.files.values import normalise_answer, parse_number
from annotations.external_judgements.files.wide_cells import WideCells
from simplifier.io.mapping import Column, ColumnMapping
from simplifier.io.schema import IGNORE
from simplifier.text import make_label_key

RESERVED = METADATA | TEXT_KEYS | SUMMARIES | KEY_HEADINGS
NUMBERED_RATING = re.compile(rf"({'|'.join(ANSWER_KEYS)}|rater|annotator|judge|worker)\d+")
SCALE_MARGIN = 2  # How far beyond the other items' ratings one item's may lie.


def propose_wide_roles(
    mapping: ColumnMapping, cells: WideCells, options: ReadingOptions
) -> ColumnMapping:
    """Return `mapping`, whose default role is answer, with the other columns reassigned."""
    keys = {c.index: make_label_key(c.heading) for c in mapping.get_columns("answer")}
    if any(column.is_explicit for column in mapping.get_columns("answer")):
        return mapping.reassign(dict.fromkeys(keys, IGNORE))
    # "Original" is an item's text in most files, but a system's name among systems.
    reserved = RESERVED - {"original"} if options.layout == "systems" else RESERVED
    skipped = [i for i, key in keys.items() if key in reserved or Z_SCORE.fullmatch(key)]
    mapping = mapping.reassign(dict.fromkeys(skipped, IGNORE))
    mapping = mapping.reassign(_find_id_column(mapping, cells, options))
    if options.layout == "items":
        return mapping.reassign(dict.fromkeys(_find_columns_beside_ratings(mapping, cells), IGNORE))
    if options.layout == "systems":
        return mapping
    return mapping.reassign(dict.fromkeys(_find_rated_words(mapping, cells), "answer"))


def _find_id_column(
    mapping: ColumnMapping, cells: WideCells, options: ReadingOptions
) -> dict[int, str]:
    """Return the role of the first column if it holds row ids under an unrecognised heading."""
    row_role = AXES[options.layout][0]
    has_key = mapping.indexes.keys() & ({row_role} if row_role == "annotator" else UNIT_ROLES)
    first, *others = mapping.columns
    if has_key or first.role != "answer":
        return {}
    role = {0: "sentence" if "system" in mapping.indexes else row_role}
    if mapping.header and not first.heading:
        return role
    values, row_count = cells.get_values(0), len(mapping.rows)
    if len(values) < row_count:
        return {}
    answers = set(map(normalise_answer, options.scale)).union(
        *(cells.get_values(column.index) for column in others if column.role == "answer")
    )
    labels = [normalise_answer(row.cells[0]) for row in mapping.rows]
    is_numbered = row_count > 3 and is_consecutive(labels)
    if options.layout == "counts":  # Counts need not recur in other columns.
        return role if is_numbered or not all(map(str.isdecimal, labels)) else {}
    return role if is_numbered or len(values - answers) > row_count / 2 else {}


def is_consecutive(texts: list[str]) -> bool:
    """Return whether `texts` are the integers from 0 or from 1, in order."""
    return any(texts == [str(first + step) for step in range(len(texts))] for first in (0, 1))


def _find_columns_beside_ratings(mapping: ColumnMapping, cells: WideCells) -> list[int]:
    """Return the text columns beside numeric ones headed like `rating_1`, `rating_2`."""
    columns = mapping.get_columns("answer")
    ratings = {c.index for c in columns if NUMBERED_RATING.fullmatch(make_label_key(c.heading))}
    if len(ratings) < 2 or any(cells.get_types(index) - {"number"} for index in ratings):
        return []
    return [c.index for c in columns if cells.get_types(c.index) - {"number"}]


def _find_rated_words(mapping: ColumnMapping, cells: WideCells) -> list[int]:
    """Return the columns with a reserved heading, such as "fecha", whose cells are answers."""
    answer_columns = mapping.get_columns("answer")
    answers = set().union(*(cells.get_values(column.index) for column in answer_columns))
    rates_words = 2 * sum(c.heading.isalpha() for c in answer_columns) > len(answer_columns)
    return [
        column.index
        for column in mapping.columns
        if column.role != "answer"
        and not column.is_explicit
        and _may_be_rated(mapping, column, rates_words)
        and _is_on_scale(cells.get_values(column.index), answers)
        and not _aggregates_columns(mapping, column)
    ]


def _may_be_rated(mapping: ColumnMapping, column: Column, rates_words: bool) -> bool:
    key = make_label_key(column.heading)
    is_tool_field = is_qualtrics_export(mapping) and column.heading in ("Status", "Finished")
    if is_tool_field or not column.heading.isalpha() or key == "id":
        return False
    if key in KEY_HEADINGS or key == "index":
        return rates_words and column.index > 0
    return key in RESERVED and (rates_words or key not in CODED_METADATA)


def _is_on_scale(values: set[str], answers: set[str]) -> bool:
    """Return whether at least half of `values` are among `answers`, or near their range."""
    numbers = [number for number in map(parse_number, answers) if number is not None]
    low, high = min(numbers, default=0), max(numbers, default=0)
    margin = max(SCALE_MARGIN, (high - low) / 4)
    candidates = map(parse_number, values - answers) if numbers else ()
    near_count = sum(n is not None and low - margin <= n <= high + margin for n in candidates)
    return bool(values) and 2 * (len(values & answers) + near_count) >= len(values)


def _aggregates_columns(mapping: ColumnMapping, column: Column) -> bool:
    indexes = mapping.indexes.get("answer", ())
    return make_label_key(column.heading) in SUMMARIES and is_aggregate(
        (row.get_cell(column.index), [*map(row.get_cell, indexes)]) for row in mapping.rows
    )
