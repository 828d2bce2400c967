"""Launching, pausing, topping up and previewing a study."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from annotations.core.bulk_writes import write_in_batches
from annotations.jobs.dispatch import is_large, run_or_enqueue
from annotations.jobs.models import Job
from annotations.jobs.queue import run_jobs_synchronously
from annotations.jobs.registry import job
from annotations.planning.plans import make_plan
from annotations.studies.drafts import lock_draft, lock_study
from annotations.studies.item_storage import (
    clear_plan,
    rebuild_if_outdated,
    store_items,
    update_items,
)
from annotations.studies.models import Group, Item, Study, Task
from annotations.studies.plan_storage import (
    build_design,
    build_seat_tasks,
    load_plan_items,
    plan_seats,
    store_seats,
)
from annotations.studies.wording_validation import validate_wording
from simplifier.errors import InputError

# A preview is planned over this many items at most.
MAX_PREVIEW_ITEMS = 500


def launch_study(study: Study) -> None:
    """Freeze items, wording and rules, and plan the seats; in `study.job` if `study` is large."""
    if study.is_draft:
        validate_wording(study.wording, study.config)
    judgements = sum(group.judgements_per_item for group in study.config.list_groups())
    large = _is_large_plan(study, judgements)
    # Computed first, so that the transaction is short.
    item_set = rebuild_if_outdated(study) if study.is_draft and not large else None
    with transaction.atomic():
        draft = lock_draft(study.pk)
        if item_set:
            store_items(draft, item_set)
        _record_job(draft, run_or_enqueue(launch_draft, large, study=draft.pk))
    study.reload()


@job("launch_study", queue="interactive")
def launch_draft(job: Job | None, study: int) -> None:
    # It stays a draft until the last write, so an interrupted launch starts again.
    if draft := Study.objects.filter(pk=study, status=Study.Status.DRAFT).first():
        _store_plan_and_open(draft, job)


def _is_large_plan(study: Study, judgements_per_item: int) -> bool:
    task_count = study.items.count() * judgements_per_item
    return study.dataset.is_large or is_large(planned_tasks=task_count)


def _record_job(study: Study, job: Job) -> None:
    if job.pending:
        Study.objects.filter(pk=study.pk).update(job=job)


def _store_plan_and_open(study: Study, job: Job | None) -> None:
    # Outputs may have been corrected since the draft was made.
    update_items(study, job)
    clear_plan(study, job)
    items = load_plan_items(study)
    for rules in study.config.list_groups():
        group = Group(study=study, name=rules.name, rules=rules.model_dump(mode="json"))
        design, first = build_design(study, rules), study.seats.count() + 1
        planned = plan_seats(study, group, design, items, first)
        write_in_batches([group], 1, Group.objects.bulk_create, job)
        store_seats(group, planned, job)
    study.settings["bands"] = study.built["bands"]
    study.frozen_wording = study.wording.model_dump(mode="json")
    study.status, study.launched_at = Study.Status.OPEN, timezone.now()
    write_in_batches([study], 1, lambda _: study.save(), job)


def run_study_job(study: Study) -> None:
    """Run `study.job` in this process. Raise `InputError` unless it succeeds."""
    run_jobs_synchronously(Job.objects.filter(pk=study.job_id or 0))
    study.reload()
    if study.job and study.job.status != Job.Status.DONE:
        raise InputError(study.job.error or f"The work on '{study.name}' was cancelled.")


def set_status(study: Study, status: Study.Status) -> None:
    """Pause, close or reopen the launched `study`, according to `status`."""
    launched = Study.objects.filter(pk=study.pk).exclude(status=Study.Status.DRAFT)
    if not launched.update(status=status):
        raise InputError(f"'{study.name}' is a draft. Launch it first.")
    study.reload()


def top_up(study: Study, judgements_per_item: int = 1, group: str | None = None) -> None:
    """Add seats for `judgements_per_item` more judgements, in `group` or else in every group."""
    with transaction.atomic():
        locked = lock_study(study.pk)
        if locked.is_draft:
            raise InputError(f"'{study.name}' is a draft. Edit its design instead.")
        groups = [each for each in locked.groups.all() if group in (None, each.name)]
        if not groups:
            names = ", ".join(locked.groups.values_list("name", flat=True))
            raise InputError(f"There is no group '{group}'. The groups are: {names}.")
        totals = {
            each.name: each.config.judgements_per_item + judgements_per_item for each in groups
        }
        large = _is_large_plan(locked, judgements_per_item * len(groups))
        _record_job(locked, run_or_enqueue(top_up_groups, large, study=locked.pk, totals=totals))
    study.reload()


@job("top_up_study", queue="interactive")
def top_up_groups(job: Job | None, study: int, totals: dict[str, int]) -> None:
    _increase_judgements(Study.objects.get(pk=study), totals, job)


def _increase_judgements(study: Study, totals: dict[str, int], job: Job | None) -> None:
    """`totals` holds each group's new judgements per item, so that a repeated job adds nothing.

    Annotators may be arriving, so all seats are planned first and then stored in one transaction.
    """
    items, first, added = load_plan_items(study), study.seats.count() + 1, {}
    for group in study.groups.filter(name__in=totals):
        if (increase := totals[group.name] - group.config.judgements_per_item) > 0:
            design = build_design(study, group.config)
            design = replace(design, judgements_per_item=increase, max_seats=None)
            added[group] = plan_seats(study, group, design, items, first)
            first += len(added[group])
    with transaction.atomic():
        for group, planned in added.items():
            store_seats(group, planned, job)
            group.rules["judgements_per_item"] = totals[group.name]
            group.save()


def preview_tasks(study: Study) -> list[Task]:
    """Return unsaved tasks, with their items, as one seat of `study` would get them."""
    items = load_plan_items(study, MAX_PREVIEW_ITEMS)
    if not items:
        return []
    design = build_design(study, study.config.list_groups()[0])
    design = replace(design, judgements_per_item=1, max_seats=None)
    slots = next(
        build_seat_tasks(study, make_plan(list(items.values()), design, study.seed), items, 0)
    )
    rows = Item.objects.in_bulk([slot.item for slot in slots])
    return [
        Task(position=position, item=rows[slot.item], order=list(slot.order))
        for position, slot in enumerate(slots)
    ]
