"""Highlighting the differences between versions of a sentence without revealing the original."""

from difflib import SequenceMatcher
from itertools import pairwise

from simplifier.text import APOSTROPHES, normalize_apostrophes, normalize_spacing
from simplifier.word_boundaries import is_unspaced, split_tokens

# Plain and marked text in turn, starting and ending with plain text, which may be empty.
Marked = list[str]


def mark_span(text: str, start: int, end: int) -> Marked:
    """Return `text` with the characters from `start` to `end` marked."""
    return [text[:start], text[start:end], text[end:]]


def mark_differences(texts: list[str]) -> list[Marked]:
    """Mark in each of `texts` the words that are not common to all of them.

    Every text gets the same plain parts; a marked part is empty where only others have words.
    All are compared with the alphabetically first, since a diff depends on its base.
    """
    if sum(any(mark in text for text in texts) for mark in APOSTROPHES.replace("‘", "")) > 1:
        texts = [normalize_apostrophes(text) for text in texts]
    versions = [split_tokens(normalize_spacing(text)) for text in texts]
    base = min(versions)
    matches = [_match_tokens(base, version) for version in versions]
    shared = sorted(set.intersection(*map(set, matches)))
    runs = _find_common_runs(shared, matches, base)
    return [
        _split_at_spans(version, [(match[first], match[last] + 1) for first, last in runs])
        for version, match in zip(versions, matches, strict=True)
    ]


def _match_tokens(base: list[str], other: list[str]) -> dict[int, int]:
    """Map the index of each token of `base` that `other` shares to its index in `other`.

    Both get an empty token at each end, so that every text starts and ends in a shared run.
    """
    head = count_common_prefix(base, other)
    tail = count_common_prefix(base[head:][::-1], other[head:][::-1])
    blocks = [(-1, -1, head + 1), (len(base) - tail, len(other) - tail, tail + 1)]
    middles = base[head : len(base) - tail], other[head : len(other) - tail]
    if min(map(len, middles)) > 1:
        inner = SequenceMatcher(None, *middles, autojunk=False).get_matching_blocks()
        blocks += [(head + a, head + b, size) for a, b, size in inner]
    return {a + step: b + step for a, b, size in blocks for step in range(size)}


def count_common_prefix(first: list[str], second: list[str]) -> int:
    """Return the length of the common prefix of `first` and `second`."""
    differing = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def _find_common_runs(
    shared: list[int], matches: list[dict[int, int]], base: list[str]
) -> list[tuple[int, int]]:
    """Return the first and last index of each run that is contiguous in every text."""
    breaks = [
        (left, right)
        for left, right in pairwise(shared)
        if any(match[right] - match[left] > 1 for match in matches)
    ]
    firsts = [shared[0], *(right for _, right in breaks)]
    lasts = [*(left for left, _ in breaks), shared[-1]]
    return [
        (first, last)
        for first, last in zip(firsts, lasts, strict=True)
        if first != last or first in (-1, len(base)) or not _is_filler(base[first])
    ]


def _is_filler(token: str) -> bool:
    """Between two changes, a lone space or a lone grapheme of an unspaced script is marked too."""
    return token.isspace() or is_unspaced(token)


def _split_at_spans(tokens: list[str], plain: list[tuple[int, int]]) -> Marked:
    offsets = [max(offset, 0) for span in plain for offset in span]
    return ["".join(tokens[start:end]) for start, end in pairwise(offsets)]
