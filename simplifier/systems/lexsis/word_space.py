"""LexSiS's word vector space: disambiguation and a context filter (Saggion et al., section 4.3)."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from simplifier.lexicons.corpus import WINDOW, Corpus
from simplifier.stages import Problem, Stage, each
from simplifier.stages.generate import list_words
from simplifier.stages.select import choose_sense
from simplifier.tokens import Analysis


class ContextVector:
    """Counts of the lemmas around a target, with a cache of dot products by word."""

    def __init__(self, lemmas: Iterable[str], corpus: Corpus) -> None:
        counts = Counter(lemmas)
        known = sorted((corpus.lemma_ids[w], n) for w, n in counts.items() if w in corpus.lemma_ids)
        self.columns = np.array([column for column, _ in known], dtype=np.int64)
        self.weights = np.array([count for _, count in known], dtype=np.float64)
        self.norm = math.hypot(*(count for _, count in known))
        self.products: dict[str, float] = {}


class WordSpace:
    """A word's vector is its row of co-occurrence counts; a sense's is the sum of its words'."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._matrix = matrix = corpus.cooccurrence
        self._width = matrix.shape[1]
        # The sorted flat indexes of the stored cells, so that one binary search finds many.
        row_starts = np.arange(self._width, dtype=np.int64) * self._width
        self._cells = np.repeat(row_starts, np.diff(matrix.indptr))
        self._cells += matrix.indices
        self._norms: dict[frozenset[str], float] = {}
        self._cached_context = lru_cache(5_000)(lambda lemmas: ContextVector(lemmas, corpus))

    def get_local_context(self, problem: Problem) -> ContextVector:
        """Return the context vector of `problem`'s window."""
        return self._cached_context(read_window(problem.sentence, problem.first, problem.last))

    def get_global_context(self, problem: Problem) -> ContextVector:
        """Return the sum of the local contexts of `problem`'s lemma over its document."""
        occurrences = problem.document.occurrences.get(problem.lemma, [])
        if len(occurrences) < 2:
            return self.get_local_context(problem)
        memo, key = problem.document.memo, (self, problem.lemma)
        if key not in memo:
            windows = (read_window(sentence, index, index) for sentence, index in occurrences)
            memo[key] = ContextVector(chain.from_iterable(windows), self.corpus)
        return memo[key]

    def get_cosines(self, context: ContextVector, groups: Sequence[frozenset[str]]) -> list[float]:
        """Return the cosine of `context` with the sum of each of `groups`; 0 for a zero vector."""
        products = context.products
        if uncached := list(frozenset().union(*groups).difference(products)):
            products.update(zip(uncached, self._compute_products(context, uncached), strict=True))
        norms = [context.norm * self._compute_norm(group) for group in groups]
        return [
            sum([products[word] for word in group]) / norm if norm else 0.0
            for group, norm in zip(groups, norms, strict=True)
        ]

    def _compute_products(self, context: ContextVector, words: Sequence[str]) -> list[float]:
        if not len(self._cells):
            return [0.0] * len(words)
        rows = np.array([self.corpus.lemma_ids.get(word, 0) * self._width for word in words])
        cells = rows[:, None] + context.columns
        indexes = self._cells.searchsorted(cells)
        is_stored = self._cells.take(indexes, mode="clip") == cells
        values = self._matrix.data.take(indexes, mode="clip") * is_stored
        return (values @ context.weights).tolist()

    def _compute_norm(self, words: frozenset[str]) -> float:
        if words not in self._norms:
            starts, matrix = self._matrix.indptr, self._matrix
            ids = [self.corpus.lemma_ids.get(word, 0) for word in words]
            rows = [slice(starts[i], starts[i + 1]) for i in ids]
            values = np.concatenate([matrix.data[row] for row in rows], dtype=np.float64)
            summed: np.ndarray = values
            if len(rows) > 1:
                columns = np.concatenate([matrix.indices[row] for row in rows], dtype=np.intp)
                summed = np.bincount(columns, values)[columns]
            self._norms[words] = math.sqrt(summed @ values)
        return self._norms[words]


load_word_space = cache(WordSpace)


def read_window(sentence: Analysis, first: int, last: int) -> tuple[str, ...]:
    """Return the WINDOW content lemmas on each side of `sentence`'s tokens `first` to `last`."""
    before = [token.lemma for token in sentence.tokens[:first] if not token.stop]
    after = [token.lemma for token in sentence.tokens[last + 1 :] if not token.stop]
    return (*before[-WINDOW:], *after[:WINDOW])


def disambiguate_senses(space: WordSpace, is_global: bool, hypernyms: bool) -> Stage:
    """Keep the sense whose vector in `space`, including the target, is nearest to the context."""

    def select(problem: Problem) -> None:
        if not problem.senses:
            return
        groups = [frozenset((problem.lemma, *list_words(s, hypernyms))) for s in problem.senses]
        scores = space.get_cosines(space.get_local_context(problem), groups)
        problem.notes["local_sense"] = scores.index(max(scores))
        if is_global:
            scores = space.get_cosines(space.get_global_context(problem), groups)
            problem.notes["global_sense"] = scores.index(max(scores))
        choose_sense(problem, scores, hypernyms)

    return each(select)


def require_min_cosine(space: WordSpace, is_global: bool, min_cosine: float) -> Stage:
    """Drop candidates whose cosine with the context in `space` is below `min_cosine`."""

    def select(problem: Problem) -> None:
        if kept := problem.kept:
            context = (space.get_global_context if is_global else space.get_local_context)(problem)
            cosines = space.get_cosines(context, [frozenset([each.lemma]) for each in kept])
            for candidate, cosine in zip(kept, cosines, strict=True):
                candidate.scores["cosine"] = cosine
            problem.drop("context", lambda candidate: candidate.scores["cosine"] < min_cosine)

    return each(select)
