"""Splitting running text into documents and sentences."""

import re
from collections.abc import Iterator

from simplifier.io import limits
from simplifier.io.records import SentenceRecord
from simplifier.io.sentences import LINE, split_sentences
from simplifier.io.text import check_length
from simplifier.text import clean_text

HEADING = re.compile(r"^#+[ \t]+(\S.*)", re.MULTILINE)
LINE_END = re.compile(r"\r\n?")
LIST_MARK = re.compile(r"^[ \t]*+(?:\d{1,3}[.)]|[-*•◦▪\uf0b7])[ \t]+(?=\S)", re.MULTILINE)


def read_running_text(
    text: str, name: str, language: str, *, one_per_line: bool = False
) -> Iterator[SentenceRecord]:
    """Yield the sentences of `text`, which is in `language` and from the file `name`.

    Each heading such as `# Title` starts a new document. With `one_per_line`, every other
    non-blank line is one sentence as it stands.
    """
    text = LINE_END.sub("\n", text)
    parts = HEADING.split(text if one_per_line else _drop_list_marks(text))
    used_names: set[str] = set()
    row = 1
    for number, (title, body) in enumerate(zip(["1", *parts[1::2]], parts[::2], strict=True)):
        document = clean_text(title)[: limits.WORD_CHARACTERS - 10]
        if document in used_names:
            document = f"{document} ({number})"
        position = 0
        lines = (line.span() for line in LINE.finditer(body))
        for start, end in lines if one_per_line else split_sentences(body, language):
            row, position = row + body.count("\n", position, start), start
            check_length(body[start:end], f"{name}, row {row}")
            if sentence := clean_text(" ".join(map(str.strip, body[start:end].split("\n")))):
                used_names.add(document)
                yield SentenceRecord(sentence, document)
        row += body.count("\n", position)


def _drop_list_marks(text: str) -> str:
    """Remove list markers from `text`, unless there is only one, which is part of its sentence."""
    stripped, count = LIST_MARK.subn("", text)
    return stripped if count > 1 else text
