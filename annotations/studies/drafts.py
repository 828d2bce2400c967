"""Creates, edits, clones and deletes studies that are not yet launched."""

from collections.abc import Sequence
from itertools import chain, count

from django.db import transaction

from annotations.accounts.models import Researcher
from annotations.core.bulk_writes import delete_in_batches, list_ids
from annotations.datasets.models import Dataset
from annotations.jobs.dispatch import is_large
from annotations.jobs.models import Job
from annotations.jobs.queue import enqueue_job
from annotations.jobs.registry import job
from annotations.runs.models import Run
from annotations.studies.cases import find_sentence_runs
from annotations.studies.item_storage import ItemSet, build_item_set, store_items, update_items
from annotations.studies.models import Item, SampledTarget, Study
from annotations.studies.settings import StudySettings
from annotations.studies.wording_validation import validate_wording
from simplifier.errors import InputError


def create_study(dataset: Dataset, runs: Sequence[Run], settings: StudySettings) -> Study:
    """Create a draft of `runs` on `dataset`. A large draft's items are built by `study.job`."""
    return _save_draft(Study(dataset=dataset), runs, settings)


def edit_study(study: Study, runs: Sequence[Run], settings: StudySettings) -> None:
    """Replace the `runs` and `settings` of the draft `study`, and rebuild its items."""
    with transaction.atomic():
        draft = lock_draft(study.pk)
    _save_draft(draft, runs, settings)
    study.reload()


def clone_study(study: Study) -> Study:
    """Return a new draft with the runs and settings of `study`."""
    name = suggest_name(study.dataset.owner, study.name)
    settings = study.config.model_copy(update={"name": name})
    return create_study(study.dataset, list(study.runs.all()), settings)


def delete_study(study: Study) -> None:
    """Delete the draft `study` in short transactions. A concurrent launch rebuilds and keeps it."""
    with transaction.atomic():
        lock_draft(study.pk)
        Study.objects.filter(pk=study.pk).update(built={})
        items, sample = list_ids(study.items.all()), list_ids(study.sample.all())
    delete_in_batches(Item, items)
    delete_in_batches(SampledTarget, sample)
    with transaction.atomic():
        lock_draft(study.pk).delete()


def lock_study(pk: int) -> Study:
    """Return study `pk`, locked for this transaction. Raise `InputError` if its job is pending."""
    study = Study.objects.select_for_update().get(pk=pk)
    if study.is_preparing:
        raise InputError(f"'{study.name}' is still being prepared. Try again when that is done.")
    return study


def lock_draft(pk: int) -> Study:
    """Like `lock_study`, but also raise `InputError` if study `pk` is launched."""
    study = lock_study(pk)
    if not study.is_draft:
        raise InputError(f"'{study.name}' is launched, so it is frozen. Clone it to make changes.")
    return study


def require_unique_name(owner: Researcher, name: str, study: int | None = None) -> None:
    """Raise `InputError` if `owner` has a study called `name`, other than the id `study`."""
    named = Study.objects.filter(dataset__owner=owner, dataset__hidden=False, name=name)
    if set(named.values_list("pk", flat=True)) - {study}:
        raise InputError(f"There is already a study named '{name}'. Choose another name.")


def suggest_name(owner: Researcher, requested: str) -> str:
    """Return `requested`, with a numeric suffix if `owner` has a study of that name."""
    existing_names = set(Study.objects.filter(dataset__owner=owner).values_list("name", flat=True))
    stem = " ".join(requested.split())[:90].strip()
    names = chain([stem], (f"{stem} ({number})" for number in count(2)))
    return next(name for name in names if name not in existing_names)


def prepare_draft(study: Study, runs: Sequence[Run], settings: StudySettings) -> ItemSet | None:
    """Validate `settings` and set them on `study`, without saving it.

    Returns its items from `runs`, or None if computing them needs a job.
    """
    _validate_runs(study.dataset, runs, settings)
    study.configure(settings.model_copy(update={"unit": _choose_unit(runs, settings)}))
    validate_wording(study.wording, study.config)
    if study.dataset.is_large:
        return None
    item_set = build_item_set(study, runs)
    return None if is_large(stored_items=len(item_set.items)) else item_set


def _save_draft(study: Study, runs: Sequence[Run], settings: StudySettings) -> Study:
    """The items are computed first, so that the transaction is short."""
    item_set = prepare_draft(study, runs, settings)
    with transaction.atomic():
        study.dataset.lock()
        _validate_runs(study.dataset, runs, settings)
        require_unique_name(study.dataset.owner, settings.name, study.pk)
        if study.pk:
            lock_draft(study.pk)
        study.job, study.built = None, {}
        study.save()
        study.runs.set(runs)
        if item_set:
            store_items(study, item_set)
        else:
            study.job = enqueue_job(build_draft, study=study.pk)
            study.save(update_fields=["job"])
    return study


@job("build_study_items", queue="interactive")
def build_draft(job: Job, study: int) -> None:
    # Nothing else changes a study while its job is pending, so no lock is needed.
    if draft := Study.objects.filter(pk=study, status=Study.Status.DRAFT).first():
        update_items(draft, job)


def _validate_runs(dataset: Dataset, runs: Sequence[Run], settings: StudySettings) -> None:
    if not runs and settings.build_protocol().requires_systems:
        raise InputError(f"A {settings.protocol} study needs the outputs of at least one system.")
    finished = set(Run.objects.filter(dataset=dataset).finished())
    for run in runs:
        if run not in finished:
            raise InputError(f"'{run.label}' is not a finished run on this dataset.")
    if settings.sampling.outputs_differ and len(runs) < 2:
        raise InputError("Sampling targets with two different outputs needs at least two systems.")


def _choose_unit(runs: Sequence[Run], settings: StudySettings) -> str:
    sentence_runs = find_sentence_runs(runs)
    if sentence_runs and (
        settings.unit == "word" or not settings.build_protocol().accepts_sentences
    ):
        raise InputError(
            f"'{sentence_runs[0].label}' has whole rewritten sentences. Leave it out, or judge "
            "whole sentences in a pairs, rating or ranking study."
        )
    needs_sentences = sentence_runs or settings.build_protocol().measures_reading
    unit = settings.unit or ("sentence" if needs_sentences else "word")
    if unit == "sentence" and settings.sampling.per_band:
        raise InputError("Bands are of words, so whole sentences cannot be sampled by band.")
    return unit
