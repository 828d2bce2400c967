"""Launching a batch: its runs, and a job for each chunk of the dataset."""

from collections.abc import Sequence

from django.db import transaction

from annotations.datasets.models import Dataset
from annotations.jobs.queue import enqueue_jobs
from annotations.runs.chunks import run_chunk
from annotations.runs.models import GOLD, Batch, Chunk, Run
from annotations.runs.specs import RunSpec, check_spec, check_specs
from simplifier.errors import InputError
from simplifier.systems import list_comparisons
from simplifier.systems.spec import Variant

# Small enough that workers share a batch and a crash costs little; large enough to batch well.
CHUNK_SIZE_RANGE = range(50, 500)
TARGET_CHUNK_COUNT = 20


def launch_batch(
    dataset: Dataset, specs: Sequence[RunSpec], identifier: RunSpec | str | None = None
) -> Batch:
    """Queue the runs `specs` on `dataset`.

    `identifier` finds the complex words for every run: a spec, a run's label or a system's name.
    """
    checked = check_specs(dataset, specs)
    if identifier and isinstance(identifier, str):
        by_label = {spec.label: spec for spec in checked}
        identifier = by_label.get(identifier) or RunSpec(system=identifier)
    identifier_spec = None
    if isinstance(identifier, RunSpec) and not dataset.target_count:
        identifier_spec = check_spec(dataset, identifier).model_dump(exclude={"rank_only"})
    with transaction.atomic():
        batch = create_batch(dataset, checked, identifier=identifier_spec)
        queue_chunks(split_into_chunks(batch))
    return batch


def launch_comparison(dataset: Dataset, name: str) -> Batch:
    """Queue a paper's experiment on `dataset`. `name` is that of the paper's system."""
    comparisons = list_comparisons(dataset.language)
    if name not in comparisons:
        raise InputError(
            f"There is no comparison “{name}” in {dataset.get_language_display()}. "
            f"Choose from: {', '.join(comparisons) or 'none'}."
        )
    comparison = comparisons[name]
    specs = [_build_spec(variant) for variant in comparison.variants]
    if comparison.gold and dataset.gold_count:
        specs.append(RunSpec(system=GOLD))
    return launch_batch(dataset, specs, _build_spec(comparison.identifier))


def _build_spec(variant: Variant) -> RunSpec:
    return RunSpec(system=variant.system, label=variant.label, options=dict(variant.options))


def create_batch(dataset: Dataset, specs: Sequence[RunSpec], **fields: object) -> Batch:
    """Create a batch with `fields` and the runs `specs` on `dataset`.

    A label that an earlier batch uses gets a numeric suffix, so that labels stay unique.
    """
    dataset.lock()
    batch = Batch.objects.create(dataset=dataset, **fields)
    existing = set(dataset.runs.values_list("label", flat=True))
    reserved = existing | {spec.label for spec in specs}
    runs = []
    for spec in specs:
        label, number = spec.label, 1
        while label in (existing if number == 1 else reserved):
            number += 1
            label = f"{spec.label} ({number})"
        runs.append(Run(dataset=dataset, batch=batch, **spec.model_dump() | {"label": label}))
    Run.objects.bulk_create(runs)
    return batch


def split_into_chunks(batch: Batch) -> list[Chunk]:
    """Return unsaved chunks that cover the dataset of `batch`."""
    total = batch.dataset.sentence_count
    size = min(max(total // TARGET_CHUNK_COUNT, CHUNK_SIZE_RANGE.start), CHUNK_SIZE_RANGE.stop)
    return [
        Chunk(batch=batch, start=start, stop=min(start + size, total))
        for start in range(0, total, size)
    ]


def queue_chunks(chunks: list[Chunk]) -> None:
    """Save `chunks`, and enqueue a job for each."""
    Chunk.objects.bulk_create(chunks, batch_size=100)
    jobs = enqueue_jobs(run_chunk, [{"chunk_id": chunk.pk} for chunk in chunks])
    for chunk, job in zip(chunks, jobs, strict=True):
        chunk.job = job
    Chunk.objects.bulk_update(chunks, ["job"], batch_size=500)
