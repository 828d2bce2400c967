"""Running a job under a lease, and requeueing the jobs of workers that died."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection
from django.db.models import Expression, F, QuerySet
from django.db.models.functions import Now

from annotations.jobs.models import PENDING, Interrupted, Job
from annotations.jobs.registry import load_job_function
from simplifier.errors import InputError

logger = logging.getLogger(__name__)

# A job that kills its worker, e.g. by exhausting memory, must not block the queue.
MAX_LEASES_LOST = 10


def run_next_job(jobs: QuerySet[Job]) -> bool:
    """Claim and run the oldest queued job among `jobs`. False if there is none."""
    while job := jobs.filter(status=Job.Status.QUEUED).order_by("pk").first():
        unclaimed = Job.objects.filter(pk=job.pk, status=Job.Status.QUEUED, attempt=job.attempt)
        job.attempt += 1
        if unclaimed.update(
            status=Job.Status.RUNNING, attempt=job.attempt, lease_ends=_compute_lease_expiry()
        ):
            with _renew_lease(job):
                _execute_job(job)
            return True
    return False


def requeue_expired_jobs() -> None:
    """Requeue running jobs whose lease has expired; fail them after `MAX_LEASES_LOST` times."""
    expired = Job.objects.filter(status=Job.Status.RUNNING, lease_ends__lt=Now())
    if expired.exists():
        expired.filter(leases_lost__gte=MAX_LEASES_LOST).update(
            status=Job.Status.FAILED,
            error="Its worker stopped every time. Check the worker's memory and disk, then retry.",
        )
        expired.update(status=Job.Status.QUEUED, leases_lost=F("leases_lost") + 1)


def _execute_job(job: Job) -> None:
    try:
        result = load_job_function(job.name)(job, **job.arguments)
        Job.objects.filter(pk=job.pk, status__in=PENDING).update(
            status=Job.Status.DONE, result=result
        )
    except Interrupted:
        pass
    except (OperationalError, InterfaceError):
        raise  # The database is down or full. The lease expires and the job is run again.
    except InputError as error:
        job.filter_leased().update(status=Job.Status.FAILED, error=str(error))
    except Exception as error:
        logger.exception("Job %s failed", job.pk)
        job.filter_leased().update(
            status=Job.Status.FAILED,
            error=f"An unexpected {type(error).__name__}. The worker's log has it as job {job.pk}.",
        )


def _compute_lease_expiry() -> Expression:
    # The database's clock, because the clocks of workers can differ.
    return Now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


@contextmanager
def _renew_lease(job: Job) -> Iterator[None]:
    finished = threading.Event()

    def renew_periodically() -> None:
        while not finished.wait(settings.JOB_LEASE_SECONDS / 5):
            try:
                job.filter_leased().update(lease_ends=_compute_lease_expiry())
            except Error as error:
                logger.warning("Job %s could not renew its lease: %s", job.pk, error)
            finally:
                connection.close()

    threading.Thread(target=renew_periodically, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
