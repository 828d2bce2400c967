"""Recognising the published layouts that have no header, from their first data row."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from simplifier.io import limits
from simplifier.io.records import Row, Table
from simplifier.io.schema import ColumnsSetting
from simplifier.io.sentences import ends_sentence
from simplifier.text import make_label_key

INTEGER = re.compile(r"(\d{1,9})(?:[.,]0+)?")
RANKED_WORD = re.compile(r"(\d{1,9}):(.+)")
COMPLEXITY = re.compile(r"(?:[01](?:[.,]\d+)?)?")
MAX_TITLE_WORDS = 4


@dataclass(frozen=True)
class Layout:
    """A column order. Columns are numbered from 1."""

    name: str
    matches: Callable[[Row], bool]
    columns: Mapping[str, int]
    first_word_column: int | None = None
    extra_names: Mapping[int, str] = field(default_factory=dict)


def is_sentence(text: str) -> bool:
    """Return whether `text` is too long for a title or heading, and has final punctuation."""
    return len(text.split()) > MAX_TITLE_WORDS and ends_sentence(text)


def is_sentence_and_target(row: Row, sentence_index: int = 0, target_index: int = 1) -> bool:
    """Return whether `row` has a sentence at `sentence_index` with the word at `target_index`."""
    sentence, word = row.get_cell(sentence_index), row.get_cell(target_index)
    has_words = len(sentence.split()) > 2 or ends_sentence(sentence)
    key = make_label_key(word)
    return has_words and bool(key) and key in make_label_key(sentence)


def _is_benchls_row(row: Row) -> bool:
    return bool(INTEGER.fullmatch(row.get_cell(2)) and RANKED_WORD.fullmatch(row.get_cell(3)))


def _is_cwi_row(row: Row) -> bool:
    has_offsets = all(INTEGER.fullmatch(row.get_cell(index)) for index in (2, 3))
    return has_offsets and " " not in row.cells[0] and is_sentence_and_target(row, 1, 4)


def _is_mlsp_row(row: Row) -> bool:
    has_labels = " " not in row.get_cell(0) + row.get_cell(1)
    has_complexity = bool(COMPLEXITY.fullmatch(row.get_cell(4)))
    return has_labels and has_complexity and is_sentence_and_target(row, 2, 3)


CWI_EXTRAS = (
    "native annotators",
    "non-native annotators",
    "native votes",
    "non-native votes",
    "complex",
    "complexity",
)
PUBLISHED_LAYOUTS = (
    Layout("BenchLS", _is_benchls_row, {"sentence": 1, "target": 2, "token_index": 3}, 4),
    Layout(
        "CWI 2018",
        _is_cwi_row,
        {"id": 1, "sentence": 2, "start": 3, "end": 4, "target": 5},
        extra_names=dict(enumerate(CWI_EXTRAS, 6)),
    ),
    Layout(
        "MLSP",
        _is_mlsp_row,
        {"id": 1, "sentence": 3, "target": 4},
        6,
        {2: "language", 5: "complexity"},
    ),
)
TSAR = Layout("TSAR", is_sentence_and_target, {"sentence": 1, "target": 2}, 3)
ONE_COLUMN = Layout("table", lambda row: len(row.cells) == 1, {"sentence": 1})


def is_data_row(row: Row) -> bool:
    """Return whether `row` is data, even if some of its words are also headings."""
    return len(row.cells) > 1 and (
        is_sentence(row.cells[0]) or any(each.matches(row) for each in (TSAR, *PUBLISHED_LAYOUTS))
    )


def find_layout(rows: list[Row]) -> Layout:
    """Return the layout of the data `rows`. TSAR is the default for several columns."""
    if all(map(ONE_COLUMN.matches, rows)):
        return ONE_COLUMN
    return next((layout for layout in PUBLISHED_LAYOUTS if layout.matches(rows[0])), TSAR)


def count_titles(rows: list[Row]) -> int:
    """Count the title `rows`: short ones above the first multi-cell row, or one leading word."""
    first = next((i for i, row in enumerate(rows) if len(row.cells) > 1), None)
    if first is None:
        return int(len(rows) > 1 and rows[0].cells[0].isalpha() and " " in rows[1].cells[0])
    if first > limits.TITLE_ROWS or any(is_sentence(row.cells[0]) for row in rows[:first]):
        return 0
    return first


def is_sentence_pair(sentence: str, other: str) -> bool:
    """Return whether `other` is long enough to be a rewriting of `sentence`."""
    return (len(other.split()) > 1 and 2 * len(other) > len(sentence)) or len(other.split()) > 4


def propose_dataset_columns(table: Table) -> ColumnsSetting:
    """Return the column numbers by role for a dataset `table` with no header."""
    return _list_columns(find_layout(table.rows[count_titles(table.rows) :]), "gold")


def propose_output_columns(table: Table) -> ColumnsSetting:
    """Return the column numbers by role for an outputs `table` with no header."""
    rows = table.rows[count_titles(table.rows) :]
    layout = find_layout(rows)
    if layout is ONE_COLUMN:
        return {"output": 1}
    pair_count = sum(is_sentence_pair(row.get_cell(0), row.get_cell(1)) for row in rows)
    if all(len(row.cells) <= 2 for row in rows) and 2 * pair_count > len(rows):
        has_ids = all(row.cells[0].isascii() and " " not in row.cells[0] for row in rows)
        return {"id" if has_ids else "sentence": 1, "output": 2}
    return _list_columns(layout, "candidates")


def _list_columns(layout: Layout, word_role: str) -> ColumnsSetting:
    words = {word_role: layout.first_word_column} if layout.first_word_column else {}
    return {**layout.columns, **words}
