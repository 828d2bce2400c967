"""Reads Apertium's Spanish dictionary, whose entries are stems joined to paradigms of endings."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import parse

from simplifier.lang.inflections import write_inflections
from simplifier.lang.words import GENDERS, NUMBERS, Cell, Reading, Tense
from simplifier.resource_specs import Build

_PARTS_OF_SPEECH = {
    "n": "NOUN", "adj": "ADJ", "adv": "ADV", "preadv": "ADV", "pr": "ADP", "det": "DET",
    "predet": "DET", "prn": "PRON", "rel": "PRON", "num": "NUM", "ij": "INTJ", "cnjcoo": "CCONJ",
    "cnjsub": "SCONJ", "cnjadv": "SCONJ", "vblex": "VERB", "vbser": "VERB", "vbhaver": "VERB",
    "vbmod": "VERB",
}  # fmt: skip
_TENSES = {
    "inf": Tense.INFINITIVE, "ger": Tense.GERUND, "pp": Tense.PARTICIPLE, "pri": Tense.PRESENT,
    "pii": Tense.IMPERFECT, "ifi": Tense.PAST, "fti": Tense.FUTURE, "cni": Tense.CONDITIONAL,
    "prs": Tense.SUBJUNCTIVE, "pis": Tense.PAST_SUBJUNCTIVE, "fts": Tense.FUTURE_SUBJUNCTIVE,
    "imp": Tense.IMPERATIVE, "sup": Tense.SUPERLATIVE,
}  # fmt: skip
_PERSONS = {"p1": ("1",), "p2": ("2",), "p3": ("3",)}
_GENDERS = {"m": GENDERS[:1], "f": GENDERS[1:], "mf": GENDERS}
_NUMBERS = {"sg": NUMBERS[:1], "pl": NUMBERS[1:], "sp": NUMBERS}
_SE_ENDINGS = ("se", "ses", "semos", "seis", "sen")


class _Part(NamedTuple):
    form: str = ""
    lemma: str = ""
    tags: tuple[str, ...] = ()
    # Apertium analyses this spelling but never generates it.
    is_variant: bool = False


def read_apertium(path: Path) -> list[Reading]:
    """Return the readings at `path`, variants last, without names or verbs with enclitics."""
    root = parse(path).getroot()
    paradigms: dict[str, list[_Part]] = {}
    for paradigm in root.iterfind("pardefs/pardef"):
        paradigms[paradigm.attrib["n"]] = _expand_all(paradigm, paradigms)
    parts = _expand_all(root.find("section[@id='main']"), paradigms)
    parts.sort(key=lambda part: part.is_variant)
    return [reading for part in parts for reading in _parse_part(part)]


def _expand_all(parent: Element, paradigms: dict[str, list[_Part]]) -> list[_Part]:
    entries = [
        entry
        for entry in parent.iterfind("e")
        if entry.get("i") != "yes" and entry.find(".//j") is None and entry.find("re") is None
    ]
    return [part for entry in entries for part in _expand(entry, paradigms)]


def _expand(entry: Element, paradigms: dict[str, list[_Part]]) -> list[_Part]:
    parts = [_Part(is_variant=entry.get("r") == "LR")]
    for child in entry:
        if child.tag == "par":
            # These two add an optional prefix to words that are also listed without it.
            name = child.attrib["n"]
            endings = [_Part()] if name in ("eco-", "ex-") else paradigms[name]
        else:
            left, right = (child, child) if child.tag == "i" else child
            tags = tuple(tag.attrib["n"] for tag in right.iter("s"))
            endings = [_Part(_read_text(left), _read_text(right), tags)]
        parts = [
            _Part(a.form + b.form, a.lemma + b.lemma, a.tags + b.tags, a.is_variant or b.is_variant)
            for a, b in product(parts, endings)
        ]
    return parts


def _read_text(element: Element) -> str:
    inner = (" " * (child.tag == "b") + _read_text(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def _parse_part(part: _Part) -> Iterator[Reading]:
    pos = _PARTS_OF_SPEECH.get(part.tags[0]) if part.tags else None
    if pos is None or not part.form.islower():
        return
    tense = next((_TENSES[tag].value for tag in part.tags if tag in _TENSES), "")
    if tense == Tense.PAST_SUBJUNCTIVE and part.form.split()[0].endswith(_SE_ENDINGS):
        tense = Tense.PAST_SUBJUNCTIVE_SE
    choices = [
        next((values[tag] for tag in part.tags if tag in values), ("",))
        for values in (_PERSONS, _GENDERS, _NUMBERS)
    ]
    for person, gender, number in product(*choices):
        yield Reading(part.form, part.lemma.lower(), pos, Cell(tense, person, gender, number))


def prepare_apertium(build: Build) -> None:
    """Convert the fetched dictionary of `build` to the inflection database."""
    write_inflections(read_apertium(build.find("apertium-spa.spa.dix")[0]), build.directory)
