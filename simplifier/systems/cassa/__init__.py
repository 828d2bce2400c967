"""CASSA (Baeza-Yates, Rello and Dembowski, 2015): choose a sense by the 5-gram around a word."""

from typing import TYPE_CHECKING

from pydantic import Field

from simplifier.lang import list_codes_with
from simplifier.resources import Resources
from simplifier.stages import Stages
from simplifier.systems.lexsis import add_thesaurus_stand_in
from simplifier.systems.spec import Options, PaperComparison, SystemSpec, Variant

if TYPE_CHECKING:
    from simplifier.lexicons.ngram_contexts import NgramContexts


class CassaOptions(Options):
    k: float = Field(
        10,
        ge=0,
        description="In running text, a word is complex if a synonym is this many times as "
        "frequent. With 0, every word that has a synonym is.",
    )
    context: bool = Field(
        True, description="Choose the sense by n-gram counts. Without, it is the paper's baseline."
    )
    backoff: bool = Field(
        False, description="Where the 5-gram is unknown, try 4-grams and then the 3-gram."
    )


def build(options: CassaOptions, resources: Resources) -> Stages:
    """Build CASSA's stages for `options` from `resources`."""
    from simplifier.stages import generate, identify, rank
    from simplifier.systems.cassa import ngram_senses

    senses, frequency = ngram_senses.load_sense_inventory(resources.thesaurus), resources.web.lemma
    contexts = load_contexts(resources) if options.context else None
    resources.add_stand_in("a search engine's word frequencies", "wordfreq")
    add_thesaurus_stand_in(resources)

    def get_per_million(lemma: str) -> float:
        return frequency(lemma) * 1e6

    def is_complex(lemma: str, pos: str) -> bool:
        return ngram_senses.is_complex(lemma, senses.get_senses(lemma, pos), frequency, options.k)

    return Stages(
        identify=identify.by_lemma(is_complex),
        generate=[generate.from_lexicons([senses])],
        select=[ngram_senses.choose_by_ngrams(contexts, get_per_million, options.backoff)],
        rank=rank.by_frequency(frequency),
    )


def load_contexts(resources: Resources) -> "NgramContexts":
    """Load the Google Books n-grams added to `resources`, or else the corpus's n-grams."""
    from simplifier.lexicons.ngram_contexts import NgramContexts

    if resources.is_added("ngrams"):
        return resources.load("ngrams", NgramContexts)
    contexts = resources.load("corpus", NgramContexts)
    resources.add_stand_in("Google Books 5-grams", f"5-grams of {resources.used['corpus']['name']}")
    return contexts


COMPARISON = PaperComparison(
    title="The CASSA paper: CASSA, its baseline and LexSiS on CASSA's complex words",
    variants=(
        Variant("CASSA", "cassa"),
        Variant("CASSA baseline", "cassa", {"context": False}),
        Variant("LexSiS", "lexsis"),
    ),
    identifier=Variant("CASSA", "cassa"),
)

SYSTEM = SystemSpec(
    name="cassa",
    summary="CASSA: picks a sense by the words around the target, then its most frequent word.",
    languages=list_codes_with("thesaurus", "corpus", "frequencies"),
    options=CassaOptions,
    build=build,
    variants={"CASSA with backing off": {"backoff": True}, "CASSA baseline": {"context": False}},
    comparison=COMPARISON,
)
