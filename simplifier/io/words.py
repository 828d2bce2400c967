"""Parsing a row's substitutes or candidates: one per cell, or a list in one cell."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeGuard

from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.io.columns import Columns, check_word
from simplifier.io.layouts import RANKED_WORD
from simplifier.io.records import GoldSubstitute, Row
from simplifier.io.sentences import ends_sentence
from simplifier.io.text import UNSTORABLE, quote
from simplifier.text import clean_text, normalize_word

LIST_SEPARATORS = ("|", ";", ",", "\n", " / ")
BRACKETED = re.compile(r"\[.*\]|\(['\"].*\)", re.DOTALL)
QUOTED = re.compile(r"""'([^']*)'|"([^"]*)"|“([^”]*)”""")
NUMBERING = re.compile(r"^\s*\d{1,3}[.)]\s+")
MAX_COUNT = 10**9


@dataclass(frozen=True, slots=True)
class ParsedWord:
    text: str
    votes: int = 1
    rank: int | None = None


def has_separators(columns: Columns) -> bool:
    """Return whether the word cells of `columns` hold lists, rather than a word with a comma."""
    cells = [cell for row in columns.rows for cell in columns.read_word_cells(row)]
    count = sum(any(separator in cell for separator in LIST_SEPARATORS) for cell in cells)
    return 3 * count > len(cells) or any("|" in c or BRACKETED.fullmatch(c) for c in cells)


def has_list_cells(columns: Columns) -> bool:
    """Return whether the word cells of `columns` are lists: most rows have only one."""
    counts = [count for row in columns.rows if (count := len(columns.read_word_cells(row)))]
    if columns.layout == "BenchLS" or 2 * counts.count(1) < len(counts):
        return False
    has_row_per_word = {"votes", "rank", "accepted"} & columns.mapping.indexes.keys()
    return not has_row_per_word or has_separators(columns)


def read_words(columns: Columns, row: Row, *, has_lists: bool) -> list[ParsedWord]:
    """Return the words of `row`. A bar always separates words; with `has_lists`, any list does."""
    cells = columns.read_word_cells(row)
    if columns.layout == "BenchLS":
        return [_read_ranked(cell) for cell in cells]
    words = []
    for cell in cells:
        words += read_list(cell) if has_lists or "|" in cell[1:-1] else [_make_word(cell)]
        _check_count(len(words))
    return words


def looks_like_list(cell: str) -> bool:
    """Return whether `cell` is a list of short entries rather than a sentence."""
    entries = _split_list(cell)
    is_short = len(cell.split()) < 3 * len(entries)
    return not ends_sentence(cell) and len(entries) > 1 and is_short


def read_list(cell: str) -> list[ParsedWord]:
    """Parse `cell` as a JSON, Python or delimited list of words."""
    entries = _decode_list(cell) if BRACKETED.fullmatch(cell) else _split_list(cell)
    _check_count(len(entries))
    return [word for entry in entries if (word := _read_entry(entry)).text]


def _split_list(cell: str) -> list[str]:
    separator = next((each for each in LIST_SEPARATORS if each in cell), "|")
    return [NUMBERING.sub("", entry) for entry in cell.split(separator)]


def _decode_list(cell: str) -> list:
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    # pandas saves lists, tuples and arrays in Python's notation, an array with no commas.
    content = cell[1:-1].strip()
    if not content.startswith(tuple("'\"“([{")):
        return _split_list(content)
    if QUOTED.sub("", content).replace(",", "").strip():
        raise InputError(f"{quote(cell)} is not a list of words. Give the words alone: a|b|c.")
    return ["".join(groups) for groups in QUOTED.findall(content)]


def _read_entry(entry: object) -> ParsedWord:
    match entry:
        case str() if not UNSTORABLE.search(entry):
            return _make_word(clean_text(entry))
        case {"text": str(text), **rest}:
            votes, rank = rest.get("votes", 1), rest.get("rank")
            if _is_count(votes) and (rank is None or _is_count(rank)):
                return ParsedWord(_read_entry(text).text, votes, rank)
    raise InputError(
        f'{quote(ascii(entry))} is not a word. Write "word", or {{"text": "word", "votes": 2}}.'
    )


def _is_count(value: object) -> TypeGuard[int]:
    return type(value) is int and 0 <= value < MAX_COUNT


def _read_ranked(cell: str) -> ParsedWord:
    ranked = RANKED_WORD.fullmatch(cell)
    if ranked is None:
        raise InputError(f"{quote(cell)} has no rank. Write it as BenchLS does: 1:word.")
    return ParsedWord(_make_word(ranked[2]).text, rank=int(ranked[1]))


def _make_word(text: str) -> ParsedWord:
    return ParsedWord(normalize_word(check_word(text)))


def _check_count(count: int) -> None:
    if count > limits.CANDIDATES:
        raise InputError(
            f"{count:,} words for one target, and the limit is {limits.CANDIDATES:,}. "
            "Keep the best."
        )


@dataclass
class GoldTally:
    """One target's gold, accumulated over cells and rows."""

    votes: dict[str, int] = field(default_factory=dict)
    ranks: dict[str, int] = field(default_factory=dict)
    rejected: dict[str, None] = field(default_factory=dict)

    def accept(self, words: Iterable[ParsedWord]) -> None:
        """Add the votes of `words`, keeping the first rank given for each."""
        for word in words:
            self.votes[word.text] = self.votes.get(word.text, 0) + word.votes
            if word.rank is not None:
                self.ranks.setdefault(word.text, word.rank)
        _check_count(len(self.votes))

    def reject(self, words: Iterable[ParsedWord]) -> None:
        """Record `words` as rejected."""
        self.rejected.update(dict.fromkeys(word.text for word in words))
        _check_count(len(self.rejected))

    def check(self) -> None:
        """Raise InputError if a word is both accepted and rejected."""
        if word := next((each for each in self.rejected if each in self.votes), None):
            raise InputError(f"{quote(word)} is both accepted and rejected. Keep one of the two.")

    def rank(self) -> list[GoldSubstitute]:
        """Return the substitutes with explicit ranks, then the rest by votes; equal votes tie."""
        unranked = {votes for word, votes in self.votes.items() if word not in self.ranks}
        first = max(self.ranks.values(), default=0) + 1
        by_votes = {votes: rank for rank, votes in enumerate(sorted(unranked, reverse=True), first)}
        gold = [
            GoldSubstitute(word, votes, self.ranks[word] if word in self.ranks else by_votes[votes])
            for word, votes in self.votes.items()
        ]
        return sorted(gold, key=lambda substitute: substitute.rank)
