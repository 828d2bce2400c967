"""A thesaurus in LibreOffice's MyThes format, such as OpenThesaurus."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from simplifier.errors import InputError
from simplifier.lexicons.senses import Sense
from simplifier.resource_specs import Build
from simplifier.sqlite_tables import KeyValueTable, write_table

MARK = re.compile(r"\s*\(([^)]*)\)")
ANTONYM = re.compile(r"ant.{1,3}n[iy]m", re.IGNORECASE)  # The Spanish mark is mis-encoded.
FIELDS = {"generic term": "hypernyms", "similar term": "related", "related term": "related"}
POS_MARKS = {
    "NOUN": {"noun", "nom", "m", "f"},
    "VERB": {"verb", "verbe", "tr", "intr", "prnl"},
    "ADJ": {"adj", "adjectif"},
    "ADV": {"adv", "adverbe"},
}


class Thesaurus:
    def __init__(self, directory: Path) -> None:
        self._senses = KeyValueTable(directory / "senses.sqlite")
        self._antonyms = KeyValueTable(directory / "antonyms.sqlite")
        self.get_senses = lru_cache(200_000)(self._read_senses)

    def _read_senses(self, lemma: str, pos: str | None = None) -> tuple[Sense, ...]:
        senses = map(_make_sense, self._senses.get(lemma, []))
        return tuple(each for each in senses if not pos or not each.pos or pos in each.pos)

    def list_lemmas(self) -> list[str]:
        return self._senses.keys()

    def read_all(self) -> Iterator[tuple[str, Sense]]:
        """Yield every (headword, sense) pair."""
        for lemma, senses in self._senses.items():
            for fields in senses:
                yield lemma, _make_sense(fields)

    def list_phrases(self) -> list[str]:
        return self._senses.keys(containing=" ")

    def get_antonyms(self, lemma: str) -> list[str]:
        return self._antonyms.get(lemma, [])


def _make_sense(fields: dict[str, list[str]]) -> Sense:
    words, hypernyms, pos = (tuple(fields.get(key, ())) for key in ("words", "hypernyms", "pos"))
    return Sense("thesaurus", words, hypernyms, pos)


def prepare_thesaurus(build: Build) -> None:
    """Convert `build`'s MyThes files to tables of senses and antonyms."""
    senses = defaultdict(list)
    antonyms: dict[str, list[str]] = defaultdict(list)
    for path in build.find("*.dat"):
        for lemma, line in _read_lines(path):
            fields = _parse_sense(lemma, line)
            sense_antonyms = fields.pop("antonyms", [])
            if sense_antonyms:
                antonyms[lemma] += sense_antonyms
            if not sense_antonyms or any(fields[name] for name in fields.keys() - {"pos"}):
                senses[lemma].append(fields)
    if not senses:
        raise InputError(f"{build.source.name} has no thesaurus entry. Give a MyThes .dat file.")
    write_table(build.directory / "senses.sqlite", senses)
    write_table(build.directory / "antonyms.sqlite", antonyms)


def _read_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Yield (headword, sense line) for each sense in `path`."""
    encoding, _, body = path.read_bytes().removeprefix(b"\xef\xbb\xbf").partition(b"\n")
    try:
        text = body.decode(encoding.decode("ascii").strip())
    except (LookupError, ValueError):
        raise InputError(
            f"{path.name}, row 1: a MyThes file begins with the name of its encoding, "
            "such as UTF-8, and is saved in that encoding."
        ) from None
    lemma, remaining = "", 0
    for row, line in enumerate(text.split("\n"), start=2):
        if not (line := line.strip()):
            continue
        if remaining:
            remaining -= 1
            yield lemma, line
            continue
        word, _, count = line.rpartition("|")
        if not count.isdecimal():
            raise InputError(f"{path.name}, row {row}: expected word|number of senses.")
        lemma, remaining = MARK.sub("", word).strip().lower(), int(count)
    if remaining:
        raise InputError(f"{path.name} ends in the middle of the entry for {lemma!r}.")


def _parse_sense(lemma: str, line: str) -> dict[str, list[str]]:
    label, *cells = line.split("|")
    fields: dict[str, list[str]] = {"words": []}
    marks = set(re.findall(r"\w+", label.lower()))
    if pos := [tag for tag, names in POS_MARKS.items() if marks & names]:
        fields["pos"] = pos
    is_antonym_list = ANTONYM.search(label)
    for cell in cells:
        mark = " ".join(MARK.findall(cell)) if "(" in cell else ""
        word = (MARK.sub("", cell) if mark else cell).strip()
        name = "antonyms" if is_antonym_list or ANTONYM.search(mark) else FIELDS.get(mark, "words")
        if word and word.lower() != lemma and word not in fields.setdefault(name, []):
            fields[name].append(word)
    return fields
