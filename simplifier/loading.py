"""Loading a system with its resources and provenance."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from simplifier.errors import InputError
from simplifier.lang import check_language
from simplifier.pipeline import System
from simplifier.records import Provenance
from simplifier.resources import Resources
from simplifier.resources.catalogue import list_resources
from simplifier.systems import check_system, get_system
from simplifier.targets import load_expressions


def load_system(
    name: str,
    language: str,
    options: Mapping[str, Any] | None = None,
    identifier: System | None = None,
) -> System:
    """Validate `options`, and load the system `name` for `language`, installing its resources.

    If given, `identifier` finds the complex words instead of the system's own first stage.
    """
    checked = check_system(name, language, options)
    language = check_language(language)
    if identifier and identifier.language != language:
        raise InputError(f"The identifier is for {identifier.language}, not {language}.")
    if identifier and identifier.stages.rewrite:
        raise InputError(f"{identifier.name} rewrites whole sentences, so it finds no words.")
    spec, resources = get_system(name), Resources(language)
    if replaces_words := not spec.rewrites_sentences(checked):
        resources.get_directory("tagger")
        if "inflection" in list_resources(language):
            resources.get_directory("inflection")
    stages = spec.build(checked, resources)
    expressions = load_expressions(resources) if replaces_words else None
    provenance = Provenance(
        system=name,
        language=language,
        options=checked.model_dump(mode="json"),
        identifier=dict(identifier.provenance) if identifier else None,
        resources=list(resources.used.values()),
        stand_ins=resources.stand_ins,
        notes=resources.notes,
        lexeval=version("lexeval"),
    )
    return System(name, language, stages, provenance, expressions, identifier)


def list_document_notes(system: System, longest_document: int) -> list[str]:
    """Return warnings for `system`, given the sentence count of the `longest_document`."""
    if system.provenance["options"].get("wsd") == "global" and longest_document <= 1:
        return [
            "Every document is a single sentence, so global disambiguation coincides with local, "
            "unless a word occurs twice in its sentence."
        ]
    return []
