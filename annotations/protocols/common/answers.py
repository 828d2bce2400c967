"""Validates raw answers and converts them to output-relative ones. All inputs are plain data."""

from collections.abc import Mapping, Sequence
from typing import Any

from annotations.protocols.common.questions import Question
from simplifier.errors import InputError
from simplifier.text import make_word_key

Answer = str | tuple[int, ...] | tuple[str, ...]

# Sent as true beside a ranking that the annotator left as it was shown.
CONFIRMED = "_confirmed"
MAX_LENGTHS = {"text": 2000, "word": 100}


def relate_answer(question: Question, raw: Any, order: Sequence[int]) -> Answer:
    """Convert `raw`, an answer to `question` shown in `order`, to an output-relative answer.

    This is the only such conversion. "The first is simpler" becomes `simpler` or `harder`. A
    ranking or a per-option answer, given in display order, is put in the item's stored order.
    """
    if question.relative:
        return question.relative[order[0]][raw]
    if question.type == "ranking" or question.per_option:
        return tuple(value for _, value in sorted(zip(order, raw, strict=True)))
    return raw


def relate_answers(
    questions: Sequence[Question], answers: Mapping[str, Any], order: Sequence[int]
) -> dict[str, Answer]:
    """Apply `relate_answer` to the raw `answers` to `questions`, displayed in `order`."""
    return {
        question.name: relate_answer(question, answers[question.name], order)
        for question in questions
        if question.name in answers
    }


def find_raw_answers(question: Question, answer: Answer, order: Sequence[int]) -> list[Any]:
    """Return the raw answers to `question` that `relate_answer` maps to `answer` in `order`."""
    if question.per_option and isinstance(answer, str):
        return [[answer] * len(order)]
    if question.type == "ranking" or question.per_option:
        return [[answer[option] for option in order]]
    if not question.options:
        return [answer]
    values = (option.value for option in question.options)
    return [raw for raw in values if relate_answer(question, raw, order) == answer]


def grade_answers(
    questions: Sequence[Question],
    expected: Mapping[str, list[Any]],
    answers: Mapping[str, Any],
    order: Sequence[int],
) -> bool:
    """Return whether the raw `answers`, displayed in `order`, match all of `expected`."""
    related = relate_answers(questions, answers, order)
    for question in questions:
        if question.per_option and question.name in related:
            related[question.name] = str(related[question.name][0])  # A check has one output.
    return all(
        name in related and _normalize_answer(related[name]) in map(_normalize_answer, passing)
        for name, passing in expected.items()
    )


def _normalize_answer(answer: Any) -> Answer:
    return make_word_key(answer) if isinstance(answer, str) else tuple(answer)


def validate_answers(
    questions: Sequence[Question], answers: Any, order: Sequence[int] = ()
) -> dict[str, Any]:
    """Return the submitted `answers` to `questions` in stored form, or raise `InputError`."""
    if not isinstance(answers, dict):
        raise InputError("Answers must be given by question name.")
    if unknown := answers.keys() - {question.name for question in questions} - {CONFIRMED}:
        raise InputError(f"There is no question '{min(unknown)[:40]}'.")
    valid: dict[str, Any] = {}
    for question in questions:
        raw = answers.get(question.name)
        if isinstance(raw, str):
            raw = raw.strip()
        if raw is None or raw == "":
            if question.required:
                raise InputError(f"The question '{question.name}' needs an answer.")
        elif question.type == "ranking":
            confirmed = answers.get(CONFIRMED) is True
            valid[question.name] = _validate_ranking(question, raw, len(order), confirmed)
        elif question.per_option:
            valid[question.name] = _validate_per_option(question, raw, len(order))
        else:
            valid[question.name] = _validate_string(question, raw)
    return valid


def _validate_per_option(question: Question, raw: Any, size: int) -> list[str]:
    """An empty string stands for an output with no answer to an optional `question`."""
    if not isinstance(raw, list) or len(raw) != size:
        raise InputError(f"Answer '{question.name}' with a list of {size} values, one per output.")
    return [
        value if value == "" and not question.required else _validate_string(question, value)
        for value in raw
    ]


def _validate_string(question: Question, raw: Any) -> str:
    if question.options:
        if not isinstance(raw, str) or raw not in question.values:
            choices = f"one of {sorted(question.values)}"
            if question.is_numeric:
                choices = f"a string from '{question.scale[0]}' to '{question.scale[-1]}'"
            raise InputError(f"Answer '{question.name}' with {choices}.")
        return raw
    limit = MAX_LENGTHS[question.type]
    if not isinstance(raw, str) or len(raw) > limit:
        raise InputError(f"Answer '{question.name}' with text of at most {limit} characters.")
    # PostgreSQL stores neither NUL nor half a surrogate pair; the rest of the answer is kept.
    text = raw.replace("\0", "").encode(errors="replace").decode()
    return " ".join(text.split()) if question.type == "word" else text


def _validate_ranking(question: Question, raw: Any, size: int, confirmed: bool) -> list[int]:
    """Return `raw` as dense ranks (1, 1, 2), however its ties were numbered."""
    identity_ranks = list(range(1, size + 1))
    if (
        not isinstance(raw, list)
        or len(raw) != size
        or not all(type(rank) is int and 1 <= rank <= size for rank in raw)
    ):
        raise InputError(f"Give each of the {size} options a rank from 1 to {size}.")
    levels = sorted(set(raw))
    if len(levels) < size and not question.ties:
        raise InputError("This study allows no ties: give each option its own rank.")
    if raw == identity_ranks and not confirmed:
        raise InputError("The order is as it was shown. Confirm that it is your answer.")
    return [levels.index(rank) + 1 for rank in raw]
