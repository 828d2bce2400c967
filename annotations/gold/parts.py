"""Partitions a study's dataset, so that a million judgements are never in memory at once."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from annotations.datasets.models import Sentence
from annotations.jobs.models import Job
from annotations.studies.models import Item, Study

SENTENCES_PER_PART = 5000


class DatasetPart(NamedTuple):
    sentences: QuerySet[Sentence]
    items: QuerySet[Item]


def split_into_parts(study: Study, job: Job | None = None) -> Iterator[DatasetPart]:
    """Yield the parts of `study` in dataset order, without splitting a document."""
    documents = list(study.dataset.sentences.values_list("document", flat=True))
    ends = {document: position for position, document in enumerate(documents)}
    first = last = 0
    for position, document in enumerate(documents):
        last = max(last, ends[document])
        is_full = position >= min(first + SENTENCES_PER_PART, len(documents)) - 1
        if position == last and is_full:
            if job:
                job.report_progress(first, len(documents))
            sentences = study.dataset.sentences.filter(position__range=(first, last))
            yield DatasetPart(sentences, study.real_items.filter(sentence__in=sentences))
            first = last + 1
