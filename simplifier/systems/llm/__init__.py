"""A chat model's suggestions, as in UniHD (Aumiller and Gertz 2022), filtered and inflected."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, Field, create_model

from simplifier.errors import InputError
from simplifier.lang import get_language, list_codes_with, list_languages
from simplifier.resources import Resources
from simplifier.stages import Stage, Stages
from simplifier.systems.dictionary import RareWordOptions
from simplifier.systems.spec import Options, SystemSpec

if TYPE_CHECKING:
    from simplifier.models.chat import ChatClient

REWRITE_PROMPT = (
    "Rewrite this {language} text in simpler {language}, so that it is easy to read. Keep its "
    "meaning. You may use common words and split long sentences. Reply with the rewritten text "
    "and nothing else.\n\n{sentence}"
)


def _check_rewrite_prompt(prompt: str) -> str:
    if "{sentence}" not in prompt:
        raise ValueError("it must contain {sentence}")
    return prompt


def _check_prompt(prompt: str) -> str:
    if "{target}" not in prompt:
        raise ValueError("it must contain {target}, and usually {sentence}")
    return prompt


Prompt = Annotated[str, Field(max_length=10_000), AfterValidator(_check_prompt)]


class _EndpointOptions(Options):
    endpoint: str = Field(
        "",
        pattern=r"^\w{0,50}$",
        description="The name of one of the operator's chat endpoints, if there are several.",
    )


# One option for each language that has a prompt, named prompt_CODE.
_PROMPT_FIELDS: dict[str, Any] = {
    f"prompt_{each.code}": (
        Prompt,
        Field(each.chat_prompt, description=f"The prompt for {each.name}."),
    )
    for each in list_languages()
    if each.chat_prompt
}
_PromptOptions: Any = create_model("PromptOptions", __base__=_EndpointOptions, **_PROMPT_FIELDS)


class ChatOptions(_PromptOptions):
    temperature: float = Field(0, ge=0, le=2, description="The model's sampling temperature.")


class LlmOptions(RareWordOptions, ChatOptions):
    unit: Literal["word", "sentence"] = Field(
        "word", description="Replace words, or rewrite each sentence or paragraph as a whole."
    )
    rewrite_prompt: Annotated[str, AfterValidator(_check_rewrite_prompt)] = Field(
        REWRITE_PROMPT, max_length=10_000, description="The prompt if `unit` is sentence."
    )


def _load_client(options: ChatOptions, resources: Resources, expects_list: bool) -> "ChatClient":
    from simplifier.models.chat import ChatClient, find_endpoint

    def record_temperature() -> None:
        requested = f"temperature {options.temperature:g}"
        resources.add_stand_in(requested, "the model's fixed temperature")

    endpoint = find_endpoint(options.endpoint)
    # Some servers name a model by its file path, whose directory is private.
    resources.record("chat model", endpoint.model.rpartition("/")[2], "as served")
    return ChatClient(endpoint, options.temperature, record_temperature, expects_list)


def load_chat_stages(options: ChatOptions, resources: Resources) -> tuple[Stage, Stage]:
    """Return the generation stage and the rank-only stage for `options.endpoint`."""
    from simplifier.systems.llm.prompting import make_chat_generator, make_chat_ranker

    chat = _load_client(options, resources, expects_list=True)
    prompt = getattr(options, f"prompt_{resources.language}")
    return make_chat_generator(chat, prompt), make_chat_ranker(chat, prompt)


def _build_rewriter(options: LlmOptions, resources: Resources) -> Stages:
    from simplifier.systems.llm.rewriting import make_chat_rewriter

    chat = _load_client(options, resources, expects_list=False)
    template = options.rewrite_prompt.replace("{language}", get_language(resources.language).name)
    return Stages(identify=lambda *_: [], generate=[], rewrite=make_chat_rewriter(chat, template))


def _rewrites_sentences(options: LlmOptions) -> bool:
    return options.unit == "sentence"


def build(options: LlmOptions, resources: Resources) -> Stages:
    """Build the stages for `options` from `resources`."""
    if _rewrites_sentences(options):
        return _build_rewriter(options, resources)
    from simplifier.stages.ranker.lexical_features import LexicalFeatures
    from simplifier.stages.ranker.semantic_filters import make_semantic_filter
    from simplifier.systems.llm.prompting import drop_unknown_words

    generate, rank = load_chat_stages(options, resources)
    lexical = LexicalFeatures(resources)
    return Stages(
        identify=lexical.find_rare_words(options.max_frequency / 100),
        generate=[generate],
        select=[drop_unknown_words(resources.web.form), make_semantic_filter(lexical)],
        rank=[rank],
    )


def explain_missing_endpoint(options: ChatOptions, language: str) -> str | None:
    """Return an error message if `options.endpoint` is not configured, else None."""
    from simplifier.models.chat import find_endpoint

    try:
        find_endpoint(options.endpoint)
    except InputError as error:
        return str(error)
    return None


SYSTEM = SystemSpec(
    name="llm",
    summary="A chat model's words or sentences, from an endpoint that the operator has configured.",
    languages=tuple(code for code in list_codes_with("graph") if get_language(code).chat_prompt),
    options=LlmOptions,
    build=build,
    unavailable=explain_missing_endpoint,
    rewrites_sentences=_rewrites_sentences,
)
