"""The column mapping of a dataset, checked against its cells."""

from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.io.column_names import DATASET_SCHEMA, ID
from simplifier.io.columns import (
    Columns,
    list_proposed_columns,
    map_sentence_table,
    note_ignored_columns,
)
from simplifier.io.comprehension import COMPREHENSION
from simplifier.io.delimited import SAMPLE_LINES
from simplifier.io.layouts import find_layout
from simplifier.io.mapping import ColumnMapping, MappingError
from simplifier.io.notes import Notes
from simplifier.io.records import Table
from simplifier.io.schema import EXTRA, ColumnsSetting
from simplifier.io.targets import find_occurrences
from simplifier.io.text import quote
from simplifier.io.words import has_separators
from simplifier.io.writing import DATASET_KEYS


def map_dataset_columns(table: Table, setting: ColumnsSetting, notes: Notes) -> Columns:
    """Map the dataset `table` with the user's `columns` value `setting`, adding to `notes`."""
    mapping = map_sentence_table(table, DATASET_SCHEMA, setting, "gold", notes)
    columns = Columns(_keep_unused_columns(Columns(mapping, "gold")), "gold")
    stored_count = sum(
        len(columns.mapping.get_columns(role)) for role in (EXTRA, COMPREHENSION.name)
    )
    if stored_count > limits.EXTRA_COLUMNS:
        raise InputError(
            f"{table.locate(mapping.header or mapping.rows[0])}: more than the limit of "
            f"{limits.EXTRA_COLUMNS} extra columns. Remove some."
        )
    if not columns.has_targets:
        _check_unassigned_targets(columns.mapping)
    note_ignored_columns(columns.mapping, notes)
    return columns


def name_extra_columns(columns: Columns) -> dict[str, int]:
    """Return the index of each of `columns` that is stored as an extra, by a unique name."""
    mapping = columns.mapping
    layout = find_layout(mapping.rows)
    published = layout.extra_names if layout.name == columns.layout else {}
    indexes = {column.role: column.index for column in mapping.get_columns(ID.name)}
    for number, column in enumerate(mapping.get_columns(COMPREHENSION.name), 1):
        indexes[f"{COMPREHENSION.name} {number}"] = column.index
    for column in mapping.get_columns(EXTRA):
        name = column.heading or published.get(column.number, column.label)
        is_taken = name in indexes or name in DATASET_KEYS
        indexes[f"{name} ({column.number})" if is_taken else name] = column.index
    return indexes


def _keep_unused_columns(columns: Columns) -> ColumnMapping:
    """Make `votes`, `rank` and `accepted` extras where they cannot describe one substitute."""
    mapping = columns.mapping
    unused = {"votes", "rank", "accepted"} & mapping.indexes.keys()
    if unused and columns.word_indexes:
        unused.discard("accepted")
        if not has_separators(columns):
            unused.discard("votes")
            targets = {
                (columns.read(r, "sentence"), columns.read(r, "target")) for r in columns.rows
            }
            if len(targets) < len(columns.rows):
                unused.discard("rank")
    return mapping.reassign({i: EXTRA for role in unused for i in mapping.indexes[role]})


def _check_unassigned_targets(mapping: ColumnMapping) -> None:
    """Refuse an extra column whose cells all occur in their sentences, as targets do."""
    rows = mapping.rows[:SAMPLE_LINES]
    for column in list_proposed_columns(mapping, EXTRA):
        pairs = [(mapping.get_cell(row, "sentence"), row.get_cell(column.index)) for row in rows]
        if all(_is_possible_target(*pair) for pair in pairs):
            problem = f"{quote(column.label)} has no role, and its cells look like targets."
            raise MappingError(mapping, problem, [("target", column), (EXTRA, column)])


def _is_possible_target(sentence: str, word: str) -> bool:
    is_phrase = any(map(str.isalpha, word)) and 2 * len(word) < len(sentence)
    return is_phrase and bool(find_occurrences(sentence, word))
