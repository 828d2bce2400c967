"""The most accurate system: `dictionary`'s stages plus a masked LM and a sentence encoder."""

from pathlib import Path

from pydantic import Field

from simplifier.lang import get_language, list_codes_with
from simplifier.models import neural
from simplifier.resource_specs import Build
from simplifier.resources import Resources
from simplifier.stages import Stages, each
from simplifier.stages.ranker import RankerSpec, RankingRound, list_fitted_codes
from simplifier.systems.dictionary import MAX_CANDIDATES, DictionaryOptions
from simplifier.systems.llm import ChatOptions, explain_missing_endpoint, load_chat_stages
from simplifier.systems.spec import SystemSpec

SHORTLIST_SIZE = 15
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FITTABLE_LANGUAGES = list_codes_with("embeddings")


class ContextualOptions(ChatOptions, DictionaryOptions):
    min_confidence: float = Field(
        0.5, ge=0, le=1, description="In running text, leave a word if no candidate is this sure."
    )
    precision: neural.Precision = Field(
        "auto", description="`auto` is bfloat16 where the processor has it, which is faster."
    )
    llm: bool = Field(False, description="Also rank a chat model's suggestions.")


def build_ranker_spec(options: ContextualOptions, resources: Resources) -> RankerSpec:
    """Return the stages and features for `options`, without weights."""
    from simplifier.stages.ranker.lexical_features import LexicalFeatures
    from simplifier.stages.ranker.semantic_filters import make_semantic_filter
    from simplifier.systems.contextual.context_window import make_context_extractor
    from simplifier.systems.contextual.embedding_features import EmbeddingFeatures, read_vocabulary
    from simplifier.systems.contextual.form_features import drop_duplicates, make_form_extractor
    from simplifier.systems.contextual.masked_lm_features import MaskedLmFeatures

    # The models are not options, because the weights are fitted to them.
    language = get_language(resources.language)
    masked = neural.load_masked_model(language.masked_model, options.precision)
    encoder = neural.load_encoder(language.sentence_encoder, options.precision)
    for kind, files in (("masked model", masked.files), ("encoder", encoder.files)):
        resources.record(kind, files.name, files.version, files.checksum)
    lexical = LexicalFeatures(resources)
    mlm = MaskedLmFeatures(masked, lexical)
    embeddings = EmbeddingFeatures(encoder, resources.load("embeddings", read_vocabulary), lexical)
    chat = load_chat_stages(options, resources)[:1] if options.llm else ()
    forms = make_form_extractor(resources.web.form)
    cheap = [lexical.extract_features, forms, mlm.extract_features, embeddings.extract_features]
    costly = [make_context_extractor("masked", masked), make_context_extractor("encoder", encoder)]
    return RankerSpec(
        identify=lexical.find_rare_words(options.max_frequency / 100),
        generate=[lexical.generate, mlm.generate, embeddings.generate, *chat],
        select=[make_semantic_filter(lexical), each(drop_duplicates)],
        rounds=[RankingRound(cheap, SHORTLIST_SIZE), RankingRound(cheap + costly, MAX_CANDIDATES)],
    )


def build(options: ContextualOptions, resources: Resources) -> Stages:
    """Build the stages for `options` with the shipped weights."""
    from simplifier.stages.ranker.linear_model import build_stages

    spec = build_ranker_spec(options, resources)
    return build_stages(WEIGHTS_FILE, spec, resources, options.min_confidence)


def _explain_unavailable(options: ContextualOptions, language: str) -> str | None:
    endpoint_error = explain_missing_endpoint(options, language) if options.llm else None
    return neural.explain_missing_extra() or endpoint_error


def prepare_embeddings(build: Build) -> None:
    """Write the encoder's vectors of the synonym graph's words to `build.directory`."""
    encoder = neural.load_encoder(get_language(build.language).sentence_encoder)
    from simplifier.lexicons.graph import Graph
    from simplifier.systems.contextual.embedding_features import embed_vocabulary

    embed_vocabulary(Resources(build.language).load("graph", Graph), encoder, build.directory)


SYSTEM = SystemSpec(
    name="contextual",
    summary="The most accurate: lexicons and two base-size neural models, under a fitted ranker.",
    languages=list_fitted_codes(WEIGHTS_FILE, FITTABLE_LANGUAGES),
    options=ContextualOptions,
    build=build,
    unavailable=_explain_unavailable,
)
