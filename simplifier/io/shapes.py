"""Refusing a file that is over a limit by counting its bytes, before it is decoded or parsed.

A decoded file takes up to four times its size in memory, and a parsed one far more. The counts
are estimates, so the parsers check the exact values again.
"""

import io
import re
import zipfile

from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.io.json_lines import is_json
from simplifier.io.text import check_cells, check_limit, check_rows

SAMPLE_BYTES = 4096
CHUNK_BYTES = 256 * 1024
FIRST_JSON_KEY = re.compile(rb'\{\s*"[^"]*"')
# PNG, JPEG, GIF and EMF, which are not parsed.
IMAGE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x01\0\0\0")
ZIP_SIGNATURE = b"PK\x03\x04"
ZIP_DIRECTORY_ENTRY = b"PK\x01\x02"


def sample_ascii(data: bytes) -> str:
    """Return the ASCII characters at the start of `data`, which identify its format."""
    return re.sub(rb"[^\x01-\x7f]", b"", data[:SAMPLE_BYTES]).decode("ascii")


def check_text_shape(data: bytes, name: str) -> None:
    """Raise InputError if the text or JSON file `name` has too many or too long rows in `data`."""
    # In UTF-16, a lone byte may be half of another character.
    padding = b"\0" if b"\0" in data[:SAMPLE_BYTES] else b""
    if is_json(sample_ascii(data), name):
        _check_row_length(data, b"}", name)
        if first_key := FIRST_JSON_KEY.search(data, 0, SAMPLE_BYTES):
            check_rows(data.count(first_key[0]), name)
        check_cells(data.count(b'":'), name)
    else:
        _check_row_length(data, b"\r\n", name)
        check_rows(max(data.count(end + padding) for end in (b"\r", b"\n")), name)
    count = max(data.count(delimiter + padding) for delimiter in (b"\t", b",", b";", b"|"))
    check_limit(count, limits.DELIMITERS, "delimiters", name)


def _check_row_length(data: bytes, terminators: bytes, name: str) -> None:
    start = 0
    while len(data) - start > limits.ROW_BYTES:
        end = max(data.rfind(each, start, start + limits.ROW_BYTES + 1) for each in terminators)
        if end < 0:
            number = 1 + max(data.count(each, 0, start) for each in b"\r\n")
            check_limit(len(data) - start, limits.ROW_BYTES, "bytes", f"{name}, row {number}")
        start = end + 1


def check_markup_shape(data: bytes, name: str) -> None:
    """Raise InputError if `data`, the HTML or XML file `name`, is too large to parse as a tree."""
    check_limit(len(data), limits.TREE_BYTES, "bytes of markup", name)
    check_limit(_count_nodes(data), limits.TREE_NODES, "tags and attributes", name)


def open_archive(data: bytes, name: str) -> zipfile.ZipFile:
    """Open `data`, the XLSX or DOCX file `name`, after checking its directory."""
    check_limit(data.count(ZIP_DIRECTORY_ENTRY), limits.ARCHIVE_MEMBERS, "archive members", name)
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = archive.infolist()
    size = sum(member.file_size for member in members)
    check_limit(size, limits.UNPACKED_BYTES, "bytes when unpacked", name)
    # zipfile decompresses the other methods without a bound, and Office files never use them.
    if any(
        each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members
    ):
        raise zipfile.BadZipFile("Unsupported compression method")
    return archive


def check_archive_shape(archive: zipfile.ZipFile, name: str, *, is_streamed: bool) -> None:
    """Raise InputError if the XML in `archive`, the file `name`, is over a limit.

    If `is_streamed`, the parser frees each row and shared string, so the limits on a tree apply
    to the markup between them. Otherwise they apply to the whole archive.
    """
    row_count = cell_count = node_count = byte_count = 0
    for member in archive.infolist():
        with archive.open(member) as file:
            if file.read(4).startswith(IMAGE_SIGNATURES):
                continue
            file.seek(0)
            while chunk := file.read(CHUNK_BYTES):
                if b"<!ENTITY" in chunk:
                    raise InputError(f"{name} declares XML entities. Save it again, or as text.")
                rows, strings = (_count_tags(chunk, tag) for tag in (b"row", b"si"))
                check_rows(row_count := row_count + rows, name)
                check_cells(cell_count := cell_count + strings + chunk.count(b"<c"), name)
                if is_streamed and rows + strings:
                    node_count = byte_count = 0
                    continue
                node_count, byte_count = node_count + _count_nodes(chunk), byte_count + len(chunk)
                scope = " in one row or part" if is_streamed else ""
                check_limit(node_count, limits.TREE_NODES, f"tags and attributes{scope}", name)
                check_limit(byte_count, limits.TREE_BYTES, f"bytes of markup{scope}", name)


def _count_tags(markup: bytes, tag: bytes) -> int:
    """Estimate the number of `tag` elements in `markup`, with or without a namespace prefix."""
    return markup.count(b"<" + tag) or markup.count(b":" + tag + b">")


def _count_nodes(markup: bytes) -> int:
    return markup.count(b"<") + markup.count(b"=")
