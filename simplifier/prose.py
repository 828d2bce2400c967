"""Simplifying running text in place."""

from collections.abc import Iterator

from simplifier.errors import InputError
from simplifier.io import split_sentences
from simplifier.io.running_text import HEADING
from simplifier.loading import load_system
from simplifier.pipeline import System, run_systems
from simplifier.records import Result, Sentence
from simplifier.systems import DEFAULT_SYSTEM


def simplify(text: str, language: str, system: str = DEFAULT_SYSTEM, **options: object) -> str:
    """Return `text` with `system`'s substitutes and repairs. Other characters are unchanged."""
    segments = []
    for segment, result in rewrite_text(text, load_system(system, language, options)):
        if result and result.error:
            raise InputError(f"Could not simplify {result.sentence.text[:60]!r}: {result.error}")
        segments.append(segment)
    return "".join(segments)


def rewrite_text(text: str, system: System) -> Iterator[tuple[str, Result | None]]:
    """Yield `text` rewritten by `system` in segments, each with its last sentence's result."""
    sentences, spans, document = [], [], 1
    for start, end in split_sentences(text, system.language):
        if HEADING.match(text, start, end):
            document += 1
        else:
            spans.append((start, end))
            sentences.append(Sentence(text[start:end], document=str(document)))
    position = 0
    for (start, end), (result,) in zip(spans, run_systems([system], sentences), strict=True):
        yield text[position:start] + result.text, result
        position = end
    yield text[position:], None
