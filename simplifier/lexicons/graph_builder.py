"""Builds the synonym graph: the thesaurus and the wordnets as sparse matrices of words."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import wordfreq
from scipy import sparse

from simplifier.languages import load_grammar
from simplifier.lexicons.graph import binarise, get_properties, is_short, normalise, scale_columns
from simplifier.lexicons.senses import Sense
from simplifier.lexicons.wordnet import WordNet
from simplifier.resource_specs import Build
from simplifier.resources import Resources
from simplifier.resources.progress import show_progress

LEMMA_ROW = re.compile(r"(?m)^(\d{8}-[nvars])\t(?:\w+:)?lemma\t([^\t\n]+)")
# A word or a phrase: no numbers or formulas.
PLAIN_WORD = re.compile(r"[^\W\d_]+(?:[' -][^\W\d_]+)*")
COMMON_WORD_COUNT = 30_000
RELATIONS = {
    "hypernym": ("hypernym",),
    "hyponym": ("hyponym",),
    "similar": ("similar", "also", "verb_group"),
    "satellite": ("similar",),
    "antonym": ("antonym",),
}

Matrices = dict[str, sparse.csr_array]


def prepare_graph(build: Build) -> None:
    """Write the graph's matrices, word properties and index for `build.language`."""
    resources = Resources(build.language)
    thesaurus, wordnet = resources.thesaurus, resources.wordnet
    keys, translations = _read_translations(build.find("wn-data-*.tab"))
    members = [(word, key) for key in keys for word in wordnet.get_words(key)]
    members += [(word, key) for path in build.find("wn-wikt-*") for key, word in _read_rows(path)]
    entries = {lemma: thesaurus.get_senses(lemma) for lemma in thesaurus.list_lemmas()}
    words = _list_words(build.language, entries, [word for word, _ in members])
    matrices = _link_thesaurus(entries, words)
    antonyms = [(lemma, word) for lemma in entries for word in thesaurus.get_antonyms(lemma)]
    matrices["opposites"] = _build_matrix(antonyms, words, words)
    matrices["senses"] = _build_matrix(members, words, keys)
    matrices |= _link_synsets(wordnet, keys, matrices["senses"])
    matrices |= _link_indirectly(matrices, translations)
    for name, matrix in matrices.items():
        sparse.save_npz(build.directory / f"{name}.npz", _compact(matrix), compressed=False)
    properties = [get_properties(w, build.language) for w in show_progress(words.tolist(), "words")]
    np.save(build.directory / "properties.npy", np.array(properties, dtype=np.float32))
    index = {"words": words.tolist(), "synset_pos": "".join(key[-1] for key in keys)}
    (build.directory / "index.json").write_text(json.dumps(index), "utf-8")


def _read_rows(path: Path) -> list[tuple[str, str]]:
    rows = LEMMA_ROW.findall(path.read_text("utf-8"))
    return [(key.replace("s", "a"), word.replace("_", " ")) for key, word in rows]


def _read_translations(paths: Sequence[Path]) -> tuple[pd.Index, sparse.csr_array]:
    """Return all synset keys and a synset-by-word matrix, without monosemous words."""
    keys: dict[str, int] = {}
    rows, columns, width = [], [], 0
    for path in show_progress(sorted(paths, key=lambda path: path.parts[-2:]), "wordnets"):
        pairs = _read_rows(path)
        codes, words = pd.factorize(np.array([word for _, word in pairs], dtype=object))
        rows += [keys.setdefault(key, len(keys)) for key, _ in pairs]
        columns.append(codes + width)
        width += len(words)
    matrix = sparse.csr_array((np.ones(len(rows), np.float32), (rows, np.concatenate(columns))))
    return pd.Index(list(keys)), matrix[:, np.flatnonzero(binarise(matrix).sum(axis=0) > 1)]


