"""WordNet 3.0, and the wordnets of other languages that share its synsets and their relations."""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from simplifier.errors import InputError
from simplifier.lexicons.senses import Sense
from simplifier.resource_specs import Build
from simplifier.resources.store import find_installed
from simplifier.sqlite_tables import KeyValueTable, write_table

POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
RELATIONS = {
    "@": "hypernym",
    "~": "hyponym",
    "&": "similar",
    "^": "also",
    "$": "verb_group",
    "!": "antonym",
    "+": "derived",
    "\\": "derived",
}
SYNSET = re.compile(r"\d{8}-[nvars]")


class WordNet:
    def __init__(self, directory: Path) -> None:
        self._synsets = KeyValueTable(directory / "synsets.sqlite")
        self._words = KeyValueTable(directory / "words.sqlite")
        self._relations = KeyValueTable(directory / "relations.sqlite")
        self.get_senses = lru_cache(200_000)(self._read_senses)
        self.get_words = lru_cache(200_000)(self._read_words)
        self.get_related = lru_cache(200_000)(self._read_related)

    def list_lemmas(self) -> list[str]:
        return self._synsets.keys()

    def list_phrases(self) -> list[str]:
        return self._synsets.keys(containing=" ")

    def count_senses(self, lemma: str, pos: str | None = None) -> int:
        """Return the number of synsets of `lemma`, optionally only those of `pos`."""
        return sum(not pos or POS[key[-1]] == pos for key in self._synsets.get(lemma, []))

    def _read_words(self, key: str) -> tuple[str, ...]:
        return tuple(self._words.get(key, ()))

    def _read_related(self, key: str, relation: str) -> tuple[str, ...]:
        return tuple(self._relations.get(key, {}).get(relation, ()))

    def _read_senses(self, lemma: str, pos: str | None = None) -> tuple[Sense, ...]:
        return tuple(
            Sense(
                "wordnet",
                words=self._collect_words([key], exclude=lemma),
                hypernyms=self._collect_words(self.get_related(key, "hypernym"), exclude=lemma),
                pos=(POS[key[-1]],),
                key=key,
            )
            for key in self._synsets.get(lemma, [])
            if not pos or POS[key[-1]] == pos
        )

    def _collect_words(self, keys: Iterable[str], exclude: str = "") -> tuple[str, ...]:
        words = (word for key in keys for word in self.get_words(key) if word.lower() != exclude)
        return tuple(dict.fromkeys(words))


def prepare_wordnet(build: Build) -> None:
    """Read relations from `build`'s Princeton files, and words from them or from .tab files."""
    words, relations = {}, {}
    for path in build.find("data.*"):
        for fields in _read_records(path):
            key, lemmas, links = _parse_synset(fields)
            words[key], relations[key] = lemmas, links
    write_table(build.directory / "relations.sqlite", relations)
    if translations := build.find("*.tab"):
        _write_translation(translations, build.directory)
        return
    # The index files list each word's senses by descending frequency.
    synsets: dict[str, list[str]] = defaultdict(list)
    for path in sorted(build.find("index.*"), key=lambda path: "noun" not in path.name):
        for lemma, pos, count, *rest in _read_records(path):
            synsets[lemma.replace("_", " ")] += [f"{each}-{pos}" for each in rest[-int(count) :]]
    write_table(build.directory / "words.sqlite", words)
    write_table(build.directory / "synsets.sqlite", synsets)


def prepare_added_wordnet(build: Build) -> None:
    """Combine the words that `build` adds with the default wordnet's relations."""
    default = find_installed("wordnet", build.language, "default")
    assert default, "`added_uses_default` installs it"
    _write_translation(build.find(), build.directory)
    shutil.copy(default.directory / "relations.sqlite", build.directory)


def _read_records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text("utf-8").splitlines():
        if not line.startswith(" "):  # The licence at the top is indented.
            yield line.partition("|")[0].split()


def _parse_synset(fields: list[str]) -> tuple[str, list[str], dict[str, list[str]]]:
    """Parse the `fields` of one data file line, as specified by wndb(5)."""
    words_end = 4 + 2 * int(fields[3], 16)
    lemmas = [word.partition("(")[0].replace("_", " ") for word in fields[4:words_end:2]]
    links = defaultdict(list)
    for i in range(words_end + 1, words_end + 1 + 4 * int(fields[words_end]), 4):
        if relation := RELATIONS.get(fields[i]):
            links[relation].append(_make_key(f"{fields[i + 1]}-{fields[i + 2]}"))
    return _make_key(f"{fields[0]}-{fields[2]}"), lemmas, links


def _make_key(synset: str) -> str:
    """Merge satellite adjectives with adjectives, since other wordnets do not distinguish them."""
    return synset.replace("-s", "-a")


def _write_translation(paths: list[Path], directory: Path) -> None:
    words: dict[str, list[str]] = defaultdict(list)
    synsets: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        for key, word in _read_translation(path):
            if word not in words[key]:
                words[key].append(word)
            if key not in synsets[word.lower()]:
                synsets[word.lower()].append(key)
    if not words:
        raise InputError("The wordnet has no entries. Give a row for each synset and its words.")
    write_table(directory / "words.sqlite", words)
    write_table(directory / "synsets.sqlite", synsets)


def _read_translation(path: Path) -> Iterator[tuple[str, str]]:
    """Parse Open Multilingual Wordnet's `synset, lemma, word` or FreeLing's `synset words...`."""
    from simplifier.io import decode_text

    for row, line in enumerate(decode_text(path.read_bytes(), path.name).splitlines(), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        key, *words = line.split()
        if not SYNSET.fullmatch(key):
            raise InputError(
                f"{path.name}, row {row}: {key[:30]!r} is not a WordNet 3.0 synset "
                "such as 00001740-n."
            )
        cells = line.split("\t")
        if len(cells) > 2 and re.fullmatch(r"lemma|\w+:[\w:]+", cells[1]):
            words = cells[2:3] if cells[1].endswith("lemma") else []
        for word in words:
            yield _make_key(key), word.replace("_", " ").strip()
