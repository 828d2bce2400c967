"""Scores of rewritten sentences: SARI, BLEU, readability, compression, copies and uploaded ones."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest

import numpy as np
import regex
from sacrebleu.metrics import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from simplifier.io.records import SentenceRecord
from simplifier.metrics.readability import load_reading_ease
from simplifier.metrics.resampling import Tally
from simplifier.metrics.sari import SariSource, tally_sari
from simplifier.metrics.uncertainty import compute_ratios, divide_safely
from simplifier.word_boundaries import UNSPACED_CHARACTERS

UPLOADED_PREFIX = "uploaded."
TITLES = {
    "sari": "SARI",
    "sari_add": "SARI add",
    "sari_keep": "SARI keep",
    "sari_delete": "SARI delete",
    "bleu": "BLEU",
    "reading_ease": "Reading ease",
    "compression": "Compression",
    "copies": "Copies",
}
UNSPACED_GRAPHEME = regex.compile(rf"[{UNSPACED_CHARACTERS}]\p{{M}}*")
BLEU_ORDER = 4


def get_title(name: str) -> str:
    """Return the table heading of the metric `name`."""
    return TITLES.get(name) or f"{name.removeprefix(UPLOADED_PREFIX)} (uploaded)"


class SentenceScorer:
    """Tallies any number of runs over `sentences`, which are in the BCP 47 `language`."""

    def __init__(self, sentences: Sequence[SentenceRecord], language: str) -> None:
        self.language = language
        self.texts = [sentence.text for sentence in sentences]
        self.tokenizer = Tokenizer13a()
        self.sources = list(map(self.tokenize, self.texts))
        self.references = [[self.tokenize(r) for r in each.references if r] for each in sentences]
        self.sari_sources = list(map(SariSource, self.sources, self.references))
        self.referenced = [index for index, each in enumerate(self.references) if each]

    def tokenize(self, text: str) -> str:
        """Return the lower-case 13a tokens of `text`. Unspaced scripts split into characters."""
        spaced = text if text.isascii() else UNSPACED_GRAPHEME.sub(r" \g<0> ", text)
        return self.tokenizer(spaced.lower().rstrip())

    def tally_run(
        self,
        rewritten: Mapping[int, str],
        uploaded: Mapping[int, Mapping[str, float]] | None = None,
    ) -> dict[str, Tally]:
        """Return every applicable metric of one run.

        `rewritten` has its outputs by sentence index; a missing one is a copy of the source.
        `uploaded` has its externally computed scores, by sentence index and name.
        """
        texts = [rewritten.get(index, text) for index, text in enumerate(self.texts)]
        outputs = list(map(self.tokenize, texts))
        tallies = {}
        if self.referenced:
            tallies = tally_sari(self.sari_sources, outputs) | {"bleu": self._tally_bleu(outputs)}
        if tally_reading_ease := self._reading_ease:
            tallies["reading_ease"] = tally_reading_ease(texts)
        ratios = [len(text) / len(source) for text, source in zip(texts, self.texts, strict=True)]
        tallies["compression"] = _tally_mean(ratios)
        tallies["copies"] = _tally_mean(list(map(str.__eq__, outputs, self.sources)))
        rows = [(uploaded or {}).get(index, {}) for index in range(len(texts))]
        for name in sorted({name for row in rows for name in row}):
            tallies[UPLOADED_PREFIX + name] = _tally_mean([row.get(name) for row in rows])
        return tallies

    @cached_property
    def _reading_ease(self) -> Callable[[Sequence[str]], Tally] | None:
        return load_reading_ease(self.language)

    @cached_property
    def _bleu(self) -> BLEU:
        # sacrebleu takes one stream per reference, with None where a sentence has fewer.
        streams = zip_longest(*(self.references[index] for index in self.referenced))
        return BLEU(tokenize="none", force=True, references=list(map(list, streams)))

    def _tally_bleu(self, outputs: Sequence[str]) -> Tally:
        parts = np.zeros((len(outputs), 2 + 2 * BLEU_ORDER))
        # The per-sentence statistics that sacrebleu's own significance tests resample.
        parts[self.referenced] = self._bleu._extract_corpus_statistics(
            [outputs[index] for index in self.referenced], None
        )
        return Tally(parts, compute_bleu)


def compute_bleu(totals: np.ndarray) -> np.ndarray:
    """Return sacrebleu's `BLEU.compute_bleu`, with `exp` smoothing, for each row of `totals`."""
    output_length, reference_length = totals[:, 0], totals[:, 1]
    correct, counts = np.hsplit(totals[:, 2:], 2)
    smoothed = np.where(correct > 0, correct, 0.5 ** np.cumsum(correct == 0, axis=1))
    precision = divide_safely(smoothed, counts, default=0.0).prod(axis=1) ** (1 / BLEU_ORDER)
    brevity = np.exp(
        np.minimum(1 - divide_safely(reference_length, output_length, default=np.inf), 0)
    )
    return 100 * brevity * precision * correct.any(axis=1)


def _tally_mean(values: Sequence[float | None]) -> Tally:
    parts = [(0, 0) if value is None else (value, 1) for value in values]
    return Tally(np.array(parts, dtype=float), compute_ratios)
