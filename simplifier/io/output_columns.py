"""The column mapping of an outputs table, checked against its cells."""

from simplifier.io.column_names import OUTPUTS_SCHEMA
from simplifier.io.columns import (
    Columns,
    list_proposed_columns,
    map_sentence_table,
    note_ignored_columns,
)
from simplifier.io.layouts import is_sentence_pair
from simplifier.io.mapping import ColumnMapping, MappingError
from simplifier.io.notes import Notes
from simplifier.io.records import Table
from simplifier.io.schema import IGNORE, ColumnsSetting, Role
from simplifier.io.score_columns import check_score_columns
from simplifier.io.text import quote
from simplifier.io.words import looks_like_list
from simplifier.text import make_label_key

SYSTEM = Role("system", ["system name", "sys name", "model", "sistema", "modelo", "système"])


def map_output_columns(table: Table, setting: ColumnsSetting, notes: Notes) -> Columns:
    """Map the outputs `table` with the user's `columns` value `setting`, adding to `notes`.

    The result has either an `output` column, or the columns of candidates for targets.
    """
    mapping = map_sentence_table(table, OUTPUTS_SCHEMA, setting, "candidates", notes)
    if len(mapping.columns) == 1:
        mapping = mapping.reassign({0: "output"})
    columns = Columns(mapping, "candidates")
    mapping = check_score_columns(_choose_outputs(columns))
    columns = Columns(mapping, "candidates")
    if not {"output", "candidates"} & mapping.indexes.keys() and columns.layout != "TSAR":
        suggestions = [("output", None), ("candidates", None)]
        raise MappingError(mapping, "no column holds outputs.", suggestions)
    if "output" not in mapping.indexes:
        if not {"sentence", "id"} & mapping.indexes.keys():
            problem = "there are candidates, but no column “sentence” or “id”."
            raise MappingError(mapping, problem, [("sentence", None), ("id", None)])
        if not columns.has_targets and "id" not in mapping.indexes:
            raise MappingError(mapping, "there are candidates, but no targets.", [("target", None)])
    _check_one_system(mapping)
    note_ignored_columns(mapping, notes)
    return columns


def _choose_outputs(columns: Columns) -> ColumnMapping:
    """Decide between the `output` column and the `candidates` columns, and leave out the other."""
    mapping = columns.mapping
    if "output" not in mapping.indexes:
        return mapping
    [output], candidates = mapping.get_columns("output"), mapping.get_columns("candidates")
    has_explicit_candidates = any(column.is_explicit for column in candidates)
    has_words = not output.is_explicit and columns.has_targets and _has_word_outputs(columns)
    if (
        candidates
        and output.is_explicit == has_explicit_candidates
        and (has_words or output.is_explicit)
    ):
        problem = "both the column of outputs and that of candidates could be the system's."
        raise MappingError(mapping, problem, [(IGNORE, output), (IGNORE, candidates[0])])
    if candidates and not output.is_explicit and (columns.has_targets or has_explicit_candidates):
        return mapping.reassign({output.index: IGNORE})
    if has_words:
        return mapping.reassign({output.index: "candidates"})
    unused = [*candidates, *mapping.get_columns("rank")]
    return mapping.reassign({column.index: IGNORE for column in unused})


def _has_word_outputs(columns: Columns) -> bool:
    """Return whether the `output` column holds words or word lists rather than sentences."""
    pairs = [(columns.read(row, "sentence"), columns.read(row, "output")) for row in columns.rows]
    filled = [(sentence, output) for sentence, output in pairs if output]
    # A long list of candidates has as many words as a sentence, but a separator after most.
    count = sum(is_sentence_pair(*pair) and not looks_like_list(pair[1]) for pair in filled)
    return 2 * count < len(filled)


def _check_one_system(mapping: ColumnMapping) -> None:
    keys = {c.index: make_label_key(c.heading) for c in list_proposed_columns(mapping, IGNORE)}
    for index in SYSTEM.find_columns(keys):
        if len(names := {row.get_cell(index) for row in mapping.rows} - {""}) > 1:
            column = mapping.columns[index]
            problem = (
                f"{quote(column.heading)} names {len(names):,} systems, and a run is one system. "
                "Give each its own file, or leave the column out to pool them."
            )
            raise MappingError(mapping, problem, [(IGNORE, column)])
