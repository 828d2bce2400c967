"""Builds a study's annotator-facing text from its settings and a language's YAML file."""

from collections.abc import Mapping
from typing import Any

from pydantic import model_validator

from annotations.protocols import RESERVED_QUESTION_NAMES
from annotations.protocols.common.questions import (
    ComprehensionQuestion,
    Option,
    Question,
    Settings,
    WrittenTask,
)
from annotations.protocols.common.scales import fit_labels
from annotations.protocols.common.settings import Rewording
from annotations.studies.settings import StudySettings
from annotations.studies.wording.phrases import (
    find_wording_language,
    list_wording_languages,
    merge_phrases,
    read_phrases,
)
from simplifier.errors import InputError, validate
from simplifier.lang import FALLBACK_LANGUAGE
from simplifier.lang.tags import get_direction, get_language_name


class Wording(Settings):
    """A study's annotator-facing text. Paragraphs are separated by a blank line."""

    language: str  # Of the interface, which may differ from the dataset's.
    title: str
    consent: str
    instructions: str
    # Show it with `Protocol.build_written_content`; its feedback explains the answer.
    example: WrittenTask
    questions: list[Question]
    background: list[Question]
    comprehension: list[ComprehensionQuestion]
    practice: list[WrittenTask]
    # The language of built-in tasks. None for the study's own, which are in the dataset's language.
    example_language: str | None = None
    practice_language: str | None = None
    # Buttons and messages, for the templates and for the task page's modules.
    page: dict[str, str]
    script: dict[str, str]

    @model_validator(mode="before")
    @classmethod
    def add_missing_messages(cls, values: Any) -> Any:
        """A frozen wording lacks the messages that were added after its study's launch."""
        if not isinstance(values, dict) or not isinstance(values.get("language"), str):
            return values
        phrases = read_phrases(values["language"])
        given = {key: values.get(key, {}) for key in ("page", "script")}
        return values | {k: phrases[k] | v for k, v in given.items() if isinstance(v, dict)}

    @property
    def direction(self) -> str:
        return get_direction(self.language)


def choose_interface_language(settings: StudySettings, language: str) -> str:
    """Return the language of the annotator's pages, for `settings` on texts in `language`."""
    if not (chosen := settings.interface_language):
        return language if find_wording_language(language) else FALLBACK_LANGUAGE
    if not find_wording_language(chosen) and not settings.wording:
        raise InputError(
            f"There is no built-in wording in {get_language_name(chosen)}. Supply yours under "
            f"`wording`, or set interface_language to: {', '.join(list_wording_languages())}."
        )
    return chosen


def build_wording(settings: StudySettings, language: str) -> Wording:
    """Return the wording for `settings`, on a dataset in `language`."""
    language = choose_interface_language(settings, language)
    phrases = merge_phrases(read_phrases(language), settings.wording)
    preset, builtin = (_select_preset(each, settings) for each in (phrases, read_phrases(language)))
    builtin_language = find_wording_language(language) or FALLBACK_LANGUAGE
    questions = _build_questions(settings, phrases["questions"])
    notes = [phrases["notes"][key] for key in settings.build_protocol().select_notes()]
    instructions = settings.instructions or "\n\n".join([preset["instructions"], *notes])
    # A preset practice task is dropped along with the built-in question that it teaches.
    names = {q.name for q in questions} - {own.name for own in settings.questions}
    practice = [task for task in preset["practice"] if names >= set(task.get("expected", ()))]
    # Also after custom instructions: a generated check is fair only if its answer was explained.
    if settings.checks.generated and "check_note" in preset:
        instructions += "\n\n" + preset["check_note"]
    values = {
        "language": language,
        "page": phrases["page"],
        "script": phrases["script"],
        "title": preset["title"],
        "consent": settings.consent or phrases["consent"],
        "instructions": instructions,
        "example": preset["example"],
        "questions": questions,
        "background": [question.build() for question in settings.background],
        "comprehension": _resolve_preset(settings.comprehension, preset["comprehension"]),
        "practice": _resolve_preset(settings.practice, practice),
    }
    for key in ("example", "practice"):
        values[f"{key}_language"] = builtin_language if values[key] == builtin[key] else None
    return validate(Wording, values, where="wording")


def list_rare_words(settings: StudySettings, language: str) -> list[str]:
    """Return the rare words for checks on texts in `language`: from `settings`, or built in."""
    if "rare_words" in settings.wording or find_wording_language(language):
        return merge_phrases(read_phrases(language), settings.wording)["rare_words"]
    return []


def _select_preset(phrases: dict[str, Any], settings: StudySettings) -> dict[str, Any]:
    preset = phrases["protocols"][settings.protocol]
    return preset | preset.get("whole_sentences", {}) if settings.unit == "sentence" else preset


def _resolve_preset(setting: bool | list[Any], preset: list[Any]) -> list[Any]:
    return preset if setting is True else setting or []


def _build_questions(settings: StudySettings, phrases: dict[str, Any]) -> list[Question]:
    protocol = settings.build_protocol()
    specs = protocol.select_questions()
    names = [spec["name"] for spec in specs.values()]
    if unknown := settings.reword.keys() - names:
        raise InputError(
            f"There is no question '{min(unknown)}' to reword. "
            f"This study's are: {', '.join(names)}."
        )
    # A rating study's own question replaces the built-in one of the same name.
    taken = set(names) if protocol.rates_outputs else {*names, *RESERVED_QUESTION_NAMES}
    if reserved := {question.name for question in settings.questions} & taken:
        raise InputError(f"'{min(reserved)}' is a built-in question. Give yours another name.")
    built_in = [
        _build_question(spec, phrases[key], settings.reword.get(spec["name"], Rewording()))
        for key, spec in specs.items()
    ]
    return built_in + [protocol.build_own_question(own) for own in settings.questions]


def _build_question(spec: Mapping[str, Any], phrases: dict[str, Any], new: Rewording) -> Question:
    labels = phrases.get("labels", {})
    if spec["type"] in ("points", "slider"):
        labels = fit_labels(list(labels.values()), spec["scale"])
    if unknown := new.labels.keys() - labels:
        raise InputError(
            f"The question '{spec['name']}' has no option '{min(unknown)}'. "
            f"Its options are: {', '.join(labels) or 'none'}."
        )
    return Question(
        **spec,
        prompt=new.prompt or phrases["prompt"],
        options=[Option(value=v, label=label) for v, label in (labels | new.labels).items()],
        ends=phrases.get("ends"),
    )
