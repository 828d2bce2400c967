"""Subword vectors (Bojanowski et al. 2017), from a fastText file or trained on the corpus.

Both are stored as plain arrays and memory-mapped.
"""

import json
import struct
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import ft_ngram_hashes, load_facebook_vectors

from simplifier.errors import InputError
from simplifier.resource_specs import Build
from simplifier.resources import Resources
from simplifier.resources.progress import log_status

# Files list the most frequent words first. Past these, neighbours are mostly misspellings.
_MAX_SEARCH_WORDS = 200_000
_BATCH_SIZE = 128
# A small corpus gets several epochs, up to about this many words in total.
_TRAINING_WORDS = 6_000_000
_MAX_EPOCHS = 10


class SubwordVectors:
    def __init__(self, directory: Path) -> None:
        metadata = json.loads((directory / "about.json").read_text(encoding="utf-8"))
        self._words: list[str] = metadata["words"]
        self._ngram_lengths: list[int] = metadata["ngram_lengths"]
        self._rows = {word: row for row, word in enumerate(self._words)}
        self._vectors = np.asarray(np.load(directory / "words.npy", mmap_mode="r"))
        self._ngrams = np.asarray(np.load(directory / "ngrams.npy", mmap_mode="r"))
        self._get_vector = lru_cache(50_000)(self._compute_vector)

    def embed(self, words: Sequence[str]) -> np.ndarray:
        """Return the normalised mean of the unit vectors of `words`; zeros if none has a vector."""
        total = np.zeros(self._vectors.shape[1], np.float32)
        for word in words:
            total += self._get_vector(word)
        return _normalise(total)

    def find_neighbours(self, words: Sequence[str], count: int) -> list[list[tuple[str, float]]]:
        """Return the `count` nearest (word, cosine) pairs for each of `words`, nearest first."""
        neighbours = []
        for start in range(0, len(words), _BATCH_SIZE):
            batch = words[start : start + _BATCH_SIZE]
            queries = np.array([self.embed(word.split()) for word in batch])
            for word, cosines in zip(batch, queries @ self._search_matrix.T, strict=True):
                neighbours.append(self._list_nearest(word, cosines, count) if cosines.any() else [])
        return neighbours

    def _list_nearest(self, word: str, cosines: np.ndarray, count: int) -> list[tuple[str, float]]:
        size = min(count + 1, len(cosines))
        rows = sorted(np.argpartition(-cosines, size - 1)[:size], key=lambda row: -cosines[row])
        # Rounded, because the last digits depend on the batch size.
        best = [(self._words[row], round(float(cosines[row]), 4)) for row in rows]
        return [pair for pair in best if pair[0] != word][:count]

    @cached_property
    def _search_matrix(self) -> np.ndarray:
        return _normalise(self._vectors[:_MAX_SEARCH_WORDS])

    def _compute_vector(self, word: str) -> np.ndarray:
        if word in self._rows:
            return _normalise(self._vectors[self._rows[word]])
        buckets = len(self._ngrams)
        rows = ft_ngram_hashes(word, *self._ngram_lengths, buckets) if buckets else []
        return _normalise(self._ngrams[rows].sum(axis=0))


def _normalise(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths, lengths, 1)


def train_vectors(build: Build) -> None:
    """Train skip-gram on `build.language`'s corpus. One thread and a seed make it deterministic."""
    corpus = Resources(build.language).corpus

    class Paragraphs:
        def __iter__(self) -> Iterator[list[str]]:
            return corpus.read_paragraphs()

    epochs = min(max(round(_TRAINING_WORDS / corpus.size), 1), _MAX_EPOCHS)
    log_status(f"Training on {corpus.size:,} words, {epochs} times over. This is done once.")
    model = FastText(
        Paragraphs(), sg=1, vector_size=100, alpha=0.05, sample=1e-4, min_count=3, min_n=5,
        max_n=5, bucket=200_000, epochs=epochs, workers=1, seed=0,
    )  # fmt: skip
    _write_vectors(model.wv, build.directory)


def convert_vectors(build: Build) -> None:
    """Convert `build.source`. A `.vec` file has no subwords, so unknown words get no vector."""
    path = build.source
    name = path.name.removesuffix(".gz")
    if not name.endswith((".bin", ".vec")):
        raise InputError(f"{path.name} is not a fastText file. Give a .bin or .vec file.")
    try:
        if name.endswith(".bin"):
            vectors = load_facebook_vectors(str(path))
        else:
            vectors = KeyedVectors.load_word2vec_format(str(path))
    except (ValueError, EOFError, AssertionError, NotImplementedError, struct.error) as error:
        raise InputError(
            f"{path.name} could not be read as fastText vectors ({error}). "
            "Give the whole file, as fastText wrote it."
        ) from None
    _write_vectors(vectors, build.directory)


def _write_vectors(vectors: Any, directory: Path) -> None:
    no_ngrams = np.zeros((0, vectors.vector_size), np.float32)
    np.save(directory / "words.npy", vectors.vectors)
    np.save(directory / "ngrams.npy", getattr(vectors, "vectors_ngrams", no_ngrams))
    lengths = [getattr(vectors, "min_n", 0), getattr(vectors, "max_n", 0)]
    metadata = {"words": vectors.index_to_key, "ngram_lengths": lengths}
    (directory / "about.json").write_text(json.dumps(metadata, ensure_ascii=False), "utf-8")
