"""Parsing answer text as a scale category or a number."""

import re
from collections.abc import Iterable

from annotations.external_judgements.files.missing import check_missing_codes
from annotations.external_judgements.files.names import NO, NOT_AVAILABLE, YES
from annotations.external_judgements.files.records import JudgementFile, ReadingOptions
from annotations.external_judgements.files.survey_tools import is_qualtrics_export
from annotations.external_judgements.files.values import NUMBER, normalise_answer, parse_number
from annotations.statistics.counts import MAX_CATEGORIES, MAX_LIKERT_POINTS, Scale
from simplifier.errors import InputError
from simplifier.io.text import quote
from simplifier.text import make_label_key

FORMULA_ERROR = re.compile(r"#[A-Z¡¿/0]+[!?]")
THOUSANDS_PATTERN = re.compile(r"[+\-−]?[1-9]\d{0,2},\d{3}")
CHOICE_LIST = re.compile(r"[1-9]\d?(,[1-9]\d?)+")


def read_categories(file: JudgementFile, options: ReadingOptions) -> tuple[dict[str, str], Scale]:
    """Return the category of each distinct non-missing answer in `file`, and the scale."""
    declared = _check_scale(options.scale)
    normalised = _normalise_answers(file, declared)
    distinct = dict.fromkeys(normalised.values())
    if declared:
        if invalid := next((text for text in normalised if normalised[text] not in declared), None):
            raise InputError(
                f"{file.locate_text(invalid)}: {quote(invalid)} is not on the scale "
                f"{quote(', '.join(declared), 200)}. Correct it, or add it to --scale."
                + (" To skip the column, use --ignore." if "column" in file.answers else "")
                + (" To choose one question, use --question." if "question" in file.answers else "")
            )
        return normalised, Scale(declared, options.ordered)
    if word := _find_word(normalised):
        return normalised, _build_word_scale(file, list(distinct), word, options)
    ordered = options.ordered or len(distinct) > MAX_CATEGORIES
    if ordered and not options.ordered:
        file.notes.append(f"The answers have {len(distinct):,} values, and were read as ordered.")
    elif not ordered and len(distinct) > MAX_LIKERT_POINTS:
        file.notes.append("The numbers were read as labels. If they are scores, use --ordered.")
    return normalised, Scale(tuple(sorted(file.categories or distinct, key=float)), ordered)


def _build_word_scale(
    file: JudgementFile, categories: list[str], word: str, options: ReadingOptions
) -> Scale:
    """Return the scale of `categories`, among which `word` is the first that is not a number."""
    if file.categories:
        return Scale(file.categories, options.ordered)
    location = f"{file.locate_text(word)}: {quote(word)}"
    if len(categories) > MAX_CATEGORIES:
        raise InputError(
            f"{location} is not a number, there are {len(categories):,} different answers, and "
            f"the limit is {MAX_CATEGORIES}. Check that the right column holds the answers."
        )
    if options.ordered:
        scores = _score_yes_no(categories)
        if not scores or len(set(scores.values())) < len(scores):
            raise InputError(
                f"{location} is not a number, so the order of the answers is unknown. List them "
                "from lowest to highest with --scale, or leave out --ordered."
            )
        return Scale(tuple(sorted(scores, key=scores.__getitem__)), ordered=True)
    if any(parse_number(category) is not None for category in categories):
        file.notes.append(f"{location}, among numbers, counted as an answer.")
    return Scale(tuple(sorted(categories)))


