"""A batch's progress, and cancelling, retrying and deleting."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, QuerySet, Sum

from annotations.core.bulk_writes import delete_rows
from annotations.datasets.ownership import require_unprotected
from annotations.jobs import queue
from annotations.jobs.models import PENDING, Job
from annotations.runs.launching import queue_chunks
from annotations.runs.models import Batch, Chunk, Output, Run
from simplifier.errors import InputError

# A batch has the first of these statuses that any of its unfinished chunks has.
STATUS_PRIORITY = [Job.Status.RUNNING, Job.Status.QUEUED, Job.Status.FAILED, Job.Status.CANCELLED]


@dataclass(frozen=True)
class Progress:
    """In sentences. It has a job's attributes, so `jobs/progress.html` can show it."""

    status: str = Job.Status.DONE
    done: int = 0
    total: int = 0
    error: str = ""

    def __str__(self) -> str:
        return f"{self.done:,} of {self.total:,} sentences"

    @property
    def pending(self) -> bool:
        return self.status in PENDING


def measure_progress(batch_ids: Iterable[int]) -> dict[int, Progress]:
    """Return the progress of each of `batch_ids`, in one query."""
    groups = _group_chunks(batch_ids)
    return defaultdict(Progress, {pk: _sum_progress(parts) for pk, parts in groups.items()})


def measure_runs(runs: Sequence[Run]) -> list[Progress]:
    """Return the progress of each of `runs`. One can be done while its batch has failed."""
    groups = _group_chunks({run.batch_id for run in runs})
    return [
        _sum_progress([group for group in groups[run.batch_id] if group["run"] in (None, run.pk)])
        for run in runs
    ]


def _group_chunks(batch_ids: Iterable[int]) -> dict[int, list[dict]]:
    groups = defaultdict(list)
    for group in (
        Chunk.objects.filter(batch__in=batch_ids)
        .values("batch", "run", "stored", "job__status", "job__error")
        .annotate(sentences=Sum(F("stop") - F("start")), in_progress=Sum("job__done"))
        .order_by("run", "job__error")
    ):
        groups[group["batch"]].append(dict(group))
    return groups


def _sum_progress(groups: list[dict]) -> Progress:
    unfinished = [group for group in groups if not group["stored"]]
    total = sum(group["sentences"] for group in groups if not group["run"])
    remaining: Counter[int | None] = Counter()
    for group in unfinished:
        running = group["job__status"] == Job.Status.RUNNING
        remaining[group["run"]] += group["sentences"] - (group["in_progress"] if running else 0)
    # Subtract the shared chunks' sentences, then those of the run with the most remaining.
    done = total - remaining.pop(None, 0) - max(remaining.values(), default=0)
    statuses = {group["job__status"] for group in unfinished}
    status = next((status for status in STATUS_PRIORITY if status in statuses), Job.Status.DONE)
    if status == Job.Status.QUEUED and done:
        status = Job.Status.RUNNING
    errors = {group["run"]: group["job__error"] for group in unfinished if group["job__error"]}
    return Progress(status, done, total, " ".join(errors.values()))


def get_progress(batch: Batch) -> Progress:
    """Return the progress of `batch`."""
    return measure_progress([batch.pk])[batch.pk]


def _select_jobs(batch: Batch) -> QuerySet[Job]:
    return Job.objects.filter(pk__in=batch.chunks.filter(stored=False).values("job"))


def cancel_batch(batch: Batch) -> None:
    """Cancel the unfinished chunks of `batch`. A retry resumes from the finished ones."""
    queue.cancel_jobs(_select_jobs(batch))


@transaction.atomic
def retry_batch(batch: Batch) -> None:
    """Requeue the stopped chunks of `batch`, and each run's failed sentences."""
    batch.dataset.lock()
    queue.retry_jobs(_select_jobs(batch))
    spans = list(batch.chunks.filter(run=None).values_list("start", "stop"))
    starts = [start for start, _ in spans]
    failed = Output.objects.filter(run__batch=batch).exclude(error="")
    retries = {
        (run, *spans[bisect(starts, position) - 1])
        for run, position in failed.values_list("run", "sentence__position")
        if spans  # An imported study's runs have failures, but nothing to run them with.
    }
    retries -= set(batch.chunks.filter(stored=False).values_list("run", "start", "stop"))
    queue_chunks([Chunk(batch=batch, run_id=run, start=a, stop=b) for run, a, b in sorted(retries)])


def finish_here(batch: Batch) -> None:
    """Run the jobs of `batch` in this process. Raise `InputError` unless all succeed."""
    queue.run_jobs_synchronously(_select_jobs(batch))
    progress = get_progress(batch)
    if progress.status != Job.Status.DONE:
        raise InputError(progress.error or f"{batch} was cancelled. Retry it from its page.")


@transaction.atomic
def delete_run(run: Run) -> None:
    """Delete `run`, and its batch if that has no other run."""
    run.dataset.lock()
    require_unprotected(run)
    delete_rows(run.outputs.all())
    run.delete()
    if not run.batch.runs.exists():
        run.batch.delete()
