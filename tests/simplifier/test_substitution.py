import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.errors import InputError
from simplifier.substitution import Change, Replacement, substitute
from tests.simplifier.lang.notation import read_marked


def apply_marked(marked, language):
    return substitute(*read_marked(marked), language).text


def parse_pairs(lines):
    return [tuple(line.strip().split(" = ")) for line in lines.strip().splitlines()]


SPANISH = """
    Vive en la [urbe>pueblo] más bonita y antigua. = Vive en el pueblo más bonito y antiguo.
    Es una de las [urbes>pueblos] de la [nación>país]. = Es uno de los pueblos del país.
    Al [galeno>doctora] del [municipio>ciudad] viejo. = A la doctora de la ciudad vieja.
    A la [urbe>pueblo]. = Al pueblo.
    El [líquido>agua] frío es bueno. = El agua fría es buena.
    Todo el [líquido>agua]. = Toda el agua.
    Este [líquido>agua]. = Esta agua.
    El [agua>bebida] fría. = La bebida fría.
    Una [zona>área] y un [ave>gallina]. = Un área y una gallina.
    Un [cereal>avena]. = Una avena.
    Un [enorme>grande] problema. = Un gran problema.
    La primera [etapa>paso]. = El primer paso.
    Un buen [municipio>ciudad]. = Una buena ciudad.
    El gran [municipio>ciudades]. = Las grandes ciudades.
    La [vivienda>hogar] [diminuta>pequeña] ha sido vendida. = El hogar pequeño ha sido vendido.
    La [urbe>pueblo] a la que voy. = El pueblo al que voy.
    La [urbe>pueblo] que es bonita. = El pueblo que es bonito.
    En primer [término>parte]. = En primera parte.
    ¿Cuántas [urbes>pueblos] hay? = ¿Cuántos pueblos hay?
    Padres y [vástagos>hijos]. = Padres e hijos.
    Agua e [hidrógeno>hielo]. = Agua y hielo.
    Siete o [más>ocho]. = Siete u ocho.
    Se [lamenta>se queja] mucho. = Se queja mucho.
    Sale del [sendero>la calle]. = Sale de la calle.
    La [contracara>lado malo] de la ley. = El lado malo de la ley.
    La [urbe>pueblo] de mi padre no es bonita. = El pueblo de mi padre no es bonito.
    La [misiva>mensaje], escrita a mano, fue leída. = El mensaje, escrito a mano, fue leído.
    La [ciudadanía>pueblo] se siente engañada. = El pueblo se siente engañado.
    Veintiuna [urbes>pueblos]. = Veintiún pueblos.
"""
FRENCH = """
    L'[habitation>logement] ancienne est belle. = Le logement ancien est beau.
    Il parle de l'[édifice>bâtiment] vert. = Il parle du bâtiment vert.
    Il va au [logis>maison]. = Il va à la maison.
    Il va au [logis>hôtel]. = Il va à l'hôtel.
    Il vient de la [demeure>hameau]. = Il vient du hameau.
    Ce [logis>hôtel] et cette [demeure>abri]. = Cet hôtel et cet abri.
    Cet [édifice>maison]. = Cette maison.
    Tout l'[édifice>maison]. = Toute la maison.
    Son [habitation>maison] et sa [demeure>école]. = Sa maison et son école.
    Une belle [demeure>hôtel]. = Un bel hôtel.
    Un [superbe>beau] arbre. = Un bel arbre.
    L'[énorme>grande] maison. = La grande maison.
    Mon [ancienne>vieille] amie. = Ma vieille amie.
    Je [désire>aime] ça, [dit>ajoute]-il. = J'aime ça, ajoute-t-il.
    Oui, [ajouta>dit]-t-elle. = Oui, dit-elle.
    Il s’[éloigne>retire]. = Il se retire.
    Afin de l'[observer>voir]. = Afin de le voir.
    Elle n'a pas [péri>mort]. = Elle n'est pas morte.
    J'ai [filé>parti]. = Je suis parti.
    La [demeure>logis] à laquelle je pense. = Le logis auquel je pense.
    L'une des [demeures>logis]. = L'un des logis.
    Les plus [louables>bonnes] idées. = Les meilleures idées.
    La fin des [hostilités>guerre]. = La fin de la guerre.
    La « [demeure>hôtel] ». = L'« hôtel ».
    Le [combattant>héros] et la [combattante>héroïne]. = Le héros et l'héroïne.
    LA [DEMEURE>hôtel] EST BELLE = L'HÔTEL EST BEAU
    La [demeure>logis] de l'oncle Paul est belle. = Le logis de l'oncle Paul est beau.
    Cette [besogne>travail] s'est achevée hier. = Ce travail s'est achevé hier.
    Elle est [parvenue>réussie] à fuir. = Elle a réussi à fuir.
    Je ne suis pas [parvenu>réussi] à fuir. = Je n'ai pas réussi à fuir.
    Un drame est [survenu>eu lieu]. = Un drame a eu lieu.
"""
ENGLISH = """
    A [huge>enormous] cat. = An enormous cat.
    An [entity>unit] and a [period>hour]. = A unit and an hour.
    An [Italian>European] and a [rare>unusual] one. = A European and an unusual one.
    He is a "[police>FBI]" man. = He is an "FBI" man.
    It [relies>depends on] on you. = It depends on you.
    An [abundance>a lot] of them. = A lot of them.
    A more [convenient>easy] way is the most [beneficial>good]. = An easier way is the best.
    [Numerous>many] people. = Many people.
    He saw a [multitude>a lot] of them. = He saw a lot of them.
    These [garments>clothing] were old. = This clothing was old.
    He gave an [admonition>advice] to us. = He gave advice to us.
    He [relinquished>gave up] it. = He gave it up.
    The [physicians>men]' fees rose. = The men's fees rose.
"""


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        (language, *pair)
        for language, lines in (("es", SPANISH), ("fr", FRENCH), ("en", ENGLISH))
        for pair in parse_pairs(lines)
    ],
)
def test_neighbours_agree_with_the_substitute(language, marked, expected):
    assert apply_marked(marked, language) == expected


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("es", "Se la [otorga>parte] a Ana."),
        ("es", "Una [importante>principal] decisión."),
        ("es", "Vino la [estudiante>artista]."),
        ("es", "Las [urbes>ciudades] y buena parte del campo."),
        ("es", "Habla de El [Diario>Periódico]."),
        ("es", "Ha causado [dificultades>problemas]."),
        ("fr", "Elle est [parvenue>montée] au sommet."),
        ("en", "He [discovered>found out] it was late."),
        ("en", "Boxes of [garments>clothing] were at an [inquiry>information] desk."),
        ("en", "He said 'no [physicians>men]' twice."),
        ("fr", "Prends-le [vite>aussitôt]."),
        ("fr", "Il la [garde>contrôle]."),
        ("fr", "Il refuse de le [regarder>voir]."),
        ("fr", "Ce n'est plus [valable>bon]."),
        ("en", "Most [affluent>rich] people want more [chill>cold]."),
        ("en", "Vitamin A [benefits>aids] sight."),
    ],
)
def test_false_modifiers_are_not_repaired(language, marked):
    changes = substitute(*read_marked(marked), language).changes
    assert {change.kind for change in changes} == {"substitute"}


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        ("es", "La [compañía>grupo] completa el pago.", "El grupo completa el pago."),
        ("es", "El [hogar>casa] junto al río.", "La casa junto al río."),
        ("es", "La calle de la [urbe>pueblo] es ancha.", "La calle del pueblo es ancha."),
        ("es", "Los gatos y los [canes>perras] son buenos.", "Los gatos y las perras son buenos."),
        ("es", "La [urbe>pueblo] de Eva que es alta.", "El pueblo de Eva que es alta."),
        ("es", "La [época>año] de Paz, Ana fue reina.", "El año de Paz, Ana fue reina."),
        ("es", "Vi la [urbe>pueblo] de Eva ser alta.", "Vi el pueblo de Eva ser alta."),
        ("fr", "Le [galant>dame] s'est acheté un lit.", "La dame s'est acheté un lit."),
        ("fr", "Cours au [quai>gare] si tu veux.", "Cours à la gare si tu veux."),
    ],
)
def test_agreement_is_limited_to_the_noun_phrase(language, marked, expected):
    assert apply_marked(marked, language) == expected


