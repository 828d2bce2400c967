"""Serialising datasets and outputs in formats that the readers and external scorers accept."""

import json
import re
from collections.abc import Iterable, Iterator

from simplifier.io.records import SentenceRecord

CELL_BREAK = re.compile(r"[\t\r\n]")
# The keys that `format_dataset` writes, which no extra column may be named.
DATASET_KEYS = ("sentence", "document", "target", "start", "end", "gold", "rejected")


def format_tsar_row(sentence: str, word: str, candidates: Iterable[str]) -> str:
    """Join `sentence`, `word` and `candidates` with tabs. Inner tabs and newlines become spaces."""
    return "\t".join(CELL_BREAK.sub(" ", cell) for cell in (sentence, word, *candidates))


def format_dataset(sentences: Iterable[SentenceRecord]) -> Iterator[str]:
    """Yield `sentences` as JSON Lines: one line per target, or per sentence that has none."""
    for sentence in sentences:
        shared = {"sentence": sentence.text, "document": sentence.document} | (
            {"references": sentence.references} if sentence.references else {}
        )
        rows: list[dict] = [
            shared
            | {
                "target": sentence.get_word(target),
                "start": target.start,
                "end": target.end,
                "gold": [substitute._asdict() for substitute in target.gold],
                "rejected": target.rejected,
            }
            | sentence.extra
            | target.extra
            for target in sentence.targets
        ]
        for row in rows or [shared | sentence.extra]:
            yield json.dumps(row, ensure_ascii=False) + "\n"
