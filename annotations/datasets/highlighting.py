"""Sentences split into plain and highlighted segments, for `datasets/_marked.html`."""

from collections.abc import Iterable
from typing import NamedTuple

from simplifier.differences import mark_differences


class Segment(NamedTuple):
    text: str
    marked: bool


def mark_spans(text: str, spans: Iterable[tuple[int, int]]) -> list[Segment]:
    """Split `text` into segments, marking `spans`, which may overlap."""
    segments, position = [], 0
    for start, end in sorted(spans):
        start = max(start, position)
        if start < end:
            segments += [Segment(text[position:start], False), Segment(text[start:end], True)]
            position = end
    return [segment for segment in (*segments, Segment(text[position:], False)) if segment.text]


def mark_changes(original: str, text: str) -> list[Segment]:
    """Split `text` into segments, marking its differences from `original` as for annotators."""
    parts = mark_differences([original, text])[1]
    return [Segment(part, bool(index % 2)) for index, part in enumerate(parts) if part]


def trim_context(segments: list[Segment], word_count: int = 2) -> list[Segment]:
    """Trim `segments` to `word_count` words before the first mark and after the last."""
    if not (marks := [index for index, segment in enumerate(segments) if segment.marked]):
        return segments
    if not word_count:
        return segments[marks[0] : marks[-1] + 1]
    segments = list(segments)
    if not segments[0].marked and len(before := segments[0].text.split(" ")) > word_count + 1:
        segments[0] = Segment("…" + " ".join(before[-word_count - 1 :]), False)
    if not segments[-1].marked and len(after := segments[-1].text.split(" ")) > word_count + 1:
        segments[-1] = Segment(" ".join(after[: word_count + 1]) + "…", False)
    return segments
