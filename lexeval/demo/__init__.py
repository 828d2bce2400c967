"""The demo: bundled sentences run through the real systems, and three studies of the outputs."""

from django.db import transaction

from annotations.accounts.models import Researcher
from annotations.datasets.models import Dataset
from annotations.datasets.storage import import_dataset
from annotations.questionnaires.simulation import simulate_study
from annotations.reports.cache import request_report
from annotations.runs.launching import launch_batch
from annotations.runs.progress import finish_here, retry_batch
from annotations.runs.specs import RunSpec
from annotations.studies.drafts import create_study
from annotations.studies.launching import launch_study
from annotations.studies.models import Study
from annotations.studies.settings import StudySettings
from simplifier.errors import InputError
from simplifier.lang import get_language

SYSTEMS = ["frequency", "lexsis", "cassa", "dictionary"]


def create_demo(owner: Researcher, language: str) -> Study:
    """Idempotently create the demo in `language` for `owner`, and return the open study."""
    name, pilot_name = f"demo-{language}", f"demo-{language}-simulated-pilot"
    studies = Study.objects.filter(dataset__owner=owner)
    if existing := studies.filter(name=name).first():
        return existing
    dataset = _run_systems(owner, language)
    with transaction.atomic():
        pilot = _open_study(
            dataset, StudySettings(name=pilot_name, pilot=True, judgements_per_item=5)
        )
        simulate_study(pilot)
        rating = _open_study(
            dataset, StudySettings(name=f"{name}-simulated-rating", protocol="rating", pilot=True)
        )
        simulate_study(rating)
        study = _open_study(
            dataset, StudySettings(name=name, recruitment="open", items_per_annotator=12)
        )
    request_report(pilot)
    request_report(rating)
    return study


def _run_systems(owner: Researcher, language: str) -> Dataset:
    name = f"Demo sentences in {get_language(language).name}"
    file = get_language(language).demo_file
    if file is None:
        raise InputError(f"There are no demo sentences for language {language!r}.")
    dataset = Dataset.objects.filter(owner=owner, name=name).first() or import_dataset(
        owner, name, language, file.read_bytes(), f"{language}.tsv"
    )
    batch = dataset.batches.first() or launch_batch(
        dataset, [RunSpec(system=system) for system in SYSTEMS]
    )
    retry_batch(batch)
    finish_here(batch)
    return dataset


def _open_study(dataset: Dataset, settings: StudySettings) -> Study:
    study = create_study(dataset, list(dataset.runs.all()), settings)
    launch_study(study)
    return study
