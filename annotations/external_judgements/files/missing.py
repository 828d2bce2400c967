"""Codes for no answer: dropping the declared ones, and refusing undeclared ones."""

import shlex
from collections.abc import Collection, Iterable
from dataclasses import replace

from annotations.external_judgements.files.names import NO, NOT_AVAILABLE, NULL_MARKERS, YES
from annotations.external_judgements.files.records import JudgementFile
from annotations.external_judgements.files.values import normalise_answer, parse_number
from simplifier.errors import InputError
from simplifier.io.text import quote
from simplifier.text import make_label_key

NUMERIC_CODES = (
    "-1",
    "-9",
    "-66",
    "-77",
    "-88",
    "-98",
    "-99",
    "-999",
    "-9999",
    "99",
    "999",
    "9999",
)
MIN_CODE_RATIO = 4  # How many times larger than every answer a code off the scale is.


def normalise_codes(missing: Iterable[str]) -> set[str]:
    """Return the canonical forms of the `missing` codes."""
    return {normalise_answer(code.strip()) for code in missing}


def drop_missing(file: JudgementFile, missing: Collection[str]) -> JudgementFile:
    """Return `file` without empty answers and those equal to one of the `missing` codes."""
    answers = file.answers[file.answers["answer"] != ""]
    if missing:
        codes = normalise_codes(missing)
        texts = [text for text in answers["answer"].unique() if normalise_answer(text) in codes]
        is_missing = answers["answer"].isin(texts)
        answers = answers[~is_missing]
        file.notes.append(f"Answers declared missing, and left out: {is_missing.sum():,}.")
    return replace(file, answers=answers)


def check_missing_codes(file: JudgementFile, normalised: dict[str, str]) -> None:
    """Raise InputError if `file` has a usual code for no answer off the other answers' scale.

    `normalised` maps each distinct answer to its canonical form.
    """
    values = set(normalised.values())
    candidates = values & NOT_AVAILABLE.union(NUMERIC_CODES)
    if not candidates:
        return
    # 99 is both a usual code and a usual score, so it may be evidence of the scale.
    others = values - candidates or values & {"99"}
    codes = {code for code in candidates if _is_off_scale(code, others - {code})}
    if texts := [text for text, value in normalised.items() if value in codes]:
        options = " ".join(f"--missing={shlex.quote(text)}" for text in texts)
        raise InputError(
            f"{file.locate_text(texts[0])}: {quote(texts[0])} is off the scale of the other "
            f"answers. If it means no answer, use {options}. If it is an answer, list all the "
            "answers with --scale."
        )
    if markers := [text for text, value in normalised.items() if value in NOT_AVAILABLE]:
        listed = ", ".join(map(quote, markers))
        file.notes.append(f"{listed} counted as an answer. If it means none, use --missing.")


def _is_off_scale(code: str, others: set[str]) -> bool:
    numbers = [number for text in others if (number := parse_number(text)) is not None]
    if not others:
        return False
    if code in NOT_AVAILABLE:
        # "none" or "?" can be one of several labels.
        is_binary = all(make_label_key(text) in YES | NO for text in others)
        return code in NULL_MARKERS or bool(numbers) or is_binary
    if not numbers:
        return True
    if code == "-1":  # The scales -1, 0, 1 and -1, 1 are common.
        return min(numbers) >= 0 and not {*numbers} <= {0, 1}
    value = float(code)
    return value < 0 <= min(numbers) or abs(value) > MIN_CODE_RATIO * max(map(abs, numbers))
