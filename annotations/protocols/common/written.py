"""Validates tasks that a researcher wrote: worked examples, practice tasks and checks."""

from collections.abc import Sequence
from typing import Any

from annotations.protocols.common.questions import Question, WrittenTask
from annotations.protocols.common.scales import expand_answers
from simplifier.errors import InputError
from simplifier.word_boundaries import find_whole_words

# What each three-way answer implies when only "Is the first simpler?" is asked.
TWO_OPTION_ANSWERS = {
    "simpler": ["simpler", "not_harder"],
    "same": ["not_simpler", "not_harder"],
    "harder": ["harder", "not_simpler"],
}


def find_target_span(task: WrittenTask) -> tuple[int, int]:
    """Return the offsets of the target of `task` in its sentence."""
    target = task.target
    if target is None:
        raise make_task_error(task, "needs `target`, the word in question")
    if not (spans := find_whole_words(task.sentence, target)):
        raise make_task_error(task, f"does not contain its target '{target}'")
    return spans[0]


def build_expected(task: WrittenTask, questions: Sequence[Question]) -> dict[str, list[Any]]:
    """Return the passing answers to `task`, by the name of each of `questions`."""
    by_name = {question.name: question for question in questions}
    expected: dict[str, list[Any]] = {}
    for name, value in task.expected.items():
        if name not in by_name or by_name[name].type == "ranking":
            raise make_task_error(
                task, f"cannot expect '{name}'. The questions are: {', '.join(by_name)}"
            )
        answers = [value] if isinstance(value, str) else value
        expected[name] = _validate_expected(task, by_name[name], answers)
    for question in questions:
        if question.type == "ranking":
            expected[question.name] = [list(range(1, len(task.candidates) + 1))]
    if not expected:
        raise make_task_error(task, f"needs `expected`, the right answer to '{questions[0].name}'")
    return expected


def _validate_expected(task: WrittenTask, question: Question, answers: list[str]) -> list[str]:
    if question.is_numeric:
        answers = expand_answers(answers, question.scale)
        if not answers or not set(answers) <= question.values:
            bounds = f"from {question.scale[0]} to {question.scale[-1]}"
            raise make_task_error(task, f"must expect `low`, `high` or numbers {bounds}")
        return answers
    scale = list(TWO_OPTION_ANSWERS) if question.within_order else question.scale
    if not answers or (scale and not set(answers) <= set(scale)):
        raise make_task_error(
            task, f"must expect one of these for '{question.name}': {', '.join(scale)}"
        )
    return convert_to_scale(question, answers)


def convert_to_scale(question: Question, answers: list[str]) -> list[str]:
    """Convert `answers`, which may be three-way or name regions, to the scale of `question`."""
    if question.is_numeric:
        return expand_answers(answers, question.scale)
    if question.within_order:
        return sorted({implied for answer in answers for implied in TWO_OPTION_ANSWERS[answer]})
    return answers


def make_task_error(task: WrittenTask, problem: str) -> InputError:
    """Return an error that quotes `task` and continues with `problem`."""
    return InputError(f"The written task “{task.sentence[:60]}” {problem}.")