def _list_words(language: str, entries: dict[str, tuple[Sense, ...]], extra: list[str]) -> pd.Index:
    grammar = load_grammar(language)
    words = {word for senses in entries.values() for sense in senses for word in sense.words}
    words.update(extra)
    # The thesaurus's own entries are in lower case even if they are names.
    words.update(lemma for lemma in entries.keys() - words if lemma.title() not in words)
    for form in wordfreq.top_n_list(language, COMMON_WORD_COUNT):
        words.update(r.lemma for r in grammar.get_readings(form) if r.form.title() not in words)
    plain = (word for word in words if word.islower() and PLAIN_WORD.fullmatch(word))
    # Long phrases go last, so that the rows of stored word vectors do not depend on them.
    return pd.Index(sorted(plain, key=lambda word: (not is_short(word), word)))


def _build_matrix(
    pairs: Iterable[tuple[str, str]],
    rows: pd.Index,
    columns: pd.Index,
    weights: np.ndarray | None = None,
) -> sparse.csr_array:
    """Return a matrix of `pairs` with summed `weights` (default: binary), without unknown keys."""
    table = pd.DataFrame(list(pairs), columns=["row", "column"])
    cells = np.array([rows.get_indexer(table["row"]), columns.get_indexer(table["column"])])
    valid = (cells >= 0).all(axis=0)
    values = np.ones(len(table)) if weights is None else weights
    matrix = sparse.csr_array((values[valid], tuple(cells[:, valid])), (len(rows), len(columns)))
    return binarise(matrix) if weights is None else matrix


def _link_thesaurus(entries: dict[str, tuple[Sense, ...]], words: pd.Index) -> Matrices:
    """Weight a synonym higher in a short sense, in an early sense, and early in its sense."""
    pairs, ranks = [], []
    for lemma, senses in entries.items():
        for number, sense in enumerate(senses, start=1):
            pairs += [(lemma, word) for word in sense.words]
            ranks += [(len(sense.words), number, i + 1) for i in range(len(sense.words))]
    size, sense_rank, word_rank = np.array(ranks, dtype=float).T
    direct = _build_matrix(pairs, words, words, (size + 1) ** -0.5)
    return {
        "thesaurus": direct,
        "thesaurus_reverse": direct.T,
        "early_sense": _build_matrix(pairs, words, words, 1 / sense_rank),
        "early_synonym": _build_matrix(pairs, words, words, 1 / word_rank),
    }


def _link_synsets(wordnet: WordNet, keys: pd.Index, senses: sparse.csr_array) -> Matrices:
    # Antonyms of adjectives go through head synsets, which a smaller wordnet may lack words for.
    sources = keys[(senses.sum(axis=0) > 0) | keys.str.endswith("a")].tolist()
    links = {}
    for name, kinds in RELATIONS.items():
        related = product(sources, kinds)
        pairs = ((key, other) for key, kind in related for other in wordnet.get_related(key, kind))
        links[name] = _build_matrix(pairs, keys, keys)
    cluster = links.pop("satellite") + sparse.eye_array(len(keys))
    links["antonym"] = cluster @ links["antonym"] @ cluster
    return {name: binarise(link @ senses.T) for name, link in links.items()} | {"members": senses.T}


def _link_indirectly(matrices: Matrices, translations: sparse.csr_array) -> Matrices:
    """Return each word's synonym and translation vectors, for cosine comparison."""
    senses = matrices["senses"]
    direct = binarise(matrices["thesaurus"] + matrices["thesaurus_reverse"])
    synonyms = direct + binarise(senses @ senses.T)
    profiles = normalise(scale_columns(synonyms, (1 + synonyms.sum(axis=1)) ** -0.25))
    return {
        "synonyms": synonyms,
        "profiles": profiles,
        "by_profile": profiles.T,
        "translations": translations,
        "by_translation": normalise((senses @ translations).sqrt()).T,
    }


def _compact(matrix: sparse.sparray) -> sparse.csr_array:
    matrix = sparse.csr_array(matrix, dtype=np.float32)
    matrix.sum_duplicates()
    indexes = (matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32))
    return sparse.csr_array((matrix.data, *indexes), matrix.shape)
