"""Fetching files from conda-forge packages, which micromamba resolves by name."""

import json
import shutil
import tarfile
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from simplifier.resource_specs import Conda
from simplifier.resources.archives import copy_member, copy_members, is_selected
from simplifier.resources.managers import download_file, run_tool
from simplifier.resources.progress import show_progress
from simplifier.resources.store import get_resources_directory

OPTIONS = ("--yes", "--json", "--no-deps", "--override-channels", "--channel=conda-forge")
CREATE_COMMAND = ("micromamba", "create", "--prefix=./prefix", *OPTIONS)
# Conda packages begin with this list of their files.
FILE_LIST = "info/files"


def fetch_conda(source: Conda, destination: Path, scratch: Path) -> None:
    """Copy `source.members` to `destination`."""
    record = _resolve_package(source.package) if source.cached_directories else {}
    if not record.get("fn", "").endswith(".tar.bz2"):
        label = f"micromamba is fetching {source.package}"
        run_tool([*CREATE_COMMAND, source.package], scratch, label)
        copy_members(scratch / "prefix", source.members, destination)
        return
    # micromamba would unpack all of the package, on one core.
    cache_directory = get_resources_directory() / "packages"
    cache_directory.mkdir(parents=True, exist_ok=True)
    extracted = cache_directory / record["fn"].removesuffix(".tar.bz2")
    with FileLock(cache_directory / "lock"):
        if not (extracted / FILE_LIST).exists() or _list_missing(source, extracted):
            archive = download_file(record["url"], f"sha256:{record['sha256']}", cache_directory)
            _extract_until_complete(archive, source, scratch / "extracted")
            shutil.rmtree(extracted, ignore_errors=True)
            (scratch / "extracted").rename(extracted)
        copy_members(extracted, source.members, destination)


@cache
def _resolve_package(package: str) -> dict[str, Any]:
    command = [*CREATE_COMMAND, package, "--dry-run"]
    plan = run_tool(command, Path.cwd(), f"micromamba is finding {package}")
    return json.loads(plan)["actions"]["LINK"][0]


def _list_missing(source: Conda, directory: Path) -> set[str]:
    """Return the paths that match `source.members` and are not yet in `directory`."""
    paths = (directory / FILE_LIST).read_text("utf-8").splitlines()
    selected = (path for path in paths if is_selected(path, source.members))
    return {path for path in selected if not (directory / path).exists()}


def _extract_until_complete(archive: Path, source: Conda, directory: Path) -> None:
    """Extract `source.cached_directories`, on every core, up to the last of `source.members`."""
    import indexed_bzip2

    missing = {FILE_LIST}
    with (
        indexed_bzip2.open(str(archive), parallelization=0) as stream,
        tarfile.open(fileobj=stream, mode="r:") as tar,
    ):
        for member in show_progress(tar, "unpacking", unit=" files"):
            is_cached = any(f"/{name}/" in member.name for name in source.cached_directories)
            if (is_cached or member.name in missing) and member.isfile():
                copy_member(member.name, tar.extractfile(member), ("*",), directory)  # type: ignore[arg-type]
            if member.name == FILE_LIST:
                missing = _list_missing(source, directory)
            missing.discard(member.name)
            if not missing:
                break
