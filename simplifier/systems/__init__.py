"""The registry of systems. Reading it loads no language resource, spaCy or PyTorch.

A built-in system is a subpackage, listed in `NAMES`, that defines `SYSTEM`. See also `plugins`.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from simplifier.errors import InputError, validate
from simplifier.lang import LANGUAGES, check_language, get_language
from simplifier.systems.plugins import load_plugins
from simplifier.systems.spec import Options, PaperComparison, SystemSpec

DEFAULT_SYSTEM = "dictionary"
NAMES = ("dictionary", "contextual", "frequency", "lexsis", "cassa", "bigram", "frenlys", "llm")


@cache
def load_registry() -> dict[str, SystemSpec]:
    """Return the built-in systems and the plug-ins by name, and register plug-ins' resources."""
    specs = [import_module(f"{__name__}.{name}").SYSTEM for name in NAMES]
    return {spec.name: spec for spec in specs + load_plugins(NAMES)}


def list_systems(language: str | None = None) -> list[SystemSpec]:
    """Return all systems, or those that support `language`, with the default first."""
    specs = load_registry().values()
    return [spec for spec in specs if not language or get_language(language).code in spec.languages]


def get_system(name: str) -> SystemSpec:
    """Return the system called `name`, or raise InputError."""
    specs = load_registry()
    if name not in specs:
        raise InputError(f"Unknown system {name!r}. Choose from {', '.join(specs)}.")
    return specs[name]


def list_comparisons(language: str) -> dict[str, PaperComparison]:
    """Return the papers' experiments that can run in `language`, by system name."""
    return {spec.name: spec.comparison for spec in list_systems(language) if spec.comparison}


def check_system(name: str, language: str, options: Mapping[str, Any] | None = None) -> Options:
    """Return `options` with defaults, or raise InputError if `name` cannot run in `language`."""
    spec = get_system(name)
    language = check_language(language)
    if language not in spec.languages:
        others = ", ".join(other.name for other in list_systems(language))
        raise InputError(f"{name} does not handle {LANGUAGES[language]}. Choose from {others}.")
    validated = validate(spec.options, options or {}, where=f"Options of {name}")
    if reason := spec.unavailable(validated, language):
        raise InputError(reason)
    return validated
