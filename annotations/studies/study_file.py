"""The study file: a study's settings, with its dataset and systems, as YAML."""

from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from django.http import StreamingHttpResponse
from pydantic import BeforeValidator, Field, field_validator, model_validator

from annotations.accounts.models import Researcher
from annotations.datasets.models import Dataset
from annotations.datasets.staging import purge_dataset
from annotations.datasets.storage import import_dataset
from annotations.protocols.common.questions import Line, Settings
from annotations.runs.launching import launch_batch
from annotations.runs.models import UPLOAD, Run
from annotations.runs.progress import finish_here as finish_batch
from annotations.runs.specs import RunSpec
from annotations.runs.uploads import upload_outputs
from annotations.studies.drafts import create_study, require_unique_name
from annotations.studies.launching import launch_study, run_study_job
from annotations.studies.models import Study
from annotations.studies.settings import LanguageTag, Name, StudySettings
from annotations.studies.typed_yaml import read_yaml
from annotations.studies.wording import build_wording
from annotations.studies.wording_validation import validate_wording
from annotations.web.downloads import stream_lines
from simplifier.errors import InputError, validate
from simplifier.io import ReadOptions, parse_columns, read_file
from simplifier.io.references import MAX_REFERENCES
from simplifier.lang.tags import match_language

Columns = Annotated[dict[str, list[int | str]], BeforeValidator(parse_columns)]


class SystemEntry(Settings):
    """A system to run, or a file of another system's outputs."""

    system: Name | None = None
    label: Name | None = None
    options: dict[str, Any] = {}
    rank_only: bool = False
    outputs: Line | None = None
    columns: Columns = {}
    encoding: Line | None = None

    @model_validator(mode="before")
    @classmethod
    def accept_bare_name(cls, entry: Any) -> Any:
        if isinstance(entry, dict):
            return {key: value for key, value in entry.items() if value is not None}
        return {"system": entry}

    @model_validator(mode="after")
    def validate_source(self) -> Self:
        if bool(self.system) == bool(self.outputs):
            raise ValueError("give either `system` or `outputs`")
        if self.outputs and (self.options or self.rank_only):
            raise ValueError("a file of outputs takes no options")
        if self.system and (self.columns or self.encoding):
            raise ValueError("`columns` and `encoding` are for a file of `outputs`")
        return self

    @property
    def name(self) -> str:
        return self.label or self.system or _parse_path(self.outputs or "").stem


