"""The synonym graph: direct and indirect link strengths between words.

About thirty languages share WordNet's synsets. Two words whose senses have the same translations
are close in meaning, even if no lexicon of their own language links them.
"""

import json
from collections.abc import Sequence
from itertools import chain
from math import log10
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from simplifier.lang import get_language
from simplifier.languages import load_grammar
from simplifier.lexicons.frequencies import load_web_frequencies

CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
SYNSET_LETTERS = "nvar"
# The columns of `get_properties`, after a frequency and a flag for each class.
IS_CLASS, GENDER = len(CLASSES), 2 * len(CLASSES)


class Query(NamedTuple):
    """A target, as the graph ids of its seed words and an index in CLASSES."""

    seeds: tuple[int, ...]
    word_class: int


class Graph:
    def __init__(self, directory: Path) -> None:
        index = json.loads((directory / "index.json").read_text("utf-8"))
        self.words: list[str] = index["words"]
        self.ids = {word: i for i, word in enumerate(self.words)}
        self.short = np.fromiter(map(is_short, self.words), bool)
        self.properties = np.load(directory / "properties.npy")
        is_class = self.properties[:, IS_CLASS:GENDER] > 0
        # A word missing from the inflection dictionary may have any class.
        self.may_be = is_class | ~is_class.any(axis=1, keepdims=True)
        self._links = {path.stem: sparse.load_npz(path) for path in directory.glob("*.npz")}
        self._synset_class = np.array([SYNSET_LETTERS.index(pos) for pos in index["synset_pos"]])
        # The number of translations estimates a sense's frequency.
        self._salience = (0.5 + np.log1p(self._links["translations"].sum(axis=1))).astype("f4")
        self._total_salience = self._links["senses"] @ self._salience + 1e-9
        self.degrees = self._links["synonyms"].sum(axis=1)

    def compute_links(self, queries: Sequence[Query]) -> dict[str, sparse.csr_array]:
        """Return, by link type, a matrix of link strengths from `queries` (rows) to words."""
        links, seeds = self._links, self._build_seed_matrix(queries)
        senses = self._find_senses(seeds, queries)
        salient = scale_columns(senses, self._salience)
        shares = normalise(salient, power=1)
        synonyms = seeds @ links["synonyms"]
        transitions = scale_columns(normalise(synonyms, power=1), 1 / np.maximum(self.degrees, 1))
        translations = normalise((senses @ links["translations"]).sqrt())
        direct = ("thesaurus", "thesaurus_reverse", "early_sense", "early_synonym")
        return {
            "synonym": binarise(synonyms),
            **{name: seeds @ links[name] for name in direct},
            "wordnet": shares @ links["members"],
            "wordnet_reverse": scale_columns(salient @ links["members"], 1 / self._total_salience),
            **{name: shares @ links[name] for name in ("hypernym", "hyponym", "similar")},
            "shared_synonyms": normalise(seeds @ links["profiles"]) @ links["by_profile"],
            "second_order": transitions @ links["synonyms"],
            "shared_translations": translations @ links["by_translation"],
            "antonym": binarise(senses @ links["antonym"] + seeds @ links["opposites"]),
        }

    def _build_seed_matrix(self, queries: Sequence[Query]) -> sparse.csr_array:
        columns = np.fromiter(chain.from_iterable(query.seeds for query in queries), np.int32)
        ends = np.cumsum([0, *(len(query.seeds) for query in queries)], dtype=np.int32)
        shape = (len(queries), len(self.words))
        return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), shape)

    def _find_senses(self, seeds: sparse.csr_array, queries: Sequence[Query]) -> sparse.csr_array:
        """Return each query's synsets of its class, or all its synsets if there are none."""
        senses = binarise(seeds @ self._links["senses"])
        rows = list_rows(senses)
        classes = np.array([query.word_class for query in queries])
        matches = self._synset_class[senses.indices] == classes[rows]
        senses.data *= matches | (np.bincount(rows, matches, len(queries)) == 0)[rows]
        senses.eliminate_zeros()
        return senses


def is_short(word: str) -> bool:
    """Return whether `word` has at most two words. A longer phrase is never a candidate."""
    return word.count(" ") < 2


def get_properties(word: str, language: str) -> list[float]:
    """Return `word`'s Zipf frequency per class, a flag per class, and its gender (+1, -1 or 0)."""
    grammar, web = load_grammar(language), load_web_frequencies(language)
    head = word.removeprefix("se ").removeprefix("s'").split(" ")[0]
    if (suffix := get_language(language).reflexive_suffix) and head.endswith(f"r{suffix}"):
        head = head.removesuffix(suffix)
    readings = grammar.get_readings(word) or grammar.get_readings(head)
    classes = {reading.pos for reading in readings}
    if any(r.cell.tense in ("participle", "VBN", "VBG") and r.form != r.lemma for r in readings):
        classes.add("ADJ")
    form_frequency = web.form(word)
    shares = [
        web.lemma(word, pos) if pos in classes and " " not in word else form_frequency
        for pos in CLASSES
    ]
    gender = grammar.get_gender(head) if "NOUN" in classes else None
    return [
        *(log10(1 + frequency * 1e9) for frequency in shares),
        *(pos in classes for pos in CLASSES),
        (gender == "Fem") - (gender == "Masc"),
    ]


def list_rows(matrix: sparse.csr_array) -> np.ndarray:
    """Return the row index of each stored value of `matrix`."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def binarise(matrix: sparse.sparray) -> sparse.csr_array:
    """Return `matrix` with every stored value set to 1."""
    rows = sparse.csr_array(matrix)
    return _replace_values(rows, np.ones(len(rows.data)))


def scale_columns(matrix: sparse.csr_array, factors: np.ndarray) -> sparse.csr_array:
    """Multiply the columns of `matrix` by `factors`."""
    return _replace_values(matrix, matrix.data * factors[matrix.indices])


def normalise(matrix: sparse.csr_array, power: int = 2) -> sparse.csr_array:
    """Scale each row of `matrix` to a unit L-`power` norm."""
    rows = list_rows(matrix)
    norms = np.bincount(rows, matrix.data**power) ** (1 / power)
    return _replace_values(matrix, matrix.data / norms[rows])


def _replace_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    parts = (values.astype(np.float32), matrix.indices.copy(), matrix.indptr.copy())
    return sparse.csr_array(parts, matrix.shape)
