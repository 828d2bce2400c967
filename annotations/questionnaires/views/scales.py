"""Lays out a rating scale for `templates/questionnaires/_scale.html`."""

import re
from typing import Any

from annotations.protocols.common.questions import Question

# The keyboard's number row, by point.
POINT_KEYS = "1234567890-"
NUMBER = re.compile(r"[-+−]?\d+")


def describe_scale(question: Question) -> dict[str, Any]:
    """Return the `points` of `question`, and its `anchors`: labels that go under the whole row.

    Anchors are used if only the ends and the midpoint have text, which a point is too narrow for.
    """
    options = question.options
    labels = ["" if NUMBER.fullmatch(option.label) else option.label for option in options]
    anchor_indexes = sorted({0, len(labels) - 1, *[len(labels) // 2] * (len(labels) % 2)})
    has_anchors = not all(labels) and not any(
        label for index, label in enumerate(labels) if index not in anchor_indexes
    )
    anchors = [labels[index] for index in anchor_indexes] if has_anchors else []
    if question.type == "slider":
        return {"anchors": anchors or [labels[0], labels[-1]]}
    # With labels such as -2 to 2, the key 3 beside the answer "0" would invite mistakes.
    is_renumbered = any(
        not label and option.label != option.value
        for option, label in zip(options, labels, strict=True)
    )
    points = []
    for option, label, key in zip(options, labels, POINT_KEYS, strict=False):
        number = option.value
        if is_renumbered:
            number = "" if label else option.label
            key = number if len(number) == 1 else ""
        points.append({"value": option.value, "number": number, "label": label, "key": key})
    return {"points": points, "anchors": anchors}
