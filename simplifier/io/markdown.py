"""Extracting a code-fenced or Markdown table from surrounding text, such as a chat reply."""

import re
from collections.abc import Iterator

from simplifier.io.delimited import sample_lines, split_lines
from simplifier.io.limits import TITLE_ROWS

FENCE = re.compile(r"\s*+```+[\w+-]*\s*")
RULE = re.compile(r"(?=.*\|)\s*+\|?(?:\s*+:?-+:?\s*+(?:\||$))+\s*")
BAR = re.compile(r"(?<!\\)\|")
EMPHASIS = re.compile(r"\*\*([^*]+)\*\*|`([^`]+)`")

# A line of the table, or None for a line outside it.
Line = str | None


def unwrap_table(text: str) -> tuple[str, list[int]]:
    """Return the table in `text`, with line numbers preserved, and the removed lines' numbers.

    Text that does not start with such a table is returned unchanged.
    """
    removed: list[int] = []
    for pattern, unwrap in ((FENCE, _read_fenced), (RULE, _read_markdown)):
        if _has_leading_match(pattern, text):
            lines = list(unwrap(list(split_lines(text))))
            removed += [number for number, line in enumerate(lines, 1) if line is None]
            text = "\n".join(line or "" for line in lines)
    return text, sorted(removed)


def drop_fences(text: str) -> str:
    """Return `text` with its code fence lines blanked, if it starts with a fence."""
    if not _has_leading_match(FENCE, text):
        return text
    return "\n".join("" if FENCE.fullmatch(line) else line for line in split_lines(text))


def _has_leading_match(pattern: re.Pattern[str], text: str) -> bool:
    """Return whether `pattern` matches a line near the top of `text`, outside a quoted cell."""
    quote_count = 0
    for line in sample_lines(text)[: TITLE_ROWS + 2]:
        if pattern.fullmatch(line):
            return quote_count % 2 == 0
        quote_count += line.count('"')
    return False


def _read_fenced(lines: list[str]) -> Iterator[Line]:
    # An unpaired fence may be the opening or the closing one, so keep both sides.
    is_unpaired = sum(bool(FENCE.fullmatch(line)) for line in lines) == 1
    is_inside = is_unpaired
    for line in lines:
        if FENCE.fullmatch(line):
            is_inside = is_unpaired or not is_inside
            yield ""
        else:
            yield line if is_inside or not line.strip() else None


def _read_markdown(lines: list[str]) -> Iterator[Line]:
    for line in lines:
        if not line.strip() or RULE.fullmatch(line):
            yield ""
        else:
            yield _quote_cells(line) if BAR.search(line) else None


def _quote_cells(line: str) -> str:
    """Convert the Markdown row `line` to CSV."""
    cells = BAR.split(EMPHASIS.sub(r"\1\2", line).strip().removeprefix("|"))
    plain = (cell.strip().replace("\\|", "|").replace('"', '""') for cell in cells)
    return ",".join(f'"{cell}"' for cell in plain)
