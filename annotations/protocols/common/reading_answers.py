"""The reading time and comprehension choices that accompany a reading task's answers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from annotations.protocols.common.answers import validate_answers
from annotations.protocols.common.content import ComprehensionItem, VisibleQuestion
from annotations.protocols.common.questions import Question
from simplifier.errors import InputError

# Keys of the raw answers, which no question name can equal. Like all answers they are strings:
# the index of the option chosen for each comprehension question, and the milliseconds of reading.
CHOICES, READING_TIME = "_choices", "_reading_milliseconds"
# The names of the measures that are derived from them.
ACCURACY, READING_SECONDS, QUESTION_PREFIX = "accuracy", "reading_seconds", "comprehension_"
MAX_TIME_DIGITS = 15


def validate_task_answers(
    questions: Sequence[Question],
    answers: Mapping[str, Any],
    order: Sequence[int],
    comprehension: Sequence[VisibleQuestion] | None,
) -> dict[str, Any]:
    """Apply `validate_answers` to `questions`, `answers` and `order`.

    `comprehension` is None except in a reading task, which also needs its choices and reading time.
    """
    if comprehension is None:
        return validate_answers(questions, answers, order)
    others = dict(answers)
    choices, time = others.pop(CHOICES, []), str(others.pop(READING_TIME, ""))
    valid_choices = [list(map(str, range(len(each["options"])))) for each in comprehension]
    if (
        not isinstance(choices, list)
        or len(choices) != len(comprehension)
        or any(choice not in valid for choice, valid in zip(choices, valid_choices, strict=True))
    ):
        raise InputError(f"Answer '{CHOICES}' with an option index for each question on the text.")
    if not time.isdecimal() or len(time) > MAX_TIME_DIGITS:
        raise InputError(f"Answer '{READING_TIME}' with a whole number.")
    valid = validate_answers(questions, others, order)
    return valid | {CHOICES: choices, READING_TIME: str(int(time))}


def derive_measures(
    comprehension: Sequence[ComprehensionItem], answers: Mapping[str, Any], max_milliseconds: int
) -> Iterator[tuple[str, str, str]]:
    """Yield the name, value and raw value of each measure in `answers` to `comprehension`.

    The reading time is clamped to `max_milliseconds`, and to at least 1 so that it has a logarithm.
    """
    right_count = 0
    for number, (question, choice) in enumerate(
        zip(comprehension, map(int, answers[CHOICES]), strict=True), 1
    ):
        right_count += (is_right := choice == question["answer"])
        grade = "right" if is_right else "wrong"
        yield f"{QUESTION_PREFIX}{number}", grade, question["options"][choice]
    question_count = len(comprehension)
    yield ACCURACY, str(right_count / question_count), f"{right_count} of {question_count}"
    seconds = str(max(1, min(int(answers[READING_TIME]), max_milliseconds)) / 1000)
    yield READING_SECONDS, seconds, seconds
