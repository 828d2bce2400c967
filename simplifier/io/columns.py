"""Reading the cells of a dataset or outputs table through its column mapping."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.io.column_names import GOLD_COLUMN, LEXMTURK_SENTENCE, WORD_COLUMN
from simplifier.io.layouts import (
    INTEGER,
    MAX_TITLE_WORDS,
    count_titles,
    find_layout,
    is_data_row,
    is_sentence_and_target,
)
from simplifier.io.mapping import Column, ColumnMapping, MappingError, RowError, map_columns
from simplifier.io.notes import Notes
from simplifier.io.records import Row, Table, TargetLocator
from simplifier.io.schema import HEADER, IGNORE, ColumnsSetting, Schema, parse_columns
from simplifier.io.text import check_length, quote
from simplifier.text import make_label_key

NUMBERED_HEADING = re.compile(r"\D*(\d{1,9})")


@dataclass(frozen=True)
class Columns:
    """Typed access to the rows of `mapping`. `word_role` is `gold` or `candidates`."""

    mapping: ColumnMapping
    word_role: str

    @property
    def rows(self) -> list[Row]:
        return self.mapping.rows

    @cached_property
    def layout(self) -> str:
        if not self.mapping.header:
            layout = find_layout(self.rows)
            is_applied = self.mapping.indexes.get("sentence") == [layout.columns["sentence"] - 1]
            return layout.name if is_applied and "target" in self.mapping.indexes else "table"
        keys = map(make_label_key, self.mapping.header.cells)
        return "LexMTurk" if make_label_key(LEXMTURK_SENTENCE) in keys else "table"

    @cached_property
    def word_indexes(self) -> list[int]:
        """The columns of substitutes or candidates, by their headings' numbers if all have one."""
        columns = self.mapping.get_columns(self.word_role)
        numbers = {
            c.index: int(m[1]) for c in columns if (m := NUMBERED_HEADING.fullmatch(c.heading))
        }
        if len(numbers) < len(columns):
            return [column.index for column in columns]
        return sorted(numbers, key=numbers.__getitem__)

    @cached_property
    def has_targets(self) -> bool:
        return any(self.read(row, "target") or self.read(row, "start") for row in self.rows)

    def locate_error(self, row: Row, error: InputError) -> RowError:
        """Return `error` prefixed with the location of `row`."""
        maybe_header = not self.mapping.header and row is self.rows[0]
        hint = f" If this row is a header, use --column {HEADER}={row.number}." * maybe_header
        return RowError(self.mapping, f"{self.mapping.table.locate(row)}: {error}{hint}")

    def read(self, row: Row, role: str) -> str:
        """Return the cell of `row` in the column for `role`, or "" if there is none."""
        return self.mapping.get_cell(row, role)

    def read_number(self, row: Row, role: str) -> int | None:
        """Return the integer of `row` in the column for `role`, or None if the cell is empty."""
        cell = self.read(row, role)
        if not cell:
            return None
        if number := INTEGER.fullmatch(cell):
            return int(number[1])
        raise InputError(f"{role} is {quote(cell)}. Write a whole number.")

    def read_sentence(self, row: Row) -> str:
        """Return the sentence of `row`, or raise InputError if it is empty."""
        text = self.read(row, "sentence")
        if self.layout == "LexMTurk" and text.startswith('"') and text.endswith('"'):
            text = text[1:-1].strip()
        if not text:
            raise InputError("the sentence is empty. Fill it in, or remove the row.")
        return text

    def read_locator(self, row: Row) -> TargetLocator | None:
        """Return the target locator of `row`, or None if it has no word and no offset."""
        word = check_word(self.read(row, "target"))
        start, end, token = (self.read_number(row, r) for r in ("start", "end", "token_index"))
        return TargetLocator(word, start, end, token) if word or start is not None else None

    def read_word_cells(self, row: Row) -> list[str]:
        """Return the non-empty substitute or candidate cells of `row`."""
        width = len(row.cells)
        return [cell for i in self.word_indexes if i < width and (cell := row.cells[i])]


def check_word(word: str) -> str:
    """Return `word`, or raise InputError if it exceeds `limits.WORD_CHARACTERS`."""
    if len(word) > limits.WORD_CHARACTERS:
        raise InputError(
            f"{quote(word)} is longer than the limit of {limits.WORD_CHARACTERS} characters for "
            "a target or a candidate. Check the order of the columns."
        )
    return word


