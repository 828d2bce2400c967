"""Storing a chunk's outputs atomically, exactly once."""

from dataclasses import dataclass, field

from django.db import transaction

from annotations.datasets.models import Sentence, Target
from annotations.jobs.models import Interrupted, Job
from annotations.runs.models import Chunk, Output
from annotations.runs.provenance import record_provenance
from simplifier.records import Provenance


@dataclass
class ChunkResults:
    """What a chunk's job has computed and not yet stored."""

    outputs: list[Output] = field(default_factory=list)
    profiled_targets: list[Target] = field(default_factory=list)
    provenance: dict[int, Provenance] = field(default_factory=dict)
    # Error messages by run id.
    load_errors: dict[int, str] = field(default_factory=dict)
    targets: dict[int, dict[tuple[int, int], Target]] = field(default_factory=dict)

    def get_target(self, sentence: Sentence, start: int, end: int) -> Target:
        """Return the target of `sentence` from `start` to `end`, unsaved if it is new."""
        by_span = self._index_targets(sentence)
        if (start, end) not in by_span:
            text = sentence.text[start:end]
            by_span[start, end] = Target(
                sentence=sentence, start=start, end=end, text=text, given=False
            )
        return by_span[start, end]

    def list_targets(self, sentence: Sentence) -> list[Target]:
        """Return the stored and new targets of `sentence`, ordered by span."""
        return [target for _, target in sorted(self._index_targets(sentence).items())]

    def _index_targets(self, sentence: Sentence) -> dict[tuple[int, int], Target]:
        if sentence.pk not in self.targets:
            self.targets[sentence.pk] = {(t.start, t.end): t for t in sentence.targets.all()}
        return self.targets[sentence.pk]


@transaction.atomic
def store_chunk(job: Job, chunk: Chunk, sentences: list[Sentence], results: ChunkResults) -> None:
    """Store the `results` for the `sentences` of `chunk`, if `job` still owns it."""
    # Batches of one dataset share the targets that they find, so their writes are serialized.
    chunk.batch.dataset.lock()
    job.report_progress(len(sentences), len(sentences))
    unstored = Chunk.objects.filter(pk=chunk.pk, job=job, stored=False)
    if not unstored.update(stored=True, uploaded=[]):
        raise Interrupted
    runs = {run.pk: run for run in chunk.batch.runs.all()}
    for pk in runs.keys() & results.provenance.keys():
        record_provenance(runs[pk], results.provenance[pk])
    for pk in runs.keys() & results.load_errors.keys():
        _create_failed_chunk(job, chunk, pk, results.load_errors[pk])
    _store_targets(results.profiled_targets)
    run_ids = [pk for pk in runs if chunk.run_id in (None, pk)]
    _store_outputs(results.outputs, run_ids, sentences)


def _create_failed_chunk(job: Job, chunk: Chunk, run_id: int, reason: str) -> None:
    """Give `run_id` its own failed chunk, which keeps it unfinished until a retry."""
    span = {"start": chunk.start, "stop": chunk.stop}
    failed = Chunk.objects.create(batch=chunk.batch, run_id=run_id, **span)
    failed.job = Job.objects.create(
        queue=job.queue,
        name=job.name,
        arguments={"chunk_id": failed.pk},
        status=Job.Status.FAILED,
        error=reason,
    )
    failed.save(update_fields=["job"])


def _store_outputs(outputs: list[Output], run_ids: list[int], sentences: list[Sentence]) -> None:
    """After a retry of failed sentences, the outputs that had not failed are kept as they are."""
    existing = Output.objects.filter(run__in=run_ids, sentence__in=sentences)
    existing.exclude(error="").delete()
    kept = set(existing.values_list("run", "sentence", "target"))
    Output.objects.bulk_create(
        output
        for output in outputs
        if output.run_id in run_ids
        and (output.run_id, output.sentence_id, output.target and output.target.pk) not in kept
    )


def _store_targets(targets: list[Target]) -> None:
    """Upsert, since another batch may have stored the same new target concurrently."""
    for is_new in (False, True):
        Target.objects.bulk_create(
            [target for target in targets if target._state.adding == is_new],
            update_conflicts=True,
            unique_fields=["sentence", "start", "end"] if is_new else ["id"],
            update_fields=["profile"],
        )
