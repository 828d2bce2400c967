"""Messages about a reader's assumptions, grouped so that many rows share one line."""

from collections import defaultdict
from collections.abc import Sequence

MAX_LISTED_ROWS = 5


class Notes:
    """Row numbers by message for the file `name`, following the `initial` lines."""

    def __init__(self, name: str, initial: Sequence[str] = ()) -> None:
        self.name, self.initial = name, initial
        self.rows: dict[str, list[int]] = defaultdict(list)

    def add(self, row: int, text: str) -> None:
        """Record `text` for the row numbered `row`, unless it is empty."""
        if text:
            self.rows[text].append(row)

    def format_lines(self) -> list[str]:
        """Return the initial lines, then one line per distinct message."""
        added = (f"{self.name}, {_format_rows(rows)}: {text}." for text, rows in self.rows.items())
        return [*self.initial, *added]


def _format_rows(rows: list[int]) -> str:
    listed = ", ".join(map(str, rows[:MAX_LISTED_ROWS]))
    if len(rows) > MAX_LISTED_ROWS:
        listed += f" and {len(rows) - MAX_LISTED_ROWS:,} more"
    return f"rows {listed}" if len(rows) > 1 else f"row {listed}"
