"""Lexique 3 (New 2006): frequencies, phonology and neighbours of French lemmas."""

import csv
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from simplifier.lang.words import CACHED_WORDS
from simplifier.resource_specs import Build
from simplifier.sqlite_tables import KeyValueTable, write_table

_FILE = "lexique.sqlite"
_PARTS_OF_SPEECH = {"NOM": "NOUN", "VER": "VERB", "AUX": "VERB", "ADJ": "ADJ", "ADV": "ADV"}


class LexiqueEntry(NamedTuple):
    """A lemma in one part of speech. Frequencies are per million words, over all its forms."""

    pos: str
    phonemes: str
    sound_pattern: str  # C, V or Y for each phoneme.
    subtitles: float
    books: float
    homographs: float
    homophones: float
    spelling_neighbours: float
    sound_neighbours: float
    uniqueness_point: float
    syllables: float
    known_by: float  # The percentage of respondents who know it; 0 if not surveyed.
    spelling_distance: float  # The mean edit distance to its 20 nearest words.
    sound_distance: float
    morphemes: float


_NUMERIC_COLUMNS = (
    "freqlemfilms2", "freqlemlivres", "nbhomogr", "nbhomoph", "voisorth", "voisphon", "puorth",
    "nbsyll", "deflem", "old20", "pld20", "nbmorph",
)  # fmt: skip


class Lexique:
    def __init__(self, directory: Path) -> None:
        self._table = KeyValueTable(directory / _FILE)
        self.find = lru_cache(CACHED_WORDS)(self._find)

    def _find(self, lemma: str, pos: str | None = None) -> LexiqueEntry | None:
        """Return the entry for `lemma` as `pos`, or else in its most frequent part of speech."""
        key = lemma.lower().replace("œ", "oe")
        entries = [LexiqueEntry(*values) for values in self._table.get(key, [])]
        return max(entries, key=lambda entry: (entry.pos == pos, entry.subtitles), default=None)

    def frequency(self, lemma: str, pos: str | None = None) -> float:
        """Return the subtitle frequency per million of `lemma` as `pos`; 0 without an entry."""
        entry = self.find(lemma, pos)
        return entry.subtitles if entry else 0.0


def prepare_lexique(build: Build) -> None:
    """Convert `build`'s Lexique file to a table of entries by lemma."""
    entries = defaultdict(list)
    with build.find("Lexique383.txt")[0].open(encoding="latin-1", newline="") as file:
        rows = csv.reader(file, delimiter="\t")
        names = [heading.partition("_")[2] for heading in next(rows)]
        for cells in rows:
            row = dict(zip(names, cells, strict=True))
            if row["islem"] == "1":
                entries[row["ortho"]].append(_read_entry(row))
    write_table(build.directory / _FILE, entries)


def _read_entry(row: dict[str, str]) -> list[str | float]:
    pos = _PARTS_OF_SPEECH.get(row["cgram"], row["cgram"])
    numbers = [float(row[name].replace(",", ".") or 0) for name in _NUMERIC_COLUMNS]
    return [pos, row["phon"], row["p_cvcv"], *numbers]
