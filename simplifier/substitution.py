"""Inserting substitutes into a sentence, shared by all systems, uploads and gold files."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from simplifier.errors import InputError
from simplifier.lang import get_language
from simplifier.lang.draft import Draft, Word
from simplifier.lang.words import apply_casing, read_casing
from simplifier.languages import load_grammar
from simplifier.text import fold_case


class Replacement(NamedTuple):
    """A substitute for the characters from `start` up to `end`."""

    start: int
    end: int
    word: str


class Change(NamedTuple):
    """The original's `start:end` became the new text's `new_start:new_end`, which may be empty."""

    start: int
    end: int
    new_start: int
    new_end: int
    kind: Literal["substitute", "repair"]


class Rewrite(NamedTuple):
    text: str
    changes: tuple[Change, ...]


def substitute(text: str, replacements: Iterable[Replacement], language: str) -> Rewrite:
    """Apply `replacements` to `text`, and repair the words that must agree in `language`.

    A substitute takes its target's capitals but is not inflected here, so a system that gives the
    wrong tense is judged on it. One that is blank, or the same as its target, changes nothing.
    Every character outside the returned changes stays as it was. The rules read a dictionary,
    not a tagger, so they give the same sentence in any process.
    """
    substitutes = _check_replacements(text, replacements)
    if not substitutes:
        return Rewrite(text, ())
    grammar, draft = load_grammar(language), Draft(text, substitutes)
    for index, word in enumerate(draft.words):
        if word.is_substitute and get_language(language).grammar:
            _drop_repeated_edges(draft, index)
    # From the right, so that an adjective is in its final form before its article is chosen.
    for index in reversed(range(len(draft.words))):
        if draft.words[index].is_substitute:
            grammar.repair(draft, index)
    return _render(text, draft.words)


def _check_replacements(text: str, replacements: Iterable[Replacement]) -> list[Word]:
    words, position = [], 0
    for start, end, word in sorted(replacements):
        if not 0 <= start < end <= len(text):
            raise InputError(f"The target at {start}-{end} is not inside its sentence.")
        if start < position:
            raise InputError(f"The target {text[start:end]!r} overlaps another. Keep one of them.")
        position, target, word = end, text[start:end], word.strip()
        if word and fold_case(word) != fold_case(target):
            cased = apply_casing(word, read_casing(target))
            words.append(Word(start, target, cased, is_substitute=True))
    return words


def _drop_repeated_edges(draft: Draft, index: int) -> None:
    """Drop a substitute's first or last word if it duplicates its neighbour: "depends on on"."""
    word = draft.words[index]
    parts = word.text.split(" ")
    if len(parts) > 1 and fold_case(parts[-1]) == draft.get_key(index + 1):
        parts.pop()
    if len(parts) > 1 and fold_case(parts[0]) == draft.get_key(index - 1):
        parts.pop(0)
    word.text = " ".join(parts)


def _render(text: str, words: list[Word]) -> Rewrite:
    segments, changes, position, shift = [], [], 0, 0
    for word in words:
        old, new = word.original, word.text
        if word.space != word.original_space:
            old, new = old + word.original_space, new + word.space
        if old == new:
            continue
        start, end = word.start, word.start + len(old)
        kind: Literal["substitute", "repair"] = "substitute" if word.is_substitute else "repair"
        changes.append(Change(start, end, start + shift, start + shift + len(new), kind))
        segments += [text[position:start], new]
        position, shift = end, shift + len(new) - len(old)
    return Rewrite("".join(segments) + text[position:], tuple(changes))
