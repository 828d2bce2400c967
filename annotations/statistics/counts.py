"""Conversion of a long table of judgements to an item × category count matrix."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from simplifier.errors import InputError

MAX_KEY = 2**62
MAX_LIKERT_POINTS = 20
MAX_CATEGORIES = 200  # Beyond this, the count and distance matrices grow too large.


@dataclass(frozen=True)
class Scale:
    """The answers that a question allows, from lowest to highest if they are ordered.

    `is_averaged` declares that the answers are reported as means, which assumes equal intervals.
    """

    categories: tuple[Any, ...]
    ordered: bool = False
    is_averaged: bool = False

    def _parse_numbers(self) -> np.ndarray | None:
        numbers = pd.to_numeric(pd.Series(self.categories, dtype=object), errors="coerce")
        values = numbers.to_numpy(dtype=float)
        return values if len(values) and np.isfinite(values).all() else None

    @property
    def values(self) -> np.ndarray:
        """Each category's numeric value if all are numbers, else its index."""
        numbers = self._parse_numbers()
        return np.arange(len(self.categories), dtype=float) if numbers is None else numbers

    @property
    def is_numeric(self) -> bool:
        """Whether the categories are ordered numbers, or are averaged as if they were."""
        return self.ordered and (self.is_averaged or self._parse_numbers() is not None)

    @property
    def is_continuous(self) -> bool:
        """Whether the categories are ordered scores, too many to count one by one."""
        return self.ordered and len(self.categories) > MAX_CATEGORIES

    @property
    def is_interval(self) -> bool:
        """Whether the categories are ordered numbers too wide or too fine for a Likert scale."""
        if not self.ordered or (numbers := self._parse_numbers()) is None:
            return False
        return bool(numbers.max() - numbers.min() >= MAX_LIKERT_POINTS or (numbers % 1).any())


@dataclass(frozen=True)
class EncodedAnswers:
    """Judgements as parallel arrays of codes. `rows` marks the frame's rows that have an answer."""

    item: np.ndarray
    category: np.ndarray
    rows: np.ndarray
    counts: np.ndarray


@dataclass(frozen=True)
class CountPatterns:
    """The distinct rows of a count matrix, with the number of items that have each as `weights`.

    A million judgements on a short scale have a few dozen patterns, so coefficients computed from
    them take negligible time.
    """

    counts: np.ndarray
    weights: np.ndarray

    def filter_min_size(self, min_size: int) -> "CountPatterns":
        """Keep the patterns with at least `min_size` answers and a positive weight."""
        kept = (self.counts.sum(axis=1) >= min_size) & (self.weights > 0)
        return CountPatterns(self.counts[kept], self.weights[kept])

    def binarise(self, category: int) -> "CountPatterns":
        """Collapse the scale to two categories: `category` and all others."""
        selected = self.counts[:, category]
        return CountPatterns(
            np.column_stack([selected, self.counts.sum(axis=1) - selected]), self.weights
        )


def encode_keys(keys: pd.Series | np.ndarray) -> tuple[np.ndarray, int]:
    """Return codes from 0 for `keys` (-1 for a missing key) and the number of distinct keys."""
    codes, distinct = pd.factorize(keys)
    return codes, len(distinct)


def encode_pairs(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, int]:
    """Apply `encode_keys` to the pairs of codes in `first` and `second`."""
    return encode_keys((first + 1) * (second.max(initial=0) + 2) + second + 1)


def count_answers(judgements: pd.DataFrame, scale: Scale) -> EncodedAnswers:
    """Count each item's answers in `judgements` by category of `scale`, skipping missing ones."""
    answers = judgements["answer"]
    codes = find_categories(answers, scale)
    rows = codes >= 0
    complete = rows.all()
    if not complete and len(unknown := answers[~rows].dropna()):
        allowed = ", ".join(map(str, scale.categories))
        raise InputError(f"The answer “{unknown.iloc[0]}” is not one of {allowed}.")
    category = codes if complete else codes[rows]
    item, items = encode_keys(judgements["item"] if complete else judgements["item"][rows])
    size = len(scale.categories)
    counts = np.bincount(item * size + category, minlength=items * size).reshape(items, size)
    return EncodedAnswers(item, category, rows, counts)


def find_categories(answers: pd.Series, scale: Scale) -> np.ndarray:
    """Return each answer's index in `scale`, or -1. Lookup is faster than factorising strings."""
    categorical = isinstance(answers.dtype, pd.CategoricalDtype)
    labels = answers if categorical else pd.Index(np.asarray(answers), dtype=object, copy=False)
    return pd.Index(scale.categories, dtype=object).get_indexer(labels)


def find_distinct_rows(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct rows of the non-negative integer `table`, and each row's index in them.

    Each row is packed into one integer key and hashed, which is far faster than sorting rows.
    """
    base = int(table.max(initial=0)) + 1
    keys, span = np.zeros(len(table), dtype=np.int64), 1
    for column in table.T:
        if span * base > MAX_KEY:
            keys, span = encode_keys(keys)
        keys, span = keys * base + column, span * base
    codes, distinct = encode_keys(keys)
    representatives = np.empty(distinct, dtype=np.intp)
    representatives[codes] = np.arange(len(table))
    return table[representatives], codes


def find_patterns(counts: np.ndarray) -> CountPatterns:
    distinct, codes = find_distinct_rows(counts)
    return CountPatterns(distinct.astype(float), np.bincount(codes, minlength=len(distinct)))
