"""A study's progress, its annotators' quality metrics and their flags."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.expressions import CombinedExpression
from django.utils import timezone

from annotations.questionnaires.models import Annotator, Assignment, Judgement
from annotations.questionnaires.quality_control import AnnotatorQualityMetrics, measure_quality
from annotations.questionnaires.seats import select_skipping_annotators
from annotations.studies.models import Item, Seat, Study, Task

METRICS_TTL_SECONDS = 3600
MAX_LITERAL_IDS = 5000


@dataclass(frozen=True)
class StudyProgress:
    # The count of planned real tasks, and of those answered by a non-excluded annotator.
    tasks: int
    done: int
    seats: int
    annotators: int
    working: int
    finished: int
    excluded: int
    simulated: int


def measure_progress(study: Study) -> StudyProgress:
    """Return the progress of `study`. Only incomplete seats' answers are read, for fast polling."""
    complete = _select_complete_seats(study)
    active = Q(status__in=Annotator.UNFINISHED, lease_ends_at__gt=timezone.now())
    counts = study.annotators.aggregate(
        annotators=Count("pk"),
        working=Count("pk", filter=active & Q(excluded=False)),
        # Not by `finished_at`, which is null after an import or a finish in a closed study.
        finished=Count("pk", filter=Q(status=Annotator.Status.FINISHED)),
        excluded_count=Count("pk", filter=Q(excluded=True)),
        simulated_count=Count("pk", filter=Q(simulated=True)),
    )
    return StudyProgress(
        tasks=_count_real_tasks(study, study.seats.all()),
        done=_count_real_tasks(study, complete) + _count_judged(study, complete),
        seats=study.seats.count(),
        excluded=counts.pop("excluded_count"),
        simulated=counts.pop("simulated_count"),
        **counts,
    )


def _select_complete_seats(study: Study) -> QuerySet[Seat]:
    """Select the seats in which one non-excluded annotator was assigned and answered every task."""
    finished = study.annotators.filter(finished_at__isnull=False, excluded=False)
    candidates = finished.exclude(pk__in=select_skipping_annotators()).alias(
        assigned=_count_positions(Assignment.objects.filter(annotator=OuterRef("pk"))),
        planned=_count_positions(Task.objects.filter(seat=OuterRef("seat"))),
    )
    return Seat.objects.filter(pk__in=candidates.filter(assigned=F("planned")).values("seat"))


def _count_judged(study: Study, complete: QuerySet[Seat]) -> int:
    """Count the answered real tasks outside the `complete` seats."""
    others = study.annotators.filter(excluded=False).exclude(seat__in=complete)
    # Literal ids give the query planner their count, so it does not scan all judgements.
    ids = list(others.values_list("pk", flat=True)[:MAX_LITERAL_IDS])
    judged = Assignment.objects.filter(
        Exists(Judgement.objects.filter(assignment=OuterRef("pk")).filter_answered()),
        annotator__in=ids if len(ids) < MAX_LITERAL_IDS else others,
        task__item__kind=Item.Kind.REAL,
    )
    return judged.values("task").distinct().count()


def _count_positions(rows: QuerySet) -> CombinedExpression:
    """Count `rows` as their last position plus 1, an index lookup. Positions are contiguous."""
    return Subquery(rows.order_by("-position").values("position")[:1]) + 1


def _count_real_tasks(study: Study, seats: QuerySet[Seat]) -> int:
    length = _count_positions(Task.objects.filter(seat=OuterRef("pk")))
    extras = study.items.filter(kind__in=[Item.Kind.CHECK, Item.Kind.PRACTICE])
    total = seats.aggregate(tasks=Sum(length, default=0))["tasks"]
    return total - Task.objects.filter(item__in=extras, seat__in=seats).count()


def get_quality_metrics(
    study: Study, annotators: Sequence[Annotator]
) -> dict[int, AnnotatorQualityMetrics]:
    """Return the quality metrics of `annotators` by id, cached until they store a judgement."""
    stored = Judgement.objects.filter(assignment__annotator__in=annotators)
    # The count alone stops changing when a task reaches its limit of revisions.
    totals = stored.values_list("assignment__annotator").annotate(Count("pk"), Max("pk"))
    counts = {annotator: f"{count}-{last}" for annotator, count, last in totals}
    # `consented_at` distinguishes annotators who reuse an id, as after a restore.
    keys = {
        one: f"conduct/{one.pk}/{one.consented_at.timestamp()}/{one.status}/{counts.get(one.pk)}"
        for one in annotators
    }
    cached = cache.get_many(keys.values())
    if changed := [one for one in annotators if keys[one] not in cached]:
        metrics = measure_quality(study, changed)
        measured = {keys[one]: metrics[one.pk] for one in changed}
        cache.set_many(measured, METRICS_TTL_SECONDS)
        cached |= measured
    return {one.pk: cached[key] for one, key in keys.items()}


def list_annotators(study: Study) -> QuerySet[Annotator]:
    """Return the annotators of `study`, with their groups and seats."""
    return study.annotators.select_related("group", "seat")


def list_flags(study: Study) -> QuerySet[Judgement]:
    """Return the flags of `study`, newest first, with `pseudonym`, `item`, `kind`, `content`."""
    # With a join, SQLite would scan the study's judgements instead of the `flagged` index.
    in_study = Assignment.objects.filter(pk=OuterRef("assignment"), annotator__study=study)
    flag_ids = Judgement.objects.exclude(flag="").values("pk")
    flagged = Judgement.objects.filter(Exists(in_study), pk__in=flag_ids)
    return (
        flagged.latest_revisions()
        .annotate(
            pseudonym=F("assignment__annotator__pseudonym"),
            item=F("assignment__task__item_id"),
            kind=F("assignment__task__item__kind"),
            content=F("assignment__task__item__content"),
        )
        .order_by("-pk")
    )
