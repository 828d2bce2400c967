"""Fills a study's open seats in bulk, with programmatically generated answers."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotations.core.bulk_writes import split_batches
from annotations.protocols.common.reading_answers import validate_task_answers
from annotations.questionnaires.models import Annotator, Assignment, Judgement
from annotations.questionnaires.seats import (
    filter_assignable_tasks,
    filter_open_tasks,
    lock_seats,
    make_pseudonym,
)
from annotations.studies.models import Seat, Study, Task

# Returns the raw answers (None leaves the task unanswered) and the duration in milliseconds.
Responder = Callable[[Task, Annotator], tuple[dict[str, Any] | None, int]]
SEAT_BATCH_SIZE = 20


def fill_seats(study: Study, respond: Responder, simulated: bool) -> int:
    """Answer the open tasks of `study` with `respond`, and return the count of new judgements."""
    batches = split_batches(study.seats.all(), SEAT_BATCH_SIZE)
    return sum(_fill_batch(study, batch, respond, simulated) for batch in batches)


@transaction.atomic
def _fill_batch(study: Study, seats: Sequence[Seat], respond: Responder, simulated: bool) -> int:
    lock_seats(study)
    open_tasks = filter_open_tasks(Task.objects.filter(seat__in=seats))
    vacant = set(open_tasks.values_list("seat_id", flat=True).distinct())
    annotators = _create_annotators(study, [seat for seat in seats if seat.pk in vacant], simulated)
    tasks = filter_assignable_tasks(Task.objects.filter(seat__in=vacant)).select_related("item")
    assignments = Assignment.objects.bulk_create(
        Assignment(annotator=annotators[seat], task=task, position=position)
        for seat, seat_tasks in groupby(tasks, lambda task: task.seat_id)
        for position, task in enumerate(seat_tasks)
    )
    judgements, unfinished = [], set()
    for assignment in assignments:
        answers, milliseconds = respond(assignment.task, assignment.annotator)
        if answers is None:
            unfinished.add(assignment.annotator_id)
        else:
            judgements.append(_build_judgement(study, assignment, answers, milliseconds))
    Annotator.objects.filter(pk__in=unfinished).update(
        status=Annotator.Status.ANSWERING, finished_at=None
    )
    return len(Judgement.objects.bulk_create(judgements))


def _create_annotators(
    study: Study, seats: Sequence[Seat], simulated: bool
) -> dict[int, Annotator]:
    annotators = Annotator.objects.bulk_create(
        Annotator(
            study=study,
            group_id=seat.group_id,
            seat=seat,
            pseudonym=make_pseudonym(number, simulated),
            simulated=simulated,
            status=Annotator.Status.FINISHED,
            finished_at=timezone.now(),
        )
        for number, seat in enumerate(seats, study.annotators.count() + 1)
    )
    return {annotator.seat_id: annotator for annotator in annotators}


def _build_judgement(
    study: Study, assignment: Assignment, answers: dict[str, Any], milliseconds: int
) -> Judgement:
    order, comprehension = assignment.task.order, assignment.task.item.content.get("comprehension")
    return Judgement(
        assignment_id=assignment.pk,
        revision=1,
        answers=validate_task_answers(study.wording.questions, answers, order, comprehension),
        order=order,
        milliseconds=milliseconds,
    )
