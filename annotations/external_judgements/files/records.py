"""The options for reading a judgement file, and the parsed file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import pandas as pd

from simplifier.errors import InputError
from simplifier.io.mapping import ColumnMapping, MappingError, RowError
from simplifier.io.schema import ColumnsSetting
from simplifier.io.text import quote
from simplifier.text import make_label_key

UNIT_ROLES = ("item", "sentence", "target", "output")
KEY_ROLES = (*UNIT_ROLES, "system", "annotator", "question")
MAX_SYSTEMS = 50
MAX_QUESTIONS = 50


@dataclass(frozen=True)
class ReadingOptions:
    """`layout` is a key of `LAYOUTS`, `ignore` names columns to leave out, `columns` assigns
    roles, and `missing` lists the values that mean no answer. An empty `encoding` is detected.
    """

    layout: str = "long"
    scale: tuple[str, ...] = ()
    ordered: bool = False
    ignore: tuple[str, ...] = ()
    columns: ColumnsSetting = field(default_factory=dict)
    missing: tuple[str, ...] = ()
    encoding: str = ""


@contextmanager
def attach_mapping(mapping: ColumnMapping) -> Iterator[None]:
    """Re-raise an InputError with `mapping` attached, so that a preview can show the columns."""
    try:
        yield
    except MappingError:
        raise
    except InputError as error:
        raise RowError(mapping, str(error)) from None


@dataclass(frozen=True)
class JudgementFile:
    """One row per answer, as text, and `notes` for the user on the reader's assumptions.

    `answers` has `row, annotator, answer` and some of `item, sentence, target, output, system,
    question`. If a row of the file has several answers, it also has the answer's `column`.
    A table of counts has `categories`, its headings in order, and a null `annotator`.
    """

    mapping: ColumnMapping
    answers: pd.DataFrame
    notes: list[str] = field(default_factory=list)
    categories: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.mapping.table.name

    @property
    def questions(self) -> list[str]:
        return self.answers["question"].unique().tolist() if "question" in self.answers else []

    def select(self, question: str | None) -> "JudgementFile":
        """Return the answers to `question`, which may be None if the file has only one."""
        questions = self.questions
        if question is None and len(questions) <= 1:
            return self
        if not questions:
            raise InputError(f"{self.name} has no column “question”. Leave out --question.")
        if question is not None and question not in questions:
            # MTurk prefixes each question's name with "Answer.".
            keys = {make_label_key(prefix + question) for prefix in ("", "Answer.")}
            matches = [name for name in questions if make_label_key(name) in keys]
            question = matches[0] if len(matches) == 1 else None
        if question is None:
            raise InputError(
                f"{self.name} has answers to {quote(', '.join(questions), 200)}. "
                "Choose one of them with --question, or add their column to --ignore."
            )
        return replace(self, answers=self.answers[self.answers["question"] == question])

    def split_questions(self) -> dict[str, "JudgementFile"]:
        """Return the answers by question. The only key is "" if the file names no question."""
        return {name: self.select(name) for name in self.questions} or {"": self}

    def locate(self, answer: pd.Series) -> str:
        """Return the location of `answer`, a row of `answers`, as an error message prefix."""
        column = f", column {quote(answer['column'])}" if "column" in answer else ""
        return f"{self.name}, row {answer['row']}{column}"

    def locate_text(self, text: str) -> str:
        """Return the location of the first answer equal to `text`."""
        return self.locate(self.answers[self.answers["answer"] == text].iloc[0])
