"""N-gram counts, accumulated in bounded memory and looked up in memory-mapped files.

An n-gram's 64-bit key is the sum of its words' hashes, each multiplied by a constant for its
position. With 100 million n-grams, about one lookup in 10^11 collides.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

BUCKET_BITS = 8
MASK = (1 << 64) - 1


@lru_cache(maxsize=500_000)
def hash_word(word: str) -> int:
    """Return a 64-bit hash of `word` that is stable across processes."""
    return int.from_bytes(hashlib.blake2b(word.encode(), digest_size=8).digest(), "little")


def hash_words(words: Iterable[str]) -> np.ndarray:
    """Return the hashes of `words` as an array."""
    return np.array([hash_word(word) for word in words], dtype=np.uint64)


def get_multiplier(offset: int) -> int:
    """Return the odd multiplier for a word at `offset` from the n-gram's centre."""
    return hash_word(f"place {offset}") | 1 if offset else 1


def hash_context(left: Sequence[str], right: Sequence[str]) -> int:
    """Hash `left` and `right`. Adding the centre word's hash gives the n-gram's key."""
    positioned = [*enumerate(left, start=-len(left)), *enumerate(right, start=1)]
    return sum(hash_word(word) * get_multiplier(offset) for offset, word in positioned) & MASK


class CountWriter:
    """Spills to disk in buckets by key, so that only one bucket need be in memory at a time."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        directory.mkdir()

    def add(self, keys: np.ndarray, counts: np.ndarray | None = None) -> None:
        """Add `counts` (default: 1 each) for `keys`."""
        pairs = _sum_by_key(keys, np.ones_like(keys) if counts is None else counts)
        buckets = pairs[:, 0] >> np.uint64(64 - BUCKET_BITS)
        boundaries = np.searchsorted(buckets, np.arange(1, 1 << BUCKET_BITS, dtype=np.uint64))
        for bucket, part in enumerate(np.split(pairs, boundaries)):
            if len(part):
                with (self.directory / f"{bucket:03}.part").open("ab") as file:
                    file.write(part.tobytes())

    def finish(self) -> None:
        """Merge the buckets into the sorted `keys` and `counts` files."""
        keys_path, counts_path = self.directory / "keys", self.directory / "counts"
        with keys_path.open("wb") as keys, counts_path.open("wb") as sums:
            for path in sorted(self.directory.glob("*.part")):
                pairs = _sum_by_key(*np.fromfile(path, dtype=np.uint64).reshape(-1, 2).T)
                keys.write(pairs[:, 0].tobytes())
                sums.write(pairs[:, 1].tobytes())
                path.unlink()


class CountTable:
    def __init__(self, directory: Path) -> None:
        self._keys, self._counts = _load(directory / "keys"), _load(directory / "counts")

    def look_up(self, keys: np.ndarray) -> list[int]:
        """Return the count of each of `keys`; 0 if absent."""
        indexes = self._keys.searchsorted(keys)
        is_stored = self._keys.take(indexes, mode="clip") == keys
        return (self._counts.take(indexes, mode="clip") * is_stored).tolist()


def _sum_by_key(keys: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return (key, total count) rows, sorted by key."""
    order = np.argsort(keys)
    unique, starts = np.unique(keys[order], return_index=True)
    return np.column_stack([unique, np.add.reduceat(counts[order], starts)])


def _load(path: Path) -> np.ndarray:
    if not path.stat().st_size:
        return np.zeros(1, dtype=np.uint64)
    return np.asarray(np.memmap(path, dtype=np.uint64, mode="r"))
