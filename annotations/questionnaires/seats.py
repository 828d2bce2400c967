"""Claims, leases and releases seats.

There is no cleanup job: a task is open whenever no counted annotator has answered or leased it, so
the tasks of idle, excluded and withdrawn annotators reopen implicitly.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from annotations.questionnaires.identity import compute_identity
from annotations.questionnaires.models import Annotator, Assignment, Judgement
from annotations.studies.models import Group, Item, Seat, Study, Task, make_token
from simplifier.errors import InputError

# The lease from consent to the first activity, on a shared link.
INITIAL_LEASE_MINUTES = 5
# A task that this many annotators flagged without answering is not assigned again.
MAX_SKIPS_PER_TASK = 2


def lock_seats(study: Study) -> Study:
    """Lock `study` against concurrent claims for this transaction, and return its current row.

    Answers are not blocked. SQLite needs no row lock, as its transactions here are immediate.
    """
    return Study.objects.select_for_update(no_key=True).only("status").get(pk=study.pk)


def _match_lease_holders(prefix: str = "") -> Q:
    """Annotators whose lease reserves their tasks. `prefix` is the lookup path to them."""
    conditions = {
        "lease_ends_at__gt": timezone.now(),
        "status__in": Annotator.UNFINISHED,
        "released": False,
        "excluded": False,
    }
    return Q(**{prefix + lookup: value for lookup, value in conditions.items()})


def filter_open_tasks(tasks: QuerySet[Task]) -> QuerySet[Task]:
    """Filter `tasks` to the real ones that still need an annotator.

    A task flagged without answers reopens when its annotator finishes or their lease expires,
    until `MAX_SKIPS_PER_TASK` annotators have flagged it.
    """
    leased = Assignment.objects.filter(_match_lease_holders("annotator__"), task=OuterRef("pk"))
    return _filter_unanswered_tasks(tasks.filter(~Exists(leased)))


def _filter_unanswered_tasks(tasks: QuerySet[Task]) -> QuerySet[Task]:
    assignments = Assignment.objects.filter(task=OuterRef("pk"), annotator__excluded=False)
    judgements = Judgement.objects.filter(assignment=OuterRef("pk"))
    answered = assignments.filter(Exists(judgements.filter_answered()))
    skips = assignments.filter(Exists(judgements.filter_skipped())).values("task")
    exhausted = skips.annotate(skip_count=Count("pk")).filter(skip_count__gte=MAX_SKIPS_PER_TASK)
    return tasks.filter(~Exists(answered), ~Exists(exhausted), item__kind=Item.Kind.REAL)


def select_skipping_annotators() -> QuerySet[Assignment, Any]:
    """A subquery of the ids of annotators, in any study, who flagged a task without answering."""
    # Nested subqueries make SQLite start from the `flagged` index; a join would scan judgements.
    skipped = Judgement.objects.filter_skipped().values("assignment")
    return Assignment.objects.filter(pk__in=skipped).values("annotator")


def find_vacancy(group: Group, seat: Seat | None = None) -> int | None:
    """Return the id of a seat with open tasks: `seat` if given, otherwise any in `group`.

    Unused seats come first, which gives idle annotators the most time to return.
    """
    seats = group.seats.filter(pk=seat.pk) if seat else group.seats.all()
    unused = seats.filter(~Exists(Annotator.objects.filter(seat=OuterRef("pk"))))
    return unused.values_list("pk", flat=True).first() or select_reopened_seats(seats).first()


def select_reopened_seats(seats: QuerySet[Seat]) -> QuerySet[Task, int]:
    """The ids of those of `seats` in which an annotator has left tasks open, in ascending order."""
    inactive = (~_match_lease_holders() & Q(finished_at=None)) | Q(excluded=True)
    skipping = Q(pk__in=select_skipping_annotators())
    seat_ids = Annotator.objects.filter(inactive | skipping, seat__in=seats).values("seat")
    tasks = filter_open_tasks(Task.objects.filter(seat__in=seat_ids))
    return tasks.order_by("seat_id").values_list("seat_id", flat=True).distinct()


def has_open_tasks(seat_id: int) -> bool:
    """Return whether any real task of `seat_id` still needs an annotator."""
    return filter_open_tasks(Task.objects.filter(seat=seat_id)).exists()


def can_admit(group: Group, seat: Seat | None = None) -> bool:
    """Return whether `group`, or its `seat` if given, can take a new annotator.

    Always true on Prolific, which has its own quota and refills it before a lease here expires.
    """
    return group.study.config.recruitment == "prolific" or bool(find_vacancy(group, seat))


def _choose_shared_seat(group: Group) -> int:
    """Return the seat most likely to be abandoned, for a Prolific participant without a vacancy.

    That is the incomplete seat with the earliest last activity, or else the least used seat.
    """
    holders = group.annotators.filter(_match_lease_holders())
    unanswered = _filter_unanswered_tasks(Task.objects.filter(seat=OuterRef("seat")))
    activity = holders.filter(Exists(unanswered)).values("seat")
    rows = activity.annotate(
        consented=Max("consented_at"), answered=Max("assignments__judgements__created_at")
    ).values_list("seat", "consented", "answered")
    if last_active := {seat: max(filter(None, times)) for seat, *times in rows}:
        return min(last_active, key=last_active.__getitem__)
    return group.seats.alias(count=Count("annotators")).earliest("count", "number").pk


@transaction.atomic
def claim_seat(
    group: Group, identity: str, seat: Seat | None = None, prolific: Mapping[str, str] | None = None
) -> Annotator | None:
    """Return the annotator with `identity`, created in `group` if new. None if no seat is free."""
    study = group.study
    is_open = lock_seats(study).status == Study.Status.OPEN
    if existing := Annotator.objects.find_by_identity(identity):
        return existing
    if not is_open:
        return None
    if seat_id := find_vacancy(group, seat):
        tasks = filter_assignable_tasks(Task.objects.filter(seat=seat_id))
    elif study.config.recruitment == "prolific":
        # All of its tasks, so that erasing the participant who returned it leaves none open.
        seat_id = _choose_shared_seat(group)
        tasks = Task.objects.filter(seat=seat_id).order_by("position")
    else:
        return None
    lease_minutes = study.config.idle_minutes if seat else INITIAL_LEASE_MINUTES
    first_step = "background" if study.wording.background else "instructions"
    annotator = Annotator.objects.create(
        study=study,
        group=group,
        seat_id=seat_id,
        pseudonym=make_pseudonym(study.annotators.count() + 1),
        identity=identity,
        prolific=prolific or {},
        status=first_step,
        lease_ends_at=compute_lease_end(lease_minutes),
    )
    Assignment.objects.bulk_create(
        Assignment(annotator=annotator, task_id=task, position=position)
        for position, task in enumerate(tasks.values_list("pk", flat=True))
    )
    return annotator


def filter_assignable_tasks(tasks: QuerySet[Task]) -> QuerySet[Task]:
    """Filter `tasks` to those assigned to a new annotator: open tasks, practice and checks."""
    assignable = Q(pk__in=filter_open_tasks(tasks)) | ~Q(item__kind=Item.Kind.REAL)
    return tasks.filter(assignable).order_by("seat_id", "position")


def make_pseudonym(number: int, simulated: bool = False) -> str:
    """Return the pseudonym of a study's `number`th annotator, marked if `simulated`."""
    return f"simulated-{number:03}" if simulated else f"A{number:03}"


