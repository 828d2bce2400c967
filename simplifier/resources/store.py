"""The layout of the resources directory.

    <language>/<kind>/default.json, added.json   the current copy's manifest
    <language>/<kind>/<copy>/                    its prepared files

A copy becomes current when its manifest is replaced, which is atomic, so an interrupted install
leaves the previous state.
"""

import json
import os
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path

InstallSlot = Literal["default", "added"]
SLOTS: tuple[InstallSlot, ...] = ("added", "default")


@dataclass(frozen=True)
class InstalledResource:
    directory: Path  # "folder" in the manifest.
    name: str
    version: str
    checksum: str
    route: str
    layout: int
    made_from: dict[str, str]  # The checksums of its dependencies, by kind.


def get_resources_directory() -> Path:
    """Return LEXEVAL_RESOURCES, or else the user's cache directory."""
    configured = os.environ.get("LEXEVAL_RESOURCES")
    return Path(configured).expanduser().absolute() if configured else user_cache_path("lexeval")


def get_kind_directory(kind: str, language: str) -> Path:
    """Return the directory that holds all copies of `kind` for `language`."""
    return get_resources_directory() / language / kind


def find_installed(kind: str, language: str, slot: InstallSlot) -> InstalledResource | None:
    """Return the copy of `kind` for `language` in `slot`, or None."""
    parent = get_kind_directory(kind, language)
    try:
        fields = json.loads((parent / f"{slot}.json").read_text("utf-8"))
    except FileNotFoundError:
        return None
    installed = InstalledResource(parent / fields.pop("folder"), **fields)
    return installed if installed.directory.is_dir() else None


def publish_copy(installed: InstalledResource, slot: InstallSlot) -> None:
    """Atomically make `installed` the copy in `slot`. The caller holds the kind's lock."""
    temporary = installed.directory.with_name(f"{slot}.draft")
    fields = asdict(installed)
    fields["folder"] = fields.pop("directory").name
    temporary.write_text(json.dumps(fields, indent=1), "utf-8")
    for path in [*installed.directory.rglob("*"), temporary]:
        if path.is_file():
            with path.open("rb") as file:
                os.fsync(file.fileno())
    temporary.replace(temporary.with_suffix(".json"))


def delete_stale_copies(kind: str, language: str) -> None:
    """Delete `kind`'s replaced and incomplete copies for `language`. The caller holds the lock."""
    current = {copy.directory for slot in SLOTS if (copy := find_installed(kind, language, slot))}
    for path in get_kind_directory(kind, language).iterdir():
        if path.is_dir() and path not in current:
            shutil.rmtree(path, ignore_errors=True)
