import gzip

import numpy as np
import pytest

from simplifier.lexicons import corpus_builder
from simplifier.lexicons.ngram_contexts import NgramContexts
from simplifier.resources import Resources
from tests.simplifier.lexicons.factories import TEXT, add_file


@pytest.mark.parametrize("block_size", [3, 1000])
def test_corpus_counts_match_a_worked_example(tmp_path, spanish_resources, monkeypatch, block_size):
    monkeypatch.setattr(corpus_builder, "BLOCK_SIZE", block_size)
    added = add_file(tmp_path, "corpus", "mine.txt.gz", gzip.compress(TEXT.encode()))
    corpus, contexts = Resources("es").corpus, NgramContexts(added.directory)
    assert (corpus.size, corpus.count("libro"), corpus.count("tener")) == (16, 2, 3)
    row = corpus.cooccurrence.toarray()[corpus.lemma_ids["libro"]]
    neighbours = {corpus.lemmas[index]: row[index] for index in np.flatnonzero(row)}
    assert neighbours == {"nuevo": 1, "tener": 2, "hoja": 2, "blanco": 1}
    assert contexts.count(["libro", "nuevo"], ["tener", "beber"], ["hojas", "blancas"]) == [1, 0]
    assert contexts.count(["tiene"], ["hambre"], ["con"]) == [1]
    assert contexts.count(["gato", "tiene"], ["hambre"], ["con", "juan"]) == [0]
    assert next(corpus.read_paragraphs())[:4] == ["el", "libro", "nuevo", "tiene"]
