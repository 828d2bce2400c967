import pytest

from simplifier.analysis import analyse
from simplifier.errors import InputError
from simplifier.lang.romance.enclitics import attach_enclitics, detach_enclitics
from simplifier.languages import load_grammar
from tests.simplifier.lang.notation import read_marked

CASES = {
    "es": """
        Las [urbes>ciudad] crecen. = ciudades
        Las [urbes>lápiz] crecen. = lápices
        Las [urbes>sobre] crecen. = sobres
        Hubo heridos y [contusos>lesionado]. = lesionados
        Gil era [guardaespaldas>escolta] del rey. = escolta
        Vio a sus [extravagantes>excéntrico] y misteriosas tías. = excéntricas
        Es una casa [diminuta>bajo]. = baja
        Las [urbes>punto de vista] crecen. = puntos de vista
        Las [urbes>ser humano] crecen. = seres humanos
        La [discípula>alumno] llegó. = alumna
        La [ciencia>política] avanza. = política
        Una casa [enorme>bonito]. = bonita
        Las casas del pueblo son [enormes>bonito]. = bonitas
        Es un [enorme>grande] problema. = gran
        Tiene casas [enormes>muy alto]. = muy altas
        Ayer [obtuvieron>conseguir] el premio. = consiguieron
        Ayer [obtuvieron>consigue] el premio. = consiguieron
        Quiero que lo [obtengas>hacer]. = hagas
        Si lo [obtuviese>tener], iría. = tuviese
        La obra fue [finalizada>hacer] ayer. = hecha
        Están [otorgándoselo>dar] ahora. = dándoselo
        Van a [otorgarle>dar] el premio. = darle
        Ayer [protestamos>quejarse] mucho y salimos. = nos quejamos
        Van a [quejarse>protestar] ahora. = protestar
        Van a [marcharse>ir] ahora. = irse
        Ellos se [lamentan>quejarse] mucho. = quejan
        Ellos [realizaron>llevar a cabo] la obra. = llevaron a cabo
        Ellos [publicaron>tuitear] la noticia. = tuitearon
        [Obtuvieron>lograr] el premio. = Lograron
    """,
    "fr": """
        Les [demeures>cheval] sont là. = chevaux
        Les [demeures>son] sont là. = sons
        [Achève>finir]-le. = Finis
        Les [demeures>pomme de terre] sont là. = pommes de terre
        Les [ouvrages>œuvre] sont là. = œuvres
        Une maison [énorme>beau]. = belle
        C'est un [superbe>beau] arbre. = bel
        Elle est [aimable>gentil]. = gentille
        Je [termine>finir] le travail. = finis
        Il [termine>finir] le travail. = finit
        Il faut qu'il [termine>faire] le travail. = fasse
        Nous [terminerons>faire] le travail. = ferons
        Elles sont [arrivées>venir] hier. = venues
        Il a [dit>répondre] oui. = répondu
        Nous [partons>s'en aller] demain. = nous en allons
        Il [partait>s'éloigner] souvent. = s'éloignait
    """,
    "en": """
        The [infants>child] slept. = children
        The [implements>equipment] broke. = equipment
        The [dilapidated>run-down] library fell. = run-down
        [Commence>begin] now. = Begin
        The [opinions>point of view] differ. = points of view
        She [purchased>buy] a car. = bought
        She has [consumed>eat] it. = eaten
        She is [relinquishing>give up] her seat. = giving up
        They [required>be in need of] help. = were in need of
        He [assists>help] them. = helps
        It is [larger>big] than mine. = bigger
        It is [larger>important] than mine. = more important
        The [infants>kids] slept. = kids
    """,
}


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        (language, *line.strip().split(" = "))
        for language, lines in CASES.items()
        for line in lines.strip().splitlines()
    ],
)
def test_lemma_is_inflected_like_its_target(language, marked, expected):
    text, [(start, _, lemma)] = read_marked(marked)
    [sentence] = analyse(language, [text])
    index = next(i for i, token in enumerate(sentence.tokens) if token.start == start)
    grammar = load_grammar(language)
    assert grammar.inflect(lemma, grammar.read_slot(sentence.tokens, index, index)) == expected


@pytest.mark.parametrize(
    ("verb", "pronouns", "word"),
    [
        ("dar", ("le",), "darle"),
        ("dar", ("se", "lo"), "dárselo"),
        ("oír", ("lo",), "oírlo"),
        ("construir", ("se", "lo"), "construírselo"),
        ("siguiendo", ("la",), "siguiéndola"),
        ("cuida", ("te",), "cuídate"),
        ("di", ("me",), "dime"),
        ("sentemos", ("nos",), "sentémonos"),
        ("sentad", ("os",), "sentaos"),
    ],
)
def test_enclitics_keep_the_stress_of_their_verb(verb, pronouns, word):
    assert attach_enclitics(verb, pronouns) == word
    assert (verb, pronouns) in detach_enclitics(word)


@pytest.mark.parametrize(
    ("language", "form", "pos", "guess", "lemma"),
    [
        ("es", "dárselo", "VERB", "dar él él", "dar"),
        ("es", "huelen", "VERB", "huelir", "oler"),
        ("fr", "cœurs", "NOUN", "cœurs", "cœur"),
        ("en", "Geese", "NOUN", "geese", "goose"),
        ("es", "blogueros", "NOUN", "bloguero", "bloguero"),
    ],
)
def test_the_dictionary_corrects_the_taggers_lemma(language, form, pos, guess, lemma):
    assert load_grammar(language).lemmatise(form, pos, guess) == lemma


@pytest.mark.parametrize(
    ("language", "noun", "gender"),
    [
        ("es", "mano", "Fem"),
        ("es", "día", "Masc"),
        ("es", "artista", None),
        ("es", "desglobalización", "Fem"),
        ("fr", "période", "Fem"),
        ("fr", "chemin de fer", "Masc"),
        ("en", "ship", None),
    ],
)
def test_a_nouns_gender_is_looked_up_or_else_guessed(language, noun, gender):
    assert load_grammar(language).get_gender(noun) == gender


def test_dictionary_lookups_cover_the_whole_paradigm():
    spanish = load_grammar("es")
    assert set(spanish.get_forms("hoja", "NOUN")) == {"hoja", "hojas"}
    assert spanish.get_forms("xyzzy") == ("xyzzy",)
    assert spanish.get_pos_tags("cuenta") == {"NOUN", "VERB"}
    assert set(spanish.get_lemmas("fue", "AUX")) == {"ser", "ir"}
    assert "sin embargo" in spanish.list_expressions()


def test_load_grammar_rejects_an_invalid_tag():
    with pytest.raises(InputError, match="BCP 47"):
        load_grammar("german")
