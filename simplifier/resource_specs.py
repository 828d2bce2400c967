"""Catalogue entries: the sources of a resource, and the functions that prepare it for loading."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

# Every source has `members`: glob patterns of the paths to extract, in which * also matches "/".


@dataclass(frozen=True)
class LocalCopy:
    """A local copy in one of the directories that `list_directories` returns."""

    list_directories: Callable[[], list[Path]]
    members: tuple[str, ...]


@dataclass(frozen=True)
class Package:
    """The base class of sources that a package manager fetches."""

    package: str  # In the manager's syntax: "name=1.2" for conda, "name==1.2" for pip.
    members: tuple[str, ...]


@dataclass(frozen=True)
class Conda(Package):
    """A conda-forge package."""

    # For a large .tar.bz2 package: the only directories to extract, once for all its resources.
    cached_directories: tuple[str, ...] = ()


class Apt(Package):
    """A Debian binary package."""


class AptSource(Package):
    """The upstream archive of a Debian source package."""


class Pip(Package):
    """A PyPI distribution."""


@dataclass(frozen=True)
class Download:
    """Upstream `files`, as (URL, "sha256:..."). Zip and tar archives are extracted."""

    files: tuple[tuple[str, str], ...]
    members: tuple[str, ...]


Source = LocalCopy | Conda | Apt | AptSource | Pip | Download


@dataclass(frozen=True)
class Build:
    """The arguments of `prepare`, which reads `source` and writes into `directory`."""

    language: str
    source: Path  # The directory of fetched members, or the path that the user added.
    directory: Path

    def find(self, pattern: str = "*") -> list[Path]:
        """Return the fetched files matching `pattern`, or the single file that the user added."""
        if self.source.is_file():
            return [self.source]
        return sorted(path for path in self.source.rglob(pattern) if path.is_file())


@dataclass(frozen=True)
class Resource:
    """One kind of resource for one language.

    Without `prepare` only the user can supply it; without `sources` it is made from `needs`.
    """

    kind: str
    language: str
    name: str
    version: str
    licence: str
    sources: tuple[Source, ...] = ()  # Tried in order.
    prepare: Callable[[Build], None] | None = None
    prepare_added: Callable[[Build], None] | None = None  # For `lexeval resources add`.
    added_format: str = ""  # What `add` takes, in a few words.
    added_uses_default: bool = False  # Whether `prepare_added` reads the default copy.
    needs: tuple[str, ...] = ()  # The kinds that it is built from. It is rebuilt when they change.
    default: bool = True  # Whether `resources install` gets it; if not, its first use does.
    layout: int = 1  # Increment when the output format of `prepare` changes.


@dataclass(frozen=True)
class LazyCallable:
    """The function or class at `path` ("package.module:name"), imported when first called.

    Every command reads the catalogue, so it must not import spaCy, Gensim or PyTorch.
    """

    path: str

    def __call__(self, *arguments: Any) -> Any:
        return resolve_name(self.path)(*arguments)
