"""The share of a text that CASSA and its baseline cover: table 3 of Baeza-Yates et al. (2015)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from simplifier.lexicons.ngram_contexts import FULL_WINDOW
from simplifier.pipeline import read_chunks
from simplifier.records import Sentence, StandIn
from simplifier.resources import Resources
from simplifier.systems.cassa import load_contexts
from simplifier.systems.cassa.ngram_senses import (
    count_senses,
    is_complex,
    load_sense_inventory,
    read_context,
)
from simplifier.targets import find_replaceable

THRESHOLDS = (10, 5, 2, None)
ROWS = {
    "complex_words": "Complex words",
    "baseline_absolute": "Baseline (absolute)",
    "baseline_relative": "Baseline (relative)",
    "complex_contexts": "Complex contexts",
    "cassa_absolute": "CASSA (absolute)",
    "cassa_relative": "CASSA (relative)",
}


class Coverage(TypedDict):
    """The coverage table, as JSON. A share with a zero denominator is None."""

    words: int  # Content words, without names and numbers.
    contexts: int  # Those of them that have two plain words on each side.
    columns: list[str]
    shares: dict[str, list[float | None]]  # By the labels of ROWS, a share for each column.
    stand_ins: list[StandIn]


class WordCoverage(NamedTuple):
    complex_at: tuple[bool, ...]
    has_synonym: bool
    has_context: bool
    context_known: bool


def measure_coverage(language: str, sentences: Sequence[Sentence]) -> Coverage:
    """Measure coverage over all words of the distinct `sentences`, ignoring their targets."""
    resources = Resources(language)
    texts = [Sentence(text) for text in dict.fromkeys(sentence.text for sentence in sentences)]
    words = Counter(_read_words(resources, texts))
    columns = [_measure_column(words, index) for index in range(len(THRESHOLDS))]
    return Coverage(
        words=words.total(),
        contexts=sum(count for word, count in words.items() if word.has_context),
        columns=[f"k = {k}" if k else "No k" for k in THRESHOLDS],
        shares={label: [column[row] for column in columns] for row, label in ROWS.items()},
        stand_ins=resources.stand_ins,
    )


def _read_words(resources: Resources, sentences: Sequence[Sentence]) -> Iterator[WordCoverage]:
    sense_list, frequency = load_sense_inventory(resources.thesaurus), resources.web.lemma
    contexts = load_contexts(resources)
    complexity: dict[tuple[str, str], tuple[bool, ...]] = {}
    for chunk in read_chunks(resources.language, sentences):
        for sentence in (each.analysis for each in chunk):
            for index in find_replaceable(sentence):
                key = lemma, _ = sentence.tokens[index].lemma, sentence.tokens[index].pos
                senses = sense_list.get_senses(*key)
                if key not in complexity:
                    complexity[key] = tuple(
                        k is None or is_complex(lemma, senses, frequency, k) for k in THRESHOLDS
                    )
                context = read_context(sentence, index, index, FULL_WINDOW)
                known = bool(context and senses and any(count_senses(contexts, context, senses)))
                yield WordCoverage(complexity[key], bool(senses), context is not None, known)


def _measure_column(words: Counter[WordCoverage], index: int) -> dict[str, float | None]:
    counts = [(word, count) for word, count in words.items() if word.complex_at[index]]
    complex_words = sum(count for _, count in counts)
    replaced = sum(count for word, count in counts if word.has_synonym)
    contexts = sum(count for word, count in words.items() if word.has_context)
    complex_contexts = sum(count for word, count in counts if word.has_context)
    known = sum(count for word, count in counts if word.context_known)
    fractions = {
        "complex_words": (complex_words, words.total()),
        "baseline_absolute": (replaced, words.total()),
        "baseline_relative": (replaced, complex_words),
        "complex_contexts": (complex_contexts, contexts),
        "cassa_absolute": (known, contexts),
        "cassa_relative": (known, complex_contexts),
    }
    return {row: count / total if total else None for row, (count, total) in fractions.items()}
