"""Tells the researcher which language a study's pages are in, and who wrote their wording."""

from annotations.studies.settings import StudySettings
from annotations.studies.wording import Wording
from annotations.studies.wording.phrases import find_wording_language, read_phrases
from simplifier.lang import FALLBACK_LANGUAGE
from simplifier.lang.tags import get_language_name

MAX_LISTED_KEYS = 5


def describe_wording(wording: Wording, settings: StudySettings, language: str) -> str:
    """Return a description of `wording`, built from `settings` for a dataset in `language`."""
    name, fallback = get_language_name(wording.language), get_language_name(FALLBACK_LANGUAGE)
    if not find_wording_language(wording.language):
        text = f"In {name}, with your own wording."
        if keys := _list_untranslated_keys(wording, settings):
            more = len(keys) - MAX_LISTED_KEYS
            listed = ", ".join(keys[:MAX_LISTED_KEYS]) + (f" and {more} more" if more > 0 else "")
            text += f" Still in {fallback}: {listed}."
        return text
    text = f"In {name}"
    if not settings.interface_language and not find_wording_language(language):
        text += f", because there is no built-in wording in {get_language_name(language)}"
    return f"{text}. The built-in wording is model-written: read it in the preview."


def _list_untranslated_keys(wording: Wording, settings: StudySettings) -> list[str]:
    """Return the parts of `wording` that still contain a phrase of the fallback language."""
    builtin = _collect_texts(read_phrases(FALLBACK_LANGUAGE)) - _collect_texts(settings.wording)
    parts = {
        "title": [wording.title],
        "consent": [wording.consent],
        "instructions": [wording.instructions],
        "example": [wording.example.feedback or ""],
        "questions": [question.prompt for question in wording.questions],
        "comprehension": [question.prompt for question in wording.comprehension],
        "practice": [task.feedback or "" for task in wording.practice],
        **{f"page.{key}": [text] for key, text in wording.page.items()},
        **{f"script.{key}": [text] for key, text in wording.script.items()},
    }
    return [key for key, texts in parts.items() if builtin & _collect_texts(texts)]


def _collect_texts(phrases: object) -> set[str]:
    """Return the paragraphs of every string nested in `phrases`."""
    if isinstance(phrases, dict):
        return _collect_texts(list(phrases.values()))
    if isinstance(phrases, list):
        return set().union(*map(_collect_texts, phrases))
    return set(phrases.split("\n\n")) if isinstance(phrases, str) else set()
