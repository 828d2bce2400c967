"""The cache of job results, each valid while the fingerprint of its inputs is unchanged."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from annotations.jobs.models import CacheEntry, Job
from annotations.jobs.queue import enqueue_job, run_jobs_synchronously
from annotations.jobs.registry import get_job_type
from simplifier.errors import InputError


def compute_fingerprint(*inputs: object) -> str:
    """Return the SHA-256 digest of the `repr` of `inputs`."""
    return hashlib.sha256(repr(inputs).encode()).hexdigest()


class ResultCache:
    """The results of the job `function(job, **arguments)`, owned by a dataset or a study.

    It holds at most the last completed entry and one newer attempt.
    """

    def __init__(self, function: Callable[..., Any], owner: Model, **arguments: int) -> None:
        self.function, self.owner, self.arguments = function, owner, arguments
        self.key = " ".join([get_job_type(function).name, *map(str, arguments.values())])
        self.entries = CacheEntry.objects.filter(key=self.key).select_related("job")

    def get_latest(self) -> CacheEntry | None:
        return self.entries.first()

    def get_last_completed(self) -> CacheEntry | None:
        return self.entries.filter(job__status=Job.Status.DONE).first()

    def request(
        self,
        fingerprint: str,
        *,
        refresh: bool = False,
        grace: timedelta | None = None,
        **extra_arguments: Any,
    ) -> CacheEntry:
        """Return the entry for `fingerprint`, even a failed one, or else enqueue a new one.

        `refresh` always enqueues. For inputs that change constantly, `grace` also accepts an entry
        that is pending or younger than it. `extra_arguments` go to the job, but not into the key.
        """
        if not refresh and (entry := self._find_entry(fingerprint, grace)):
            return entry
        with transaction.atomic():
            owners = type(self.owner)._base_manager.select_for_update(no_key=True)
            if not list(owners.filter(pk=self.owner.pk).values("pk")):
                raise InputError(f"“{self.owner}” has just been deleted.")
            if not refresh and (entry := self._find_entry(fingerprint, grace)):
                return entry
            completed = self.get_last_completed()
            self.entries.exclude(pk=completed.pk if completed else 0).delete()
            return CacheEntry.objects.create(
                key=self.key,
                fingerprint=fingerprint,
                job=enqueue_job(self.function, **self.arguments, **extra_arguments),
                **{str(self.owner._meta.model_name): self.owner},
            )

    def request_or_compute(self, fingerprint: str, large: bool) -> CacheEntry:
        """Like `request`, without interrupting a pending job. Unless `large`, also run the job."""
        if large:
            return self.request(fingerprint, grace=timedelta())
        # A job that is already running may have read older data.
        run_jobs_synchronously(Job.objects.filter(cache_entry__key=self.key))
        entry = self.request(fingerprint, grace=timedelta())
        run_jobs_synchronously(Job.objects.filter(pk=entry.job_id))
        finished = self.entries.filter(pk__gte=entry.pk).last()
        return finished or self.request_or_compute(fingerprint, large)  # It was purged meanwhile.

    def _find_entry(self, fingerprint: str, grace: timedelta | None) -> CacheEntry | None:
        entry = self.get_latest()
        if not entry or entry.fingerprint == fingerprint:
            return entry
        is_recent = grace and timezone.now() - entry.job.created < grace
        return entry if grace is not None and (entry.job.pending or is_recent) else None


def purge_cache(**owner: Model) -> None:
    """Delete the entries of `owner` (`dataset=` or `study=`), with their jobs and files."""

    @transaction.atomic
    def delete_entries() -> None:
        # Locked first, so that a job cannot add files between their deletion and the entry's.
        locked = CacheEntry.objects.select_for_update().filter(**owner).values_list("pk", flat=True)
        CacheEntry.objects.filter(pk__in=list(locked)).delete()

    delete_entries()
    # A job requested before the caller's transaction commits still reads the old data.
    transaction.on_commit(delete_entries)
