"""Spanish function words."""

from simplifier.lang.closed_words import ClosedWords, parse_genders, parse_paradigms, split_words
from simplifier.lang.words import Cell

_AFTER_ARTICLE = """
    otro otra otros otras, mismo misma mismos mismas, poco poca pocos pocas,
    mucho mucha muchos muchas, cuanto cuanta cuantos cuantas, - - varios varias,
    - - doscientos doscientas, - - trescientos trescientas, - - cuatrocientos cuatrocientas,
    - - quinientos quinientas, - - seiscientos seiscientas, - - setecientos setecientas,
    - - ochocientos ochocientas, - - novecientos novecientas, - - veintiún veintiuna
"""
# "a_la" stands for two words: see `Spanish.repair`.
_DETERMINERS = """
    el la los las, del de_la de_los de_las, al a_la a_los a_las, un una unos unas,
    este esta estos estas, ese esa esos esas, aquel aquella aquellos aquellas,
    algún alguna algunos algunas, ningún ninguna ningunos ningunas, todo toda todos todas,
    nuestro nuestra nuestros nuestras, vuestro vuestra vuestros vuestras, su su sus sus,
    mi mi mis mis, tu tu tus tus, cuyo cuya cuyos cuyas, tanto tanta tantos tantas,
    cuánto cuánta cuántos cuántas, demasiado demasiada demasiados demasiadas,
    dicho dicha dichos dichas, cierto cierta ciertos ciertas, tal tal tales tales,
    - - ambos ambas, - - sendos sendas, cada cada - -, cualquier cualquier - -,
"""

SPANISH = ClosedWords(
    determiners=parse_paradigms(_DETERMINERS + _AFTER_ARTICLE),
    possessives=parse_paradigms(
        """mío mía míos mías, tuyo tuya tuyos tuyas, suyo suya suyos suyas,
        nuestro nuestra nuestros nuestras, alguno alguna - -, mismo misma mismos mismas"""
    ),
    prepositions=split_words(
        """a al ante bajo con contra de del desde durante en entre hacia hasta mediante para por
        según sin sobre tras como"""
    ),
    partitives=parse_paradigms(
        """uno una unos unas, alguno alguna algunos algunas, ninguno ninguna - -,
        otro otra otros otras, - - muchos muchas, - - varios varias, - - pocos pocas"""
    ),
    relatives=parse_paradigms("el la los las, del de_la - -, al a_la - -"),
    subject_relative="que",
    after_article=frozenset(parse_paradigms(_AFTER_ARTICLE)),
    numerals=split_words(
        """dos tres cuatro cinco seis siete ocho nueve diez once doce quince veinte treinta
        cuarenta cincuenta cien mil demás"""
    ),
    conjunctions=split_words("y e o u ni pero"),
    adverbs=split_words(
        "muy más menos tan bastante bien mal poco casi no ya algo recién siempre aún"
    ),
    clitics=split_words("me te se nos os lo la le los las les no"),
    subjects={
        "yo": Cell(person="1", number="Sing"),
        "tú": Cell(person="2", number="Sing"),
        "él": Cell(person="3", gender="Masc", number="Sing"),
        "ella": Cell(person="3", gender="Fem", number="Sing"),
        "ellos": Cell(person="3", gender="Masc", number="Plur"),
        "ellas": Cell(person="3", gender="Fem", number="Plur"),
    },
    copulas=split_words("ser estar parecer resultar quedar permanecer"),
    reflexive_copulas=split_words("sentir encontrar hallar mostrar volver mantener"),
    auxiliaries=split_words("haber poder deber soler seguir"),
    have="haber",
    before_noun=split_words(
        """gran grandes buen buena buenos buenas mal mala malos malas primer primera primeros
        primeras tercer tercera segundo segunda último última últimos últimas nuevo nueva nuevos
        nuevas pequeño pequeña pequeños pequeñas viejo vieja antiguo antigua mejor peor mayor
        menor propio propia propios propias único única"""
    ),
    never_agree=split_words(
        """junto solo sólo debido incluso salvo medio mucho tanto todo cuanto dado puesto respecto
        pronto primero demasiado justo antes gracias"""
    ),
    usual_genders=parse_genders(
        masculine="final margen mar modelo miembro calor color",
        feminine="parte mañana defensa cámara batería web clave",
    ),
    long_adjectives={
        "gran": "grande",
        "buen": "bueno",
        "mal": "malo",
        "primer": "primero",
        "tercer": "tercero",
    },
    subjunctive_cues=frozenset(),
    infinitive_endings=("ar", "er", "ir", "ír"),
    plural_endings=(
        ("iones", "ión"),
        ("ces", "z"),
        ("dades", "dad"),
        ("ores", "or"),
        ("ales", "al"),
        ("ones", "ón"),
        ("os", "o"),
        ("as", "a"),
        ("es", "e"),
        *((letter + "s", letter) for letter in "cgklmnprt"),
    ),
)
