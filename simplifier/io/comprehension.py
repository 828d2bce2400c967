"""A text's comprehension questions, one per cell: `Who left? | *The mayor | The judge`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from simplifier.errors import InputError
from simplifier.io.schema import Role
from simplifier.io.text import quote
from simplifier.text import normalize_for_comparison

COMPREHENSION = Role(
    "comprehension",
    repeatable=True,
    pattern=r"(comprehension(questions?)?|comprension)\d{,9}",
    description="A question on the text, for reading studies: Who? | *Right | Wrong",
)
EXAMPLE_CELL = "Who left? | *The mayor | The judge"
MAX_OPTION_COUNT = 9
# These columns are stored among a sentence's extras, under names that the role matches again.
STORED_NAME = re.compile(r"comprehension \d+")
SEPARATOR = re.compile("[|｜]")
MARKERS = ("*", "＊")


class TextQuestion(NamedTuple):
    prompt: str
    options: list[str]
    answer: str


def is_comprehension_column(name: str) -> bool:
    """Return whether the extra column `name` holds comprehension questions."""
    return bool(STORED_NAME.fullmatch(name))


def list_question_cells(extra: Mapping[str, str]) -> list[str]:
    """Return the non-empty comprehension cells of a sentence's `extra`, in column order."""
    # PostgreSQL does not preserve the order of JSON keys.
    names = sorted(filter(is_comprehension_column, extra), key=lambda name: (len(name), name))
    return [extra[name] for name in names if extra[name].strip()]


def parse_question(cell: str) -> TextQuestion:
    """Parse `cell`: the prompt, then the options, with an asterisk before the right one."""
    prompt, *parts = (part.strip() for part in SEPARATOR.split(cell))
    options = [part[1:].strip() if part.startswith(MARKERS) else part for part in parts]
    answers = [o for o, part in zip(options, parts, strict=True) if part.startswith(MARKERS)]
    if not 2 <= len(options) <= MAX_OPTION_COUNT:
        problem = f"needs 2 to {MAX_OPTION_COUNT} options, not {len(options)}"
    elif not prompt or not all(options):
        problem = "has an empty prompt or option"
    elif len(answers) != 1:
        problem = f"needs an asterisk before exactly one option, not {len(answers)}"
    elif len(set(map(normalize_for_comparison, options))) < len(options):
        problem = "has the same option twice"
    else:
        return TextQuestion(prompt, options, answers[0])
    raise InputError(f"The question {quote(cell)} {problem}. Write it as: {EXAMPLE_CELL}")
