"""The column mapping: one role for every column of a dataset, outputs or judgements table."""

import re
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.io.records import Row, Table
from simplifier.io.schema import (
    EXTRA,
    HEADER,
    IGNORE,
    ColumnReference,
    ColumnsSetting,
    Schema,
    parse_columns,
)
from simplifier.io.text import quote
from simplifier.text import clean_text, make_label_key

NUMBER_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
PREVIEW_ROWS = 5
MAX_LISTED_COLUMNS = 60

References = Mapping[str, Sequence[ColumnReference]]


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    """Empty if the table has no header, or the header has no cell for this column."""
    role: str
    is_explicit: bool = False
    """Whether the `columns` setting assigned `role`. Otherwise it is the reader's proposal."""

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def label(self) -> str:
        return self.heading or f"column {self.number}"


@dataclass(frozen=True)
class ColumnMapping:
    """The role of each of the `columns` of `table`, whose data is `rows`."""

    table: Table = field(repr=False)
    schema: Schema = field(repr=False)
    header: Row | None
    rows: list[Row] = field(repr=False)
    columns: list[Column]

    @cached_property
    def indexes(self) -> dict[str, list[int]]:
        """The column indexes of each role that has any, in file order."""
        indexes: dict[str, list[int]] = {}
        for column in self.columns:
            indexes.setdefault(column.role, []).append(column.index)
        return indexes

    def get_columns(self, role: str) -> list[Column]:
        """Return the columns that have `role`."""
        return [self.columns[index] for index in self.indexes.get(role, ())]

    def get_cell(self, row: Row, role: str) -> str:
        """Return the cell of `row` in the first column that has `role`, or ""."""
        indexes = self.indexes.get(role)
        return row.get_cell(indexes[0]) if indexes else ""

    def get_preview_rows(self, row_count: int = PREVIEW_ROWS) -> list[list[str]]:
        """Return the first `row_count` data rows, each with one cell per column."""
        return [[row.get_cell(c.index) for c in self.columns] for row in self.rows[:row_count]]

    def get_reference(self, column: Column) -> ColumnReference:
        """Return the heading of `column` if that identifies it, else its number."""
        is_unique = column.heading and self._heading_counts[column.heading] == 1
        return column.heading if is_unique else column.number

    @cached_property
    def _heading_counts(self) -> Counter[str]:
        return Counter(column.heading for column in self.columns)

    def to_setting(self) -> dict[str, list[ColumnReference]]:
        """Return the `columns` value that reproduces this mapping with nothing proposed."""
        setting = {r: [*map(self.get_reference, self.get_columns(r))] for r in self.indexes}
        return setting | {HEADER: [self.header.number if self.header else 0]}

    def reassign(self, roles: Mapping[int, str]) -> "ColumnMapping":
        """Return a copy with the proposed `roles` by column index. Explicit roles are kept."""
        columns = [
            column if column.is_explicit else replace(column, role=roles.get(i, column.role))
            for i, column in enumerate(self.columns)
        ]
        return replace(self, columns=columns)

    def format_option(self, role: str, column: Column | None = None) -> str:
        """Return the shell-quoted option that gives `role` to `column`, or to a placeholder."""
        placeholder = "HEADING" if self.header else "NUMBER"
        reference = self.get_reference(column) if column else placeholder
        return f"--column {shlex.quote(f'{role}={reference}')}"

    def format_columns(self, role: str) -> str:
        """Return the headings or numbers of the columns that have `role`, or "" if none has."""
        return _format_columns(self.get_columns(role)) if role in self.indexes else ""

    def describe(self) -> str:
        """Return one sentence that lists the columns of every role."""
        names = {EXTRA: "kept as extras", IGNORE: "left out"}
        parts = (
            f"{names.get(role, role)}: {self.format_columns(role)}"
            for role in self.schema.role_names
            if role in self.indexes
        )
        return f"{self.table.name}: {'; '.join(parts)}."


