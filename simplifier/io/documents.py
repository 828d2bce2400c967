"""Extracting the text of an HTML or DOCX document, one paragraph a line."""

import io
import re
from zipfile import ZipFile

from simplifier.errors import InputError
from simplifier.io.shapes import check_archive_shape, sample_ascii
from simplifier.io.text import DecodedText
from simplifier.text import normalize_spacing

HTML_SUFFIXES = (".html", ".htm", ".xhtml")
HTML_START = re.compile(
    r"\s*+(?:<\?xml[^>]*>\s*+)?(?:<!--.*?-->\s*+)*+"
    r"<(?:!doctype\s+html|html|body|meta|article|section|div|h[1-6]|p)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
DOCX_MEMBER = re.compile(r"word/document\d*\.xml")
BLOCK_TAGS = (
    *("address", "article", "aside", "blockquote", "br", "caption", "dd", "details", "div", "dt"),
    *("figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr"),
    *("li", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "ul"),
)
SKIPPED_TAGS = ("title", "script", "style", "template", "noscript", "nav", "svg", "select", "rt")
# Hidden elements, and the links to and from notes, whose numbers would join the sentence.
SKIPPED_XPATH = "//body//*[@hidden or self::a[parent::sup or .='↑'][starts-with(@href, '#')]]"
PARAGRAPH_SEPARATOR = "\u2029"


class Document(DecodedText):
    """Text that was extracted from markup, and so is never a delimited table."""


def is_html(data: bytes, name: str) -> bool:
    """Return whether the suffix of `name` or the start of `data` indicates HTML."""
    return name.lower().endswith(HTML_SUFFIXES) or bool(HTML_START.match(sample_ascii(data)))


def is_docx(archive: ZipFile) -> bool:
    """Return whether `archive` is a Word document."""
    return any(map(DOCX_MEMBER.fullmatch, archive.namelist()))


def extract_html_text(html: str, name: str) -> str:
    """Return the visible text of `html`, the content of the file `name`."""
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    root = etree.fromstring(html.encode(), parser)
    # The parser recovers from bad markup, but drops the rest of the file after a fatal error.
    if errors := parser.error_log.filter_from_fatals():
        raise InputError(f"{name}, line {errors[0].line}: unreadable HTML. Save it as plain text.")
    if root is None:
        return ""
    skipped = set(root.xpath(SKIPPED_XPATH))
    pieces = []
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        if element.tag in BLOCK_TAGS:
            pieces.append(PARAGRAPH_SEPARATOR)
        if event == "end":
            pieces.append(element.tail or "")
        elif element.tag in SKIPPED_TAGS or element in skipped:
            walker.skip_subtree()
        else:
            pieces.append(element.text or "")
    paragraphs = map(normalize_spacing, "".join(pieces).split(PARAGRAPH_SEPARATOR))
    return "".join(f"{paragraph}\n" for paragraph in paragraphs if paragraph)


def extract_docx_text(archive: ZipFile, data: bytes, name: str) -> str:
    """Return the text of the Word document `name`, whose content `data` is open as `archive`."""
    import mammoth

    check_archive_shape(archive, name, is_streamed=False)
    # Through HTML, because mammoth's raw text drops line breaks and so joins words.
    converted = mammoth.convert_to_html(
        io.BytesIO(data), convert_image=lambda _: [], include_embedded_style_map=False
    )
    return extract_html_text(converted.value, name)
