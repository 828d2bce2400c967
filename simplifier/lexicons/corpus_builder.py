"""Builds a corpus's models from a single tagging pass."""

import json
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from simplifier.analysis import correct_lemma
from simplifier.errors import InputError
from simplifier.lexicons.corpus import WINDOW
from simplifier.lexicons.ngram_contexts import WINDOWS, is_context_word
from simplifier.lexicons.ngram_counts import CountWriter, get_multiplier, hash_words
from simplifier.models.tagger import Tagger
from simplifier.resources import Resources
from simplifier.resources.progress import show_progress

BLOCK_SIZE = 2_000_000  # In tokens.


class WordType(NamedTuple):
    text: str
    lemma: str
    pos: str
    stop: bool


def build_corpus(paragraphs: Iterable[str], language: str, directory: Path) -> None:
    """Tag `paragraphs` in `language` and write all the corpus's files to `directory`."""
    tag_corpus(paragraphs, language, directory)
    build_models(language, directory)


def tag_corpus(paragraphs: Iterable[str], language: str, directory: Path) -> None:
    """Write the distinct word types of `paragraphs` and their id sequence to `directory`."""
    tagger = Resources(language).load("tagger", Tagger)
    types = {WordType("", "", "", True): 0}
    ids: dict[tuple[int, ...], int] = {}
    tokens = array("i", [0])
    with show_progress(None, "tagging", unit=" tokens") as bar:
        for rows in tagger.tag(paragraphs):
            for key in map(tuple, rows[:, 1:].tolist()):
                if key not in ids:
                    tagging = tagger.describe(key)
                    word = WordType(tagging.text, tagging.lemma, tagging.pos, tagging.stop)
                    ids[key] = types.setdefault(word, len(types))
                tokens.append(ids[key])
            tokens.append(0)
            bar.update(len(rows))
    if all(word.stop for word in types):
        raise InputError("The corpus has no words. Give running text, a paragraph a line.")
    (directory / "types.json").write_text(json.dumps(list(types)), "utf-8")
    np.save(directory / "tokens.npy", np.frombuffer(tokens, dtype=np.int32))


def build_models(language: str, directory: Path) -> None:
    """Write lemma counts, co-occurrences and n-gram contexts for the tokens in `directory`."""
    types = [WordType(*row) for row in json.loads((directory / "types.json").read_text("utf-8"))]
    tokens = np.load(directory / "tokens.npy")
    forms = [word.text.lower() for word in types]
    lemmas = [correct_lemma(language, word.text, word.pos, word.lemma) for word in types]
    is_content = np.array([not word.stop for word in types])
    lemma_ids = _write_words(forms, lemmas, tokens, directory)
    stream = lemma_ids[tokens[is_content[tokens] | (tokens == 0)]]
    _write_cooccurrence(stream, lemma_ids, directory)
    _write_contexts(tokens, types, lemmas, directory / "contexts")


def _write_words(
    forms: list[str], lemmas: list[str], tokens: np.ndarray, directory: Path
) -> np.ndarray:
    """Assign ids to `forms` and `lemmas`, and return each type's lemma id."""
    form_list, form_ids = _assign_ids(forms)
    lemma_list, lemma_ids = _assign_ids(lemmas)
    counts = np.bincount(tokens, minlength=len(forms))
    counts *= [any(letter.isalnum() for letter in form) for form in forms]
    words = {
        "size": int(counts.sum()),
        "forms": form_list,
        "lemmas": lemma_list,
        "lemma_counts": np.bincount(lemma_ids, weights=counts).astype(int).tolist(),
    }
    (directory / "words.json").write_text(json.dumps(words), "utf-8")
    np.save(directory / "type_forms.npy", form_ids)
    return lemma_ids


def _assign_ids(words: list[str]) -> tuple[list[str], np.ndarray]:
    ids: dict[str, int] = {}
    word_ids = [ids.setdefault(word, len(ids)) for word in words]
    return list(ids), np.array(word_ids, dtype=np.int32)


def _write_cooccurrence(stream: np.ndarray, lemma_ids: np.ndarray, directory: Path) -> None:
    shape = (int(lemma_ids.max()) + 1,) * 2
    paragraph = np.cumsum(stream == 0, dtype=np.int32)
    forward = csr_array(shape, dtype=np.float32)
    for distance in range(1, WINDOW + 1):
        is_pair = (paragraph[:-distance] == paragraph[distance:]) & (stream[:-distance] > 0)
        pairs = stream[:-distance][is_pair], stream[distance:][is_pair]
        forward += coo_array((np.ones(len(pairs[0]), np.float32), pairs), shape=shape).tocsr()
    matrix = (forward + forward.T).tocsr()
    matrix.sort_indices()
    for part in ("data", "indices", "indptr"):
        np.save(directory / f"cooccurrence_{part}.npy", getattr(matrix, part))


def _write_contexts(
    tokens: np.ndarray, types: list[WordType], lemmas: list[str], directory: Path
) -> None:
    """Count each content lemma between the words around it, with the keys of `hash_context`."""
    word_hashes, lemma_hashes = hash_words(word.text for word in types), hash_words(lemmas)
    is_plain = np.array([is_context_word(word.text) for word in types])
    is_content = is_plain & np.array([not word.stop for word in types])
    writer = CountWriter(directory)
    for block in show_progress(_split_blocks(tokens), "counting", unit=" blocks", delay=2):
        centres = np.flatnonzero(is_content[block[2:-2]]) + 2
        for left, right in WINDOWS:
            keys, allowed = lemma_hashes[block[centres]], np.ones(len(centres), dtype=bool)
            for offset in (*range(-left, 0), *range(1, right + 1)):
                neighbours = block[centres + offset]
                keys += word_hashes[neighbours] * np.uint64(get_multiplier(offset))
                allowed &= is_plain[neighbours]
            writer.add(keys[allowed])
    writer.finish()


def _split_blocks(tokens: np.ndarray) -> Iterator[np.ndarray]:
    """Yield overlapping blocks, so that each token has two neighbours per side in one block."""
    padded = np.pad(tokens, 2)
    for start in range(0, len(tokens), BLOCK_SIZE):
        yield padded[start : start + BLOCK_SIZE + 4]
