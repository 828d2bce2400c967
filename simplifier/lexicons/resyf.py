"""ReSyf (Billami et al. 2018): French synonyms by sense, ranked by simplicity."""

import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import iterparse

from simplifier.errors import InputError
from simplifier.lexicons.senses import Sense
from simplifier.resource_specs import Build
from simplifier.sqlite_tables import KeyValueTable, write_table
from simplifier.text import fold_case

_FILE = "resyf.sqlite"
_PARTS_OF_SPEECH = {"NC": "NOUN", "VER": "VERB", "ADJ": "ADJ", "ADV": "ADV"}


class Resyf:
    def __init__(self, directory: Path) -> None:
        self._table = KeyValueTable(directory / _FILE)

    def get_senses(self, lemma: str, pos: str | None = None) -> tuple[Sense, ...]:
        """Return the senses of `lemma` as `pos`, each with its simplest word first."""
        return tuple(
            Sense("resyf", tuple(words), pos=(tag,) if tag else ())
            for tag, words in self._table.get(lemma, [])
            if not pos or tag in ("", pos)
        )

    def list_lemmas(self) -> list[str]:
        return self._table.keys()


def prepare_resyf(build: Build) -> None:
    """Convert `build`'s LMF files to a table of senses by lemma."""
    entries = defaultdict(list)
    for path in build.find("*.xml"):
        for entry in _read_entries(path):
            features = _read_features(entry.find("Lemma"))
            lemma = fold_case(features.get("lexeme", ""))
            pos = _PARTS_OF_SPEECH.get(features.get("partOfSpeech", ""), "")
            for sense in entry.iterfind("Sense"):
                if lemma and (words := _rank_synonyms(sense, lemma)):
                    entries[lemma].append([pos, words])
    if not entries:
        raise InputError(
            f"{build.source.name} has no LexicalEntry with synonyms. Give ReSyf's LMF (XML) file."
        )
    write_table(build.directory / _FILE, entries)


def _read_entries(path: Path) -> Iterator[Element]:
    try:
        for _, element in iterparse(path):
            if element.tag == "LexicalEntry":
                yield element
                element.clear()
    # The last two come from an encoding that the parser lacks; defusedxml's are ValueErrors too.
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{path.name} is not valid XML ({error}). Give ReSyf's file.") from None


def _read_features(element: Element | None) -> dict[str, str]:
    features = [] if element is None else element.iterfind("feat")
    return {feature.get("att", ""): feature.get("val", "").strip() for feature in features}


def _rank_synonyms(sense: Element, lemma: str) -> list[str]:
    """Return the words of `sense` other than `lemma` by rank, with unranked ones (-1) last."""
    synonyms = [_read_features(example) for example in sense.iterfind("SenseExample")]
    synonyms.sort(key=lambda s: int(s["rank"]) if s.get("rank", "").isdecimal() else math.inf)
    words = (synonym.get("word", "") for synonym in synonyms)
    return list(dict.fromkeys(word for word in words if word and fold_case(word) != lemma))
