"""The annotator's cycle: stores one answer and fetches the next tasks in one SQL statement.

An annotator's tasks are immutable, so each process caches them. Mutable state (study status, lease,
withdrawal) is returned by the statement that stores the answer, which is raw SQL because the ORM
cannot express it.
"""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from django.db import IntegrityError, connection
from django.utils import timezone
from pydantic import BaseModel, Field

from annotations.protocols.common.answers import grade_answers
from annotations.protocols.common.reading_answers import READING_TIME, validate_task_answers
from annotations.questionnaires.models import Annotator, Assignment, Judgement
from annotations.questionnaires.quality_control import (
    MIN_TIMED_COUNT,
    apply_exclusion_rules,
    has_open_answers,
)
from annotations.questionnaires.seats import compute_lease_end
from annotations.questionnaires.task_payloads import ItemRow, build_task_payload
from annotations.questionnaires.timing import count_milliseconds
from annotations.studies.display import DisplayState
from annotations.studies.models import Item, Study
from annotations.studies.settings import Exclusion
from annotations.studies.wording import Wording
from simplifier.errors import InputError

MAX_TASKS_PER_RESPONSE = 10
# Tasks are loaded and cached in blocks of this size.
BLOCK_SIZE = 64
ANSWER_FIELDS = ("revision", "answers", "flag", "milliseconds")
MAX_MILLISECONDS = 24 * 3600 * 1000
# Beyond this many revisions of one task, the older ones except the first are deleted.
MAX_REVISION_COUNT = 20
# The minimum interval between lease renewals, which is also added to the lease's duration.
RENEWAL_INTERVAL = timedelta(minutes=1)

Position = Annotated[int, Field(ge=0, lt=2**30)]

INSERT_SQL = """
INSERT INTO questionnaires_judgement
    (assignment_id, revision, answers, "order", milliseconds, flag, display, created_at)
SELECT id, %(revision)s, %(answers)s, %(order)s, %(milliseconds)s, %(flag)s,
    %(display)s, %(now)s
FROM questionnaires_assignment WHERE id = %(assignment)s AND (%(after_finish)s OR
    (SELECT status FROM questionnaires_annotator WHERE id = %(annotator)s) <> 'finished')
ON CONFLICT (assignment_id, revision) DO NOTHING
RETURNING
    (SELECT status FROM studies_study WHERE id = %(study)s),
    (SELECT lease_ends_at < %(renew_by)s FROM questionnaires_annotator WHERE id = %(annotator)s),
    (SELECT excluded FROM questionnaires_annotator WHERE id = %(annotator)s),
    (SELECT COUNT(*) FROM questionnaires_judgement WHERE assignment_id = %(assignment)s)
"""


class InsertResult(NamedTuple):
    """The row that `INSERT_SQL` returns."""

    study_status: str
    lease_is_due: bool
    excluded: bool
    # SQLite counts the inserted row, and PostgreSQL does not.
    revision_count: int


class SessionRevoked(Exception):
    """The secret does not identify an annotator who may answer."""


class Submission(BaseModel):
    position: Position
    revision: int = Field(ge=1, lt=2**53)
    answers: dict[str, Any] = {}
    milliseconds: int = Field(ge=0)
    flag: str = Field("", max_length=500)
    display: DisplayState | None = None


class CycleRequest(BaseModel):
    """A request body: an optional `answer`, and `count` task positions from `start` to fetch."""

    answer: Submission | None = None
    start: Position = 0
    count: int = Field(0, ge=0, le=MAX_TASKS_PER_RESPONSE)


@dataclass(frozen=True, eq=False)
class AnnotatorSession:
    """Immutable per-annotator state, cached in each web process by `secret`."""

    annotator_id: int
    study_id: int
    wording: Wording
    task_count: int
    lease_minutes: int
    rules: Exclusion
    consented_at: datetime


class CachedTask(NamedTuple):
    """An assignment, with the task payload that is sent to the browser."""

    assignment_id: int
    # The answers that pass, if the task is an attention check.
    check_answers: dict[str, list[Any]] | None
    order: list[int]
    payload: dict[str, Any]


@lru_cache(maxsize=4096)
def get_session(secret: str) -> AnnotatorSession:
    """Return the session of the annotator with `secret`, or raise `SessionRevoked`."""
    annotator = _get_annotator(secret=secret)
    return AnnotatorSession(
        annotator_id=annotator.pk,
        study_id=annotator.study_id,
        wording=annotator.study.wording,
        task_count=annotator.assignments.count(),
        lease_minutes=annotator.study.config.idle_minutes,
        rules=annotator.group.config.exclusion,
        consented_at=annotator.consented_at,
    )


