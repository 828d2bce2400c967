"""Tagging and lemmatising sentences and documents."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from simplifier.documents import Document
from simplifier.languages import load_grammar
from simplifier.models.tagger import Tagger, Tagging
from simplifier.resources import Resources
from simplifier.tokens import Analysis, Token

LETTER_WITH_ACCENTS = re.compile(r"(?s).[\u0300-\u036f]*")
SURROGATE = re.compile(r"[\ud800-\udfff]")
MAX_CACHED_SENTENCES = 5_000


class Analyser:
    """The tagger of one `language`, with a cache of recently analysed sentences."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.tagger = Resources(language).load("tagger", Tagger)
        self._describe = lru_cache(500_000)(self._read_tagging)
        self._recent: dict[str, Analysis] = {}

    def analyse(self, texts: Sequence[str]) -> list[Analysis]:
        """Analyse `texts`. The cache lets profiles and later runs reuse the tagging."""
        result = {text: self._recent[text] for text in texts if text in self._recent}
        new = [text for text in dict.fromkeys(texts) if text not in result]
        composed = [_normalize_text(text) for text in new]
        tagged = self.tagger.tag(plain for plain, _ in composed)
        for text, (_, offsets), rows in zip(new, composed, tagged, strict=True):
            result[text] = Analysis(text, self.language, self._make_tokens(rows.tolist(), offsets))
        if len(self._recent) + len(result) > MAX_CACHED_SENTENCES:
            self._recent = {}
        if len(result) <= MAX_CACHED_SENTENCES:
            self._recent.update(result)
        return [result[text] for text in texts]

    def _make_tokens(self, rows: list[list[int]], offsets: list[int] | None) -> list[Token]:
        tokens = []
        for row in rows:
            start = row[0]
            text, lemma, pos, tag, morph, stop, numeric = self._describe(*row[1:])
            if not text.isspace():
                end = start + len(text)
                if offsets:
                    start, end = offsets[start], offsets[end]
                tokens.append(Token(text, start, end, lemma, pos, tag, morph, stop, numeric))
        return tokens

    def _read_tagging(self, *key: int) -> Tagging:
        tagging = self.tagger.describe(key)
        lemma = correct_lemma(self.language, tagging.text, tagging.pos, tagging.lemma)
        return tagging._replace(lemma=lemma)


@lru_cache(maxsize=200_000)
def correct_lemma(language: str, text: str, pos: str, lemma: str) -> str:
    """Return the tagger's `lemma` of `text` in lower case, corrected by the dictionary."""
    if pos in ("NOUN", "VERB", "AUX", "ADJ", "ADV"):
        return load_grammar(language).lemmatise(text, pos, lemma)
    return (lemma or text).lower()


@cache
def load_analyser(language: str) -> Analyser:
    """Return the process-wide analyser for `language`."""
    return Analyser(language)


def analyse(language: str, texts: Sequence[str]) -> list[Analysis]:
    """Return the tagged tokens of each of `texts` in `language`."""
    return load_analyser(language).analyse(texts)


@lru_cache(maxsize=4)
def analyse_document(language: str, texts: tuple[str, ...]) -> Document:
    """Analyse `texts` as a document. Cached, so that it is tagged once for all its chunks."""
    return Document(analyse(language, list(dict.fromkeys(texts))))


def _normalize_text(text: str) -> tuple[str, list[int] | None]:
    """Return `text` in NFC without surrogates, and a map to the original offsets if they moved."""
    text = SURROGATE.sub("\ufffd", text)
    if unicodedata.is_normalized("NFC", text):
        return text, None
    letters, offsets = [], []
    for match in LETTER_WITH_ACCENTS.finditer(text):
        letter = unicodedata.normalize("NFC", match[0])
        letters.append(letter)
        offsets += [match.start()] * len(letter)
    return "".join(letters), [*offsets, len(text)]