class MappingError(InputError):
    """A refusal that another `columns` setting can resolve. `mapping` is the proposed mapping.

    The message has `problem`, all headings, and an option for each role and column (or None, for
    a placeholder) in `suggestions`.
    """

    def __init__(
        self,
        mapping: ColumnMapping,
        problem: str,
        suggestions: Sequence[tuple[str, Column | None]] = (),
    ) -> None:
        self.mapping, self.problem, self.suggestions = mapping, problem, suggestions
        message = f"{mapping.table.name}: {problem} The columns are {_list_headings(mapping)}."
        if suggestions:
            options = " or ".join(mapping.format_option(*each) for each in suggestions)
            message += f" Use {options} (`columns` in a study file or the API)."
        super().__init__(message)


class RowError(MappingError):
    """An invalid cell, which a wrong `mapping` may explain. `message` is shown as it is."""

    def __init__(self, mapping: ColumnMapping, message: str) -> None:
        super().__init__(mapping, message)
        self.args = (message,)


def map_columns(
    table: Table, schema: Schema, columns: ColumnsSetting | None = None
) -> ColumnMapping:
    """Assign a role of `schema` to every column of `table`, or raise MappingError.

    `columns` has priority. Roles that it does not mention are proposed from the headings. A column
    with no heading continues the repeatable role on its left. The rest get the default role.
    """
    references = parse_columns(columns)
    header, has_proposal = _find_header(table, schema, references.pop(HEADER, None), references)
    rows = table.rows
    if header:
        rows = [row for row in rows[rows.index(header) + 1 :] if row.cells != header.cells]
    headings = header.cells if header else []
    width = max(len(headings), max((len(row.cells) for row in rows), default=0))
    headings = headings + [""] * (width - len(headings))
    explicit, problem = _resolve_references(references, headings, schema)
    proposed = _propose_roles(headings, schema, explicit, references)
    if has_proposal and schema.propose_columns:
        published, _ = _resolve_references(
            parse_columns(schema.propose_columns(table)), headings, schema
        )
        # A setting that contradicts the published order describes some other layout.
        if all(role in (EXTRA, IGNORE, published.get(i)) for i, role in explicit.items()):
            proposed = {i: role for i, role in published.items() if role not in references}
    mapping = ColumnMapping(
        table, schema, header, rows, _build_columns(headings, schema, explicit, proposed)
    )
    if problem:
        raise MappingError(mapping, problem)
    _check_roles(mapping)
    return mapping


def _find_header(
    table: Table, schema: Schema, setting: Sequence[ColumnReference] | None, references: References
) -> tuple[Row | None, bool]:
    """Return the header or None, and whether `schema.propose_columns` applies."""
    if setting:
        return _get_header(table, str(setting[-1])), str(setting[-1]) == "0"
    head = table.rows[: limits.TITLE_ROWS + 1]
    given = [str(each) for entries in references.values() for each in entries]
    if named := {make_label_key(each) for each in given if not NUMBER_RANGE.fullmatch(each)}:
        return max(head, key=lambda row: len(named & {*map(make_label_key, row.cells)})), False
    if schema.is_data_row:
        head = head[: next((i for i, row in enumerate(head) if schema.is_data_row(row)), None)]
    matches = [(row, {*_propose_roles(row.cells, schema, {}, {}).values()}) for row in head]
    matches.sort(key=lambda match: -len(match[1]))
    for row, roles in matches:
        if roles and not schema.find_missing_roles([*roles, *references]):
            return row, False
    if matches and len(matches[0][1]) > 1:
        return matches[0][0], False
    if given or schema.propose_columns:
        return None, True
    return table.rows[0], False


def _get_header(table: Table, number: str) -> Row | None:
    header = next((row for row in table.rows if str(row.number) == number), None)
    if header is None and number != "0":
        raise InputError(
            f"{table.name}: header is {quote(number)}. Give the number of the row that has the "
            "headings, or 0 if there is none."
        )
    return header


