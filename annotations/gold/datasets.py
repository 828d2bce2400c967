"""Creates a dataset from a study's gold, with copies of the study's runs for scoring."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db import transaction

from annotations.core.bulk_writes import insert_rows, split_batches, write_in_batches
from annotations.datasets.models import Dataset, Target
from annotations.datasets.staging import publish_dataset, stage_dataset
from annotations.datasets.storage import build_dataset, store_sentences
from annotations.gold.erasure import erase_withdrawn_words
from annotations.gold.files import get_gold_name, is_simulated, read_gold
from annotations.gold.models import GoldOrigin
from annotations.gold.reranking import ranks_gold
from annotations.gold.substitutes import require_gold
from annotations.gold.tallies import is_large
from annotations.jobs.models import Interrupted, Job
from annotations.jobs.queue import enqueue_job
from annotations.jobs.registry import job
from annotations.questionnaires.models import Annotator
from annotations.runs.launching import launch_batch
from annotations.runs.models import GOLD, Batch, Output, Run
from annotations.runs.specs import RunSpec
from annotations.studies.cases import find_sentence_runs
from annotations.studies.models import Study
from simplifier.io import DatasetFile

COPIED_FIELDS = ("candidates", "substitute", "text", "trace", "error", "corrected")


def start_gold_dataset(study: Study) -> Dataset | None:
    """Create and return the gold dataset of `study`; or, if large, enqueue `study.gold_job`."""
    require_gold(study)
    if not is_large(study):
        return create_gold_dataset(study)
    with transaction.atomic():
        study.refresh_from_db(fields=["gold_job"], from_queryset=Study.objects.select_for_update())
        if not (study.gold_job and study.gold_job.pending):
            study.gold_job = enqueue_job(run_gold_dataset_job, study_id=study.pk)
            study.save(update_fields=["gold_job"])
    return None


@job("create_gold_dataset", queue="interactive")
def run_gold_dataset_job(job: Job, study_id: int) -> int:
    return job.result or create_gold_dataset(Study.objects.get(pk=study_id), job).pk


def create_gold_dataset(study: Study, job: Job | None = None) -> Dataset:
    """Create a dataset from the gold of `study`, with the same owner and collaborators.

    It gets copies of the study's runs, and a job for its gold run.
    """
    withdrawn = study.annotators.filter(status=Annotator.Status.WITHDRAWN)
    withdrawn_count = withdrawn.count()
    gold, source = list(read_gold(study, job)), study.dataset
    origin = "simulated judgements" if is_simulated(study) else "judgements"
    note = f"The gold comes from the {origin} of the {study.config.protocol} study “{study.name}”."
    content = DatasetFile([each.record for each in gold], notes=[note])
    dataset = build_dataset(get_gold_name(study), source.language, content)
    dataset.owner = source.owner
    if ranks_gold(study) and study.runs.count() == 1:
        dataset.pooled = source.pooled
    else:
        dataset.pooled |= not require_gold(study).is_typed
    with stage_dataset(dataset):
        store_sentences(dataset, content, job)
        _copy_runs(study, dataset, [pk for each in gold for pk in each.sources], job)
        with transaction.atomic():
            # Recorded with the dataset, so that a job that runs again makes no second one.
            if job and not job.filter_leased().update(result=dataset.pk):
                raise Interrupted
            source.lock()  # A withdrawal either sees this dataset, or is counted below.
            publish_dataset(dataset)
            GoldOrigin.objects.create(study=study, dataset=dataset)
            if withdrawn.count() != withdrawn_count:
                erase_withdrawn_words(study, [pk for each in gold for pk in each.sources])
            dataset.collaborators.set(source.collaborators.all())
            launch_batch(dataset, [RunSpec(system=GOLD)])
            Study.objects.filter(pk=study.pk).update(gold_dataset=dataset)
    return dataset


def _copy_runs(study: Study, dataset: Dataset, sources: list[int], job: Job | None) -> None:
    """`sources` holds, for each target of `dataset` in order, its id in the study's dataset."""
    if not (runs := _list_runs_to_copy(study)):
        return
    targets = Target.objects.filter(sentence__dataset=dataset).values_list("sentence", "pk")
    target_map = dict(zip(sources, targets, strict=True))
    batch = Batch.objects.create(dataset=dataset, notes=[f"Copied from “{study.dataset}”."])
    copies = {run.pk: _copy_run(run, batch) for run in runs}
    insert = partial(insert_rows, Output, ("run", "sentence", "target", *COPIED_FIELDS))
    write_in_batches(_remap_outputs(copies, target_map), len(runs) * len(target_map), insert, job)


def _list_runs_to_copy(study: Study) -> list[Run]:
    """A study that ranks the gold represents its whole dataset, so all finished runs are copied."""
    available = study.dataset.runs.finished() if ranks_gold(study) else study.runs
    runs = list(available.exclude(system=GOLD))
    sentence_runs = find_sentence_runs(runs)
    return [run for run in runs if run not in sentence_runs]


def _copy_run(run: Run, batch: Batch) -> int:
    field_names = ("label", "system", "options", "rank_only", "provenance")
    fields = {name: getattr(run, name) for name in field_names}
    return Run.objects.create(dataset=batch.dataset, batch=batch, **fields).pk


def _remap_outputs(
    copies: dict[int, int], target_map: dict[int, tuple[int, int]]
) -> Iterator[tuple[Any, ...]]:
    # No cursor stays open between batches: on SQLite, that would keep this job from writing.
    for targets in split_batches(target_map):
        outputs = Output.objects.filter(run__in=list(copies), target__in=targets)
        for run, target, *copied in outputs.values_list("run", "target", *COPIED_FIELDS):
            yield copies[run], *target_map[target], *copied
