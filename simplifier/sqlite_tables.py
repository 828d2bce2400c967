"""Read-only SQLite key-value tables, which open in constant time."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any


def write_table(path: Path, entries: Mapping[str, Any]) -> None:
    """Write `entries` to a new database at `path`, with the values as JSON."""
    rows = ((key, json.dumps(entries[key], ensure_ascii=False)) for key in sorted(entries))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE entries (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID")
        database.executemany("INSERT INTO entries VALUES (?, ?)", rows)


class ReadOnlyDatabase:
    """A thread-safe connection to the immutable database at `path`."""

    def __init__(self, path: Path) -> None:
        # An immutable file takes no locks, so a forked worker can keep the connection.
        uri = f"{path.resolve().as_uri()}?immutable=1"
        self._connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
        self._lock = threading.Lock()

    def fetch(self, query: str, *values: str) -> list[tuple[str, ...]]:
        """Return all rows of `query` with the parameters `values`."""
        # Threads must not use a connection's prepared statements at the same time.
        with self._lock:
            return self._connection.execute(query, values).fetchall()


class KeyValueTable:
    """A mapping from strings to JSON values, written to `path` by `write_table`."""

    def __init__(self, path: Path) -> None:
        self._fetch = ReadOnlyDatabase(path).fetch

    def get(self, key: str, default: Any) -> Any:
        """Return the value of `key`, or `default`."""
        rows = self._fetch("SELECT value FROM entries WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else default

    def keys(self, containing: str = "") -> list[str]:
        """Return the keys that have the substring `containing`."""
        rows = self._fetch("SELECT key FROM entries WHERE instr(key, ?)", containing)
        return [key for (key,) in rows]

    def items(self) -> Iterator[tuple[str, Any]]:
        for key, value in self._fetch("SELECT key, value FROM entries"):
            yield key, json.loads(value)
