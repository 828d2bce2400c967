from simplifier import Sentence, Target, load_system
from simplifier.resources import Resources
from simplifier.resources.installer import remove_resource
from tests.simplifier.lexicons.factories import add_file


def test_the_thesaurus_has_the_papers_entries():
    thesaurus = Resources("es").thesaurus
    blade, leaf, sheet = thesaurus.get_senses("hoja")
    assert blade.words[:4] == ("acero", "espada", "puñal", "arma blanca")
    assert leaf.words == ("bráctea", "hojilla", "hojuela", "bractéola")
    assert sheet.words[:3] == ("lámina", "plancha", "placa")
    (sense,) = thesaurus.get_senses("envergadura")
    assert sense.words[:3] == ("alcance", "importancia", "trascendencia")
    assert sense.words[-3:] == ("valor", "magnitud", "gravedad")
    assert len(thesaurus.get_senses("jurisdicción")) == 4


def test_thesaurus_marks_are_stripped_and_antonyms_are_stored_separately():
    words = {word for _, sense in Resources("es").thesaurus.read_all() for word in sense.words}
    assert not [word for word in words if "(" in word]
    english = Resources("en").thesaurus
    assert "unhappy" in english.get_antonyms("happy")
    assert all("unhappy" not in sense.words for sense in english.get_senses("happy"))


def test_a_mis_encoded_antonym_mark_is_parsed():
    thesaurus = Resources("es").thesaurus
    marked = [w for w in thesaurus.list_lemmas() if "gastador" in thesaurus.get_antonyms(w)]
    assert marked
    assert all("gastador" not in s.words for lemma in marked for s in thesaurus.get_senses(lemma))


def test_an_added_thesaurus_is_used_and_recorded_until_removed(tmp_path, spanish_resources):
    added = add_file(tmp_path, "thesaurus", "mine.dat", "UTF-8\r\nurbe|1\r\n-|aldea (fig.)\r\n")
    system = load_system("frequency", "es")
    assert system.run([Sentence("La urbe", (Target(3, 7),))])[0].text == "La aldea"
    record = {"kind": "thesaurus", "name": "mine.dat", "version": "added"}
    assert record | {"checksum": added.checksum} in system.provenance["resources"]
    remove_resource("thesaurus", "es")
    assert "ciudad" in Resources("es").thesaurus.get_senses("urbe")[0].words
