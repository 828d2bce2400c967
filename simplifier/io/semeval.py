"""Parsing the XML of SemEval-2007 task 10 and SemEval-2012 task 1 into rows.

The published files are not well-formed: tokenisation split some character references, as in
`&#8221 ;`. So references are resolved before parsing, which also rules out entity expansion.
"""

import html
import html.entities
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from simplifier.errors import InputError
from simplifier.io.delimited import NumberedCells
from simplifier.io.shapes import sample_ascii

HEADER = ["id", "lexelt", "sentence", "target", "start", "end"]
XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE|corpus|lexelt)\b")
PROLOG = re.compile(r"<\?xml[^<>]*>|<!DOCTYPE[^<>\[]*>")
REFERENCE_OR_CDATA = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?:(#?[0-9A-Za-z]{1,32}) ?;)?", re.DOTALL
)
CONTROL_CHARACTER = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f]")
WHITE_SPACE = re.compile(r"[\s\ufeff\u200b]+")


def is_xml(data: bytes, name: str) -> bool:
    """Return whether the suffix of `name` or the start of `data` indicates XML."""
    return name.lower().endswith(".xml") or bool(XML_START.match(sample_ascii(data)))


def split_instances(text: str, name: str) -> Iterator[NumberedCells]:
    """Yield `HEADER`, then a row for each <instance> in `text`, the content of the file `name`."""
    instances = _parse_xml(text, name).findall(".//lexelt/instance")
    if not instances:
        raise InputError(
            f"{name} is XML without SemEval's <lexelt> and <instance> elements. "
            "Save it as plain text or as a table."
        )
    yield 1, HEADER
    for instance in instances:
        context = instance.find("context")
        if context is None or [child.tag for child in context] != ["head"]:
            raise InputError(
                f"{name}, row {instance.sourceline}: an <instance> needs a <context> with "
                "one <head> and no other element."
            )
        head = context[0]
        before, target, after = (
            WHITE_SPACE.sub(" ", unicodedata.normalize("NFC", piece or ""))
            for piece in (context.text, "".join(head.itertext()), head.tail)
        )
        sentence = (before + target + after).strip()
        end = len((before + target.rstrip()).lstrip())
        offsets = [str(end - len(target.strip())), str(end)]
        labels = [instance.get("id", ""), instance.getparent().get("item", "")]
        yield instance.sourceline, [*labels, sentence, target, *offsets]


def _parse_xml(text: str, name: str) -> Any:
    from lxml import etree

    text = PROLOG.sub(lambda match: "\n" * match[0].count("\n"), text)
    text = CONTROL_CHARACTER.sub(" ", REFERENCE_OR_CDATA.sub(_resolve_reference, text))
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        # The added root admits files that were concatenated, such as trial and test.
        return etree.fromstring(f"<root>{text}</root>".encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{name}, row {error.lineno}: the XML is not well-formed ({error.msg}). Correct it."
        ) from error


def _resolve_reference(match: re.Match[str]) -> str:
    cdata, reference = match.groups()
    if cdata:
        return cdata
    is_known = reference and (reference[0] == "#" or f"{reference};" in html.entities.html5)
    return html.escape(html.unescape(f"&{reference};") if is_known else match[0])
