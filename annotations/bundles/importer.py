"""Loads a bundle as a closed study with its own dataset and runs.

The import is atomic but not one transaction, which on SQLite would block annotators for minutes.
The dataset stays hidden until every row is stored and verified, and is deleted on failure.
"""

import math
from pathlib import Path
from typing import IO, Annotated, Any, Literal

from django.db import DataError, IntegrityError, transaction
from django.utils import timezone
from pydantic import AfterValidator, BeforeValidator, Field

from annotations.accounts.models import Researcher
from annotations.bundles.models import BundleImport
from annotations.bundles.reader import BundleRoot, open_bundle, read_json
from annotations.bundles.records import MANIFEST
from annotations.bundles.row_storage import copy_rows
from annotations.datasets.models import Dataset
from annotations.datasets.staging import publish_dataset, stage_dataset
from annotations.protocols.common.questions import Line, Settings
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Edges
from annotations.reports.data.loading import load_study_data
from annotations.reports.models import BandEdges
from annotations.reports.sections.results_json import summarise_results
from annotations.runs.models import Batch
from annotations.runs.specs import RunSpec
from annotations.statistics.coefficients import NO_PAIRED_VARIATION
from annotations.studies.drafts import require_unique_name
from annotations.studies.models import Study
from annotations.studies.settings import Name, StudySettings
from annotations.studies.upgrades import pin_exclusion_rules, pin_panel_design
from annotations.studies.wording import Wording
from annotations.web.links import make_token
from simplifier.errors import InputError, validate
from simplifier.lang import parse_language_tag

# Raised while loading a study whose rows are well typed but mutually inconsistent.
INCONSISTENCY_ERRORS = (
    DataError,
    IntegrityError,
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)


class Manifest(Settings):
    format: Literal[1, 2]
    dataset: Line = Field(max_length=200)
    language: Annotated[str, AfterValidator(parse_language_tag)]
    pooled: bool
    extra_columns: list[str]
    identifier: RunSpec | None
    eligible: int = Field(ge=0, lt=2**31)
    settings: Annotated[StudySettings, BeforeValidator(pin_exclusion_rules)]
    wording: Wording
    edges: Edges


class StudyName(Settings):
    name: Name


def import_bundle(
    source: Path | IO[bytes],
    owner: Researcher,
    name: str | None = None,
    record: BundleImport | None = None,
) -> Study:
    """Import the directory or zip file `source` for `owner`. `name` overrides the study's name.

    A job passes its `record`, which receives the progress and the result.
    """
    with open_bundle(source) as root:
        manifest, name = read_manifest(root, owner, name)
        dataset = _build_dataset(manifest, owner)
        with stage_dataset(dataset):
            study = _create_study(manifest, dataset)
            _import_rows(study, root, manifest, record)
            _publish_study(study, name, record)
    return study


def read_manifest(root: BundleRoot, owner: Researcher, name: str | None) -> tuple[Manifest, str]:
    """Return the manifest under `root` and the study's name, which must be unused by `owner`."""
    manifest = validate(Manifest, read_json(root, MANIFEST), where=MANIFEST)
    if manifest.format == 1:
        settings = pin_panel_design(manifest.settings.model_dump(mode="json"))
        manifest = manifest.model_copy(update={"settings": StudySettings.model_validate(settings)})
    name = validate(StudyName, {"name": name or manifest.settings.name}).name
    require_unique_name(owner, name)
    return manifest, name


def _import_rows(
    study: Study, root: BundleRoot, manifest: Manifest, record: BundleImport | None
) -> None:
    published = read_json(root, "results.json")
    identifier = manifest.identifier and manifest.identifier.model_dump()
    batch = Batch.objects.create(dataset=study.dataset, identifier=identifier)
    try:
        copy_rows(root, study, batch, record.job if record else None)
        _check_results(study, published)
    except InputError:
        raise
    except INCONSISTENCY_ERRORS as error:
        raise InputError(
            "The files in the bundle's data folder do not fit together. Export it again."
        ) from error


@transaction.atomic
def _publish_study(study: Study, name: str, record: BundleImport | None) -> None:
    require_unique_name(study.dataset.owner, name)
    study.name = study.settings["name"] = name
    study.save()
    publish_dataset(study.dataset)
    study.reload()
    if record:
        record.job.report_progress(1, 1)
        record.study = study
        record.save(update_fields=["study"])


def _build_dataset(manifest: Manifest, owner: Researcher) -> Dataset:
    return Dataset(
        owner=owner,
        name=manifest.dataset,
        language=manifest.language,
        pooled=manifest.pooled,
        extra_columns=manifest.extra_columns,
        notes=[
            "Imported from a report bundle, which holds only the sentences that its study used."
        ],
    )


def _create_study(manifest: Manifest, dataset: Dataset) -> Study:
    """Create the study under a random placeholder name, which publishing replaces."""
    study = Study.objects.create(
        dataset=dataset,
        name=make_token(),
        settings=manifest.settings.model_dump(mode="json"),
        frozen_wording=manifest.wording.model_dump(mode="json"),
        status=Study.Status.CLOSED,
        pilot=manifest.settings.pilot,
        seed=manifest.settings.seed,
        eligible=manifest.eligible,
        launched_at=timezone.now(),
    )
    BandEdges.objects.create(study=study, edges=manifest.edges.model_dump(mode="json"))
    return study


def _check_results(study: Study, published: Any) -> None:
    """Raise `InputError` unless the imported rows reproduce the `published` results."""
    results = summarise_results(Analysis(load_study_data(study)))
    for part in ("systems", "agreement"):
        # Iterate over the bundle's keys: a later release may have more outcomes.
        for name in results[part]:
            for key, entry in published[part][name].items():
                actual, expected = results[part][name][key], entry["value"]
                # Release 0.1.0 stated a kappa of 1 where only singly rated items vary.
                if actual.get("reason") == NO_PAIRED_VARIATION and _are_equal(expected, 1):
                    continue
                if not _are_equal(actual["value"], expected):
                    raise InputError(
                        f"The bundle's data gives {actual['value']} for {part}.{name}.{key}, but "
                        f"its results.json says {expected}. It was changed after export."
                    )


def _are_equal(first: float | None, second: float | None) -> bool:
    if first is None or second is None:
        return first is second
    return math.isclose(first, second, abs_tol=1e-7)
