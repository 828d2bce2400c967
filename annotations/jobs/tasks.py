"""Celery tasks. A message carries only a queue name, so a lost message loses no job."""

import logging
import threading
import time
from collections.abc import Mapping
from typing import Any

from celery import shared_task, signals
from django.conf import settings
from django.db import Error, close_old_connections
from django.db.models import Count

from annotations.jobs.execution import requeue_expired_jobs, run_next_job
from annotations.jobs.models import Job

logger = logging.getLogger(__name__)

# Each woken worker drains the queue, and `recover_jobs` wakes more.
MAX_MESSAGES = 4


@shared_task
def drain(queue: str) -> None:
    """Run the jobs of `queue` until none is queued."""
    while run_next_job(Job.objects.filter(queue=queue)):
        pass


def wake_workers(job_counts: Mapping[str, int]) -> None:
    """Send one message per job, up to `MAX_MESSAGES`. `job_counts` is keyed by queue."""
    try:
        for queue, count in job_counts.items():
            for _ in range(min(count, MAX_MESSAGES)):
                drain.apply_async([queue], queue=queue)
    except Exception as error:  # noqa: BLE001  Each transport raises its own driver's errors.
        logger.warning("The broker cannot be reached; jobs wait until it can: %s", error)


def recover_jobs() -> None:
    """Requeue the jobs of dead workers, and resend messages that may have been lost."""
    requeue_expired_jobs()
    queued = Job.objects.filter(status=Job.Status.QUEUED)
    wake_workers(dict(queued.values_list("queue").annotate(Count("pk"))))


@signals.worker_ready.connect
def start_recovery_thread(**_: Any) -> None:
    threading.Thread(target=_run_recovery_loop, daemon=True).start()


def _run_recovery_loop() -> None:
    while True:
        try:
            close_old_connections()
            recover_jobs()
        except Error as error:
            logger.warning("The database cannot be reached: %s", error)
        time.sleep(settings.JOB_LEASE_SECONDS / 5)
