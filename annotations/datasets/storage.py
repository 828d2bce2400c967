"""Storing a dataset atomically, and loading it as records."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any

from annotations.accounts.models import Researcher
from annotations.core.bulk_writes import BATCH_SIZE, insert_rows, write_in_batches
from annotations.datasets.models import Dataset, Sentence, Target
from annotations.datasets.staging import publish_dataset, stage_dataset
from annotations.jobs.models import Job
from simplifier.errors import InputError
from simplifier.io import (
    DEFAULT_OPTIONS,
    DatasetFile,
    GoldSubstitute,
    ReadOptions,
    SentenceRecord,
    TargetRecord,
    read_dataset,
)
from simplifier.io.references import ReferenceFile
from simplifier.lang import parse_language_tag

MAX_NAME_LENGTH = 200
RECORD_FIELDS = ("start", "end", "listed", "gold", "rejected", "extra")


def import_dataset(
    owner: Researcher,
    name: str,
    language: str,
    data: bytes,
    file_name: str,
    options: ReadOptions = DEFAULT_OPTIONS,
    references: Sequence[ReferenceFile] = (),
) -> Dataset:
    """Read `data` from `file_name` with `options` as `owner`'s dataset `name` in `language`.

    Each file in `references` adds one reference to every sentence.
    """
    content = read_dataset(data, file_name, parse_language_tag(language), options, references)
    return store_dataset(owner, name, language, content)


def store_dataset(owner: Researcher, name: str, language: str, content: DatasetFile) -> Dataset:
    """Store `content` as `owner`'s dataset `name` in `language`."""
    dataset = build_dataset(name, language, content)
    dataset.owner = owner
    with stage_dataset(dataset):
        store_sentences(dataset, content)
        publish_dataset(dataset)
    return dataset


def store_sentences(dataset: Dataset, content: DatasetFile, job: Job | None = None) -> None:
    """Insert `content` into the hidden `dataset`, and report progress to `job`."""
    rows = zip(count(), _iter_document_names(content), content.sentences)
    write_in_batches(rows, len(content.sentences), partial(_insert_sentences, dataset), job)


def _insert_sentences(dataset: Dataset, rows: list[tuple[int, str, SentenceRecord]]) -> None:
    insert_rows(
        Sentence,
        ("dataset", "position", "document", "text", "extra", "references"),
        (
            (dataset.pk, index, name, record.text, record.extra, record.references)
            for index, name, record in rows
        ),
    )
    ids = dataset.sentences.filter(position__gte=rows[0][0]).values_list("pk", flat=True)
    targets = [
        (pk, sentence.text[target.start : target.end], True, {}, *_get_row_values(target))
        for pk, (_, _, sentence) in zip(ids, rows, strict=True)
        for target in sentence.targets
    ]
    insert_rows(Target, ("sentence", "text", "given", "profile", *RECORD_FIELDS), targets)


def _get_row_values(target: TargetRecord) -> tuple[Any, ...]:
    gold = [substitute._asdict() for substitute in target.gold]
    return target.start, target.end, target.listed, gold, target.rejected, target.extra


def build_dataset(name: str, language: str, content: DatasetFile) -> Dataset:
    """Return an unsaved dataset with `name`, `language` and the counts of `content`."""
    if not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
        raise InputError(f"Give the dataset a name of 1 to {MAX_NAME_LENGTH} characters.")
    if not content.sentences:
        raise InputError("A dataset needs at least one sentence.")
    targets = [target for sentence in content.sentences for target in sentence.targets]
    extras = [record.extra for records in (content.sentences, targets) for record in records]
    return Dataset(
        name=name.strip(),
        language=parse_language_tag(language),
        document_count=len(set(_iter_document_names(content))),
        sentence_count=len(content.sentences),
        target_count=len(targets),
        gold_count=sum(bool(target.gold or target.rejected) for target in targets),
        reference_count=max(len(sentence.references) for sentence in content.sentences),
        pooled=any(target.rejected for target in targets),
        extra_columns=list({column: None for extra in extras for column in extra}),
        notes=content.notes,
    )


def _iter_document_names(content: DatasetFile) -> Iterator[str]:
    """A sentence without a document gets its own, named by the sentence's number."""
    used_names = {sentence.document for sentence in content.sentences}
    for number, sentence in enumerate(content.sentences, 1):
        name = str(number)
        while name in used_names:
            name += "*"
        yield sentence.document or name


def load_sentences(dataset: Dataset) -> Iterator[SentenceRecord]:
    """Yield the sentences of `dataset` in order, without the targets that systems found."""
    for start in range(0, dataset.sentence_count, BATCH_SIZE):
        batch = dataset.sentences.filter(position__gte=start, position__lt=start + BATCH_SIZE)
        rows = list(batch.values_list("pk", "text", "document", "extra", "references"))
        targets = defaultdict(list)
        # Explicit ids: with a subquery, the database may scan all targets for every batch.
        given_targets = Target.objects.filter(sentence__in=[row[0] for row in rows], given=True)
        for target in given_targets.values_list("sentence_id", *RECORD_FIELDS, named=True):
            targets[target.sentence_id].append(to_record(target))
        for pk, text, document, extra, references in rows:
            yield SentenceRecord(text, document, targets[pk], extra, references)


def to_record(target: Any) -> TargetRecord:
    """Convert `target`, a `Target` or a named row of its `RECORD_FIELDS`, to a record."""
    gold = [GoldSubstitute(**fields) for fields in target.gold]
    return TargetRecord(
        target.start, target.end, target.listed, gold, target.rejected, target.extra
    )
