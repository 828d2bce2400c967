"""Reading TSV, CSV, XLSX, JSON, XML and Markdown tables as rows of strings."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.io.delimited import NumberedCells, split_rows
from simplifier.io.documents import Document, extract_docx_text, extract_html_text, is_docx, is_html
from simplifier.io.json_lines import is_json, split_objects
from simplifier.io.markdown import unwrap_table
from simplifier.io.notes import Notes
from simplifier.io.records import Row, Table
from simplifier.io.semeval import is_xml, split_instances
from simplifier.io.shapes import ZIP_SIGNATURE, check_markup_shape, check_text_shape, open_archive
from simplifier.io.spreadsheets import split_workbook
from simplifier.io.text import DecodedText, check_limit, check_rows, check_size, decode_file
from simplifier.text import clean_text

OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "rich text (RTF)",
}


def read_table(data: bytes, name: str, encoding: str | None = None) -> Table:
    """Parse the file `name` from `data`, in `encoding` if given. Every cell is a string."""
    content = read_by_format(data, name, encoding)
    if isinstance(content, Document):
        raise InputError(f"{name} is an HTML or Word document. Save its table as XLSX or CSV.")
    return content if isinstance(content, Table) else parse_table(content, name)


def read_by_format(data: bytes, name: str, encoding: str | None = None) -> Table | DecodedText:
    """Check the limits on `data`, the file `name`, and read it as far as its format decides.

    XLSX and XML give a Table, HTML and DOCX a Document, and the rest its text in `encoding`.
    """
    check_size(len(data), name)
    for signature, kind in OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as XLSX, CSV, DOCX or plain text.")
    if data.startswith(ZIP_SIGNATURE):
        return _read_archive(data, name)
    if not is_html(data, name) and not is_xml(data, name):
        check_text_shape(data, name)
        return decode_file(data, name, encoding)
    check_markup_shape(data, name)
    markup, encoding = decode_file(data, name, encoding)
    if is_html(data, name):
        return Document(extract_html_text(markup, name), encoding)
    return replace(_build_table(split_instances(markup, name), name), encoding=encoding)


def _read_archive(data: bytes, name: str) -> Table | Document:
    try:
        with open_archive(data, name) as archive:
            if is_docx(archive):
                return Document(extract_docx_text(archive, data, name), "")
            sheets = split_workbook(archive, data, name)
    except InputError:
        raise
    except Exception as error:
        # A damaged file fails in zipfile, zlib, the XML parser or its reader, in many ways.
        raise InputError(
            f"{name} is not a readable XLSX or DOCX file. Save it again, or as CSV or plain text."
        ) from error
    return _choose_sheet(sheets, name)


def _choose_sheet(sheets: list[list[NumberedCells]], name: str) -> Table:
    """Return the sheet with the most rows: workbooks often also have a cover or notes sheet."""
    largest, *others = sorted(sheets, key=len, reverse=True) or [[]]
    table = _build_table(largest, name)
    width = max(len(row.cells) for row in table.rows)
    for sheet in others:
        # Reading one of several sheets of data would silently leave the others out.
        if width > 1 and sum(sum(map(bool, cells)) >= min(width, 3) for _, cells in sheet) > 1:
            raise InputError(f"{name} has data on several sheets. Put it all on one, alone.")
    return table


def parse_table(decoded: DecodedText, name: str) -> Table:
    """Parse the delimited, JSON or Markdown text `decoded` of the file `name`."""
    text, removed = unwrap_table(decoded.text)
    notes = Notes(name)
    for number in removed:
        notes.add(number, "outside the table, and left out")
    rows = split_objects(text, name) if is_json(text, name) else split_rows(text, name)
    return replace(_build_table(rows, name), notes=notes.format_lines(), encoding=decoded.encoding)


def _build_table(numbered: Iterable[NumberedCells], name: str) -> Table:
    # Large files repeat a few ids and answers; the cache also makes the repeats one object.
    clean_cell = lru_cache(maxsize=1 << 16)(clean_text)
    rows = []
    for number, raw in numbered:
        if len(raw) > limits.COLUMNS:
            check_limit(len(raw), limits.COLUMNS, "columns", f"{name}, row {number}")
        cells = list(map(clean_cell, raw))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
            check_rows(len(rows), name)
    if not rows:
        raise InputError(f"{name} is empty. Choose a file that has some rows.")
    return Table(name, _drop_empty_margin(rows))


def _drop_empty_margin(rows: list[Row]) -> list[Row]:
    """Remove the leading columns that are empty in all `rows`."""
    if any(row.cells[0] for row in rows):
        return rows
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    return [Row(row.number, row.cells[margin:]) for row in rows]
