"""Spanish: resources, word lists, prompt and model names."""

from pathlib import Path

from simplifier.lang import standard_resources as standard
from simplifier.lang.base import Language
from simplifier.lang.es.sentences import SENTENCE_RULES
from simplifier.resource_specs import AptSource, Download, LazyCallable, Resource

_APERTIUM_MEMBERS = ("*apertium-spa.spa.dix",)
# The same dictionary, in its own repository and in the release of a pair that bundles it.
_APERTIUM_FILE = (
    "https://raw.githubusercontent.com/apertium/apertium-spa/v1.2.0/apertium-spa.spa.dix",
    "sha256:c957a53ed7528b7647542ef25f951103559785bb4e6356f16e6741f57be73c22",
)
_APERTIUM_RELEASE = (
    "https://github.com/apertium/apertium-spa-cat/releases/download/v2.2.0/"
    "apertium-spa-cat-2.2.0.tar.bz2",
    "sha256:bf2077b664d6ffaee3b2ca5ebe49a261944396d369af8d92f95f7707965c6a60",
)


RESOURCES = (
    standard.define_tagger(
        "es",
        "es_core_news_md",
        "GPL-3.0",
        "79b8cadfdae5ace729bf1fd1220de7ca834bd4a7a905e0520491e51443cbee55",
    ),
    standard.define_thesaurus(
        "es",
        "Spanish OpenThesaurus",
        "LGPL-2.1",
        ("mythes-es", "th_es_ES_v2.dat"),
        "es/th_es_v2.dat",
        "ee0b7ad7dfede636aa5d5509cbbcbab59bef4cb8cbdff01f9528b15bd139b889",
    ),
    standard.define_wordnet(
        "es",
        "Spanish WordNet (MCR)",
        "OMW 1.4",
        "CC BY 3.0; WordNet licence",
        "omw-1.4/mcr/wn-data-spa.tab",
    ),
    standard.define_corpus(
        "es",
        "CESS-ESP, CoNLL-2002 and Europarl samples",
        "for research; cite CESS-ESP",
        "cess_esp/*.tbf",
        "conll2002/esp.*",
        "europarl_raw/spanish/*",
    ),
    Resource(
        kind="inflection",
        language="es",
        name="Apertium Spanish dictionary",
        version="1.2.0",
        licence="GPL-2.0",
        sources=(
            AptSource("apertium-spa-cat", _APERTIUM_MEMBERS),
            Download((_APERTIUM_FILE,), _APERTIUM_MEMBERS),
            Download((_APERTIUM_RELEASE,), _APERTIUM_MEMBERS),
        ),
        prepare=LazyCallable("simplifier.lang.es.apertium:prepare_apertium"),
    ),
    *standard.define_derived_resources("es", "spa", standard.MULTILINGUAL_ENCODER),
)

LANGUAGE = Language(
    code="es",
    name="Spanish",
    resources=RESOURCES,
    demo_file=Path(__file__).with_name("demo.tsv"),
    grammar=LazyCallable("simplifier.lang.es.grammar:Spanish"),
    inflection_source="Apertium",
    aliases=("español", "castellano", "espagnol"),
    masked_model=standard.MULTILINGUAL_MASKED_MODEL,
    sentence_encoder=standard.MULTILINGUAL_ENCODER,
    conjunctions=("y", "e", "o", "u", "ni"),
    disjunction="o",
    reflexive_suffix="se",
    negating_prefixes=("in", "im", "i", "ir", "des", "dis", "anti", "contra", "mal", "no "),
    quantities=(
        "mitad, tercio, doble duplicar doblar, triple triplicar, cuádruple cuadruplicar, par "
        "pareja dúo, trío, cuarteto, quinteto, decena, docena, veintena, treintena, centena "
        "centenar ciento, millar, minuto, hora, día jornada diario, semana semanal, quincena "
        "quincenal, mes mensual, trimestre trimestral, semestre semestral, año anual, bienio "
        "bienal, trienio, lustro quinquenio, década decenio, siglo centuria centenario, "
        "milenio, milla, hectárea, gramo, kilo kilogramo, tonelada, litro, metro, kilómetro, "
        "centímetro"
    ),
    sentence_rules=SENTENCE_RULES,
    chat_prompt="Oración: {sentence}\n"
    "Escribe diez palabras más sencillas que puedan sustituir a «{target}» en esta oración sin "
    "cambiar su significado. Empieza por la mejor. Pon una en cada línea y nada más.",
)
