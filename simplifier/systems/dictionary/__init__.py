"""The non-neural learned system: synonym graph candidates and a fitted linear ranker."""

from pathlib import Path

from pydantic import Field

from simplifier.lang import list_codes_with
from simplifier.resources import Resources
from simplifier.stages import Stages
from simplifier.stages.ranker import RankerSpec, RankingRound, list_fitted_codes
from simplifier.systems.spec import MaxFrequency, Options, SystemSpec

MAX_CANDIDATES = 10
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FITTABLE_LANGUAGES = list_codes_with("graph")


class RareWordOptions(Options):
    max_frequency: MaxFrequency = 0.001


class DictionaryOptions(RareWordOptions):
    min_confidence: float = Field(
        0.4, ge=0, le=1, description="In running text, leave a word if no candidate is this sure."
    )


def build_ranker_spec(options: DictionaryOptions, resources: Resources) -> RankerSpec:
    """Return the stages and features for `options`, without weights."""
    from simplifier.stages.ranker.lexical_features import LexicalFeatures
    from simplifier.stages.ranker.semantic_filters import make_semantic_filter

    lexical = LexicalFeatures(resources)
    return RankerSpec(
        identify=lexical.find_rare_words(options.max_frequency / 100),
        generate=[lexical.generate],
        select=[make_semantic_filter(lexical)],
        rounds=[RankingRound([lexical.extract_features], keep=MAX_CANDIDATES)],
    )


def build(options: DictionaryOptions, resources: Resources) -> Stages:
    """Build the stages for `options` with the shipped weights."""
    from simplifier.stages.ranker.linear_model import build_stages

    spec = build_ranker_spec(options, resources)
    return build_stages(WEIGHTS_FILE, spec, resources, options.min_confidence)


SYSTEM = SystemSpec(
    name="dictionary",
    summary="Fast and light: synonyms from the lexicons, ranked by a fitted model.",
    languages=list_fitted_codes(WEIGHTS_FILE, FITTABLE_LANGUAGES),
    options=DictionaryOptions,
    build=build,
)