class StudyFile(StudySettings):
    language: LanguageTag | None = None
    dataset: Line | None = None
    references: list[Line] = Field([], max_length=MAX_REFERENCES)
    columns: Columns = {}
    encoding: Line | None = None
    sentence_per_line: bool | None = None
    skip_missing_targets: bool = False
    systems: list[SystemEntry] = Field([], max_length=100)
    # The label of the system whose complex words all the systems share.
    identifier: Name | None = None

    @field_validator("protocol", "recruitment", "unit", "primary_outcome", mode="before")
    @classmethod
    def accept_any_case(cls, value: Any) -> Any:
        return value.lower() if isinstance(value, str) else value

    @field_validator("systems", mode="before")
    @classmethod
    def accept_one_line(cls, value: Any) -> Any:
        return value.split(",") if isinstance(value, str) else value

    @field_validator("references", mode="before")
    @classmethod
    def accept_one_path(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value

    @model_validator(mode="after")
    def validate_labels(self) -> Self:
        labels = [entry.name for entry in self.systems]
        if repeated := [label for label in labels if labels.count(label) > 1]:
            raise ValueError(f"two systems are labelled '{repeated[0]}': give each its own label")
        return self

    def extract_settings(self) -> StudySettings:
        return StudySettings(**{name: getattr(self, name) for name in StudySettings.model_fields})


def read_study_file(data: bytes, name: str) -> StudyFile:
    """Parse and validate the YAML `data`. Errors cite the file `name`."""
    values = {key: value for key, value in read_yaml(data, name).items() if value is not None}
    return validate(StudyFile, values, where=name)


def create_from_file(path: Path, owner: Researcher, launch: bool = True) -> Study:
    """Import, run and, with `launch`, launch the study file at `path`; undo it all on failure.

    It runs in this process and opens the paths in the file, so it is for the command line only.
    """
    file = read_study_file(read_file(path), path.name)
    if not file.dataset or not file.language:
        raise InputError(f"{path.name}: '{'language' if file.dataset else 'dataset'}' is missing.")
    require_unique_name(owner, file.name)
    # Validated here too, so that an error is reported before the systems run.
    validate_wording(build_wording(file, file.language), file)
    source = path.parent / _parse_path(file.dataset).expanduser()
    options = ReadOptions.from_values(dict(file))
    paths = [path.parent / _parse_path(each).expanduser() for each in file.references]
    references = [(read_file(each), each.name) for each in paths]
    dataset = import_dataset(
        owner, file.name, file.language, read_file(source), source.name, options, references
    )
    try:
        study = create_study(
            dataset, _make_runs(dataset, file, path.parent), file.extract_settings()
        )
        run_study_job(study)
        if launch:
            launch_study(study)
            run_study_job(study)
    except BaseException:
        Dataset.objects.filter(pk=dataset.pk).update(hidden=True)
        purge_dataset(dataset.pk)
        raise
    return study


def _parse_path(path: str) -> Path:
    return Path(path.replace("\\", "/"))


def _make_runs(dataset: Dataset, file: StudyFile, directory: Path) -> list[Run]:
    """All systems are validated and queued before any is run."""
    specs = [
        RunSpec(system=e.system.lower(), label=e.name, options=e.options, rank_only=e.rank_only)
        for e in file.systems
        if e.system
    ]
    batches = [launch_batch(dataset, specs, file.identifier)] if specs else []
    for entry in file.systems:
        if entry.outputs:
            source = directory / _parse_path(entry.outputs).expanduser()
            options = ReadOptions.from_values(dict(entry))
            run = upload_outputs(
                dataset, entry.name, read_file(source), source.name, options=options
            )
            batches.append(run.batch)
    for batch in batches:
        finish_batch(batch)
    return list(dataset.runs.all())


def create_from_upload(dataset: Dataset, data: bytes, name: str) -> Study:
    """Create a draft on `dataset` from the study file `data`, matching its systems by run label.

    No path in the file is opened.
    """
    file = read_study_file(data, name)
    if file.language and not match_language(file.language, [dataset.language]):
        raise InputError(
            f"{name} is for '{file.language}', but the dataset is '{dataset.language}'."
        )
    runs = {run.label: run for run in dataset.runs.all()}
    if missing := [entry.name for entry in file.systems if entry.name not in runs]:
        raise InputError(
            f"{name}: the dataset has no run labelled '{missing[0]}'. Run or upload it first. "
            f"Its runs are: {', '.join(runs) or 'none'}."
        )
    return create_study(dataset, [runs[e.name] for e in file.systems], file.extract_settings())


def dump_study_file(study: Study) -> str:
    """Return `study` as YAML, without the Prolific completion codes, which authorise payment.

    The paths in it are placeholders for the dataset and for uploaded outputs.
    """
    required = {"name", "protocol", "judgements_per_item", "seed"}
    settings = study.config.model_dump(mode="json", exclude_defaults=True)
    settings |= study.config.model_dump(mode="json", include=required)
    settings.pop("completion_codes", None)
    runs = list(study.runs.select_related("batch"))
    header: dict[str, Any] = {
        "name": study.name,
        "language": study.dataset.language,
        "dataset": "dataset.jsonl",
        "systems": [_dump_run(run, number) for number, run in enumerate(runs, 1)],
    }
    if shared := next((run.batch.identifier for run in runs if run.batch.identifier), None):
        labels = [run.label for run in runs]
        header["identifier"] = shared["label"] if shared["label"] in labels else shared["system"]
    return yaml.safe_dump(header | settings, allow_unicode=True, sort_keys=False, width=100)


def download_study_file(study: Study) -> StreamingHttpResponse:
    return stream_lines([dump_study_file(study)], study.name, "yaml")


def _dump_run(run: Run, number: int) -> dict[str, Any]:
    if run.system == UPLOAD:
        return {"label": run.label, "outputs": f"outputs-{number}.tsv"}
    entry = {"system": run.system, "label": run.label, "options": run.options}
    return {key: value for key, value in (entry | {"rank_only": run.rank_only}).items() if value}
