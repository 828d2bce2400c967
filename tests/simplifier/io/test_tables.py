import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.errors import InputError
from simplifier.io import decode_text, limits, read_file, read_table
from tests.simplifier.io.samples import format_csv, format_tsv, format_xlsx

LETTERS = "abcdeñáéíóúüçàèêœ¿¡«»’€ "


def read_cells(content, name="data.csv"):
    data = content.encode() if isinstance(content, str) else content
    return [row.cells for row in read_table(data, name).rows]


@given(st.text(LETTERS + "\t\n", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_text_is_never_misread(text, encoding):
    assert decode_text(text.encode(encoding), "file") == text


@given(st.lists(st.sampled_from(["niño", "él", "où", "cœur", "l’été", "¿qué?", "«a»"]), min_size=1))
def test_short_windows_text_is_never_misread(words):
    text = " ".join(words)
    assert decode_text(text.encode("cp1252"), "file") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "é", "£5", "a;ñ", "aquí\xa0»", "niño\rcasa\r", '<?xml encoding="koi8-r"?>año']
)
def test_text_that_misleads_statistical_detectors_is_read_exactly(text, encoding):
    assert decode_text(text.encode(encoding), "file") == text


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0", "a\tb".encode("utf-16-le"), b"\x81\x8d", b"\xc3\x81 \xf1"]
)
def test_binary_data_is_rejected(data):
    with pytest.raises(InputError, match=r"picture\.png is not text"):
        decode_text(data, "picture.png")


def test_missing_file_error_gives_the_path(tmp_path):
    with pytest.raises(InputError, match=r"gone\.tsv"):
        read_file(tmp_path / "gone.tsv")


@settings(max_examples=150)
@given(
    st.lists(
        st.lists(
            st.text(LETTERS + ',;"\n', min_size=1, max_size=12).map(str.strip).filter(bool),
            min_size=3,
            max_size=3,
        ),
        max_size=6,
    ),
    st.sampled_from(",;\t"),
)
def test_csv_round_trips(body, delimiter):
    rows = [["a", "b", "c"], *body]
    assert read_cells(format_csv(rows, delimiter)) == rows


def test_semicolons_in_a_multiline_cell_are_not_the_delimiter():
    rows = [["a", "b", "c"], [";", "a", "a\n;"]]
    assert read_cells(format_csv(rows, ",")) == rows


def test_unbalanced_quotes_in_tsv_are_literal():
    rows = [['"It never closes.', "never"], ['It never opened."', "opened"]]
    assert read_cells(format_tsv(rows), "data.tsv") == rows


def test_a_wholly_quoted_sentence_keeps_its_quotes_in_an_unquoted_tsv():
    rows = [['"We will win."', "win"], ['He said "no" twice.', "twice"]]
    assert read_cells(format_tsv(rows), "data.tsv") == rows


def test_unclosed_csv_quote_error_gives_the_row():
    with pytest.raises(InputError, match="row 3: a quoted cell"):
        read_cells('a,b\n1,2\n"3,4\n5,6\n')


def test_missing_value_markers_remain_strings():
    rows = [["word", "other"], ["NA", "null"], ["None", "nan"], ["007", "1e5"]]
    assert read_cells(format_csv(rows)) == read_cells(format_xlsx(rows), "data.xlsx") == rows


def test_spreadsheet_numbers_are_formatted_as_displayed():
    assert read_cells(format_xlsx([[1.0, 2.5, 3, True]]), "data.xlsx") == [
        ["1", "2.5", "3", "true"]
    ]


def test_largest_sheet_is_read_from_its_first_used_column():
    workbook = format_xlsx([["Notes"]], [[], [None, "a", "b"], [None, "c", "d"]])
    assert read_table(workbook, "data.xlsx").rows == [(2, ["a", "b"]), (3, ["c", "d"])]


def test_data_on_several_sheets_is_rejected():
    with pytest.raises(InputError, match="several sheets"):
        read_cells(
            format_xlsx([["item", "answer"], ["1", "yes"]], [["item", "answer"], ["2", "no"]])
        )


def test_decimal_commas_do_not_split_a_semicolon_file():
    assert read_cells("item;answer\na;1,5\nb;2,5\n")[1] == ["a", "1,5"]


def test_a_fence_inside_a_quoted_cell_is_text():
    rows = [["item", "comment"], ["1", "See:\n```\nthis\n```"], ["2", "fine"]]
    assert read_cells(format_csv(rows)) == rows


def test_a_markdown_cell_may_hold_a_bar():
    assert read_cells("a | b\n--- | ---\nx \\| y | `z`\n") == [["a", "b"], ["x | y", "z"]]


def test_a_declared_separator_is_followed():
    assert read_cells("sep=|\na|b\n") == [["a", "b"]]


def test_rows_keep_the_numbers_of_their_lines():
    table = read_table(b'a,b\r\n\r\n,\r\n"two\r\nlines",c\r\nd,e', "data.csv")
    assert [row.number for row in table.rows] == [1, 4, 6]


def test_json_lines_and_a_json_list_give_one_table():
    expected = [["a", "b"], ["1"], ["x", '["y"]']]
    assert read_cells('{"a": 1}\n\n{"b": ["y"], "a": "x"}\n', "data.jsonl") == expected
    assert read_cells('[\n {"a": 1},\n {"b": ["y"], "a": "x"}\n]', "data.json") == expected


@pytest.mark.parametrize("line", ['{"a": ', "[1]", '{"a": "\\ud800"}', '{"a": ' + "[" * 10**5])
def test_invalid_json_error_gives_the_row(line):
    with pytest.raises(InputError, match="row 2"):
        read_cells('{"a": 1}\n' + line, "data.jsonl")


@pytest.mark.parametrize(
    ("limit", "data"),
    [
        ("FILE_BYTES", b"a,b\n" * 9),
        ("ROWS", b"a,b\n" * 9),
        ("UNPACKED_BYTES", format_xlsx([["a"]])),
        ("CELLS", format_xlsx([["a"] * 4], [["a"] * 4])),
        ("CELLS", b'{"a": 1, "b": 2, "c": 3}' + b'\n{"c": 3}' * 2),
        ("ROWS", b'{"a": 1}\n' * 9),
        ("COLUMNS", b"a," * 9),
    ],
    ids=["size", "rows", "unpacked", "workbook cells", "JSON cells", "JSON rows", "columns"],
)
def test_file_over_a_limit_is_rejected(monkeypatch, limit, data):
    assert read_cells(data)
    monkeypatch.setattr(limits, limit, 8)
    with pytest.raises(InputError, match="the limit of"):
        read_cells(data)


def test_non_workbook_zip_is_rejected():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    with pytest.raises(InputError, match="not a readable XLSX"):
        read_cells(file.getvalue(), "letter.docx")