def _resolve_references(
    references: References, headings: list[str], schema: Schema
) -> tuple[dict[int, str], str]:
    """Return the roles by column index, and the first problem in `references` or ""."""
    roles: dict[int, str] = {}
    problems = []
    for role, entries in references.items():
        if role not in schema.role_names:
            choices = ", ".join(schema.role_names)
            problems.append(f"there is no role {quote(role)}. Choose from: {choices}.")
            continue
        for reference in entries:
            indexes = _find_indexes(reference, headings)
            if not indexes:
                problems.append(f"there is no column {quote(str(reference))} for {role}.")
            for index in indexes:
                if roles.setdefault(index, role) != role:
                    problems.append(f"column {index + 1} is both {roles[index]} and {role}.")
    return roles, next(iter(problems), "")


def _find_indexes(reference: ColumnReference, headings: list[str]) -> Sequence[int]:
    """Match a string `reference` to an exact heading, then a number, then a loose heading."""
    text = clean_text(str(reference))
    if isinstance(reference, str) and text and text in headings:
        return [index for index, heading in enumerate(headings) if heading == text]
    if numbers := NUMBER_RANGE.fullmatch(text):
        first, last = int(numbers[1]), int(numbers[2] or numbers[1])
        return range(first - 1, last) if first >= 1 and last <= len(headings) else ()
    key = make_label_key(text)
    return [index for index, name in enumerate(headings) if key and make_label_key(name) == key]


def _propose_roles(
    headings: list[str], schema: Schema, explicit: Mapping[int, str], references: References
) -> dict[int, str]:
    keys = {i: make_label_key(name) for i, name in enumerate(headings) if i not in explicit}
    roles = {}
    for role in schema.roles:
        for index in () if role.name in references else role.find_columns(keys):
            roles[index] = role.name
            del keys[index]
    return roles


def _build_columns(
    headings: list[str], schema: Schema, explicit: Mapping[int, str], proposed: Mapping[int, str]
) -> list[Column]:
    repeatable = {role.name for role in schema.roles if role.repeatable}
    columns: list[Column] = []
    for index, heading in enumerate(headings):
        continues = columns and not heading and columns[-1].role in repeatable
        default = columns[-1].role if continues else schema.default_role
        role = explicit.get(index) or proposed.get(index, default)
        columns.append(Column(index, heading, role, index in explicit))
    return columns


def _check_roles(mapping: ColumnMapping) -> None:
    for role, indexes in mapping.indexes.items():
        if len(indexes) > 1 and not mapping.schema.is_repeatable(role):
            columns = mapping.get_columns(role)
            raise MappingError(
                mapping,
                f"{role} needs one column, and has {len(columns)}: {_format_columns(columns)}.",
                [(role, column) for column in columns[:2]],
            )
    if missing := mapping.schema.find_missing_roles(mapping.indexes):
        problem = f"no column has the role {' or '.join(missing)}."
        raise MappingError(mapping, problem, [(role, None) for role in missing])


def _format_columns(columns: Sequence[Column]) -> str:
    first, last = columns[0].number, columns[-1].number
    if last - first == len(columns) - 1 > 1 and not any(column.heading for column in columns):
        return f"columns {first}-{last}"
    return _join_labels([quote(c.heading) if c.heading else c.label for c in columns])


def _list_headings(mapping: ColumnMapping) -> str:
    """List each column by its number and heading, or by its first cell if there is no header."""
    row = mapping.header or mapping.rows[0]
    return _join_labels([f"{c.number} {quote(row.get_cell(c.index))}" for c in mapping.columns])


def _join_labels(labels: Sequence[str]) -> str:
    omitted_count = len(labels) - MAX_LISTED_COLUMNS
    suffix = f" and {omitted_count:,} more" if omitted_count > 0 else ""
    return ", ".join(labels[:MAX_LISTED_COLUMNS]) + suffix
