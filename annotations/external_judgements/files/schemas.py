"""The roles of each layout, and the first mapping of a judgement table's columns to them."""

from collections import Counter
from dataclasses import replace

from annotations.external_judgements.files.names import (
    ANSWER_HEADINGS,
    QUESTION_KEYS,
    ROLE_SYNONYMS,
)
from annotations.external_judgements.files.records import UNIT_ROLES, ReadingOptions
from annotations.external_judgements.files.survey_tools import count_extra_headers
from simplifier.io import Row, Table, limits
from simplifier.io.mapping import Column, ColumnMapping, MappingError, RowError, map_columns
from simplifier.io.schema import HEADER, IGNORE, ColumnReference, Role, Schema, parse_columns
from simplifier.io.text import quote
from simplifier.text import make_label_key

# For each wide layout: the role of a row and the role of an answer column.
AXES = {
    "annotators": ("annotator", "item"),
    "items": ("item", "annotator"),
    "systems": ("sentence", "system"),
    "counts": ("item", "answer"),
}
# MTurk prefixes the requester's own columns with "Input.".
KEY_COLUMN_ROLES = [
    Role(name, [*synonyms, *(f"Input.{heading}" for heading in (name, *synonyms))])
    for name, synonyms in ROLE_SYNONYMS.items()
]
KEY_HEADINGS = frozenset(key for role in KEY_COLUMN_ROLES for key in role.heading_keys)
LONG_SCHEMA = Schema(
    [
        *KEY_COLUMN_ROLES,
        Role("answer", [*ANSWER_HEADINGS, *QUESTION_KEYS], repeatable=True, pattern="answer.+"),
    ],
    required=[["annotator"], ["answer"], UNIT_ROLES],
    default_role=IGNORE,
)
WIDE_SCHEMA = Schema([*KEY_COLUMN_ROLES, Role("answer", repeatable=True)], default_role="answer")


def map_judgement_columns(table: Table, options: ReadingOptions) -> ColumnMapping:
    """Map the columns of `table` from `options` and their headings, without reading the cells."""
    columns = _build_setting(options)
    mapping = _map_long(table, columns) if options.layout == "long" else _map_wide(table, columns)
    _check_row_widths(mapping)
    return mapping


def describe_mapping(mapping: ColumnMapping) -> list[str]:
    """Return a note on `mapping`, unless every column is used and headed by its role."""
    has_item_headings = mapping.schema is WIDE_SCHEMA
    is_plain = all(
        make_label_key(column.heading) == column.role
        or (has_item_headings and column.role == "answer")
        for column in mapping.columns
    )
    return [] if is_plain else [mapping.describe()]


def name_columns(columns: list[Column]) -> dict[int, str]:
    """Return the label of each of `columns` by index, with its number if the label repeats."""
    counts = Counter(column.label for column in columns)
    return {c.index: c.label if counts[c.label] == 1 else f"{c.label} #{c.number}" for c in columns}


def _build_setting(options: ReadingOptions) -> dict[str, list[ColumnReference]]:
    """Merge `options.ignore` into `options.columns`, and resolve the layout's role aliases."""
    row_role, column_role = AXES.get(options.layout, ("item", "answer"))
    aliases = {"id": row_role, column_role: "answer"}
    columns: dict[str, list[ColumnReference]] = {}
    for role, references in parse_columns(options.columns).items():
        columns.setdefault(aliases.get(role, role) if references else role, []).extend(references)
    if options.ignore:
        columns.setdefault(IGNORE, []).extend(options.ignore)
    return columns


def _map_long(table: Table, columns: dict[str, list[ColumnReference]]) -> ColumnMapping:
    try:
        return map_columns(table, LONG_SCHEMA, columns)
    except MappingError as error:
        if not {"annotator", "answer"} <= error.mapping.indexes.keys():
            hint = (
                "If the file is wide, set --layout to annotators or items, whichever its rows are."
            )
            error.args, error.problem = (f"{error} {hint}",), f"{error.problem} {hint}"
        raise


def _map_wide(table: Table, columns: dict[str, list[ColumnReference]]) -> ColumnMapping:
    if not columns.get(HEADER):
        columns[HEADER] = [_find_wide_header(table).number]
    mapping = map_columns(table, WIDE_SCHEMA, columns)
    if mapping.header is None:
        return mapping
    rows = mapping.rows
    if all(len(heading) < 3 or heading.isdecimal() for heading in mapping.header.cells):
        # A row of answers may equal headings such as 1, 2, 3, and is not a repeated header.
        rows = table.rows[table.rows.index(mapping.header) + 1 :]
    return replace(mapping, rows=rows[count_extra_headers(rows) :])


def _find_wide_header(table: Table) -> Row:
    """Return the first row of `table` that is too full to be a title."""
    top_rows = table.rows[: limits.TITLE_ROWS + 1]
    counts = [sum(map(bool, row.cells)) for row in top_rows]
    return next(
        row
        for row, count in zip(top_rows, counts, strict=True)
        if count == max(counts) or count > max(1, max(counts) / 2)
    )


def _check_row_widths(mapping: ColumnMapping) -> None:
    """Refuse a row wider than the header: an unquoted separator would shift its answers."""
    header = mapping.header
    if header is None or len(mapping.columns) == (width := len(header.cells)):
        return
    if row := next((row for row in mapping.rows if len(row.cells) > width), None):
        raise RowError(
            mapping,
            f"{mapping.table.locate(row)}: {quote(row.cells[-1])} lies beyond the {width} columns "
            f"named in row {header.number}. Name its column, or quote the cells that hold a "
            "separator.",
        )
