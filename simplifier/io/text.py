"""Decoding a file's bytes, and checking its size limits."""

import codecs
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bs4 import UnicodeDammit

from simplifier.errors import InputError
from simplifier.io import limits

# The encodings that a user can choose, with their labels.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16le": "UTF-16 (little-endian)",
    "utf-16be": "UTF-16 (big-endian)",
    "windows-1252": "Windows-1252 (Western European)",
    "iso-8859-1": "ISO-8859-1 (Latin-1)",
    "iso-8859-15": "ISO-8859-15 (Latin-9)",
    "mac-roman": "Mac Roman",
    "cp850": "CP850 (DOS)",
    "windows-1250": "Windows-1250 (Central European)",
    "windows-1251": "Windows-1251 (Cyrillic)",
    "windows-1253": "Windows-1253 (Greek)",
    "windows-1254": "Windows-1254 (Turkish)",
    "windows-1256": "Windows-1256 (Arabic)",
    "gb18030": "GB 18030 (Chinese)",
    "cp932": "CP932 (Japanese)",
    "cp949": "CP949 (Korean)",
}
# In order of preference, after a byte-order mark. Nearly any bytes are valid Windows-1252.
DEFAULT_ENCODINGS = ["utf-8", "windows-1252"]
EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# NUL and surrogates: JSON escapes can produce them, but databases cannot store them.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class DecodedText(NamedTuple):
    text: str
    encoding: str
    """A key of `ENCODINGS`, or "" if the format is binary."""


def check_size(size: int, name: str) -> None:
    """Raise InputError if `size`, in bytes, of the file `name` exceeds the limit."""
    if size > limits.FILE_BYTES:
        raise InputError(
            f"{name} is larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB. "
            "Split it into smaller files."
        )


def check_limit(count: int, limit: int, unit: str, location: str) -> None:
    """Raise InputError if `count` exceeds `limit`, naming their `unit` and the `location`."""
    if count > limit:
        raise InputError(f"{location} has more than the limit of {limit:,} {unit}. Split it.")


def check_rows(count: int, name: str) -> None:
    """Raise InputError if the row `count` of the file `name` exceeds the limit."""
    check_limit(count, limits.ROWS, "rows", name)


def check_cells(count: int, name: str) -> None:
    """Raise InputError if the cell `count` of the file `name` exceeds the limit."""
    check_limit(count, limits.CELLS, "cells", name)


def check_sentences(count: int, name: str) -> None:
    """Raise InputError if the sentence `count` of the file `name` exceeds the limit."""
    check_limit(count, limits.SENTENCES, "sentences", name)


def read_file(path: Path) -> bytes:
    """Return the bytes at `path`, or raise InputError if it is unreadable or too large."""
    try:
        check_size(path.stat().st_size, path.name)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def decode_file(data: bytes, name: str, encoding: str | None = None) -> DecodedText:
    """Decode `data`, the content of the file `name`, and remove its byte-order mark.

    The byte-order mark decides the encoding, then `encoding`, then `DEFAULT_ENCODINGS`.
    """
    check_size(len(data), name)
    encodings = [normalize_encoding(encoding)] if encoding else DEFAULT_ENCODINGS
    if data in EMPTY_FILES:
        return DecodedText("", encodings[0])
    decoded = UnicodeDammit(data, user_encodings=encodings)
    if marked := decoded.detector.sniffed_encoding:
        encodings = [marked]
    text, used = decoded.unicode_markup or "", decoded.original_encoding or ""
    is_valid = used in encodings and used in ENCODINGS and "\0" not in text
    if decoded.contains_replacement_characters or not is_valid:
        raise InputError(
            f"{name} is not text in {' or '.join(map(str.upper, encodings))}"
            f"{_describe_invalid_line(data, encodings[0])}. "
            "Choose its encoding, or save it as UTF-8 text or XLSX."
        )
    return DecodedText(text, used)


def decode_text(data: bytes, name: str, encoding: str | None = None) -> str:
    """Return the text of `decode_file(data, name, encoding)`."""
    return decode_file(data, name, encoding).text


def normalize_encoding(encoding: str) -> str:
    """Return the key of `ENCODINGS` for which `encoding` is an alias, or raise InputError."""
    keys = {codecs.lookup(key).name: key for key in ENCODINGS}
    with suppress(LookupError, ValueError):
        return (keys | {"utf-8-sig": "utf-8", "utf-16": "utf-16le"})[codecs.lookup(encoding).name]
    raise InputError(f"Unknown encoding {quote(encoding)}. Choose from {', '.join(ENCODINGS)}.")


def _describe_invalid_line(data: bytes, encoding: str) -> str:
    """Return the part of an error message that locates the first byte invalid in `encoding`."""
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        number = 1 + max(data.count(end, 0, error.start) for end in b"\r\n")
        return f": line {number:,} is the first that is not valid {encoding.upper()}"
    return ""


def quote(text: str, width: int = 60) -> str:
    """Return `text` in quotes for a message, truncated to `width` characters."""
    return f"“{text}”" if len(text) <= width else f"“{text[:width]}…”"


def check_length(sentence: str, location: str) -> None:
    """Raise InputError, prefixed with `location`, if `sentence` exceeds the length limit."""
    if len(sentence) > limits.SENTENCE_CHARACTERS:
        raise InputError(
            f"{location}: a sentence has {len(sentence):,} characters, and the limit is "
            f"{limits.SENTENCE_CHARACTERS:,}. Split it."
        )