def test_changes_give_each_span_before_and_after():
    assert substitute(*read_marked("Va a la [urbe>pueblo] alta."), "es").changes == (
        Change(3, 4, 3, 5, "repair"),
        Change(5, 8, 6, 6, "repair"),
        Change(8, 12, 6, 12, "substitute"),
        Change(13, 17, 13, 17, "repair"),
    )


def test_white_space_and_decomposed_accents_are_preserved():
    marked = unicodedata.normalize("NFD", " Aquí\u00a0la  [nación>país]\testá.\r\n")
    expected = unicodedata.normalize("NFD", " Aquí\u00a0el  país\testá.\r\n")
    assert apply_marked(marked, "es") == expected


@pytest.mark.parametrize("word", ["", "  ", "urbe", "URBE"])
def test_a_blank_or_identical_substitute_changes_nothing(word):
    assert substitute("El urbe.", [Replacement(3, 7, word)], "es") == ("El urbe.", ())


@pytest.mark.parametrize(
    ("replacements", "message"),
    [([(2, 99, "x")], "not inside"), ([(0, 4, "x"), (3, 6, "y")], "overlaps")],
)
def test_out_of_range_or_overlapping_targets_are_rejected(replacements, message):
    with pytest.raises(InputError, match=message):
        substitute("La urbe.", [Replacement(*each) for each in replacements], "es")


_WORDS = (
    "la el de a del una y que es buena agua casa pueblo se l' d' le du ce cet à hôtel maison belle "
    'ai parti -t-il an A apple « » " , . 8 é'
)
_PHRASES = st.lists(st.sampled_from(_WORDS.split()), min_size=1, max_size=3).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.sampled_from(["es", "fr", "en"]),
    st.lists(
        st.tuples(_PHRASES, st.sampled_from([" ", "", "\n"]), st.none() | _PHRASES), max_size=7
    ),
)
def test_every_character_outside_the_changes_is_kept(language, parts):
    text, replacements = "", []
    for phrase, space, word in parts:
        if word:
            replacements.append(Replacement(len(text), len(text) + len(phrase), word))
        text += phrase + space
    result = substitute(text, replacements, language)
    restored = result.text
    for change in reversed(result.changes):
        original = text[change.start : change.end]
        restored = restored[: change.new_start] + original + restored[change.new_end :]
    assert restored == text
    assert "_" not in result.text


def test_substituting_does_not_load_spacy():
    code = (
        "import sys; from simplifier.substitution import *\n"
        "for code in ('es', 'en', 'fr'): substitute('a b', [Replacement(2, 3, 'ami')], code)\n"
        "sys.exit('spacy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_elision_is_repaired_after_a_modifier_letter_apostrophe():
    rewrite = substitute("Il vend lʼautomobile.", [Replacement(10, 20, "voiture")], "fr")
    assert rewrite.text == "Il vend la voiture."
