"""Queueing, cancelling and retrying jobs."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotations.jobs.execution import requeue_expired_jobs, run_next_job
from annotations.jobs.models import PENDING, Job
from annotations.jobs.registry import get_job_type
from annotations.jobs.tasks import wake_workers


def enqueue_job(function: Callable[..., Any], **arguments: Any) -> Job:
    """Create a job that calls the registered `function` with the JSON values in `arguments`."""
    return enqueue_jobs(function, [arguments])[0]


def enqueue_jobs(function: Callable[..., Any], calls: Iterable[dict[str, Any]]) -> list[Job]:
    """Create a job for each dict of arguments in `calls`, and notify workers after commit."""
    name, queue = get_job_type(function)
    jobs = Job.objects.bulk_create(
        [Job(queue=queue, name=name, arguments=arguments) for arguments in calls], 1000
    )
    transaction.on_commit(lambda: wake_workers({queue: len(jobs)}))
    return jobs


def cancel_jobs(jobs: QuerySet[Job]) -> int:
    """Cancel those of `jobs` that are pending, and return their count."""
    return jobs.filter(status__in=PENDING).update(status=Job.Status.CANCELLED)


def retry_jobs(jobs: QuerySet[Job]) -> int:
    """Requeue those of `jobs` that failed or were cancelled, and return their count."""
    stopped = jobs.filter(status__in=[Job.Status.FAILED, Job.Status.CANCELLED])
    job_counts = Counter(stopped.values_list("queue", flat=True))
    count = stopped.update(status=Job.Status.QUEUED, error="", leases_lost=0)
    transaction.on_commit(lambda: wake_workers(job_counts))
    return count


def run_jobs_synchronously(jobs: QuerySet[Job] | None = None) -> None:
    """Run `jobs` (default: all) in this process, and wait for any that a worker has claimed."""
    jobs = Job.objects.all() if jobs is None else jobs
    while jobs.filter(status__in=PENDING).exists():
        if not run_next_job(jobs):
            time.sleep(0.2)
            requeue_expired_jobs()
