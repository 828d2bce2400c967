"""Parsing text delimited by tabs, semicolons, commas or vertical bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from simplifier.errors import InputError

NumberedCells = tuple[int, list[str]]

SAMPLE_LINES = 60
SAMPLE_CHARACTERS = 100_000
ONE_COLUMN = "\x1f"
LINE_END = re.compile(r"\r\n?|\n")
DECLARED_DELIMITER = re.compile(r'"?sep=([^"\r\n])"?(?=[\r\n])')
QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')
# A cell as a spreadsheet writes it between tabs: wholly quoted, or with no quote at all.
SPREADSHEET_CELL = re.compile(r'(?:(?<=[\t\r\n])|\A)"(?:[^"\t]|"")*+"(?=[\t\r\n]|\Z)')


def split_lines(text: str) -> Iterator[str]:
    """Yield the lines of `text`. Unlike `str.splitlines`, split only at CR, LF and CRLF."""
    return (line.rstrip("\r\n") for line in _iterate_lines(text))


def _iterate_lines(text: str) -> Iterator[str]:
    """Yield the lines of `text` with their ends, in chunks: StringIO takes 4 bytes a character."""
    start = 0
    while start < len(text):
        line_end = LINE_END.search(text, start + SAMPLE_CHARACTERS)
        end = line_end.end() if line_end else len(text)
        yield from io.StringIO(text[start:end], newline="")
        start = end


def sample_lines(text: str) -> list[str]:
    """Return the first `SAMPLE_LINES` non-blank lines of `text`."""
    lines = (line for line in split_lines(text[:SAMPLE_CHARACTERS]) if line.strip(" \t,;"))
    return list(islice(lines, SAMPLE_LINES))


def find_delimiter(text: str) -> str:
    """Detect the delimiter from `text`: the suffixes .csv and .tsv are unreliable."""
    if declared := DECLARED_DELIMITER.match(text):
        return declared[1]
    lines = sample_lines(text)
    has_tab = ["\t" in line.strip() for line in lines]
    if any(has_tab) and (2 * sum(has_tab) >= len(lines) or all(has_tab[has_tab.index(True) :])):
        return "\t"
    scores = {delimiter: _score_delimiter(lines, delimiter) for delimiter in ";,"}
    best = max(scores, key=scores.__getitem__)
    if scores[best]:
        return best
    if _score_delimiter(lines, "|"):
        return "|"
    return "\t" if any("\t" in line for line in lines) else ONE_COLUMN


def _score_delimiter(lines: list[str], delimiter: str) -> int:
    """Score `delimiter`; 0 if it looks like punctuation (a space follows, and rows are uneven)."""
    rows = list(csv.reader(lines, delimiter=delimiter))
    wide = [row for row in rows if len(row) > 1]
    if not wide:
        return 0
    unspaced_count = sum(any(not cell[:1].isspace() for cell in row[1:]) for row in wide)
    even_count = max(Counter(map(len, wide)).values())
    body_count = len(rows) - rows.index(wide[0])
    is_spaced = even_count == body_count and all(len(cell.split()) <= 3 for cell in wide[0])
    if 2 * unspaced_count <= body_count and not is_spaced:
        return 0
    # In a rectangular table, a line inside a quoted cell scores as much as a row. Otherwise a
    # wrong delimiter could win by splitting those lines.
    continuation_count = len(lines) - len(rows) if even_count == len(rows) else 0
    return 2 * len(wide) + unspaced_count + even_count + 4 * continuation_count


def split_rows(text: str, name: str) -> Iterator[NumberedCells]:
    """Yield the line number and cells of each row of `text`. Errors name the file `name`."""
    delimiter = find_delimiter(text)
    if declared := DECLARED_DELIMITER.match(text):
        text = text[declared.end() :]
    if delimiter in ("\t", ONE_COLUMN) and not _has_only_spreadsheet_quotes(text):
        return _split_unquoted(text, delimiter)
    return _split_quoted(text, name, delimiter)


def _has_only_spreadsheet_quotes(text: str) -> bool:
    """Published TSV files do not quote cells, so a sentence may open a quote and never close it."""
    return '"' in text and '"' not in SPREADSHEET_CELL.sub("", text)


def _split_unquoted(text: str, delimiter: str) -> Iterator[NumberedCells]:
    for number, line in enumerate(split_lines(text), 1):
        cells = line.split(delimiter)
        yield number, [_unescape_quotes(cell) for cell in cells] if '""' in line else cells


def _unescape_quotes(cell: str) -> str:
    if '""' in cell and QUOTED_CELL.fullmatch(cell):
        return cell[1:-1].replace('""', '"')
    return cell


def _split_quoted(text: str, name: str, delimiter: str) -> Iterator[NumberedCells]:
    # Files that were joined end to end have a byte-order mark before each one's first quote.
    lines = (line.removeprefix("\ufeff") for line in _iterate_lines(text))
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, row {number}: a quoted cell does not end where it should ({error}). "
            'Put the whole cell in quotes and double those inside it (""), or use tabs.'
        ) from error
