"""Deciding whether work runs inline, within the request, or as a job."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from annotations.jobs.models import Job
from annotations.jobs.queue import enqueue_job

# The most that a request processes inline, by unit of work.
INLINE_LIMITS = {
    "dataset_rows": 3000,  # Sentences or targets that are stored, sampled or deleted.
    "analysed_rows": 5000,  # Tasks, items, targets or sentences behind a report or gold.
    "stored_items": 10_000,
    "simulated_tasks": 10_000,
    "planned_tasks": 20_000,
    "bundle_rows": 20_000,
    "bundle_megabytes": 40,
    "upload_bytes": 250_000,
}


def is_large(**sizes: int | QuerySet) -> bool:
    """Return whether any of `sizes`, named as in `INLINE_LIMITS`, exceeds its limit.

    A queryset is read only up to the limit, so the cost does not grow with its row count.
    """
    return any(
        size[INLINE_LIMITS[unit] :].exists()
        if isinstance(size, QuerySet)
        else size > INLINE_LIMITS[unit]
        for unit, size in sizes.items()
    )


def run_or_enqueue(function: Callable[..., Any], large: bool, **arguments: Any) -> Job:
    """Enqueue `function` if `large`; otherwise call `function(None, **arguments)` now.

    An inline call propagates its exceptions, and returns an unsaved job that holds its result.
    """
    if large:
        return enqueue_job(function, **arguments)
    return Job(status=Job.Status.DONE, result=function(None, **arguments))
