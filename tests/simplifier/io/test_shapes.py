"""Files over a limit are refused before they are decoded or parsed. The limits are scaled down."""

import pytest

from simplifier.errors import InputError
from simplifier.io import limits, read_table, shapes
from tests.simplifier.io.samples import format_docx, format_xlsx, read_sample

PARSERS = ["simplifier.io.tables.decode_file", "openpyxl.load_workbook", "mammoth.convert_to_html"]
OVERSIZED = {
    "row.tsv": ("ROW_BYTES", b"a\tb\n" + b"ab\t" * 100),
    "line.txt": ("ROW_BYTES", b"Hola. " * 100),
    "object.json": ("ROW_BYTES", b'[{"a": [' + b"1," * 100 + b"1]}]"),
    "list.json": ("ROWS", b"[" + b'{"a": 1},' * 200 + b'{"a": 1}]'),
    "mac.csv": ("ROWS", b"a,b\r" * 200),
    "utf16.csv": ("ROWS", ("a,b\n" * 200).encode("utf-16")),
    "cells.csv": ("DELIMITERS", b"a,b,c\n" * 60),
    "rows.xlsx": ("ROWS", format_xlsx([[1]] * 200)),
    "cells.xlsx": ("CELLS", format_xlsx([[1] * 20] * 20)),
    "page.html": ("TREE_NODES", b"<p>a" * 200),
    "corpus.xml": ("TREE_BYTES", b"<corpus>" + b" " * 200),
    "letter.docx": ("TREE_NODES", format_docx("<w:p/>" * 200)),
}


@pytest.fixture
def _no_parsers(monkeypatch):
    for parser in PARSERS:
        monkeypatch.setattr(parser, lambda *_, **__: pytest.fail("The file was parsed."))


@pytest.mark.usefixtures("_no_parsers")
@pytest.mark.parametrize("name", OVERSIZED)
def test_oversized_file_is_rejected_unparsed(monkeypatch, name):
    limit, data = OVERSIZED[name]
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(InputError, match=rf"{name}.* the limit of 100 "):
        read_sample(data, name)


def test_workbook_node_limit_applies_to_each_row(monkeypatch):
    monkeypatch.setattr(shapes, "CHUNK_BYTES", 1000)
    monkeypatch.setattr(limits, "TREE_NODES", 2000)
    assert len(read_table(format_xlsx([[1] * 10] * 200), "data.xlsx").rows) == 200
    with pytest.raises(InputError, match="in one row"):
        read_table(format_xlsx([[1] * 2000]), "data.xlsx")


@pytest.mark.usefixtures("_no_parsers")
def test_entity_declaration_in_an_archive_is_rejected():
    with pytest.raises(InputError, match="declares XML entities"):
        read_sample(format_docx("", '<!DOCTYPE d [<!ENTITY a "b">]>'), "letter.docx")


def test_json_list_on_one_line_is_limited_by_object(monkeypatch):
    monkeypatch.setattr(limits, "ROW_BYTES", 20)
    data = "[" + ",".join(f'{{"a": {number}}}' for number in range(50)) + "]"
    rows = read_table(data.encode(), "data.json").rows
    assert [row.cells for row in rows[1:]] == [[str(number)] for number in range(50)]
    with pytest.raises(InputError, match="the limit of 20 bytes"):
        read_table(b'[{"a": [' + b"{}," * 50 + b"{}]}]", "data.json")


def test_truncated_json_list_is_rejected():
    with pytest.raises(InputError, match="no closing"):
        read_table(b'[{"a": 1}, {"a": 2}', "data.json")


def test_utf16_characters_are_not_counted_as_line_ends(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 5)
    assert len(read_table("ਪੰਜਾਬੀ ਭਾਸ਼ਾ\n".encode("utf-16"), "data.csv").rows) == 1
