"""Every known resource: those of each `Language`, and those that plug-ins register."""

from collections.abc import Iterable

from simplifier.errors import InputError
from simplifier.lang import LANGUAGES, check_language, get_language
from simplifier.resource_specs import Resource

_REGISTERED: dict[tuple[str, str], Resource] = {}


def register_resources(resources: Iterable[Resource]) -> None:
    """Add a plug-in's `resources`. Raises ValueError if one's kind is already in use."""
    for resource in resources:
        if list_resources(resource.language).get(resource.kind, resource) != resource:
            raise ValueError(f"{resource.language} already has a resource {resource.kind!r}")
        _REGISTERED[resource.language, resource.kind] = resource


def list_resources(language: str) -> dict[str, Resource]:
    """Return the resources of `language`, by kind."""
    entries = (*get_language(check_language(language)).resources, *_REGISTERED.values())
    return {entry.kind: entry for entry in entries if entry.language == language}


def get_resource(kind: str, language: str) -> Resource:
    """Return the resource `kind` of `language`, or raise InputError."""
    resources = list_resources(language)
    if kind not in resources:
        raise InputError(
            f"{LANGUAGES[language]} has no resource of kind {kind!r}. "
            f"Choose from {', '.join(resources)}."
        )
    return resources[kind]
