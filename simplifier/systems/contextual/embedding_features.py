"""Candidates and features from a sentence encoder's vectors of single words."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from simplifier.lexicons.graph import IS_CLASS, Graph
from simplifier.models.neural.encoder import Encoder
from simplifier.models.neural.network import BatchCache
from simplifier.resources.progress import show_progress
from simplifier.stages import Problem
from simplifier.stages.ranker import Features
from simplifier.stages.ranker.lexical_features import LexicalFeatures
from simplifier.systems.contextual.context_window import get_window, split_batches
from simplifier.text import fold_case

VOCABULARY_SIZE = 15_000
TOP_K = 15
SENTENCE_WINDOW = 20
CACHE_SIZE = 30_000
LINK_TYPES = ("synonym", "shared_synonyms", "shared_translations")


def embed_vocabulary(graph: Graph, encoder: Encoder, directory: Path) -> None:
    """Write `encoder`'s vectors of `graph`'s most frequent single words to `directory`."""
    zipf = graph.properties[:, :IS_CLASS].max(axis=1) * [" " not in word for word in graph.words]
    ids = np.argsort(-zipf, kind="stable")[:VOCABULARY_SIZE]
    parts = show_progress(np.array_split(ids, 15), "embedding common words", unit_scale=False)
    vectors = [encoder.encode([graph.words[each] for each in part]) for part in parts]
    np.savez(directory / "vectors.npz", ids=ids, vectors=np.concatenate(vectors).astype(np.float16))


def read_vocabulary(directory: Path) -> tuple[np.ndarray, np.ndarray]:
    """Return the graph word ids and their vectors from `directory`."""
    with np.load(directory / "vectors.npz") as stored:
        return stored["ids"], stored["vectors"].astype(np.float32)


class EmbeddingFeatures:
    def __init__(
        self, encoder: Encoder, vocabulary: tuple[np.ndarray, np.ndarray], lexical: LexicalFeatures
    ) -> None:
        self._lexical, (self._ids, self._vectors) = lexical, vocabulary
        self._rows = {lexical.graph.words[each]: row for row, each in enumerate(self._ids)}
        self._mean = self._vectors.mean(axis=0)
        self._encode = BatchCache(encoder.encode, CACHE_SIZE)

    def generate(self, problems: Sequence[Problem]) -> None:
        """Add to `problems` the vocabulary words nearest to each target."""
        for batch in split_batches(problems):
            targets = self._embed_targets(batch)[:, :2].mean(axis=1)
            for problem, cosines in zip(batch, targets @ self._vectors.T, strict=True):
                # The factor makes the cosine outweigh the frequency term.
                words = self._lexical.choose_words(self._ids, 10 * cosines, problem, TOP_K)
                problem.add(words, "encoder")

    def extract_features(self, problems: Sequence[Problem]) -> Features:
        """Return the cosine features of the kept candidates of `problems`."""
        pairs = self._lexical.list_pairs(problems)
        strengths = self._lexical.measure_links(problems, pairs, *LINK_TYPES)
        links = np.sum(list(strengths.values()), 0) ** 2
        # Fill the cache first, so that new words are encoded in full batches.
        self._embed([word for word in dict.fromkeys(pairs.lemmas) if word not in self._rows])
        cosines = np.empty((len(pairs.lemmas), 5))
        for span, target in zip(pairs.spans, self._embed_targets(problems), strict=True):
            vectors = self._embed(pairs.lemmas[span])
            # The synonyms' centroid compensates for a rare target's poor vector.
            centroid = links[span] @ vectors + 1e-3 * target[0]
            references = np.vstack([target, centroid / np.linalg.norm(centroid), self._mean])
            cosines[span] = vectors @ references.T
        names = ("lemma", "form", "sentence", "synonyms", "any_word")
        return {f"encoder.{name}": column for name, column in zip(names, cosines.T, strict=True)}

    def _embed_targets(self, problems: Sequence[Problem]) -> np.ndarray:
        """Return the vectors of each target's lemma, form and sentence."""
        texts = []
        for problem in problems:
            sentence = problem.text.join(get_window(problem, SENTENCE_WINDOW))
            texts += [problem.lemma, fold_case(problem.text), sentence]
        return self._embed(texts).reshape(len(problems), 3, -1)

    def _embed(self, texts: list[str]) -> np.ndarray:
        rows = np.array([self._rows.get(text, -1) for text in texts], dtype=int)
        vectors = self._vectors[rows]
        if unknown := [text for text in texts if text not in self._rows]:
            vectors[rows < 0] = self._encode(unknown)
        return vectors
