"""Installs, adds and removes resources, safely under concurrent installs and running systems."""

import hashlib
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import AcquireReturnProxy, FileLock, Timeout

from simplifier.errors import InputError
from simplifier.resource_specs import Build, Resource
from simplifier.resources import store
from simplifier.resources.catalogue import get_resource, list_resources
from simplifier.resources.fetch import fetch_resource
from simplifier.resources.progress import log_status
from simplifier.resources.store import InstalledResource, InstallSlot, find_installed


def install_language(language: str) -> list[InstalledResource]:
    """Install the missing default resources of `language`."""
    entries = list_resources(language).values()
    return [ensure_installed(e.kind, language) for e in entries if e.default and e.prepare]


def ensure_installed(kind: str, language: str) -> InstalledResource:
    """Return the added copy of `kind` for `language`, or else the default, installing it."""
    resource = get_resource(kind, language)
    added = find_installed(kind, language, "added")
    if added and added.layout != resource.layout:
        raise InputError(
            f"{added.name} was added by another version of LexEval. "
            f"Add it again with `lexeval resources add {kind} {language} PATH`."
        )
    return added or install_default(resource)


def find_current(resource: Resource) -> InstalledResource | None:
    """Return the active copy of `resource`, or None. Installs nothing."""
    return find_installed(resource.kind, resource.language, "added") or _find_default(resource)


def install_default(resource: Resource) -> InstalledResource:
    """Return the default copy of `resource`, installing it if it is missing or stale."""
    if installed := _find_default(resource):
        return installed
    if resource.prepare is None:
        raise InputError(
            f"{resource.name} cannot be downloaded. Add your own copy ({resource.added_format}) "
            f"with `lexeval resources add {resource.kind} {resource.language} PATH`."
        )
    made_from = _install_dependencies(resource)
    with _lock_resource(resource) as scratch:
        # Another process may have installed it while this one waited for the lock.
        if installed := _find_default(resource):
            return installed
        log_status(f"Installing {resource.name} ({resource.language}). Licence: {resource.licence}")
        source = scratch / "source"
        source.mkdir()
        route = "built here"
        if resource.sources:
            route = fetch_resource(resource, source, scratch / "scratch")
        metadata = (resource.name, resource.version, route)
        return _build_copy(resource, "default", resource.prepare, source, metadata, made_from)


def add_resource(kind: str, language: str, path: Path) -> InstalledResource:
    """Install the file or directory `path` to override `language`'s default `kind`."""
    resource = get_resource(kind, language)
    if resource.prepare_added is None:
        kinds = [each.kind for each in list_resources(language).values() if each.prepare_added]
        raise InputError(f"The {kind} cannot be replaced. You can add: {', '.join(kinds)}.")
    if not path.exists():
        raise InputError(f"{path} does not exist. Give {resource.added_format}.")
    path = path.resolve()
    if resource.added_uses_default:
        install_default(resource)  # It takes the same lock, so it must come first.
    made_from = _install_dependencies(resource)
    with _lock_resource(resource):
        log_status(f"Adding {path.name} as the {kind} ({language}).")
        metadata = (path.name, "added", "added")
        return _build_copy(resource, "added", resource.prepare_added, path, metadata, made_from)


def remove_resource(kind: str, language: str) -> None:
    """Remove the added copy of `kind` for `language`, which restores the default."""
    with _lock_resource(get_resource(kind, language)):
        if not find_installed(kind, language, "added"):
            raise InputError(f"No {kind} has been added for {language}: there is none to remove.")
        (store.get_kind_directory(kind, language) / "added.json").unlink()


def _install_dependencies(resource: Resource) -> dict[str, str]:
    return {kind: ensure_installed(kind, resource.language).checksum for kind in resource.needs}


def _find_default(resource: Resource) -> InstalledResource | None:
    """Return the default copy, unless its version, layout or dependencies have changed."""
    copy = find_installed(resource.kind, resource.language, "default")
    if not copy or (copy.version, copy.layout) != (resource.version, resource.layout):
        return None
    for kind in resource.needs:
        current = find_current(get_resource(kind, resource.language))
        if not current or current.checksum != copy.made_from.get(kind):
            return None
    return copy


@contextmanager
def _lock_resource(resource: Resource) -> Iterator[Path]:
    """Hold `resource`'s lock, and yield a temporary directory that is deleted on release."""
    parent = store.get_kind_directory(resource.kind, resource.language)
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with _acquire_lock(FileLock(parent / "lock"), resource):
            store.delete_stale_copies(resource.kind, resource.language)
            scratch = parent / f"work-{uuid.uuid4().hex[:12]}"
            scratch.mkdir()
            try:
                yield scratch
            finally:
                store.delete_stale_copies(resource.kind, resource.language)
    except OSError as error:
        raise InputError(
            f"Could not install {resource.name} in {parent}: {error}. Check the space and the "
            "permissions there, or set LEXEVAL_RESOURCES to another folder."
        ) from error


def _acquire_lock(lock: FileLock, resource: Resource) -> AcquireReturnProxy:
    try:
        return lock.acquire(timeout=1)
    except Timeout:
        log_status(
            f"Waiting for another install of {resource.name} ({resource.language}) to finish."
        )
        return lock.acquire()


def _build_copy(
    resource: Resource,
    slot: InstallSlot,
    prepare: Callable[[Build], None],
    source: Path,
    metadata: tuple[str, str, str],
    made_from: dict[str, str],
) -> InstalledResource:
    directory = store.get_kind_directory(resource.kind, resource.language) / uuid.uuid4().hex[:12]
    directory.mkdir()
    build = Build(resource.language, source, directory)
    checksum = _compute_checksum(build.find(), made_from)
    prepare(build)
    name, version, route = metadata
    copy = InstalledResource(directory, name, version, checksum, route, resource.layout, made_from)
    store.publish_copy(copy, slot)
    return copy


def _compute_checksum(files: list[Path], made_from: dict[str, str]) -> str:
    """Return the SHA-256 of `files` and `made_from`, independent of route and file names.

    For a single file it equals the output of `sha256sum`.
    """
    digests = list(made_from.values())
    for path in files:
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    if len(files) == len(digests) == 1:
        return digests[0]
    return hashlib.sha256("".join(sorted(digests)).encode()).hexdigest()