def map_sentence_table(
    table: Table, schema: Schema, setting: ColumnsSetting, word_role: str, notes: Notes
) -> ColumnMapping:
    """Map `table` with the steps that datasets and outputs share, adding to `notes`.

    `setting` is the user's `columns`, and `word_role` the role in `schema` of word columns.
    """
    setting = parse_columns(setting)
    mapping = map_columns(table, schema, setting)
    if HEADER not in setting and (number := _correct_header(mapping)) is not None:
        mapping = map_columns(table, schema, {**setting, HEADER: number})
    if not mapping.rows:
        raise InputError(f"{table.name} has a header and nothing below it. Add some rows.")
    if mapping.header:
        mapping = _assign_unnamed_columns(_choose_word_columns(mapping, word_role), word_role)
    else:
        title_count = count_titles(mapping.rows)
        for row in mapping.rows[:title_count]:
            notes.add(row.number, "taken as a title, and left out")
        mapping = replace(mapping, rows=mapping.rows[title_count:])
    if len(mapping.get_columns(word_role)) > limits.CANDIDATES:
        row = max(mapping.rows, key=lambda each: len(each.cells))
        raise InputError(
            f"{table.locate(mapping.header or row)}: more than the limit of "
            f"{limits.CANDIDATES:,} columns of words. Keep the best."
        )
    for row in mapping.rows:
        check_length(mapping.get_cell(row, "sentence"), table.locate(row))
    return mapping


def list_proposed_columns(mapping: ColumnMapping, role: str) -> list[Column]:
    """Return the columns of `mapping` that have `role` without the user having chosen it."""
    return [column for column in mapping.get_columns(role) if not column.is_explicit]


def note_ignored_columns(mapping: ColumnMapping, notes: Notes) -> None:
    """Add to `notes` the columns of `mapping` that are left out."""
    if labels := mapping.format_columns(IGNORE):
        notes.add((mapping.header or mapping.rows[0]).number, f"left out: {labels}")


def _correct_header(mapping: ColumnMapping) -> int | None:
    """Return another header row number for `mapping`, 0 for no header, or None if it is right."""
    if mapping.header:
        is_title = len(mapping.header.cells) == 1 and any(map(is_data_row, mapping.rows[:1]))
        return 0 if is_title and is_sentence_and_target(mapping.rows[0]) else None
    first, *others = mapping.rows[count_titles(mapping.rows) :][:2]
    has_short_cells = len(first.cells) > 1 and not _has_long_cell(first) and not is_data_row(first)
    is_header = has_short_cells and all(first.cells[1:]) and any(map(_has_long_cell, others))
    return first.number if is_header and not first.cells[0].endswith((".", "!", "?")) else None


def _has_long_cell(row: Row) -> bool:
    return any(len(cell.split()) >= MAX_TITLE_WORDS for cell in row.cells)


def _choose_word_columns(mapping: ColumnMapping, role: str) -> ColumnMapping:
    """Keep one group of word columns: mixing two could score a system against itself."""
    named = [column for column in list_proposed_columns(mapping, role) if column.heading]
    groups: dict[str, list[Column]] = {}
    for pattern in (GOLD_COLUMN, WORD_COLUMN):
        for column in named:
            if match := pattern.fullmatch(make_label_key(column.heading)):
                groups.setdefault(match[1], []).append(column)
        if groups:
            break
    if len(groups) > 1:
        first, second, *_ = (group[0] for group in groups.values())
        problem = f"both {quote(first.heading)} and {quote(second.heading)} could hold the {role}."
        raise MappingError(mapping, problem, [(role, first), (role, second)])
    kept = {column.index for group in groups.values() for column in group}
    default = mapping.schema.default_role
    return mapping.reassign({c.index: default for c in named if c.index not in kept})


def _assign_unnamed_columns(mapping: ColumnMapping, word_role: str) -> ColumnMapping:
    """Cells past the header are further words if it ends with a target or word column."""
    width = len(mapping.header.cells) if mapping.header else 0
    unnamed = [
        c for c in mapping.columns if not (c.heading or c.is_explicit or c.role == word_role)
    ]
    roles = {column.index: IGNORE for column in unnamed}
    if surplus := [column.index for column in unnamed if column.index >= width]:
        if mapping.columns[width - 1].role not in ("target", "token_index"):
            row = next(row for row in mapping.rows if len(row.cells) > surplus[0])
            raise RowError(
                mapping,
                f"{mapping.table.locate(row)} has {len(row.cells)} cells, and the header has "
                f"{width}. Name every column, and put quotes around a sentence that holds the "
                "separator.",
            )
        roles |= dict.fromkeys(surplus, word_role)
    return mapping.reassign(roles)
