import pytest

from simplifier.errors import InputError
from simplifier.io import ENCODINGS, read_table
from simplifier.io.prose import read_prose_or_table
from simplifier.io.text import decode_file


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_offered_encoding_is_used_and_reported(encoding):
    text = "a," + "ñéЖλعğł語한".encode(encoding, "ignore").decode(encoding)
    table = read_table(text.encode(encoding), "data.csv", encoding)
    assert (table.rows[0].cells, table.encoding) == (text.split(","), encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252", "utf-16le", "utf-16be"])
def test_running_text_reports_its_default_encoding(encoding):
    mark = "\ufeff" if "16" in encoding else ""
    data = f"{mark}Un niño.".encode(encoding)
    assert read_prose_or_table(data, "text.txt") == ("Un niño.", encoding)


def test_encoding_aliases_are_accepted():
    assert decode_file(b"\xf1", "file", "Latin1") == ("ñ", "iso-8859-1")


def test_byte_order_mark_overrides_the_chosen_encoding():
    assert decode_file("ñ".encode("utf-8-sig"), "file", "mac-roman") == ("ñ", "utf-8")


@pytest.mark.parametrize("encoding", ["klingon", "unicode_escape", "zlib", "\0"])
def test_unknown_encoding_error_lists_the_choices(encoding):
    with pytest.raises(InputError, match="Choose from utf-8"):
        decode_file(b"a", "file", encoding)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_chosen_encoding_has_no_fallback(line_end):
    with pytest.raises(InputError, match="line 3 is the first that is not valid UTF-8"):
        decode_file(line_end.join([b"a", b"b", b"ni\xf1o"]), "file", "utf-8")


def test_windows_header_over_utf8_rows_is_rejected_with_its_line():
    header = "doc;palabra;oración;sinónimos\r\n".encode("cp1252")
    row = "1;abrupta;El Índice subió de forma abrupta.;brusca\r\n".encode()
    with pytest.raises(InputError, match=r"mixed-encoding-a\.csv .* line 1 is"):
        read_table(header + row, "mixed-encoding-a.csv")
