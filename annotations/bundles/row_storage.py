"""Stores a bundle's rows in order, under new ids. Tokens and secrets are regenerated."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Model

from annotations.bundles.reader import MAX_LINE_BYTES, BundleRoot, count_lines, open_file, read_rows
from annotations.bundles.records import ROW_SPECS, RowSpec
from annotations.core.bulk_writes import write_in_batches
from annotations.datasets.models import Sentence, Target
from annotations.jobs.models import Job
from annotations.runs.models import Batch
from annotations.studies.models import Study
from simplifier.errors import InputError


class BundleLine(NamedTuple):
    spec: RowSpec
    number: int
    row: tuple[Any, ...]


def copy_rows(root: BundleRoot, study: Study, batch: Batch, job: Job | None) -> None:
    """Store all rows under `root` in `study` and `batch`, reporting progress to `job`."""
    write_in_batches(_read_lines(root), sum(count_lines(root)), _RowWriter(study, batch).write, job)
    dataset = study.dataset
    study.runs.set(dataset.runs.all())
    given_targets = Target.objects.filter(sentence__dataset=dataset, given=True)
    dataset.sentence_count = dataset.sentences.count()
    dataset.document_count = dataset.sentences.order_by().values("document").distinct().count()
    dataset.target_count, dataset.gold_count = (
        given_targets.count(),
        given_targets.exclude(gold=[]).count(),
    )
    references = dataset.sentences.values_list("references", flat=True).iterator()
    dataset.reference_count = max(map(len, references), default=0)
    dataset.save()


def _read_lines(root: BundleRoot) -> Iterator[BundleLine]:
    for expected in ROW_SPECS:
        spec = _drop_absent_fields(root, expected)
        yield from (BundleLine(spec, *row) for row in read_rows(root, spec))


def _drop_absent_fields(root: BundleRoot, spec: RowSpec) -> RowSpec:
    with open_file(root, spec.path) as file:
        heading = file.readline(MAX_LINE_BYTES)
    absent = [name for name in spec.optional.split() if f'"{name}"'.encode() not in heading]
    return replace(spec, fields=" ".join(n for n in spec.fields.split() if n not in absent))


class _RowWriter:
    def __init__(self, study: Study, batch: Batch) -> None:
        self.parents = {
            "study": study.pk,
            "dataset": study.dataset_id,
            "batch": batch.pk,
            "researcher": study.dataset.owner_id,
        }
        self.new_ids: dict[type[Model], dict[int, int]] = {r.model: {} for r in ROW_SPECS}

    def write(self, lines: list[BundleLine]) -> None:
        for spec, group in groupby(lines, lambda line: line.spec):
            self._write_table(spec, list(group))

    def _write_table(self, spec: RowSpec, lines: list[BundleLine]) -> None:
        model, new_ids = spec.model, self.new_ids[spec.model]
        fields: list[Any] = [model._meta.get_field(name) for name in spec.columns[1:]]
        owned = {field.name for field in model._meta.fields} & self.parents.keys()
        fixed = {f"{name}_id": self.parents[name] for name in owned}
        instances: list[Any] = [model(**fixed, **self._remap_ids(fields, line)) for line in lines]
        if model is Sentence:
            for position, sentence in enumerate(instances, len(new_ids)):
                sentence.position = position
        model._default_manager.bulk_create(instances)
        new_ids.update((line.row[0], new.pk) for line, new in zip(lines, instances, strict=True))

    def _remap_ids(self, fields: list[Any], line: BundleLine) -> dict[str, Any]:
        values = {}
        for field, value in zip(fields, line.row[1:], strict=True):
            if field.is_relation and value is not None:
                if value not in (new_ids := self.new_ids[field.related_model]):
                    raise InputError(
                        f"{line.spec.path}, line {line.number}: there is no {field.name} {value}."
                    )
                value = new_ids[value]
            values[field.attname] = value
        return values
