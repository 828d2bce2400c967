"""Numeric rating scales: a row of 2 to 11 points, or a slider from 0 to 100."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from annotations.protocols.common.outcomes import Frame, Scorer, Scores, get_answer_column

Scale = int | Literal["slider"]

SLIDER_VALUES = [str(value) for value in range(101)]
MIN_POINTS, MAX_POINTS = 2, 11
# The wording files label this many points.
LABELLED_POINTS = 5
RANGE = re.compile(r"(\d{1,3}) ?[-–] ?(\d{1,3})")


def list_values(scale: Scale) -> list[str]:
    """Return the answers on `scale`, lowest first. Points are numbered from 1."""
    return SLIDER_VALUES if scale == "slider" else [str(point + 1) for point in range(scale)]


def build_scale_spec(name: str, scale: Scale) -> dict[str, Any]:
    """Return the `Question` fields, other than text, of the question `name` on `scale`."""
    question_type = "slider" if scale == "slider" else "points"
    return {"name": name, "type": question_type, "scale": list_values(scale), "ordered": True}


def fit_labels(labels: Sequence[str], values: Sequence[str]) -> dict[str, str]:
    """Return a label for each of `values`.

    If their counts differ, the first and last of `labels` go to the ends, the middle one to the
    midpoint if both have one, and every other value is labelled with its number.
    """
    if len(labels) == len(values):
        return dict(zip(values, labels, strict=True))
    fitted = {value: value for value in values}
    if len(labels) % 2 and len(values) % 2:
        fitted[values[len(values) // 2]] = labels[len(labels) // 2]
    return fitted | ({values[0]: labels[0], values[-1]: labels[-1]} if labels else {})


def expand_answers(answers: Sequence[str], values: Sequence[str]) -> list[str]:
    """Replace each range ("60-100") and region name in `answers` with its members of `values`.

    `high` is above the midpoint and `low` below it; `not_low` and `not_high` include it.
    """
    lower, upper = len(values) // 2, (len(values) + 1) // 2
    regions: Mapping[str, Sequence[str]] = {
        "low": values[:lower],
        "not_high": values[:upper],
        "not_low": values[lower:],
        "high": values[upper:],
    }
    expanded: list[str] = []
    for answer in answers:
        if (match := RANGE.fullmatch(answer)) and int(match[1]) <= int(match[2]):
            expanded += map(str, range(int(match[1]), int(match[2]) + 1))
        else:
            expanded += regions.get(answer, [answer])
    return expanded


def make_rating_scorer(question: str) -> Scorer:
    """Return a scorer that gives the answer to `question` as a number, or NaN without one."""

    def score_rating(judged: Frame) -> Scores:
        answers = judged[get_answer_column(question)].cat
        return answers.rename_categories(answers.categories.astype(float)).astype(float)

    return score_rating
