"""Hidden datasets, which are being stored or deleted.

Both operations take many short transactions, but appear atomic to readers.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import PROTECT
from django.utils import timezone

from annotations.core.bulk_writes import (
    delete_in_batches,
    delete_rows,
    list_ids,
    list_relations,
    select_children,
)
from annotations.datasets.models import Dataset, Sentence
from annotations.jobs.models import Job
from annotations.jobs.queue import enqueue_jobs
from annotations.jobs.registry import job

# An import that is still hidden after this long was killed.
ABANDONED_AFTER = timedelta(days=1)
# Smaller than the default, since each sentence cascades to an output per run.
DELETE_BATCH_SIZE = 500


@contextmanager
def stage_dataset(dataset: Dataset) -> Iterator[None]:
    """Save `dataset` hidden, for the block to fill and publish. An exception deletes it."""
    _purge_abandoned()
    dataset.hidden = True
    dataset.save()
    try:
        yield
    except BaseException:
        purge_dataset(dataset.pk)
        raise


def publish_dataset(dataset: Dataset) -> None:
    """Make `dataset` visible."""
    dataset.hidden = False
    dataset.save(update_fields=["hidden"])


def purge_dataset(pk: int) -> None:
    """Delete the dataset `pk` if it is hidden, with any study that was imported with it."""
    hidden = Dataset.objects.filter(pk=pk, hidden=True)
    if not hidden.exists():
        return
    for relation in list_relations(Dataset):
        if relation.on_delete is PROTECT:
            delete_rows(select_children(relation, hidden))
    sentence_ids = list_ids(Sentence.objects.filter(dataset=pk))
    delete_in_batches(Sentence, sentence_ids, size=DELETE_BATCH_SIZE)
    hidden.delete()


@job("purge_dataset", queue="runs")
def run_purge_job(job: Job, dataset_id: int) -> None:
    purge_dataset(dataset_id)


def _purge_abandoned() -> None:
    abandoned = Dataset.objects.filter(hidden=True, created__lt=timezone.now() - ABANDONED_AFTER)
    if calls := [{"dataset_id": pk} for pk in abandoned.values_list("pk", flat=True)]:
        enqueue_jobs(run_purge_job, calls)
