"""LexSiS (Saggion, Bott and Rello): choose a sense by word vectors, then its simplest word."""

from functools import lru_cache
from typing import Literal

from pydantic import Field

from simplifier.lang import get_language, list_codes_with
from simplifier.resources import Resources
from simplifier.stages import Stages
from simplifier.systems.lexsis.simplicity import PAPER_WEIGHTS, SimplicityWeights, score_simplicity
from simplifier.systems.spec import Options, PaperComparison, SystemSpec, Variant

PAPER_THESAURUS = "Spanish OpenThesaurus"


class LexsisOptions(Options):
    resource: Literal["thesaurus", "wordnet", "both"] = Field(
        "thesaurus", description="Where the senses come from."
    )
    hypernyms: bool = Field(True, description="Add each WordNet sense's hypernyms to it.")
    wsd: Literal["local", "global", "none"] = Field(
        "local",
        description="Disambiguate by the target's neighbours, by its neighbours throughout the "
        "document, or not at all (which also turns off the cosine filter).",
    )
    simplicity: Literal["score", "frequency"] = Field(
        "score", description="Rank by length and frequency, or by frequency alone."
    )
    max_frequency: float = Field(
        0.001, ge=0, le=100, description="In running text, leave words above this % of the corpus."
    )
    min_gain: float = Field(
        0.5, ge=0, description="How much simpler than the target a substitute must score."
    )
    min_cosine: float = Field(
        0.013, ge=0, le=1, description="The least cosine between a substitute and the context."
    )
    length_weight: float = Field(PAPER_WEIGHTS.length, description="The weight of word length.")
    frequency_weight: float = Field(
        PAPER_WEIGHTS.frequency, description="The weight of log frequency."
    )


def build(options: LexsisOptions, resources: Resources) -> Stages:
    """Build LexSiS's stages for `options` from `resources`."""
    from simplifier.stages import generate, identify, rank
    from simplifier.systems.lexsis import word_space

    lexicons, corpus = generate.load_lexicons(resources, options.resource), resources.corpus
    _add_stand_ins(options, resources)
    is_global, select = options.wsd == "global", []
    if options.wsd != "none":
        space = word_space.load_word_space(corpus)
        select = [
            word_space.disambiguate_senses(space, is_global, options.hypernyms),
            word_space.require_min_cosine(space, is_global, options.min_cosine),
        ]
    length_weight = options.length_weight if options.simplicity == "score" else 0
    weights = SimplicityWeights(length_weight, options.frequency_weight)
    score = lru_cache(200_000)(lambda lemma: score_simplicity(lemma, corpus.count(lemma), weights))
    return Stages(
        identify=identify.rare_words(corpus.get_frequency, options.max_frequency / 100, lexicons),
        generate=[generate.from_lexicons(lexicons, options.hypernyms)],
        select=select,
        rank=[
            rank.by_score("simplicity", score),
            rank.require_gain("simplicity", options.min_gain),
        ],
        reads_documents=is_global,
    )


def _add_stand_ins(options: LexsisOptions, resources: Resources) -> None:
    size = resources.corpus.size
    names = {kind: record["name"] for kind, record in resources.used.items()}
    resources.add_stand_in("8 million words of Spanish news", f"{names['corpus']} ({size:,} words)")
    resources.add_stand_in("FreeLing", names["tagger"])
    if options.resource != "thesaurus":
        resources.add_stand_in("Spanish EuroWordNet", names["wordnet"])
    if options.resource != "wordnet":
        add_thesaurus_stand_in(resources)


def has_paper_thesaurus(language: str) -> bool:
    """Return whether the default thesaurus of `language` is the one that the papers used."""
    return get_language(language).has_resource("thesaurus", PAPER_THESAURUS)


def add_thesaurus_stand_in(resources: Resources) -> None:
    """Record the loaded thesaurus as a stand-in, unless the language has the papers' own."""
    if not has_paper_thesaurus(resources.language):
        resources.add_stand_in(PAPER_THESAURUS, resources.used["thesaurus"]["name"])


PAPER_VARIANTS = {
    f"LexSiS {resource} {wsd}": {"resource": resource, "wsd": wsd}
    for resource in ("thesaurus", "wordnet", "both")
    for wsd in ("local", "global")
}

COMPARISON = PaperComparison(
    title="The LexSiS paper: three resources by two methods, the baseline and gold",
    variants=(
        *(Variant(label, "lexsis", options) for label, options in PAPER_VARIANTS.items()),
        Variant("Frequency baseline", "frequency", {"frequencies": "corpus"}),
    ),
    identifier=Variant("LexSiS both local", "lexsis", {"resource": "both"}),
    gold=True,
)

SYSTEM = SystemSpec(
    name="lexsis",
    summary="LexSiS: picks a sense by word vectors, then its shortest and most frequent word.",
    languages=list_codes_with("thesaurus", "wordnet", "corpus"),
    options=LexsisOptions,
    build=build,
    variants={
        **PAPER_VARIANTS,
        "LexSiS without disambiguation": {"wsd": "none"},
        "LexSiS with frequency alone": {"simplicity": "frequency"},
    },
    comparison=COMPARISON,
)
