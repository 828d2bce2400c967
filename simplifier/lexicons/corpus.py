"""A tagged corpus and its derived models. The large arrays are memory-mapped."""

import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WINDOW = 4  # Lemmas on each side that co-occur with a lemma, once stop words are removed.


class Corpus:
    """Forms and lemmas are lower-case. Id 0 of each is "", the paragraph terminator."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        words = json.loads((directory / "words.json").read_text("utf-8"))
        self.size: int = words["size"]  # In words: punctuation is not counted.
        self.forms: list[str] = words["forms"]
        self.lemmas: list[str] = words["lemmas"]
        self.lemma_ids = {lemma: index for index, lemma in enumerate(self.lemmas)}
        self._lemma_counts: list[int] = words["lemma_counts"]

    def count(self, lemma: str) -> int:
        """Return the number of occurrences of `lemma`."""
        return self._lemma_counts[self.lemma_ids.get(lemma, 0)]

    def get_frequency(self, lemma: str) -> float:
        """Return the relative frequency of `lemma`."""
        return self.count(lemma) / self.size

    @cached_property
    def cooccurrence(self) -> "csr_array":
        """Symmetric counts, by lemma id, of content words within WINDOW of each other."""
        from scipy.sparse import csr_array

        parts = tuple(self._load(f"cooccurrence_{part}") for part in ("data", "indices", "indptr"))
        return csr_array(parts, shape=(len(self.lemmas), len(self.lemmas)))

    def read_paragraphs(self) -> Iterator[list[str]]:
        """Yield each paragraph as a list of forms."""
        stream = self._load("type_forms")[self._load("tokens")]
        start = 0
        for end in np.flatnonzero(stream == 0).tolist():
            if end > start:
                yield [self.forms[index] for index in stream[start:end].tolist()]
            start = end + 1

    def _load(self, name: str) -> np.ndarray:
        return np.asarray(np.load(self.directory / f"{name}.npy", mmap_mode="r"))
