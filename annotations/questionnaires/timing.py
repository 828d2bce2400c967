"""Bounds the durations that browsers report by the server's clock.

Arrival times cannot measure a task: a queue of offline answers arrives at once. But the durations
of an annotator's answers cannot sum to more than the time from consent to the last arrival.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Max

from annotations.questionnaires.models import Annotator, Judgement


def count_milliseconds(start: datetime, end: datetime) -> int:
    """Return the milliseconds from `start` to `end`, or 0 if the clock was set back."""
    return max((end - start) // timedelta(milliseconds=1), 0)


def find_duration_limit(durations: Sequence[int], budget: int) -> int | None:
    """Return the highest limit such that `durations`, clamped to it, sum to at most `budget`.

    Return None if they already do. Only the longest durations are clamped, so the timer of an idle
    tab does not lower the median.
    """
    for index, duration in enumerate(sorted(durations)):
        limit = budget // (len(durations) - index)
        if duration > limit:
            return limit
        budget -= duration
    return None


def bound_durations(annotator: Annotator) -> None:
    """Clamp the stored durations of `annotator` so that their sum fits the elapsed time."""
    judgements = Judgement.objects.filter(assignment__annotator=annotator)
    # A revision's duration includes those of the earlier revisions of its task.
    durations = list(judgements.latest_revisions().values_list("milliseconds", flat=True))
    if not durations:
        return
    last_arrival = judgements.aggregate(last=Max("created_at"))["last"]
    limit = find_duration_limit(durations, count_milliseconds(annotator.consented_at, last_arrival))
    if limit is not None:
        judgements.filter(milliseconds__gt=limit).update(milliseconds=limit)
