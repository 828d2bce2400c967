"""Distinguishing running text from a table: both can be pasted or saved as .txt."""

import csv
import re

from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.io.column_names import SYNONYMS
from simplifier.io.columns import is_sentence_and_target
from simplifier.io.delimited import SAMPLE_CHARACTERS, SAMPLE_LINES, find_delimiter, sample_lines
from simplifier.io.documents import Document
from simplifier.io.json_lines import is_json
from simplifier.io.markdown import drop_fences, unwrap_table
from simplifier.io.records import Row, Table
from simplifier.io.running_text import LIST_MARK
from simplifier.io.tables import parse_table, read_by_format
from simplifier.io.text import DecodedText
from simplifier.text import make_label_key

TABLE_SUFFIXES = (".tsv", ".csv", ".tab", ".xlsx")
SENTENCE_HEADERS = {make_label_key(name) for name in ("sentence", *SYNONYMS["sentence"])}
SPACE_RUN = re.compile(r" {2,}")


def read_prose_or_table(data: bytes, name: str, encoding: str | None = None) -> DecodedText | Table:
    """Return the file `name` as a Table if `data` is tabular, else as text in `encoding`."""
    decoded = read_by_format(data, name, encoding)
    if isinstance(decoded, Document):
        return decoded
    if isinstance(decoded, Table) or name.lower().endswith(TABLE_SUFFIXES):
        table = decoded if isinstance(decoded, Table) else parse_table(decoded, name)
        head = table.rows[:SAMPLE_LINES]
        if all(len(row.cells) == 1 for row in head):
            _check_separated_columns("\n".join(row.cells[0] for row in head), table.locate(head[0]))
        return table
    top_text, _ = unwrap_table(decoded.text[:SAMPLE_CHARACTERS])
    if is_json(top_text, name) or _is_table(top_text):
        return parse_table(decoded, name)
    _check_separated_columns(top_text, f"{name}, row 1")
    return decoded._replace(text=drop_fences(decoded.text))


def _check_separated_columns(text: str, location: str) -> None:
    """Raise InputError if `text` is a table separated by spaces or saved in a single column."""
    lines = [SPACE_RUN.split(line.strip()) for line in sample_lines(text)]
    if 2 * sum(len(cells) > 1 for cells in lines) > len(lines) and _has_rows(lines):
        raise InputError(
            f"{location}: the columns are separated by spaces. Use tabs, semicolons or commas."
        )
    if _is_table(text):
        raise InputError(
            f"{location}: each row is all in one cell. Split it with your spreadsheet's "
            "Text to Columns, and save the file again."
        )


def _is_table(text: str) -> bool:
    # Word processors put a tab after the number or bullet of a list.
    text = LIST_MARK.sub("", text[:SAMPLE_CHARACTERS])
    delimiter, lines = find_delimiter(text), sample_lines(text)
    if delimiter == "\t":
        is_tabbed = 2 * sum("\t" in line.strip() for line in lines) >= len(lines)
        return is_tabbed or _has_rows([line.split("\t") for line in lines])
    return _has_rows(list(csv.reader(lines, delimiter=delimiter)))


def _has_rows(lines: list[list[str]]) -> bool:
    """Return whether `lines` have a header, or are mostly a sentence and its target."""
    rows = [cells for cells in lines if len(cells) > 1]
    if not rows:
        return False
    has_names = all(len(cell.split()) <= 3 for cell in rows[0])
    if has_names and any(make_label_key(cell) in SENTENCE_HEADERS for cell in rows[0]):
        return True
    match_count = sum(is_sentence_and_target(Row(0, row)) for row in rows)
    return 2 * match_count > max(len(rows), len(lines) - limits.TITLE_ROWS)
