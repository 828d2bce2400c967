import json
from types import SimpleNamespace

import numpy as np
import pytest

from simplifier import InputError
from simplifier.lexicons.lexique import Lexique
from simplifier.lexicons.resyf import Resyf
from simplifier.resource_specs import Build
from simplifier.resources import Resources
from simplifier.systems.frenlys.fitting import compute_pair_accuracy, fit_pairwise, read_manulex
from simplifier.systems.frenlys.pairwise import WEIGHTS_FILE
from tests.simplifier.systems.frenlys.conftest import write_resyf


def test_resyf_orders_by_rank_with_unranked_words_last(add_file, tmp_path):
    resyf = Resyf(add_file("resyf", write_resyf(tmp_path / "resyf.xml")))
    assert resyf.get_senses("demeure")[0].words == ("maison", "château", "gîte", "logis", "bâtisse")
    assert resyf.get_senses("demeure", "VERB") == ()


def test_resyf_reads_the_published_format(add_file, shared):
    resyf = Resyf(add_file("resyf", shared / "data" / "lexicons" / "resyf-sample.xml"))
    assert [sense.words for sense in resyf.get_senses("100 m")] == [
        ("100 mètres",),
        ("distance", "100 mètres"),
    ]


@pytest.mark.parametrize(
    ("kind", "name", "content", "message"),
    [
        ("resyf", "cut.xml", b"<a>\n<b>", "line 2"),
        ("resyf", "odd.xml", b'<?xml version="1.0" encoding="UTF-9"?><a/>', "unknown encoding"),
        ("resyf", "other.xml", b"<a/>", "no LexicalEntry"),
        ("fasttext", "model.pkl", b"x", "not a fastText file"),
        ("fasttext", "cut.vec", b"3 2\nun 0 1\n", "could not be read"),
        ("fasttext", "words.vec", b"un 0 1\n", "could not be read"),
        (
            "fasttext",
            "text.bin",
            b"This is not a model at all, but it is long enough." * 9,
            "could not",
        ),
        ("fasttext", "empty.bin", b"", "could not be read"),
    ],
)
def test_an_invalid_file_is_rejected_with_its_name(
    add_file, tmp_path, kind, name, content, message
):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        add_file(kind, tmp_path / name)


def test_a_bin_file_gives_fasttexts_vector_for_an_unseen_word(add_file, tmp_path):
    pytest.importorskip("gensim")
    from gensim.models.fasttext import FastText, save_facebook_model

    from simplifier.models.subword_vectors import SubwordVectors

    model = FastText([["maison", "maçon", "raison"]], vector_size=8, min_count=1, bucket=500)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    vectors = SubwordVectors(add_file("fasttext", tmp_path / "model.bin"))
    for word in ("maison", "maçonnée"):
        assert vectors.embed([word]) == pytest.approx(model.wv.get_vector(word, True), abs=1e-5)


def test_trained_vectors_are_close_for_words_with_similar_contexts(tmp_path, monkeypatch):
    pytest.importorskip("gensim")
    from simplifier.models.subword_vectors import SubwordVectors, train_vectors

    rng = np.random.default_rng(0)
    topics = [[f"{name}{number}" for number in range(40)] for name in "abcdefghij"]
    text = [rng.choice(topics[index % 10], 20).tolist() for index in range(1500)]
    corpus = SimpleNamespace(size=30_000, read_paragraphs=lambda: iter(text))
    monkeypatch.setattr(Resources, "corpus", corpus)
    train_vectors(Build("fr", tmp_path, tmp_path))
    [neighbours] = SubwordVectors(tmp_path).find_neighbours(["a1"], 5)
    assert {word for word, _ in neighbours} <= set(topics[0]) - {"a1"}


def test_lexique_gives_the_subtitle_frequency_of_a_lemma():
    lexique = Resources("fr").load("lexique", Lexique)
    assert lexique.frequency("cœur") == 239.97
    assert lexique.frequency("grand", "NOUN") == 92.25
    assert lexique.frequency("xyzzy") == 0


def test_pairwise_accuracy_counts_pairs_across_levels_and_ties_as_half():
    # Of the five pairs, three are correct, one is tied and one is wrong.
    assert compute_pair_accuracy(np.array([3, 1, 2, 1]), np.array([0, 0, 1, 2])) == pytest.approx(
        0.7
    )


def test_a_table_without_manulex_columns_is_rejected():
    with pytest.raises(InputError, match=r"words\.tsv lacks the columns"):
        read_manulex(b"word\tcount\nun\t3\n", "words.tsv")


@pytest.mark.slow
def test_refitting_on_manulex_reproduces_the_shipped_weights(shared):
    data = (shared / "data" / "lexicons" / "manulex-lemmes.tsv").read_bytes()
    fitted, shipped = (
        fit_pairwise(read_manulex(data, "manulex")),
        json.loads(WEIGHTS_FILE.read_bytes()),
    )
    assert fitted["weights"] == pytest.approx(shipped["weights"], abs=0.005)
    assert fitted["held-out pairwise accuracy"] > fitted["accuracy of subtitle frequency alone"]
