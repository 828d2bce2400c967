"""Parsing JSON Lines, or one JSON array of objects, into rows."""

import json
import re
from collections.abc import Iterator
from typing import Any

from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.io.delimited import NumberedCells
from simplifier.io.text import UNSTORABLE, check_cells, check_limit, check_rows, quote

JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
ARRAY_START = re.compile(r"\s*\[")
ARRAY_END = re.compile(r"\]\s*\Z")
SEPARATORS = re.compile(r"[\s,]*")


def is_json(text: str, name: str) -> bool:
    """Return whether the suffix of `name` or the start of `text` indicates JSON."""
    return name.lower().endswith((".jsonl", ".ndjson", ".json")) or bool(JSON_START.match(text))


def split_objects(text: str, name: str) -> list[NumberedCells]:
    """Return a header of all keys in `text`, then a row per object. Nested values stay JSON."""
    columns: dict[str, int] = {}
    rows, cell_count = [], 0
    for number, record in _decode_objects(text, name):
        cells = _build_cells(record, columns, f"{name}, row {number}")
        check_cells(cell_count := cell_count + len(cells), name)
        rows.append((number, cells))
        check_rows(len(rows), name)
    return [(1, list(columns)), *rows]


def _build_cells(record: dict[str, Any], columns: dict[str, int], location: str) -> list[str]:
    """Return the values of `record` in column order, adding its new keys to `columns`."""
    indexes = [columns.setdefault(key, len(columns)) for key in record]
    if len(columns) > limits.CANDIDATES:
        raise InputError(f"{location}: more than {limits.CANDIDATES:,} field names. Remove some.")
    cells = [""] * (max(indexes, default=0) + 1)
    for index, value in zip(indexes, record.values(), strict=True):
        cells[index] = _format_value(value)
    if UNSTORABLE.search("".join([*record, *cells])):
        raise InputError(f"{location}: a \\u escape is not a character. Remove it.")
    if len(columns) == 1 and cells[0].startswith(('[{"', '["')):
        raise InputError(
            f"{location}: the rows are inside {quote(next(iter(columns)))}. "
            "Give a list of objects alone, or one object a line."
        )
    return cells


def _decode_objects(text: str, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    array = ARRAY_START.match(text)
    position = array.end() if array else 0
    decoder = json.JSONDecoder()
    number, start = 1, 0
    # The decoder sees only a window of `text`, which bounds the memory that one object takes.
    window, offset = text[: 2 * limits.ROW_BYTES], 0
    while (separator := SEPARATORS.match(text, position)) and separator.end() < len(text):
        number += text.count("\n", start, separator.end())
        start = separator.end()
        if array and ARRAY_END.match(text, start):
            return
        if start - offset > limits.ROW_BYTES:
            window, offset = text[start : start + 2 * limits.ROW_BYTES], start
        try:
            record, end = decoder.raw_decode(window, start - offset)
        except (ValueError, RecursionError) as error:
            length = offset + getattr(error, "pos", 0) - start
            check_limit(length, limits.ROW_BYTES, "bytes", f"{name}, row {number}")
            raise _make_parse_error(name, number, getattr(error, "msg", "too large")) from error
        position = offset + end
        if not isinstance(record, dict):
            raise _make_parse_error(name, number, "no braces")
        yield number, record
    if array:
        raise InputError(f"{name}, row {number}: the list has no closing ]. Is it truncated?")


def _make_parse_error(name: str, number: int, cause: str) -> InputError:
    return InputError(
        f"{name}, row {number}: not a JSON object ({cause}). "
        'Write one a line, such as {"sentence": "…"}.'
    )


def _format_value(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
