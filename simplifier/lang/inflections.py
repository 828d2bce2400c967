"""A full-form dictionary in SQLite, so that opening it reads no data."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path

from simplifier.lang.words import CACHED_WORDS, Cell, Reading
from simplifier.sqlite_tables import ReadOnlyDatabase

_FILE_NAME = "inflections.sqlite"
_COLUMNS = "form, lemma, pos, cell"
_LAST_CHARACTER = "\U0010ffff"


def write_inflections(readings: Iterable[Reading], directory: Path) -> None:
    """Store `get_readings` in `directory`. The first form given for a cell is the preferred one."""
    rows = dict.fromkeys((r.form, r.lemma, r.pos, ",".join(r.cell)) for r in readings)
    endings = {(pos, lemma[::-1]) for _, lemma, pos, _ in rows if lemma.isalpha()}
    with closing(sqlite3.connect(directory / _FILE_NAME)) as database, database:
        database.execute(f"CREATE TABLE readings ({_COLUMNS})")
        database.executemany("INSERT INTO readings VALUES (?, ?, ?, ?)", rows)
        database.execute("CREATE INDEX by_form ON readings (form)")
        database.execute("CREATE INDEX by_lemma ON readings (lemma)")
        database.execute("CREATE TABLE endings (pos, mirror, PRIMARY KEY (pos, mirror))")
        database.executemany("INSERT INTO endings VALUES (?, ?)", sorted(endings))


class Inflections:
    """Every form of every lemma, in lower case."""

    def __init__(self, directory: Path) -> None:
        self._fetch = ReadOnlyDatabase(directory / _FILE_NAME).fetch
        self._select = lru_cache(CACHED_WORDS)(self._query)

    def get_readings(self, form: str) -> tuple[Reading, ...]:
        """Return the analyses of the lower-case `form`."""
        return self._select("form", form)

    def get_paradigm(self, lemma: str, pos: str | None = None) -> list[Reading]:
        """Return the readings of `lemma` as `pos`, preferred forms first."""
        return [reading for reading in self._select("lemma", lemma) if pos in (None, reading.pos)]

    def find_form(self, lemma: str, pos: str, cell: Cell) -> str | None:
        """Return the preferred form of `lemma` as `pos` in `cell`, or None."""
        query = "SELECT form FROM readings WHERE lemma = ? AND pos = ? AND cell = ? ORDER BY rowid"
        rows = self._fetch(query, lemma, pos, ",".join(cell))
        return rows[0][0] if rows else None

    def list_lemmas_by_suffix(self, ending: str, pos: str) -> list[str]:
        """Return the one-word lemmas with the tag `pos` and the suffix `ending`."""
        query = "SELECT mirror FROM endings WHERE pos = ? AND mirror BETWEEN ? AND ?"
        rows = self._fetch(query, pos, ending[::-1], ending[::-1] + _LAST_CHARACTER)
        return [mirror[::-1] for (mirror,) in rows]

    def list_phrases(self) -> list[str]:
        """Return every multi-word form."""
        query = "SELECT DISTINCT form FROM readings WHERE instr(form, ' ')"
        return [form for (form,) in self._fetch(query)]

    def _query(self, column: str, word: str) -> tuple[Reading, ...]:
        query = f"SELECT {_COLUMNS} FROM readings WHERE {column} = ? ORDER BY rowid"
        rows = self._fetch(query, word)
        return tuple(Reading(form, lemma, pos, _parse(cell)) for form, lemma, pos, cell in rows)


@cache
def _parse(stored: str) -> Cell:
    return Cell(*stored.split(","))
