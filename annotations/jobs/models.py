from typing import Any

from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone


class Interrupted(Exception):
    """The job was cancelled, or claimed by another worker, while it ran."""


class Job(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    queue = models.CharField(max_length=20)
    # As registered with `registry.job`.
    name = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    # Incremented by each claim, so that a worker can detect that it has lost its lease.
    attempt = models.PositiveIntegerField(default=0)
    leases_lost = models.PositiveIntegerField(default=0)
    lease_ends = models.DateTimeField(null=True)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["status", "queue", "id"])]

    def __str__(self) -> str:
        return f"{self.name} ({self.status})"

    @property
    def pending(self) -> bool:
        return self.status in PENDING

    def filter_leased(self) -> "models.QuerySet[Job]":
        """Return a queryset of this job's row, which is empty once this attempt loses the lease."""
        return Job.objects.filter(pk=self.pk, attempt=self.attempt, status=self.Status.RUNNING)

    def report_progress(self, done: int, total: int) -> None:
        """Record `done` of `total` steps. Raise `Interrupted` if the lease is no longer held."""
        if not self.filter_leased().update(done=done, total=total):
            raise Interrupted


PENDING = [Job.Status.QUEUED, Job.Status.RUNNING]


class CacheEntry(models.Model):
    """A cached result: `job.result` and `files`. It is deleted with its dataset or study."""

    key = models.CharField(max_length=200, db_index=True)
    fingerprint = models.CharField(max_length=64)
    job = models.OneToOneField(Job, models.PROTECT, related_name="cache_entry")
    dataset = models.ForeignKey("datasets.Dataset", models.CASCADE, null=True, related_name="+")
    study = models.ForeignKey("studies.Study", models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.key

    @property
    def ready(self) -> bool:
        return self.job.status == Job.Status.DONE


@receiver(post_delete, sender=CacheEntry)
def delete_job(instance: Any, **signal: Any) -> None:
    """Delete the job of the deleted `instance`, which interrupts it and discards its result."""
    Job.objects.filter(pk=instance.job_id).delete()
