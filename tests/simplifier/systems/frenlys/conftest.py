import numpy as np
import pytest

from simplifier.resource_specs import Build
from simplifier.resources import Resources
from simplifier.resources.catalogue import get_resource

RESYF = """<?xml version="1.0" encoding="utf-8"?>
<LexicalResource><Lexicon><LexicalEntry>
<Lemma><feat att="lexeme" val="demeure"/><feat att="partOfSpeech" val="NC"/></Lemma>
<Sense>{}</Sense><Sense>{}</Sense>
</LexicalEntry></Lexicon></LexicalResource>
"""
SENSES = (
    {"gîte": 5, "bâtisse": -1, "demeure": 2, "logis": 10, "maison": 1, "château": 3},
    {"retard": 1},
)
# Unit vectors by angle in degrees, so that every expected cosine is known.
ANGLES = {"demeures": 0, "demeure": 5, "maisons": 20, "habiter": 40, "palais": 55, "bateaux": 65}


def write_resyf(path):
    example = '<SenseExample><feat att="word" val="{}"/><feat att="rank" val="{}"/></SenseExample>'
    senses = ("".join(example.format(*pair) for pair in sense.items()) for sense in SENSES)
    path.write_text(RESYF.format(*senses), encoding="utf-8")
    return path


def write_vec(path):
    angles = {**ANGLES, "brillent": 180, "vieilles": 90}
    rows = [f"{w} {np.cos(np.radians(a))} {np.sin(np.radians(a))}" for w, a in angles.items()]
    path.write_text("\n".join([f"{len(rows)} 2", *rows, ""]), encoding="utf-8")
    return path


@pytest.fixture
def add_file(tmp_path, monkeypatch):
    """Return a function that adds a resource for this test only, without installing it."""
    added, get_default = {}, Resources.get_directory
    monkeypatch.setattr(Resources, "is_added", lambda _, kind: kind in added)
    monkeypatch.setattr(
        Resources, "get_directory", lambda self, kind: added.get(kind) or get_default(self, kind)
    )

    def prepare_file(kind, path):
        if kind == "fasttext":
            pytest.importorskip("gensim")
        directory = tmp_path / kind
        directory.mkdir(exist_ok=True)
        get_resource(kind, "fr").prepare_added(Build("fr", path, directory))
        added[kind] = directory
        return directory

    return prepare_file


@pytest.fixture
def added_files(add_file, tmp_path):
    add_file("resyf", write_resyf(tmp_path / "resyf.xml"))
    add_file("fasttext", write_vec(tmp_path / "words.vec"))
