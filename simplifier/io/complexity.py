"""Reading gold or predicted complexity, in the CompLex and MLSP layouts or as bare values."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from simplifier.errors import InputError
from simplifier.io.column_names import DATASET_SCHEMA, SHARED_ROLES
from simplifier.io.columns import list_proposed_columns
from simplifier.io.mapping import ColumnMapping, MappingError, RowError, map_columns
from simplifier.io.options import ReadOptions
from simplifier.io.records import Row, Table
from simplifier.io.schema import IGNORE, ColumnsSetting, Role, Schema
from simplifier.io.score_columns import NUMBER, parse_number
from simplifier.io.tables import read_table
from simplifier.io.text import quote
from simplifier.text import make_label_key, make_match_key

# Column numbers by the width of a table with no header. Wider ones are MLSP's with substitutes.
LAYOUTS: dict[int, ColumnsSetting] = {
    1: {"complexity": 1},
    2: {"id": 1, "complexity": 2},
    3: {"sentence": 1, "target": 2, "complexity": 3},
    5: {"id": 1, "sentence": 3, "target": 4, "complexity": 5},
}
MLSP_WIDTH = 5
PREDICTION_HEADING = re.compile("pred|score|output|complexity")


class ComplexityRow(NamedTuple):
    number: int
    id: str
    sentence: str
    target: str
    value: float


def _propose_columns(table: Table) -> ColumnsSetting:
    return LAYOUTS.get(min(len(table.rows[0].cells), MLSP_WIDTH), {})


def _has_number(row: Row) -> bool:
    return any(map(NUMBER.fullmatch, row.cells))


COMPLEXITY_SCHEMA = Schema(
    roles=(
        *(role for role in SHARED_ROLES if role.name in ("id", "sentence", "target")),
        Role("complexity", ["prediction", "predicted complexity", "score", "complejidad"]),
        *(role for role in DATASET_SCHEMA.roles if role.name == "gold"),
    ),
    required=[["complexity"]],
    default_role=IGNORE,
    is_data_row=_has_number,
    propose_columns=_propose_columns,
)


def _map_file(data: bytes, name: str, options: ReadOptions) -> ColumnMapping:
    table = read_table(data, name, options.encoding or None)
    return map_columns(table, COMPLEXITY_SCHEMA, options.columns)


def is_complexity_file(data: bytes, name: str, options: ReadOptions) -> bool:
    """Return whether the file `name`, read from `data` with `options`, has only complexity values.

    A file that also has substitutes does not count.
    """
    if "complexity" in options.columns:
        return True
    try:
        mapping = _map_file(data, name, options)
    except InputError:
        return False
    if not all(NUMBER.fullmatch(mapping.get_cell(row, "complexity")) for row in mapping.rows[:20]):
        return False
    if not mapping.header:
        return len(mapping.columns) <= MLSP_WIDTH
    is_bare = len(mapping.columns) <= len(mapping.indexes.keys() - {IGNORE})
    is_named = mapping.get_columns("complexity")[0].heading.lower() == "complexity"
    return "gold" not in mapping.indexes and (is_bare or (is_named and "target" in mapping.indexes))


def read_complexity(data: bytes, name: str, options: ReadOptions) -> list[ComplexityRow]:
    """Parse the file `name` from `data`, with the columns and encoding in `options`."""
    mapping, rows = _map_file(data, name, options), []
    _check_one_value_column(mapping)
    for row in mapping.rows:
        row_id, sentence, target = (mapping.get_cell(row, r) for r in ("id", "sentence", "target"))
        try:
            value = parse_number(mapping.get_cell(row, "complexity"), "complexity")
        except InputError as error:
            raise RowError(mapping, f"{mapping.table.locate(row)}: {error}") from None
        rows.append(ComplexityRow(row.number, row_id, sentence, target, value))
    if not rows:
        raise InputError(f"{name} has a header and nothing below it. Add some rows.")
    return rows


def _check_one_value_column(mapping: ColumnMapping) -> None:
    """Refuse predictions beside a copy of the gold, which would be scored against itself."""
    for chosen in list_proposed_columns(mapping, "complexity"):
        for other in list_proposed_columns(mapping, IGNORE):
            if PREDICTION_HEADING.search(make_label_key(other.heading)):
                problem = (
                    f"both {quote(chosen.label)} and {quote(other.label)} could hold the values."
                )
                raise MappingError(
                    mapping, problem, [("complexity", other), ("complexity", chosen)]
                )


def match_complexity(
    gold: Sequence[ComplexityRow], predictions: Sequence[ComplexityRow], name: str
) -> list[float]:
    """Return the value in `predictions`, from the file `name`, for each row of `gold`.

    Rows join by id if both sides have ids, else by sentence and target, else by position.
    """
    rows = [*gold, *predictions]
    get_key: Callable[[ComplexityRow], Hashable]
    if all(row.id for row in rows):
        get_key = _get_id
    elif all(row.sentence and row.target for row in rows):
        get_key = _get_text_key
    elif len(gold) == len(predictions):
        return [row.value for row in predictions]
    else:
        raise InputError(
            f"{name} has {len(predictions):,} predictions, and the gold has {len(gold):,} rows. "
            "Give one a line in the gold's order, or give both files an id column."
        )
    queues: dict[Hashable, deque[ComplexityRow]] = defaultdict(deque)
    for row in predictions:
        queues[get_key(row)].append(row)
    values = []
    for row in gold:
        if not (queue := queues[get_key(row)]):
            raise InputError(
                f"{name} has no prediction for row {row.number} of the gold, "
                f"{quote(row.id or row.target)}. Every row needs one."
            )
        values.append(queue.popleft().value)
    if repeated := next((queue[0] for row in gold if (queue := queues[get_key(row)])), None):
        raise InputError(f"{name}, row {repeated.number}: a second prediction. Keep one.")
    return values


def _get_id(row: ComplexityRow) -> Hashable:
    return row.id


def _get_text_key(row: ComplexityRow) -> Hashable:
    return make_match_key(row.sentence), make_match_key(row.target)
