"""spaCy's English attribute rules and lemmatiser, cached per distinct word.

They take longer than the model itself, and almost all depend only on a token and its tag.
"""

import numpy as np
from spacy.language import Language
from spacy.pipeline import AttributeRuler
from spacy.tokens import Doc

# A token's text, its tag, and its lemma if a rule about several tokens ("gon na") gave it one.
WordKey = tuple[int, int, int]


class WordRules:
    """Removes the lemmatiser and attribute ruler from `nlp`, and applies them with a cache."""

    def __init__(self, nlp: Language, columns: list[str]) -> None:
        self._vocab, self._columns = nlp.vocab, columns
        self._lemmatiser = nlp.remove_pipe("lemmatizer")[1]
        self._rows: dict[WordKey, list[int]] = {}
        self._multi_token, self._single_token = AttributeRuler(nlp.vocab), AttributeRuler(nlp.vocab)
        for rule in nlp.remove_pipe("attribute_ruler")[1].patterns:  # type: ignore[attr-defined]
            is_single = all(len(pattern) == 1 for pattern in rule["patterns"])
            (self._single_token if is_single else self._multi_token).add(**rule)

    def apply(self, docs: list[Doc]) -> list[np.ndarray]:
        """Return an array for each of `docs`, a row per token: its offset, then the columns."""
        tables = [self._multi_token(doc).to_array(["IDX", "ORTH", "TAG", "LEMMA"]) for doc in docs]
        words: list[list[WordKey]] = [list(map(tuple, table[:, 1:].tolist())) for table in tables]
        if new := list({word for doc in words for word in doc if word not in self._rows}):
            self._rows.update(zip(new, self._run_rules(new), strict=True))
        arrays = []
        for table, keys in zip(tables, words, strict=True):
            rows = np.array([self._rows[word] for word in keys], dtype=table.dtype)
            arrays.append(np.hstack([table[:, :1], rows.reshape(-1, len(self._columns))]))
        return arrays

    def _run_rules(self, words: list[WordKey]) -> list[list[int]]:
        strings = self._vocab.strings
        texts, tags, lemmas = ([strings[key] for key in keys] for keys in zip(*words, strict=True))
        doc = self._single_token(Doc(self._vocab, words=texts, tags=tags))
        for token, lemma in zip(doc, lemmas, strict=True):
            if lemma:
                token.lemma_ = lemma
        return self._lemmatiser(doc).to_array([*self._columns]).tolist()
