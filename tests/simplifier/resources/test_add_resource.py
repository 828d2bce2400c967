import gzip

import pytest
from click.testing import CliRunner

from lexeval.cli import main
from simplifier import InputError
from tests.simplifier.lexicons.factories import TEXT, add_file


@pytest.mark.parametrize(
    ("kind", "name", "content", "message"),
    [
        ("thesaurus", "a.dat", "urbe|1\n-|ciudad\n", "a.dat, row 1"),
        ("thesaurus", "a.dat", "UTF-8\nurbe|1\n-|ciudad\n-|villa\n", "a.dat, row 4"),
        ("thesaurus", "a.dat", "UTF-8\nurbe|2\n-|ciudad\nvilla|1\n-|aldea\n", "a.dat, row"),
        ("thesaurus", "a.dat", "UTF-8\nurbe|2\n-|ciudad\n", "ends in the middle"),
        ("wordnet", "a.src", "00001740-n ente\nente entidad\n", "a.src, row 2"),
        ("corpus", "a.txt", "Una frase.\nUn año.\n".encode("cp1252"), "a.txt, row 2: not UTF-8"),
        ("corpus", "a.txt.gz", gzip.compress(TEXT.encode())[:-9], "Cannot read a.txt.gz"),
        ("corpus", "a.txt", "\n \n", "no words"),
        ("ngrams", "a.tsv", "era una noche oscura de\t7\n", "a.tsv, row 1"),
        ("ngrams", "a.tsv", "una noche\t1999\t7\t1\n", "no 5-grams"),
        ("tagger", "a.txt", "", "cannot be replaced"),
        ("lexicon", "a.txt", "", "Choose from tagger"),
    ],
)
def test_an_invalid_file_is_rejected_with_its_row_number(
    tmp_path, spanish_resources, kind, name, content, message
):
    with pytest.raises(InputError, match=message):
        add_file(tmp_path, kind, name, content)
    assert not list(spanish_resources.rglob("added.json"))


def test_the_list_shows_licences_before_anything_is_installed(empty_resources):
    output = CliRunner().invoke(main, ["resources", "list"]).output
    assert "non-commercial" in output
    assert "es_core_news_md, 3.8.0. Licence: GPL-3.0" in output
    assert "not installed" in output
    assert not empty_resources.exists()
