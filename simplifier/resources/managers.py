"""Downloading files, directly or through the package managers on PATH, without root."""

import errno
import re
import shutil
import subprocess
import sys
from pathlib import Path

from simplifier.resources.progress import log_status, show_progress

APT_DIRECTORY = Path("/etc/apt")


class RouteError(Exception):
    """A source is unavailable on this machine; the caller tries the next one."""


def run_tool(command: list[str], directory: Path, label: str) -> bytes:
    """Print `label`, run `command` in `directory` and return its standard output."""
    if not shutil.which(command[0]):
        raise RouteError(f"{command[0]} is not on PATH")
    log_status(f"  {label}")
    process = subprocess.run(command, cwd=directory, stdin=subprocess.DEVNULL, capture_output=True)
    if process.returncode:
        lines = process.stderr.decode(errors="replace").strip().splitlines()
        raise RouteError(lines[-1] if lines else f"{command[0]} exited with {process.returncode}")
    return process.stdout


def download_file(url: str, checksum: str, directory: Path) -> Path:
    """Download `url` to `directory`, verify `checksum`, and return the file's path."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    name = url.rsplit("/", 1)[-1]
    with show_progress(None, name, unit="B", total=1) as bar:
        downloader = pooch.HTTPDownloader(progressbar=bar, chunk_size=1 << 16, timeout=30)
        try:
            return Path(pooch.retrieve(url, checksum, name, directory, downloader=downloader))
        except ValueError:
            raise RouteError(f"{name} is not the expected file: its checksum differs") from None
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise
            raise RouteError(f"{name} could not be downloaded ({type(error).__name__})") from None


def download_wheel(package: str, directory: Path) -> Path:
    """Download the wheel of `package` to `directory` with pip, and return its path."""
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    run_tool([*command, package], directory, f"pip is fetching {package}")
    return _find_file(directory, "*.whl")


def unpack_deb(package: str, directory: Path) -> Path:
    """Download and unpack the Debian `package` in `directory`, and return the files' root."""
    label = f"apt is fetching {package}"
    try:
        run_tool(["apt-get", "download", package], directory, label)
    except RouteError:
        # A fresh machine has no package lists, and only root may write the system's.
        run_tool(["apt-get", *_update_lists(directory), "download", package], directory, label)
    archive = _find_file(directory, "*.deb")
    run_tool(["dpkg-deb", "-x", str(archive), "files"], directory, f"unpacking {package}")
    return directory / "files"


def download_deb_source(package: str, directory: Path) -> Path:
    """Download the upstream archive of the Debian source `package` to `directory`."""
    parts = directory / "sources"
    _write_source_entries(parts)
    sources = ["-o", "Dir::Etc::SourceList=/dev/null", "-o", f"Dir::Etc::SourceParts={parts}"]
    command = ["apt-get", *_update_lists(directory, *sources), "source", "--download-only"]
    run_tool([*command, package], directory, f"apt is fetching the source of {package}")
    return _find_file(directory, "*.orig.tar.*")


def _update_lists(directory: Path, *options: str) -> list[str]:
    """Fetch apt's lists into `directory`, and return the options that make apt read them."""
    (directory / "lists" / "partial").mkdir(parents=True)
    private = [*options, "-o", f"Dir::State::Lists={directory}/lists"]
    private += ["-o", f"Dir::Cache={directory}"]
    run_tool(["apt-get", *private, "update"], directory, "apt is fetching its lists")
    return private


def _write_source_entries(parts: Path) -> None:
    """Write the machine's Debian or Ubuntu entries to `parts` as `deb-src` entries."""
    parts.mkdir()
    for path in [*APT_DIRECTORY.glob("sources.list"), *APT_DIRECTORY.glob("sources.list.d/*")]:
        if path.name.startswith(("sources", "debian", "ubuntu", "official")):
            text = re.sub(r"(?m)^Types:.*$", "Types: deb-src", path.read_text("utf-8"))
            (parts / path.name).write_text(re.sub(r"(?m)^deb\s", "deb-src ", text), "utf-8")


def _find_file(directory: Path, pattern: str) -> Path:
    paths = sorted(path for path in directory.glob(pattern) if path.suffix != ".asc")
    if not paths:
        raise RouteError(f"the package has no {pattern}")
    return paths[0]
