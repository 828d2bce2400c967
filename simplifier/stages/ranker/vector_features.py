"""Similarity features from the tagger's vectors, where rare words share a frequent word's row."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from simplifier.lexicons.graph import Graph
from simplifier.models.tagger import Tagger
from simplifier.stages import Problem
from simplifier.stages.ranker import Features
from simplifier.text import fold_case

CONTEXT_TOKENS = 11
NO_VECTOR = -1


class WordVectors:
    def __init__(self, tagger: Tagger, graph: Graph) -> None:
        self._vocab, self._words = tagger.nlp.vocab, graph.words
        table = np.asarray(self._vocab.vectors.data)
        unit_vectors = table / (np.linalg.norm(table, axis=1, keepdims=True) + 1e-9)
        self._table = np.vstack([unit_vectors, np.zeros_like(table[:1])])
        self._find_row = lru_cache(500_000)(self._read_row)

    def extract_features(
        self, problems: Sequence[Problem], words: list[str], spans: list[slice]
    ) -> Features:
        """Return the cosines of `words` with their targets; `spans` slices `words` by problem."""
        rows = np.fromiter(map(self._find_row, words), int)
        cosines = np.empty((len(words), 3), np.float32)
        for problem, span in zip(problems, spans, strict=True):
            cosines[span] = self._table[rows[span]] @ self._embed_target(problem).T
        return {
            "vectors.lemma": cosines[:, 0],
            "vectors.form": cosines[:, 1],
            "vectors.sentence": cosines[:, 2],
            "vectors.missing": rows == NO_VECTOR,
        }

    def compare_all(self, problem: Problem) -> np.ndarray:
        """Return the cosine of `problem`'s lemma with every word in the graph."""
        return (self._table @ self._embed_target(problem)[0])[self._graph_rows]

    @cached_property
    def _graph_rows(self) -> np.ndarray:
        return np.fromiter(map(self._read_row, self._words), int)

    def _embed_target(self, problem: Problem) -> np.ndarray:
        """Return the vectors of `problem`'s lemma, form and surrounding content words."""
        lemma, form = self._find_row(problem.lemma), self._find_row(fold_case(problem.text))
        tokens = problem.sentence.tokens
        context = tokens[max(0, problem.first - CONTEXT_TOKENS) : problem.first]
        context += tokens[problem.last + 1 : problem.last + 1 + CONTEXT_TOKENS]
        rows = [form if lemma == NO_VECTOR else lemma, lemma if form == NO_VECTOR else form]
        rows += [NO_VECTOR, *(self._find_row(t.text.lower()) for t in context if not t.stop)]
        vectors = self._table[rows]
        total = vectors[2:].sum(axis=0)
        vectors[2] = total / (np.sqrt(total @ total) + 1e-9)
        return vectors[:3]

    def _read_row(self, word: str) -> int:
        key = self._vocab.strings[word.encode(errors="replace").decode()]
        return self._vocab.vectors.key2row.get(key, NO_VECTOR)


load_word_vectors = cache(WordVectors)