def _get_annotator(**lookup: Any) -> Annotator:
    statuses = [Annotator.Status.ANSWERING, Annotator.Status.FINISHED]
    annotators = Annotator.objects.select_related("study", "group")
    try:
        return annotators.get(status__in=statuses, **lookup)
    except Annotator.DoesNotExist:
        raise SessionRevoked from None


@lru_cache(maxsize=1024)
def _load_block(session: AnnotatorSession, block: int) -> dict[int, CachedTask]:
    rows = Assignment.objects.filter(
        annotator=session.annotator_id,
        position__range=(block * BLOCK_SIZE, (block + 1) * BLOCK_SIZE - 1),
    ).values_list("pk", "position", "task__order", *(f"task__item__{f}" for f in ItemRow._fields))
    tasks = {}
    for assignment, position, order, *fields in rows:
        item = ItemRow(*fields)
        payload = build_task_payload(item, order, position, session.wording)
        check_answers = item.expected if item.kind == Item.Kind.CHECK else None
        tasks[position] = CachedTask(assignment, check_answers, order, payload)
    return tasks


def _get_task(session: AnnotatorSession, position: int) -> CachedTask | None:
    if position >= session.task_count:
        return None
    return _load_block(session, position // BLOCK_SIZE).get(position)


def submit_and_fetch_tasks(session: AnnotatorSession, request: CycleRequest) -> dict[str, Any]:
    """Store the answer in `request`, regardless of lease and study status, and return its tasks.

    The answer is committed when this returns. The task list is empty unless the study is open.
    """
    positions = range(request.start, request.start + request.count)
    if request.answer:
        status = store_answer(session, request.answer)
        tasks = [task.payload for position in positions if (task := _get_task(session, position))]
    else:
        status = _get_annotator(pk=session.annotator_id).study.status
        tasks = load_tasks(session, positions)
    return {"state": status, "tasks": tasks if status == Study.Status.OPEN else []}


def load_tasks(session: AnnotatorSession, positions: range) -> list[dict[str, Any]]:
    """Return the task payloads at `positions`, each with its latest answer, if any, as `given`."""
    tasks = [task for position in positions if (task := _get_task(session, position))]
    latest = Judgement.objects.latest_revisions().filter(
        assignment__in=[task.assignment_id for task in tasks]
    )
    answers = {
        row["assignment"]: {"given": {name: row[name] for name in ANSWER_FIELDS}}
        for row in latest.values("assignment", *ANSWER_FIELDS)
    }
    return [task.payload | answers.get(task.assignment_id, {}) for task in tasks]


def store_answer(session: AnnotatorSession, answer: Submission) -> str:
    """Store the revision `answer` idempotently.

    Return the study's status, or "finished" if the annotator has pressed Finish.
    """
    if not (task := _get_task(session, answer.position)):
        _get_annotator(pk=session.annotator_id)
        raise InputError(f"There is no task at position {answer.position}.")
    answer = _validate_submission(session, task, answer)
    if not (result := _insert_judgement(session, task, answer)):
        # No row is inserted by a resend, after Finish or after a withdrawal.
        annotator = _get_annotator(pk=session.annotator_id)
        if annotator.status == Annotator.Status.FINISHED:
            _store_after_finish(session, task, answer, annotator)
            return Annotator.Status.FINISHED
        # The first request may have failed after its insert, so the later steps are repeated.
        result = InsertResult(annotator.study.status, True, annotator.excluded, 0)
    if result.lease_is_due:
        renew_lease(session.annotator_id, session.lease_minutes)
    if result.revision_count >= MAX_REVISION_COUNT:
        _delete_old_revisions(task.assignment_id)
    if _should_apply_rules(session, task, answer, result.excluded):
        apply_exclusion_rules(session.annotator_id)
    return result.study_status


def _store_after_finish(
    session: AnnotatorSession, task: CachedTask, answer: Submission, annotator: Annotator
) -> None:
    """Store `answer` only if it is the task's first and its timestamp precedes Finish.

    A closed study can be finished with tasks unanswered, whose answers may be queued in another
    browser. That Finish ends the lease, and `revision` is the browser's Unix time in milliseconds.
    """
    was_queued = answer.revision <= annotator.lease_ends_at.timestamp() * 1000
    is_first = not Judgement.objects.filter(assignment=task.assignment_id).exists()
    if was_queued and is_first and _insert_judgement(session, task, answer, after_finish=True):
        apply_exclusion_rules(session.annotator_id)


def _delete_old_revisions(assignment: int) -> None:
    """Keep the first row stored, since it decides which annotator's answer to the task counts."""
    revisions = Judgement.objects.filter(assignment=assignment)
    highest = revisions.order_by("-revision")[: MAX_REVISION_COUNT - 1]
    later = revisions.exclude(pk__in=revisions.order_by("pk")[:1])
    later.exclude(pk__in=highest).delete()


def _should_apply_rules(
    session: AnnotatorSession, task: CachedTask, answer: Submission, excluded: bool
) -> bool:
    """Return whether `answer` may change an exclusion. The rules read all of the stored answers.

    Finish always applies them, so a wrong False only delays an exclusion.
    """
    if not answer.answers:
        return True
    questions, rules = session.wording.questions, session.rules
    expected = task.check_answers if rules.failed_checks else None
    if expected is not None and (
        excluded or not grade_answers(questions, expected, answer.answers, task.order)
    ):
        return True
    answer_count = answer.position + 1
    if answer_count == session.task_count:
        return True
    if answer_count % MIN_TIMED_COUNT:
        return False
    mean = count_milliseconds(session.consented_at, timezone.now()) / answer_count
    is_fast = min(answer.milliseconds, mean) < 1000 * (rules.min_seconds or 0)
    # At 10, 20, 40... answers, so that a long seat is not read again after every tenth.
    has_doubled = (answer_count // MIN_TIMED_COUNT).bit_count() == 1
    may_repeat = rules.repeated_share and has_open_answers(questions[0]) and has_doubled
    return bool(excluded or is_fast or may_repeat or rules.same_answer_streak)


def renew_lease(annotator_id: int, minutes: int) -> None:
    """Extend the lease of `annotator_id` to at least `minutes` from now."""
    # The seat of a withdrawn or screened-out annotator must stay free.
    Annotator.objects.filter(pk=annotator_id).exclude(status__in=Annotator.GONE).update(
        lease_ends_at=compute_lease_end(minutes) + RENEWAL_INTERVAL
    )


def _validate_submission(
    session: AnnotatorSession, task: CachedTask, answer: Submission
) -> Submission:
    """Return `answer` in stored form. `timing.bound_durations` may lower its duration later."""
    flag = answer.flag.replace("\0", "").strip()
    skipped = flag and not answer.answers
    questions, comprehension = session.wording.questions, task.payload.get("comprehension")
    raw = {}
    if not skipped:
        raw = validate_task_answers(questions, answer.answers, task.order, comprehension)
    elapsed = count_milliseconds(session.consented_at, timezone.now())
    # A reload restarts the task's timer but not the reading timer. The stored duration, which the
    # server's clock bounds, is the upper bound of the reading time in `derive_measures`.
    reported = max(answer.milliseconds, int(raw.get(READING_TIME, 0)))
    milliseconds = min(reported, elapsed, MAX_MILLISECONDS)
    return answer.model_copy(update={"answers": raw, "flag": flag, "milliseconds": milliseconds})


def _insert_judgement(
    session: AnnotatorSession,
    task: CachedTask,
    answer: Submission,
    after_finish: bool = False,
) -> InsertResult | None:
    adapt = connection.ops.adapt_datetimefield_value
    values: dict[str, Any] = {
        "assignment": task.assignment_id,
        "revision": answer.revision,
        "answers": json.dumps(answer.answers),
        "order": json.dumps(task.order),
        "milliseconds": answer.milliseconds,
        "flag": answer.flag,
        "display": answer.display and answer.display.model_dump_json(),
        "after_finish": after_finish,
        "now": adapt(timezone.now()),
        "study": session.study_id,
        "annotator": session.annotator_id,
        "renew_by": adapt(compute_lease_end(session.lease_minutes)),
    }
    try:
        with connection.cursor() as cursor:
            cursor.execute(INSERT_SQL, values)
            # SQLite commits, or says that it cannot, only once every row has been fetched.
            return next(map(InsertResult._make, cursor.fetchall()), None)
    except IntegrityError:  # A withdrawal has just erased the assignment.
        raise SessionRevoked from None
