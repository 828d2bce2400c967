"""The WordNet and bigram simplifier for English: Brown frequencies and three strategies."""

from typing import Literal

from pydantic import Field

from simplifier.lang import list_codes_with
from simplifier.resources import Resources
from simplifier.stages import Stages
from simplifier.systems.bigram.counts import read_counts
from simplifier.systems.spec import Options, SystemSpec


class BigramOptions(Options):
    strategy: Literal["bigram", "context", "frequency"] = Field(
        "bigram",
        description="Take the best bigram score, the most frequent word that fits the context, "
        "or the most frequent word.",
    )
    bigrams: Literal["brown", "web"] = Field(
        "brown", description="Count bigrams in the Brown Corpus or on the web."
    )
    fit: Literal["both", "left"] = Field(
        "both", description="The sides on which a substitute must form a known bigram."
    )
    difficult: float = Field(
        40,
        ge=0,
        le=100,
        description="In running text, the % of words, rarest first, that are hard.",
    )


def build(options: BigramOptions, resources: Resources) -> Stages:
    """Build the stages of `options.strategy` from `resources`."""
    from simplifier.stages import generate
    from simplifier.systems.bigram import bigram_context

    brown = bigrams = resources.load("brown", read_counts)
    select, rank = [], [bigram_context.rank_by_count(brown)]
    if options.strategy != "frequency":
        if options.bigrams == "web":
            bigrams = resources.load("bigrams", read_counts)
        select.append(bigram_context.require_bigrams(bigrams, options.fit == "both"))
    if options.strategy == "bigram":
        rank.append(bigram_context.rank_by_bigrams(bigrams))
    resources.add_stand_in("NLTK's tagger", resources.used["tagger"]["name"])
    return Stages(
        identify=bigram_context.identify_rarest(brown, options.difficult / 100),
        generate=[generate.from_lexicons([resources.wordnet])],
        select=select,
        rank=rank,
    )


SYSTEM = SystemSpec(
    name="bigram",
    summary="WordNet synonyms, checked against the neighbouring words with Brown bigrams.",
    languages=list_codes_with("brown", "wordnet"),
    options=BigramOptions,
    build=build,
    variants={
        "Bigram, most frequent that fits": {"strategy": "context"},
        "Bigram, most frequent": {"strategy": "frequency"},
        "Bigram, web counts": {"bigrams": "web"},
    },
)
