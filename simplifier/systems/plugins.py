"""Systems that other packages add through the `lexeval.systems` entry point group."""

import re
from collections.abc import Collection
from dataclasses import replace
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from simplifier.errors import InputError
from simplifier.lang import LANGUAGES
from simplifier.resources import Resources
from simplifier.resources.catalogue import register_resources
from simplifier.stages import Stages
from simplifier.systems.spec import Options, SystemSpec

ENTRY_POINT_GROUP = "lexeval.systems"
SYSTEM_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
RESERVED_NAMES = ("gold", "upload")  # The runs that no system produced.


def load_plugins(builtin_names: Collection[str]) -> list[SystemSpec]:
    """Return one spec for each installed entry point, sorted by entry point name.

    A plug-in that fails to load, or reuses one of `builtin_names`, gives a spec that is always
    unavailable and states the reason, so the other systems keep working.
    """
    specs, used_names = [], {*builtin_names, *RESERVED_NAMES}
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda e: (e.name, e.value)):
        try:
            spec = _load_plugin(entry, used_names)
        except Exception as error:  # noqa: BLE001 (importing a plug-in can raise anything)
            name = entry.name
            while name in used_names:
                name += "-plugin"
            spec = _make_unavailable_spec(name, _describe_failure(entry, "load", error))
        used_names.add(spec.name)
        specs.append(spec)
    return specs


def _load_plugin(entry: EntryPoint, used_names: Collection[str]) -> SystemSpec:
    loaded = entry.load()
    spec = getattr(loaded, "SYSTEM", loaded)
    if not isinstance(spec, SystemSpec):
        raise TypeError(f"{entry.value} is neither a SystemSpec nor a module that defines SYSTEM")
    if not SYSTEM_NAME.fullmatch(spec.name):
        raise ValueError(f"the name {spec.name!r} does not match {SYSTEM_NAME.pattern}")
    if spec.name in used_names:
        raise ValueError(f"the name {spec.name!r} is already in use")
    if LANGUAGES.keys().isdisjoint(spec.languages):
        raise ValueError(f"languages={spec.languages!r} has none of {', '.join(LANGUAGES)}")
    if not issubclass(spec.options, Options):
        raise TypeError(f"{spec.options.__name__} is not a subclass of Options")
    if required := [name for name, each in spec.options.model_fields.items() if each.is_required()]:
        raise ValueError(f"the option {required[0]!r} has no default")
    register_resources(getattr(loaded, "RESOURCES", ()))

    def build(options: Any, resources: Resources) -> Stages:
        resources.record("plug-in", *_get_distribution(entry))
        try:
            return spec.build(options, resources)
        except (InputError, MemoryError):
            raise
        except Exception as error:
            raise InputError(_describe_failure(entry, "build its stages", error)) from error

    return replace(spec, build=build)


def _make_unavailable_spec(name: str, reason: str) -> SystemSpec:
    def build(options: Options, resources: Resources) -> Stages:
        raise InputError(reason)

    summary = "A plug-in that failed to load."
    return SystemSpec(name, summary, tuple(LANGUAGES), Options, build, {}, lambda *_: reason)


def _describe_failure(entry: EntryPoint, action: str, error: Exception) -> str:
    package, version = _get_distribution(entry)
    return (
        f"The plug-in {entry.name!r} of {package} {version} failed to {action} "
        f"({type(error).__name__}: {error}). Fix or uninstall {package}, then restart LexEval."
    )


def _get_distribution(entry: EntryPoint) -> tuple[str, str]:
    return (entry.dist.name, entry.dist.version) if entry.dist else (entry.module, "")
