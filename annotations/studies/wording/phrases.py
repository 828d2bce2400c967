"""The built-in phrases, one YAML file per language, and a study's overrides of them."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from simplifier.errors import InputError
from simplifier.lang import FALLBACK_LANGUAGE
from simplifier.lang.tags import match_language

PLACEHOLDER = re.compile(r"\{\w+\}")
MAX_PHRASE_LENGTH = 20_000
# An override replaces the mapping under this key whole, because its fields describe one task.
EXAMPLE_KEY = "example"
RARE_WORDS_PATH = "wording.rare_words"
TYPE_NAMES: dict[type, str] = {str: "text", list: "a list", dict: "a mapping"}


@cache
def list_wording_languages() -> tuple[str, ...]:
    """Return the tags that have built-in phrases, with the fallback language first."""
    names = (path.name for path in files(__package__).iterdir())
    tags = (name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))
    return tuple(sorted(tags, key=lambda tag: (tag != FALLBACK_LANGUAGE, tag)))


def find_wording_language(tag: str) -> str | None:
    """Return the tag of the built-in phrases for `tag`, such as pt for pt-BR, or None."""
    return match_language(tag, list_wording_languages())


def read_phrases(language: str) -> dict[str, Any]:
    """Return the built-in phrases for `language`, or the fallback language's if it has none.

    `page` is for the annotator's templates and `script` for the task page's modules. The other keys
    are the inputs of `build_wording`.
    """
    return _read_file(find_wording_language(language) or FALLBACK_LANGUAGE)


@cache
def _read_file(tag: str) -> dict[str, Any]:
    text = (files(__package__) / f"{tag}.yaml").read_text(encoding="utf-8")
    # BaseLoader keeps "yes" and "no" as strings.
    return yaml.load(text, yaml.BaseLoader)


def merge_phrases(defaults: Any, overrides: Any, path: str = "wording") -> Any:
    """Return `defaults` with `overrides` applied. Errors cite the dotted key `path`."""
    if type(overrides) is not type(defaults) or (isinstance(overrides, str) and not overrides):
        raise InputError(f"'{path}' must be {TYPE_NAMES[type(defaults)]}.")
    if isinstance(defaults, str):
        return _validate_text(defaults, overrides, path)
    if isinstance(defaults, list):
        if defaults and isinstance(defaults[0], str):
            # Other lists of text label the points or ends of a scale.
            if path != RARE_WORDS_PATH and len(overrides) != len(defaults):
                raise InputError(f"'{path}' must have {len(defaults)} entries.")
            return [merge_phrases(defaults[0], entry, f"{path} entry") for entry in overrides]
        return overrides
    if unknown := overrides.keys() - defaults.keys():
        raise InputError(
            f"There is no phrase '{path}.{min(unknown)}'. Choose from: {', '.join(defaults)}."
        )
    return defaults | {
        key: value
        if key == EXAMPLE_KEY and isinstance(defaults[key], dict)
        else merge_phrases(defaults[key], value, f"{path}.{key}")
        for key, value in overrides.items()
    }


def _validate_text(default: str, text: str, path: str) -> str:
    if not text.strip() or len(text) > MAX_PHRASE_LENGTH or "\0" in text:
        raise InputError(f"'{path}' must be text of 1 to {MAX_PHRASE_LENGTH:,} characters.")
    expected = set(PLACEHOLDER.findall(default))
    if set(PLACEHOLDER.findall(text)) != expected:
        names = ", ".join(sorted(expected)) or "none"
        raise InputError(f"'{path}' must have exactly these placeholders: {names}.")
    return text
