"""Deciding how a dataset or outputs file is divided: into table rows, lines or sentences."""

from itertools import islice

from simplifier.io.delimited import split_lines
from simplifier.io.options import ReadOptions
from simplifier.io.prose import read_prose_or_table
from simplifier.io.records import Table
from simplifier.io.running_text import HEADING, LIST_MARK
from simplifier.io.sentences import ends_sentence, split_sentences
from simplifier.io.tables import read_table
from simplifier.io.text import DecodedText

MIN_ALIGNED_LINES = 4
SAMPLE_LINE_COUNT = 1_000
MIN_COMPLETE_SHARE = 0.8


def read_content(data: bytes, name: str, options: ReadOptions) -> DecodedText | Table:
    """Return the file `name` from `data` as text or a table. `options.columns` implies a table."""
    content = read_prose_or_table(data, name, options.encoding or None)
    if options.columns and not isinstance(content, Table):
        return read_table(data, name, options.encoding or None)
    return content


def is_line_aligned(text: str, language: str) -> bool:
    """Return whether splitting `text`, in `language`, would break up a file of one row per line.

    Such a file has no blank line, heading or list marker. Most of its lines are one complete
    sentence, and some are several.
    """
    lines = list(islice(split_lines(text.strip()), SAMPLE_LINE_COUNT))
    if len(lines) < MIN_ALIGNED_LINES or not all(map(str.strip, lines)):
        return False
    if any(map(HEADING.match, lines)) or 2 * sum(bool(LIST_MARK.match(x)) for x in lines) > len(
        lines
    ):
        return False
    if sum(map(ends_sentence, lines)) < MIN_COMPLETE_SHARE * len(lines):
        return False
    split_count = sum(len([*islice(split_sentences(line, language), 2)]) > 1 for line in lines)
    is_tail_unseen = len(lines) == SAMPLE_LINE_COUNT
    return 2 * split_count < len(lines) and (split_count > 0 or is_tail_unseen)
