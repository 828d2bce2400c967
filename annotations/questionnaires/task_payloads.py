"""Builds the task payloads that are sent to an annotator's browser."""

import json
from itertools import accumulate
from typing import Any, NamedTuple

from annotations.protocols.common.answers import find_raw_answers
from annotations.protocols.common.content import Content, build_visible_content
from annotations.studies.models import Item
from annotations.studies.wording import Wording

# Keeps the task page small when texts are long. It fetches further tasks as it goes.
MAX_EMBEDDED_BYTES = 2500


class ItemRow(NamedTuple):
    """The item fields that a payload needs, which load much faster than a model instance."""

    kind: str
    content: Content
    expected: dict[str, list[Any]]
    feedback: str


def build_task_payload(
    item: Item | ItemRow, order: list[int], position: int, wording: Wording
) -> dict[str, Any]:
    """Return the payload for `item`, with its options in `order`, at `position` in the seat.

    A check is indistinguishable from a real task. Only practice includes answers and feedback.
    """
    payload: dict[str, Any] = {"position": position, **build_visible_content(item.content, order)}
    if item.kind == Item.Kind.PRACTICE:
        payload["feedback"] = item.feedback
        payload["passing"] = {
            question.name: [
                raw
                for answer in item.expected[question.name]
                for raw in find_raw_answers(question, answer, order)
            ]
            for question in wording.questions
            if question.name in item.expected
        }
    return payload


def select_embedded_tasks(tasks: list[dict[str, Any]], position: int) -> list[dict[str, Any]]:
    """Return the first `tasks` that fit `MAX_EMBEDDED_BYTES`, and at least those to `position`."""
    sizes = accumulate(len(json.dumps(task)) for task in tasks)
    return [
        task
        for task, size in zip(tasks, sizes, strict=True)
        if size <= MAX_EMBEDDED_BYTES or task["position"] <= position
    ]
