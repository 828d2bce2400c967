"""Compare sentence splitters on real sentences that are joined into paragraphs.

The other splitters are not dependencies of LexEval, and are skipped if they are missing:
pip install blingfire pysbd sentence-splitter syntok
"""

import argparse
import lzma
import time
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from itertools import accumulate, islice
from pathlib import Path

import measure

from simplifier.io.sentences import ends_sentence, split_sentences

Splitter = Callable[[str], Iterable[str]]

# The path under the data directory, the language, and the index of the sentence column.
GOLD_FILES = [
    ("asset/asset.test.orig", "en", 0),
    ("gold/tsar-en.tsv", "en", 0),
    ("gold/complex-lcp-trial.tsv", "en", 2),
    ("gold/tsar-es.tsv", "es", 0),
    ("gold/semdis-fr.tsv", "fr", 0),
]
# A line is a paragraph, so only the boundaries between lines are known.
CORPORA = [("corpora/parlamint-es.txt.xz", "es"), ("corpora/eltec-fr.txt.xz", "fr")]
CORPUS_LINES = 600
GROUP_SIZE = 5
SPLITTERS = [
    "simplifier",
    "sentencex",
    "blingfire",
    "pysbd",
    "sentence_splitter",
    "syntok",
    "spacy",
]


def load_splitter(package: str, language: str) -> Splitter:
    """Return the splitter of `package`, with English rules if it has none for `language`."""
    module = import_module("syntok.segmenter" if package == "syntok" else package)
    match package:
        case "sentencex":
            return lambda text: module.segment(language, text)
        case "blingfire":
            return lambda text: module.text_to_sentences(text).split("\n")
        case "pysbd":
            is_supported = language in module.languages.LANGUAGE_CODES
            return module.Segmenter(language if is_supported else "en").segment
        case "sentence_splitter":
            return module.SentenceSplitter(language).split
        case "syntok":
            return lambda text: (
                "".join(token.spacing + token.value for token in sentence)
                for paragraph in module.analyze(text)
                for sentence in paragraph
            )
        case "spacy":
            pipeline = module.blank(language)
            pipeline.add_pipe("sentencizer")
            return lambda text: (sentence.text for sentence in pipeline(text).sents)
    return lambda text: (text[start:end] for start, end in split_sentences(text, language))


def find_boundaries(sentences: Iterable[str]) -> set[int]:
    """Return the offsets between `sentences`, counting only alphanumeric characters."""
    offsets = [0, *accumulate(sum(map(str.isalnum, sentence)) for sentence in sentences)]
    return set(offsets) - {0, offsets[-1]}


def count_errors(split: Splitter, sentences: list[str]) -> tuple[int, int]:
    """Return how many boundaries of `sentences` the splitter `split` misses and adds."""
    missed_count = added_count = 0
    for start in range(0, len(sentences), GROUP_SIZE):
        group = sentences[start : start + GROUP_SIZE]
        expected, actual = find_boundaries(group), find_boundaries(split(" ".join(group)))
        missed_count += len(expected - actual)
        added_count += len(actual - expected)
    return missed_count, added_count


def read_samples(directory: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Yield the path, language and distinct complete sentences of each file in `directory`."""
    for path, language, column in GOLD_FILES:
        lines = (directory / path).read_text("utf-8").splitlines()
        sentences = dict.fromkeys(line.split("\t")[column].strip() for line in lines if line)
        yield path, language, list(filter(ends_sentence, sentences))
    for path, language in CORPORA:
        with lzma.open(directory / path, "rt", encoding="utf-8") as file:
            paragraphs = filter(ends_sentence, map(str.strip, file))
            yield path, language, list(islice(paragraphs, CORPUS_LINES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--splitter", action="append", choices=SPLITTERS)
    arguments = parser.parse_args()
    samples = list(read_samples(measure.get_data_directory()))
    print("Missed + added boundaries; in the corpora, only those missed.")
    print(
        "splitter",
        *(f"{Path(path).name} ({len(each)})" for path, _, each in samples),
        "CPU s",
        sep="\t",
    )
    for package in filter(find_spec, arguments.splitter or SPLITTERS):
        splitters = [load_splitter(package, language) for _, language, _ in samples]
        cells, start = [], time.process_time()
        for split, (path, _, sentences) in zip(splitters, samples, strict=True):
            missed, added = count_errors(split, sentences)
            cells.append(f"{missed}" if path in dict(CORPORA) else f"{missed} + {added}")
        print(package, *cells, f"{time.process_time() - start:.1f}", sep="\t", flush=True)


if __name__ == "__main__":
    main()
