"""Google Books n-gram files in the 2012 format: `n-gram, year, count, books`, tab-separated."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path

import numpy as np

from simplifier.errors import InputError
from simplifier.languages import load_grammar
from simplifier.lexicons.corpus_reader import read_lines
from simplifier.lexicons.ngram_contexts import WINDOWS, NgramContexts, is_context_word
from simplifier.lexicons.ngram_counts import MASK, CountWriter, hash_context, hash_word
from simplifier.resource_specs import Build
from simplifier.resources.progress import show_progress

BATCH_SIZE = 500_000
UNIGRAM_MARKER_FILE = "has-words"  # Exists if the source included 1-gram files.


class GoogleBooks(NgramContexts):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self.has_words = (directory / UNIGRAM_MARKER_FILE).exists()

    def count_lemma(self, lemma: str) -> int:
        """Return the unigram count of `lemma`, over all its forms."""
        return self.count((), [lemma], ())[0]


def prepare_google_books(build: Build) -> None:
    """Count contexts from `build`'s 5-grams, and lemmas (for bands) from any 1-grams."""
    writer, counts = CountWriter(build.directory / "contexts"), _count_keys(build)
    while batch := list(islice(counts, BATCH_SIZE)):
        writer.add(*np.array(batch, dtype=np.uint64).T)
    writer.finish()


def _count_keys(build: Build) -> Iterator[tuple[int, int]]:
    grammar = load_grammar(build.language)
    get_lemmas = lru_cache(500_000)(lambda form: grammar.get_lemmas(form) or (form,))
    lengths = set()
    for words, count in show_progress(_read_ngrams(build), "n-grams", unit=" n-grams"):
        middle = len(words) // 2
        if len(words) not in (1, 5) or not is_context_word(words[middle]):
            continue
        lengths.add(len(words))
        for left, right in WINDOWS if middle else [(0, 0)]:
            before, after = words[middle - left : middle], words[middle + 1 : middle + 1 + right]
            if all(map(is_context_word, before + after)):
                context = hash_context(before, after)
                for lemma in get_lemmas(words[middle]):
                    yield (context + hash_word(lemma)) & MASK, count
    if 5 not in lengths:
        raise InputError(f"{build.source.name} has no 5-grams. Give Google Books 5-gram files.")
    if 1 in lengths:
        (build.directory / UNIGRAM_MARKER_FILE).touch()


def _read_ngrams(build: Build) -> Iterator[tuple[list[str], int]]:
    """Yield each n-gram with its count summed over years."""
    for path in build.find():
        if not path.name.startswith("."):
            for ngram, years in groupby(_read_rows(path), key=lambda row: row[0]):
                yield ngram.split(" "), sum(count for _, count in years)


def _read_rows(path: Path) -> Iterator[tuple[str, int]]:
    for row, line in enumerate(read_lines(path), start=1):
        cells = line.split("\t")
        if len(cells) == 4 and cells[2].isdecimal() and len(cells[2]) < 16:
            yield cells[0], int(cells[2])
        elif line.strip():
            raise InputError(
                f"{path.name}, row {row}: expected an n-gram, a year, a count and a number of "
                "books, separated by tabs, as in Google Books' 2012 files."
            )
