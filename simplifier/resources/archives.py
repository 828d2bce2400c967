"""Copies the files that match glob patterns out of a directory or an archive."""

import os
import shutil
import tarfile
import zipfile
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import IO


def copy_members(directory: Path, members: Sequence[str], destination: Path) -> None:
    """Copy the files in `directory` that match `members` to `destination`."""
    for parent, _, names in os.walk(directory):
        base = Path(parent).relative_to(directory).as_posix()
        for name in names:
            if is_selected(path := f"{base}/{name}".removeprefix("./"), members):
                with Path(parent, name).open("rb") as file:
                    copy_member(path, file, members, destination)


def extract_members(archive: Path, members: Sequence[str], destination: Path) -> None:
    """Stream `archive`'s matching `members` to `destination`, or copy a non-archive whole."""
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    copy_member(entry.filename, zipped.open(entry), members, destination)
    elif tarfile.is_tarfile(archive):
        with tarfile.open(archive, "r|*") as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    copy_member(member.name, file, members, destination)
    else:
        shutil.copyfile(archive, destination / archive.name)


def copy_member(name: str, file: IO[bytes], members: Sequence[str], destination: Path) -> None:
    """Copy `file` to `destination / name` if `name` matches `members`."""
    if is_selected(name, members):
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        with (destination / name).open("wb") as copy:
            shutil.copyfileobj(file, copy)


def find_missing(directory: Path, members: Sequence[str]) -> list[str]:
    """Return the patterns in `members` that match no file in `directory`."""
    names = [p.relative_to(directory).as_posix() for p in directory.rglob("*") if p.is_file()]
    return [each for each in members if not any(is_selected(name, [each]) for name in names)]


def is_selected(name: str, members: Sequence[str]) -> bool:
    """Return whether `name` matches one of `members` and is relative, without ".."."""
    if not any(fnmatchcase(name, each) or fnmatchcase(f"/{name}", each) for each in members):
        return False
    path = PurePosixPath(name)
    return not path.is_absolute() and ".." not in path.parts
