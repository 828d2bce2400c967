"""Adding a resource either succeeds or raises InputError, for any bytes."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings

from simplifier.errors import InputError
from simplifier.lexicons.google_books import GoogleBooks
from simplifier.lexicons.resyf import Resyf
from simplifier.lexicons.thesaurus import Thesaurus
from simplifier.lexicons.wordnet import WordNet
from simplifier.resource_specs import Build
from simplifier.resources.catalogue import get_resource
from simplifier.resources.installer import ensure_installed
from tests.simplifier.io.damage import damaged

RESYF = b"""<?xml version="1.0" encoding="UTF-8"?><L><LexicalEntry>
<Lemma><feat att="lexeme" val="logis"/></Lemma><Sense><SenseExample>
<feat att="word" val="maison"/><feat att="rank" val="1"/></SenseExample>
</Sense></LexicalEntry></L>"""
THESAURUS = b"UTF-8\nlogis|2\n(nom)|maison|abri (fig.)\n-|rue (antonym)\n"
FREELING = b"00001740-n logis maison\n"
OMW = b"00001740-n\tfra:lemma\tlogis\n00001740-n\tfra:lemma\tmaison\n"
NGRAMS = b"dans le logis de son\t1999\t7\t1\nlogis\t1999\t9\t2\n"
# By kind: intact files, the reader, and the expected result of `prepare_and_read`.
KINDS = {
    "thesaurus": ([THESAURUS], Thesaurus, {"maison", "abri"}),
    "wordnet": ([FREELING, OMW], WordNet, {"maison"}),
    "resyf": ([RESYF], Resyf, {"maison"}),
    "ngrams": ([NGRAMS], GoogleBooks, 9),
}


def prepare_and_read(kind, content):
    """Return the synonyms of "logis", or for n-grams its count. Every entry must be readable."""
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        (directory / "added").write_bytes(content)
        get_resource(kind, "fr").prepare_added(Build("fr", directory / "added", directory))
        resource = KINDS[kind][1](directory)
        if kind == "ngrams":
            return resource.count_lemma("logis")
        for lemma in resource.list_lemmas():
            assert all(word for sense in resource.get_senses(lemma) for word in sense.words)
        return {word for sense in resource.get_senses("logis") for word in sense.words} - {"logis"}


@pytest.mark.parametrize("kind", KINDS)
def test_a_valid_resource_is_read_and_a_corrupt_one_is_usable_or_rejected(kind):
    seeds, _, expected = KINDS[kind]
    ensure_installed("wordnet", "fr")
    assert [prepare_and_read(kind, seed) for seed in seeds] == [expected] * len(seeds)
    accepted = []

    @settings(max_examples=60)
    @given(damaged(seeds))
    def check_damaged(content):
        with suppress(InputError):
            prepare_and_read(kind, content)
            accepted.append(content)

    check_damaged()
    assert accepted, "Every damaged input was refused, so no reader was exercised."
