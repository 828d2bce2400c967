"""Lexical simplifiers.

    >>> import simplifier
    >>> simplifier.simplify("The edifice was demolished.", "en", "frequency")

Names that need language resources are imported on first use, to keep this import fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simplifier.errors import InputError
from simplifier.records import Output, Profile, Result, Sentence, Target, Trace

if TYPE_CHECKING:
    from simplifier.coverage import measure_coverage
    from simplifier.lang import LANGUAGES
    from simplifier.loading import list_document_notes, load_system
    from simplifier.pipeline import System, run_systems
    from simplifier.profiles import profile_targets
    from simplifier.prose import simplify
    from simplifier.systems import list_systems

__all__ = [
    "LANGUAGES",
    "InputError",
    "Output",
    "Profile",
    "Result",
    "Sentence",
    "System",
    "Target",
    "Trace",
    "list_document_notes",
    "list_systems",
    "load_system",
    "measure_coverage",
    "profile_targets",
    "run_systems",
    "simplify",
]

_MODULES = {
    "LANGUAGES": "lang",
    "System": "pipeline",
    "list_systems": "systems",
    "load_system": "loading",
    "measure_coverage": "coverage",
    "list_document_notes": "loading",
    "profile_targets": "profiles",
    "run_systems": "pipeline",
    "simplify": "prose",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
