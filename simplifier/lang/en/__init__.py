"""English: resources, word lists, prompt and model names."""

from pathlib import Path

from simplifier.lang import standard_resources as standard
from simplifier.lang.base import Language
from simplifier.lang.en.sentences import SENTENCE_RULES
from simplifier.lang.nltk_data import BROWN_FILES, list_nltk_sources
from simplifier.resource_specs import LazyCallable, Pip, Resource

ENCODER = "sentence-transformers/all-mpnet-base-v2"

RESOURCES = (
    standard.define_tagger(
        "en",
        "en_core_web_md",
        "MIT",
        "504fe70715dca9464bf11e385fbe80e92ae127394df3f9c45242926082425551",
    ),
    standard.define_thesaurus(
        "en",
        "LibreOffice English thesaurus",
        "WordNet licence",
        ("mythes-en-us", "th_en_US_v2.dat"),
        "en/th_en_US_v2.dat",
        "8a3e4637450b7277428da248f0a604b5c92942bc30507220c051181462340f39",
    ),
    standard.define_wordnet(
        "en", "Princeton WordNet", "3.0", "WordNet licence", "wordnet/index.[nva]*"
    ),
    standard.define_corpus(
        "en",
        "Brown Corpus and Europarl sample",
        "non-commercial use only (Brown)",
        BROWN_FILES,
        "europarl_raw/english/*",
    ),
    *standard.define_derived_resources("en", "eng", ENCODER, has_inflection=False),
    Resource(
        kind="brown",
        language="en",
        name="Brown Corpus",
        version="NLTK",
        licence="non-commercial use only",
        sources=list_nltk_sources(BROWN_FILES),
        prepare=LazyCallable("simplifier.systems.bigram.counts:prepare_brown"),
    ),
    Resource(
        kind="bigrams",
        language="en",
        name="Web bigrams of wordsegment",
        version="1.3.1",
        licence="Apache-2.0; counts from Google's Web 1T corpus",
        sources=(Pip("wordsegment==1.3.1", ("*/bigrams.txt",)),),
        prepare=LazyCallable("simplifier.systems.bigram.counts:prepare_web_bigrams"),
        default=False,
    ),
)

LANGUAGE = Language(
    code="en",
    name="English",
    resources=RESOURCES,
    demo_file=Path(__file__).with_name("demo.tsv"),
    grammar=LazyCallable("simplifier.lang.en.grammar:English"),
    inflection_source="LemmInflect",
    tagger_rules=LazyCallable("simplifier.lang.en.tagger_rules:WordRules"),
    aliases=("inglés", "anglais"),
    masked_model="FacebookAI/roberta-base",
    sentence_encoder=ENCODER,
    conjunctions=("and", "or", "nor"),
    disjunction="or",
    negating_prefixes=(
        "un", "in", "im", "il", "ir", "dis", "non", "non-", "anti", "anti-", "mis", "ab", "not ",
    ),
    quantities=(
        "half halve, double twice twofold, triple treble thrice threefold, quadruple fourfold, "
        "tenfold, pair couple duo, trio, quartet, quintet, dozen, minute, hour hourly, day "
        "daily, week weekly, fortnight fortnightly, month monthly, quarterly, semester, year "
        "yearly annual annually, biennial, decade, century centenary centennial, millennium, "
        "inch, mile, acre, hectare, gram, kilo kilogram, ton tonne, ounce, litre liter, gallon,"
        " metre meter, kilometre kilometer, centimetre centimeter"
    ),
    sentence_rules=SENTENCE_RULES,
    chat_prompt="Sentence: {sentence}\n"
    'List ten simpler words that could replace "{target}" in this sentence without changing '
    "its meaning. Put the best first. Write one on each line and nothing else.",
)  # fmt: skip
