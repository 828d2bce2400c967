"""The systems' speed, and the cost of building a corpus's models, relative to spaCy's tagging.

Every timing is CPU time in a forked process, so that no measurement warms another's caches.
Loading is not timed. Tagging is spaCy's tokenizer, tagger and lemmatiser, without the parser or the
entity recogniser. The systems' target is set against spaCy with its default settings. LexEval runs
the same model faster, so each line also gives the stricter ratio to that; the corpus's target is
set against the faster one.
"""

import argparse
import multiprocessing
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import measure
import spacy
from measure import Ratio

from simplifier import Sentence, System, load_system, run_systems
from simplifier.analysis import load_analyser
from simplifier.io import split_sentences
from simplifier.lexicons.corpus_builder import build_corpus
from simplifier.lexicons.corpus_reader import read_lines
from simplifier.models.tagger import UNUSED
from simplifier.resources import Resources
from simplifier.systems import list_comparisons

SYSTEMS = {
    "es": ("frequency", "lexsis", "cassa", "dictionary"),
    "en": ("bigram",),
    "fr": ("frenlys",),
}
CORPORA = {"es": "parlamint-es.txt.xz", "fr": "eltec-fr.txt.xz"}
DOCUMENT_SENTENCES = 40


def read_paragraphs(language: str, words: float) -> Iterator[str]:
    paragraphs: Iterable[str]
    if language in CORPORA:
        paragraphs = read_lines(measure.get_data_directory() / "corpora" / CORPORA[language])
    else:
        paragraphs = map(" ".join, Resources(language).corpus.read_paragraphs())
    for paragraph in paragraphs:
        if words <= 0:
            return
        words -= sum(word[-1].isalnum() or word[0].isalnum() for word in paragraph.split())
        yield paragraph.strip()


def read_sentences(language: str, words: int) -> list[Sentence]:
    text = "\n\n".join(read_paragraphs(language, words))
    return [
        Sentence(text[start:end], document=str(number // DOCUMENT_SENTENCES))
        for number, (start, end) in enumerate(split_sentences(text, language))
    ]


def time_in_process(function: Callable[[], object]) -> tuple[float, float]:
    """Return the CPU seconds and peak gigabytes of `function`, run in a forked process."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def run_child() -> None:
        seconds = measure.measure_min_time(function, repeats=1, clock=time.process_time)
        sender.send((seconds, measure.read_peak_megabytes() / 1000))

    process = context.Process(target=run_child)
    process.start()
    sender.close()
    process.join()
    return receiver.recv()


def tag_texts(language: str, texts: Iterable[str]) -> None:
    deque(load_analyser(language).tagger.tag(texts), maxlen=0)


def run_checked(systems: Sequence[System], sentences: Sequence[Sentence]) -> None:
    for results in run_systems(systems, sentences):
        if errors := [result.error for result in results if result.error]:
            raise RuntimeError(errors[0])


def compare_with_tagging(language: str, words: int) -> Iterator[Ratio]:
    sentences = read_sentences(language, words)
    systems = [load_system(name, language) for name in SYSTEMS[language]]
    run_checked(systems, sentences[:5])  # Some dictionaries load at their first use.
    texts = [each.text for each in sentences]
    nlp = spacy.load(Resources(language).get_directory("tagger") / "model", exclude=UNUSED)
    tagging, _ = time_in_process(lambda: deque(nlp.pipe(texts), maxlen=0))
    tuned, _ = time_in_process(partial(tag_texts, language, texts))
    for system in systems:
        seconds, _ = time_in_process(partial(run_checked, [system], sentences))
        name = f"{system.name} ({language}): speed / tagging speed"
        detail = f"{words:,} words: {seconds:.1f} s, tagging {tagging:.1f} s; "
        detail += f"{tuned / seconds:.2f} of LexEval's own tagging ({tuned:.1f} s)"
        yield Ratio(name, tagging / seconds, at_least=0.7, detail=detail)


def compare_batch(words: int) -> Ratio:
    sentences, comparison = read_sentences("es", words), list_comparisons("es")["lexsis"]
    identifier = load_system(comparison.identifier.system, "es", comparison.identifier.options)
    systems = [
        load_system(each.system, "es", each.options, identifier) for each in comparison.variants
    ]
    one, _ = time_in_process(partial(run_checked, systems[:1], sentences))
    seven, _ = time_in_process(partial(run_checked, systems, sentences))
    detail = f"{words:,} words: {seven:.1f} s, one {one:.1f} s"
    return Ratio("seven Spanish variants / one", seven / one, at_most=2, detail=detail)


def compare_build(words: float) -> list[Ratio]:
    load_analyser("es")
    tagging, _ = time_in_process(lambda: tag_texts("es", read_paragraphs("es", words)))
    with tempfile.TemporaryDirectory() as directory:
        seconds, peak = time_in_process(
            lambda: build_corpus(read_paragraphs("es", words), "es", Path(directory))
        )
    size = "the whole corpus" if words == float("inf") else f"{words:,} words"
    detail = f"{size}: {seconds:.0f} s, lemmatising {tagging:.0f} s"
    return [
        Ratio("corpus models / lemmatising", seconds / tagging, at_most=1.5, detail=detail),
        Ratio("corpus models: peak GB", peak, at_most=4, detail=size),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--whole-corpus", action="store_true", help="Build from 20M words.")
    arguments = parser.parse_args()
    ratios = compare_build(float("inf") if arguments.whole_corpus else 200_000)
    ratios.append(compare_batch(arguments.words))
    for language in SYSTEMS:
        ratios += compare_with_tagging(language, arguments.words)
    measure.report(ratios)


if __name__ == "__main__":
    main()
