from simplifier.resources import Resources, installer
from simplifier.resources.installer import add_resource
from tests.simplifier.lexicons.factories import add_file


def test_wordnets_share_their_synsets_and_hypernyms():
    english = Resources("en").wordnet.get_senses("dog", "NOUN")[0]
    assert (english.key, english.hypernyms[0]) == ("02084071-n", "canine")
    assert "perro" in Resources("es").wordnet.get_words(english.key)
    assert "chien" in Resources("fr").wordnet.get_words(english.key)


def test_freelings_wordnet_has_the_papers_entries(shared, spanish_resources):
    add_resource("wordnet", "es", shared / "data/lexicons/mcr-es-senses30.src")
    wordnet = Resources("es").wordnet
    senses = wordnet.get_senses("hoja")
    assert len(senses) == 4
    assert {"folio", "cuartilla", "pliego", "hoja de papel", "papel"} == set(senses[1].words)
    assert senses[3].words == ("follaje",)
    assert "órgano vegetal" in senses[3].hypernyms
    (wingspan,) = wordnet.get_senses("envergadura")
    assert wingspan.words == ()
    assert "distancia" in wingspan.hypernyms


def test_a_wordnet_can_be_added_before_the_default_is_installed(
    tmp_path, empty_resources, monkeypatch
):
    def fetch(resource, destination, scratch):
        (destination / "data.noun").write_text(
            "00000001 03 n 01 city 0 001 @ 00000002 n 0000 | a\n"
        )
        (destination / "spa.tab").write_text("00000001-n\tlemma\tciudad\n")
        return "a test"

    monkeypatch.setattr(installer, "fetch_resource", fetch)
    add_file(tmp_path, "wordnet", "mine.src", "00000001-n urbe villa\n00000002-n lugar\n")
    (sense,) = Resources("es").wordnet.get_senses("urbe")
    assert (sense.words, sense.hypernyms) == (("villa",), ("lugar",))
