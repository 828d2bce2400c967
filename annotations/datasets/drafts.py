"""Uploads that are previewed before they become datasets."""

from base64 import b64decode
from typing import Any

from django.db import transaction
from pydantic import BaseModel

from annotations.datasets.models import Dataset, Draft
from annotations.datasets.staging import publish_dataset, stage_dataset
from annotations.datasets.storage import build_dataset, store_sentences
from annotations.jobs.models import Interrupted, Job
from annotations.jobs.queue import enqueue_job, run_jobs_synchronously
from annotations.jobs.registry import job
from simplifier.io import DatasetFile, SentenceRecord, read_dataset
from simplifier.io.options import ReadOptions

PREVIEW_SENTENCE_COUNT = 20
COUNT_FIELDS = ["document_count", "sentence_count", "target_count", "gold_count", "reference_count"]


class Preview(BaseModel):
    layout: str
    # Field values of the unsaved `Dataset`.
    fields: dict[str, Any]
    sentences: list[SentenceRecord]

    @property
    def dataset(self) -> Dataset:
        return Dataset(**self.fields)


def preview_dataset(name: str, language: str, content: DatasetFile) -> Preview:
    """Return the counts and first sentences of `content`, as dataset `name` in `language`."""
    dataset = build_dataset(name, language, content)
    names = ["name", "language", "extra_columns", "notes", *COUNT_FIELDS]
    return Preview(
        layout=content.layout,
        fields={field: getattr(dataset, field) for field in names},
        sentences=content.sentences[:PREVIEW_SENTENCE_COUNT],
    )


def read_draft(draft: Draft) -> DatasetFile:
    """Parse the content of `draft`, which holds a dataset."""
    options = ReadOptions.from_values(draft.options)
    references = [(b64decode(content), name) for content, name in draft.references]
    return read_dataset(bytes(draft.content), draft.file_name, draft.language, options, references)


def confirm_draft(draft: Draft) -> None:
    """Store `draft` as a dataset, idempotently. A large one exists once `draft.job` is done."""
    with transaction.atomic():
        draft.refresh_from_db(fields=["job"], from_queryset=Draft.objects.select_for_update())
        if not (draft.job and draft.job.pending):
            draft.job = enqueue_job(store_draft, draft_id=draft.pk)
            draft.save(update_fields=["job"])
    if not Preview.model_validate(draft.preview["details"]).dataset.is_large:
        run_jobs_synchronously(Job.objects.filter(pk=draft.job.pk))


@job("store_dataset", queue="interactive")
def store_draft(job: Job, draft_id: int) -> None:
    if not (draft := Draft.objects.filter(pk=draft_id, result_url="").first()):
        return
    content = read_draft(draft)
    dataset = build_dataset(draft.name, draft.language, content)
    dataset.owner = draft.owner
    with stage_dataset(dataset):
        store_sentences(dataset, content, job)
        with transaction.atomic():
            if not draft.mark_stored(dataset.get_absolute_url()):
                raise Interrupted  # The draft was discarded concurrently.
            publish_dataset(dataset)