def compute_lease_end(minutes: int) -> datetime:
    """Return the expiry time of a lease of `minutes` that starts now."""
    return timezone.now() + timedelta(minutes=minutes)


def replace_personal_link(annotator: Annotator) -> None:
    """Give the seat that `annotator` has left an unused link.

    The old link still opens its owner's session. A successor's link stays the seat's unless
    tasks are open.
    """
    seat = Seat.objects.get(pk=annotator.seat_id)
    owner = Annotator.objects.find_by_identity(compute_identity(seat.token))
    if owner == annotator or (owner and has_open_tasks(seat.pk)):
        _rotate_token(seat)


def renew_personal_links(seats: QuerySet[Seat]) -> None:
    """Release expired leases, and give each of `seats` that has open tasks an unused link."""
    reopened = seats.filter(pk__in=list(select_reopened_seats(seats)))
    annotators = Annotator.objects.filter(seat__in=reopened)
    expired = annotators.filter(
        status__in=Annotator.UNFINISHED, released=False, lease_ends_at__lte=timezone.now()
    )
    # Otherwise a late answer would reserve the tasks again, and disable the link just shown.
    if expired.exists():
        expired.update(released=True)
    identities = set(annotators.values_list("identity", flat=True))
    for seat in reopened:
        if compute_identity(seat.token) in identities:
            _rotate_token(seat)


def _rotate_token(seat: Seat) -> None:
    # Conditional, so that a link which a concurrent request has just shown is not replaced.
    Seat.objects.filter(pk=seat.pk, token=seat.token).update(token=make_token())


@transaction.atomic
def release_seat(annotator: Annotator) -> None:
    """End the lease of `annotator` permanently. Stored and late answers still count."""
    if annotator.finished_at:
        raise InputError(f"{annotator} has finished. To reopen their seat, exclude them.")
    annotator.lease_ends_at, annotator.released = timezone.now(), True
    annotator.save(update_fields=["lease_ends_at", "released"])
    replace_personal_link(annotator)
