"""Corpus-level SARI (Xu et al. 2016), as EASSE computes it by default."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from simplifier.metrics.resampling import Tally
from simplifier.metrics.uncertainty import divide_safely

ORDERS = (1, 2, 3, 4)
OPERATIONS = ("add", "keep", "delete")
# For each order and operation: the correct count, and the output's plus the references' count.
SHAPE = (len(ORDERS), len(OPERATIONS), 2)


class SariSource:
    """The n-grams of a tokenised `source` and its `references`, counted once for all systems."""

    def __init__(self, source: str, references: Sequence[str]) -> None:
        self.weight = len(references)
        self.orders = []
        reference_tokens = [reference.split() for reference in references]
        for order in ORDERS:
            original = Counter(_iter_ngrams(source.split(), order))
            pooled = Counter(chain.from_iterable(_iter_ngrams(t, order) for t in reference_tokens))
            kept = {g: min(self.weight * n, pooled.get(g, 0)) for g, n in original.items()}
            self.orders.append((original, kept, pooled.keys() - original.keys()))

    def count_operations(self, output: str) -> list[int]:
        """Return the statistics of the tokenised `output`, flattened from `SHAPE`."""
        counts, tokens, weight = [], output.split(), self.weight
        for order, (original, kept, added) in zip(ORDERS, self.orders, strict=True):
            add_count = add_correct = keep_count = keep_correct = 0
            for ngram, count in Counter(_iter_ngrams(tokens, order)).items() if weight else ():
                if ngram in original:
                    retained = weight * min(count, original[ngram])
                    keep_count += retained
                    keep_correct += min(retained, kept[ngram])
                else:
                    add_count += 1
                    add_correct += ngram in added
            # Each source n-gram is either kept or deleted, so deletions follow from the keeps.
            total, keep_sum = weight * original.total(), keep_count + sum(kept.values())
            counts += [add_correct, add_count + len(added), keep_correct, keep_sum]
            counts += [total - keep_sum + keep_correct, 2 * total - keep_sum]
        return counts


def tally_sari(sources: Sequence[SariSource], outputs: Sequence[str]) -> dict[str, Tally]:
    """Return SARI and its three parts for the tokenised `outputs` of `sources`."""
    rows = [source.count_operations(text) for source, text in zip(sources, outputs, strict=True)]
    parts = np.array(rows, dtype=float).reshape(len(rows), *SHAPE)
    selections = {"sari": parts} | {
        f"sari_{name}": parts[:, :, index] for index, name in enumerate(OPERATIONS)
    }
    is_defined = any(source.weight for source in sources)
    return {
        name: Tally(selection.reshape(len(rows), -1), _compute_mean_f1)
        for name, selection in selections.items()
        if is_defined
    }


def _compute_mean_f1(totals: np.ndarray) -> np.ndarray:
    return 100 * divide_safely(2 * totals[:, ::2], totals[:, 1::2], default=0.0).mean(axis=1)


def _iter_ngrams(tokens: list[str], order: int) -> Iterator[tuple[str, ...]]:
    return zip(*(tokens[start:] for start in range(order)), strict=False)
