"""spaCy's tokenizer, tagger and lemmatiser. The parser and the entity recogniser are not used."""

import gc
import shutil
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simplifier.lang import get_language
from simplifier.resource_specs import Build
from simplifier.tokens import CONTENT_POS

UNUSED = ("parser", "ner", "senter")
# Batches of about this size fit in the CPU cache, and are tagged faster than larger ones.
BATCH_CHARACTERS = 6_000
KEY_COLUMNS = ["ORTH", "LEMMA", "POS", "TAG", "MORPH"]
ASCII = str.maketrans("’‘ʼ\r\n\t\xa0\u202f", "'''     ")


class Tagging(NamedTuple):
    """A token's annotations, without its position."""

    text: str
    lemma: str
    pos: str
    tag: str
    morph: dict[str, str]
    stop: bool
    numeric: bool


class Tagger:
    def __init__(self, directory: Path) -> None:
        import spacy
        from thinc.api import use_ops
        from threadpoolctl import ThreadpoolController

        # NumPy's matrix product takes about half the time of the BLIS one that spaCy defaults to.
        with use_ops("numpy", use_blis=False):
            self.nlp = spacy.load(directory / "model", exclude=UNUSED)
        rules = get_language(self.nlp.meta["lang"]).tagger_rules
        self._rules = rules(self.nlp, KEY_COLUMNS) if rules else None
        self._threads = ThreadpoolController()
        self._like_number = self.nlp.Defaults.lex_attr_getters[spacy.attrs.LIKE_NUM]
        # The model lives as long as the process, so exclude it from garbage collection.
        gc.collect()
        gc.freeze()

    def tag(self, texts: Iterable[str]) -> Iterator[np.ndarray]:
        """Yield an array for each of `texts`, a row per token: its offset, then KEY_COLUMNS."""
        batch, size = [], 0
        for text in texts:
            batch.append(text if text.isascii() and text.isprintable() else text.translate(ASCII))
            size += len(text) + 1
            if size >= BATCH_CHARACTERS:
                yield from self._tag_batch(batch)
                batch, size = [], 0
        yield from self._tag_batch(batch)

    def _tag_batch(self, texts: list[str]) -> list[np.ndarray]:
        # The matrices are small: more threads would only busy-wait on the web server's cores.
        with self._threads.limit(limits=1, user_api="blas"):
            docs = list(self.nlp.pipe(texts, batch_size=len(texts) or 1))
        if self._rules:
            return self._rules.apply(docs)
        return [doc.to_array(["IDX", *KEY_COLUMNS]) for doc in docs]

    def describe(self, key: tuple[int, ...]) -> Tagging:
        """Decode `key`, a token's values of KEY_COLUMNS."""
        word = self.nlp.vocab[key[0]]
        text, lemma, pos, tag, morph = map(self.nlp.vocab.strings.__getitem__, key)
        lexical = pos == "PROPN" or pos in CONTENT_POS
        stop = not lexical or (pos == "ADV" and word.is_stop) or not any(map(str.isalpha, text))
        numeric = pos == "NUM" or word.like_num or self._like_number(lemma)
        return Tagging(text, lemma, pos, tag, _read_features(morph), stop, numeric)


@cache
def _read_features(morph: str) -> dict[str, str]:
    return dict(feature.split("=") for feature in morph.split("|") if "=" in feature)


def prepare_tagger(build: Build) -> None:
    """Copy `build`'s spaCy model without its unused components."""
    model = build.find("config.cfg")[0].parent
    shutil.copytree(model, build.directory / "model", ignore=shutil.ignore_patterns(*UNUSED))
