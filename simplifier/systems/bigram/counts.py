"""Lower-case English unigram and bigram counts, from the Brown Corpus or the web."""

import json
from collections import Counter
from itertools import pairwise
from pathlib import Path

from simplifier.lexicons.corpus_reader import read_brown
from simplifier.resource_specs import Build


def read_counts(directory: Path) -> dict[str, int]:
    """Read the counts in `directory`. A bigram's key is its words joined by a space."""
    return json.loads((directory / "counts.json").read_text("utf-8"))


def prepare_brown(build: Build) -> None:
    """Count the unigrams and bigrams of `build`'s Brown files."""
    from nltk import FreqDist

    counts = FreqDist()
    for sentence in read_brown(build.find()):
        words = [word.lower() for word in sentence]
        counts.update([*words, *map(" ".join, pairwise(words))])
    _write_counts(counts, build)


def prepare_web_bigrams(build: Build) -> None:
    """Merge `build`'s web bigram counts across letter case."""
    counts: Counter[str] = Counter()
    for line in build.find("bigrams.txt")[0].read_text("utf-8").splitlines():
        pair, count = line.split("\t")
        counts[pair.lower()] += int(count)
    _write_counts(counts, build)


def _write_counts(counts: Counter[str], build: Build) -> None:
    (build.directory / "counts.json").write_text(json.dumps(counts), "utf-8")
