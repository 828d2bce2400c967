"""Paragraphs of running text, from NLTK's corpora or from the user's files."""

import bz2
import gzip
import io
import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from simplifier.errors import InputError
from simplifier.resource_specs import Build

OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
MAX_LINE_LENGTH = 20_000
TREEBANK_WORD = re.compile(r"\([^\s()]+ ([^\s()]+) [^\s()]+\)")
BRACKETS = {"-Fpa-": "(", "-Fpt-": ")", "``": '"', "''": '"'}


def prepare_corpus(build: Build) -> None:
    """Build the corpus from `build`'s NLTK files."""
    _build_from_lines(_read_nltk(build), build)


def prepare_added_corpus(build: Build) -> None:
    """Build the corpus from `build`'s text files, one paragraph per line."""
    files = [path for path in build.find() if not path.name.startswith(".")]
    _build_from_lines((line for path in files for line in read_lines(path)), build)


def read_lines(path: Path) -> Iterator[str]:
    """Stream the lines of the UTF-8 file `path`, compressed or not, splitting overlong lines."""
    row = 0
    try:
        with OPENERS.get(path.suffix, open)(path, "rb") as raw:
            text = io.TextIOWrapper(raw, encoding="utf-8-sig", errors="surrogateescape")
            while line := text.readline(MAX_LINE_LENGTH):
                row += 1
                line.encode()
                if "\0" in line:
                    raise UnicodeError
                yield unicodedata.normalize("NFC", line)
    except UnicodeError:
        raise InputError(f"{path.name}, row {row}: not UTF-8 text. Save it as UTF-8.") from None
    except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"Cannot read {path.name}: {error}. Check the file.") from None


def read_brown(paths: Iterable[Path]) -> Iterator[list[str]]:
    """Yield each sentence of the Brown Corpus files `paths` as a list of words."""
    from nltk.tag import str2tuple

    for path in paths:
        for line in path.read_text("ascii").splitlines():
            if words := [str2tuple(word)[0] for word in line.split()]:
                yield words


def _build_from_lines(lines: Iterable[str], build: Build) -> None:
    from simplifier.lexicons.corpus_builder import build_corpus

    paragraphs = (" ".join(words) for line in lines if (words := line.split()))
    build_corpus(paragraphs, build.language, build.directory)


def _read_nltk(build: Build) -> Iterator[str]:
    for path in build.find("*.tbf"):
        for tree in path.read_text("latin-1").split("\n(\n"):
            yield _join_tokens(TREEBANK_WORD.findall(tree)).replace("_", " ")
    for path in build.find("esp.*"):
        for sentence in path.read_text("utf-8").split("\n\n"):
            yield _join_tokens(row.split(" ")[0] for row in sentence.splitlines())
    for words in read_brown(build.find("c[a-r][0-9][0-9]")):
        yield _join_tokens(words)
    for path in build.find("ep-*"):
        yield from path.read_text("utf-8").replace("' ", "'").splitlines()


def _join_tokens(words: Iterable[str]) -> str:
    return " ".join(BRACKETS.get(word, word) for word in words)