def read_numbers(file: JudgementFile, options: ReadingOptions) -> dict[str, float]:
    """Return each answer's score in `file`: yes is 1, no is 0, other words their scale index."""
    if options.scale:
        normalised, scale = read_categories(file, options)
        scores = _score_yes_no(scale.categories) or dict(
            zip(scale.categories, scale.values.tolist(), strict=True)
        )
        return {text: scores[category] for text, category in normalised.items()}
    normalised = _normalise_answers(file, ())
    words: dict[str, float] = {}
    for text, category in normalised.items():
        if parse_number(category) is None:
            if not (score := _score_yes_no([text])):
                raise InputError(
                    f"{file.locate_text(text)}: {quote(text)} is neither yes, no nor a number. "
                    "Correct it, or list the answers from lowest to highest with --scale."
                )
            words |= score
    numbers = {text: float(normalised[text]) for text in normalised if text not in words}
    if words and (other := next((text for text in numbers if numbers[text] not in (0, 1)), None)):
        raise InputError(
            f"{file.locate_text(other)}: {quote(other)} stands among answers of yes and no. "
            "Use one kind of answer in a file."
        )
    return words | numbers


def _score_yes_no(words: Iterable[str]) -> dict[str, float] | None:
    scores = {word: float(make_label_key(word) in YES) for word in words}
    return scores if all(make_label_key(word) in YES | NO for word in scores) else None


def _check_scale(scale: tuple[str, ...]) -> tuple[str, ...]:
    declared = tuple(normalise_answer(category.strip()) for category in scale)
    if scale and not (all(declared) and 2 <= len(set(declared)) == len(scale) <= MAX_CATEGORIES):
        raise InputError(
            f"The scale {quote(','.join(scale))} must list from 2 to {MAX_CATEGORIES} "
            "different answers, with commas between them."
        )
    return declared


def _find_word(normalised: dict[str, str]) -> str | None:
    return next((text for text, value in normalised.items() if parse_number(value) is None), None)


def _normalise_answers(file: JudgementFile, declared: tuple[str, ...]) -> dict[str, str]:
    """Return the category of each answer. A marker like NA off the `declared` scale has none."""
    normalised = {text: normalise_answer(text) for text in file.answers["answer"].unique()}
    _check_decimal_commas(file, normalised)
    if error := next(filter(FORMULA_ERROR.fullmatch, normalised), None):
        raise InputError(f"{file.locate_text(error)}: {error} is a formula’s error. Correct it.")
    if lists := _find_choice_lists(file, normalised):
        normalised |= {text: text.replace(",", ", ") for text in lists}
        file.notes.append(f"{quote(lists[0])} was read as several choices, not as a decimal.")
    if not declared:
        if not file.categories:
            check_missing_codes(file, normalised)
        return normalised
    missing_values = NOT_AVAILABLE.difference(declared)
    if markers := [text for text, value in normalised.items() if value in missing_values]:
        file.notes.append(f"{', '.join(map(quote, markers))} was read as a missing answer.")
    return {text: value for text, value in normalised.items() if value not in missing_values}


def _find_choice_lists(file: JudgementFile, texts: Iterable[str]) -> list[str]:
    """Return the `texts` like "1,2" if they are multiple selections, and [] if they are decimals.

    Qualtrics joins the codes of the selected choices with commas. In another file, they must be
    ascending codes within the range of the single choices, and not all half points.
    """
    commas = [text for text in texts if "," in text and text[0].isdecimal()]
    if not commas or not all(map(CHOICE_LIST.fullmatch, commas)):
        return []
    selections = [list(map(int, text.split(","))) for text in commas]
    if is_qualtrics_export(file.mapping) or any(len(codes) > 2 for codes in selections):
        return commas
    max_code = max((float(text) for text in texts if text.isdecimal()), default=0)
    is_ascending = all(first < second <= max_code for first, second in selections)
    return commas if is_ascending and any(second != 5 for _, second in selections) else []


def _check_decimal_commas(file: JudgementFile, texts: Iterable[str]) -> None:
    commas = [text for text in texts if "," in text and NUMBER.fullmatch(text)]
    if commas and all(map(THOUSANDS_PATTERN.fullmatch, commas)):
        raise InputError(
            f"{file.locate_text(commas[0])}: the comma in {quote(commas[0])} could mark decimals "
            "or thousands. Write decimals with a point, and thousands with no mark."
        )
