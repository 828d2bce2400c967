"""Language resources. `Resources` is the only loader, and installs missing ones."""

from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from simplifier.lang import check_language
from simplifier.records import ResourceRecord, StandIn

if TYPE_CHECKING:
    from simplifier.lexicons.corpus import Corpus
    from simplifier.lexicons.frequencies import WebFrequencies
    from simplifier.lexicons.thesaurus import Thesaurus
    from simplifier.lexicons.wordnet import WordNet

Loaded = TypeVar("Loaded")


class Resources:
    """One system's access to a language's resources, which records their use for provenance."""

    def __init__(self, language: str) -> None:
        self.language = check_language(language)
        self.used: dict[str, ResourceRecord] = {}
        self.stand_ins: list[StandIn] = []
        self.notes: list[str] = []

    def get_directory(self, kind: str) -> Path:
        """Return the directory of `kind`'s prepared files: the added copy, or else the default."""
        from simplifier.resources.installer import ensure_installed

        installed = ensure_installed(kind, self.language)
        self.record(kind, installed.name, installed.version, installed.checksum)
        return installed.directory

    def load(self, kind: str, reader: Callable[[Path], Loaded]) -> Loaded:
        """Return `reader(directory)` for `kind`, cached per process and installed copy."""
        return _read_cached(reader, self.get_directory(kind))

    def is_added(self, kind: str) -> bool:
        """Return whether the user has added a copy of `kind`."""
        from simplifier.resources.store import find_installed

        return find_installed(kind, self.language, "added") is not None

    def record(self, kind: str, name: str, version: str, checksum: str = "") -> None:
        """Record the `name`, `version` and `checksum` of the resource or model used as `kind`."""
        self.used[kind] = ResourceRecord(kind=kind, name=name, version=version, checksum=checksum)

    def add_stand_in(self, paper: str, used: str) -> None:
        """Record that `used` replaces `paper`, the resource of the original paper."""
        if (stand_in := StandIn(paper=paper, used=used)) not in self.stand_ins:
            self.stand_ins.append(stand_in)

    @property
    def thesaurus(self) -> "Thesaurus":
        from simplifier.lexicons.thesaurus import Thesaurus

        return self.load("thesaurus", Thesaurus)

    @property
    def wordnet(self) -> "WordNet":
        from simplifier.lexicons.wordnet import WordNet

        return self.load("wordnet", WordNet)

    @property
    def corpus(self) -> "Corpus":
        from simplifier.lexicons.corpus import Corpus

        return self.load("corpus", Corpus)

    @property
    def web(self) -> "WebFrequencies":
        from simplifier.lexicons.frequencies import checksum_wordfreq, load_web_frequencies

        self.record("web", "wordfreq", version("wordfreq"), checksum_wordfreq(self.language))
        return load_web_frequencies(self.language)


@cache
def _read_cached(reader: Callable[[Path], Any], directory: Path) -> Any:
    return reader(directory)
