"""Writes a study's bundle."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

import pandas as pd
from pydantic import ValidationError
from pydantic_core import to_json

from annotations.bundles import tables
from annotations.bundles.records import FORMAT, MANIFEST, ROW_SPECS, RowSpec
from annotations.core.snapshots import read_snapshot
from annotations.reports.band_thresholds import load_edges
from annotations.reports.builder import Progress, build_artifacts
from annotations.reports.cache import check_launched, take_fingerprint
from annotations.reports.data.loading import load_study_data
from annotations.reports.data.loading.judgements import list_typed_questions
from annotations.reports.data.privacy import REMOVED, Disclosure, scrub_settings, scrub_text
from annotations.reports.data.study_data import StudyData
from annotations.reports.drilldown.reviews import add_tag_counts, filter_reviews
from annotations.reports.render.downloads import list_downloads
from annotations.reports.render.sheets import escape_formulas
from annotations.reports.report import Report
from annotations.studies.models import Study
from annotations.studies.study_file import dump_study_file
from simplifier.errors import InputError

STEP_COUNT = 3  # The study's rows, the report, and the report's files.


def export_bundle(
    study: Study,
    directory: Path,
    background: bool = False,
    progress: Progress = lambda *_: None,
    free_text: bool = False,
) -> str:
    """Write the bundle of `study` to `directory` and return its fingerprint.

    `background` and `free_text` are those of `Disclosure`.
    """
    check_launched(study)
    directory = Path(directory)
    try:
        _prepare_directory(directory)
        progress(0, STEP_COUNT)
        with read_snapshot():
            fingerprint = take_bundle_fingerprint(study)
            data, edges = load_study_data(study), load_edges(study)
            if not free_text:
                data = _drop_free_text(data, study)
            _write_tables(study, data, directory, background)
            _write_records(study, directory, Disclosure(background, free_text))
        progress(1, STEP_COUNT)
        artifacts = build_artifacts(data, edges)
        progress(2, STEP_COUNT)
        report = add_tag_counts(artifacts.report, study)
        for path, render in list_downloads(report, lambda: artifacts.pairs).items():
            (directory / path).write_bytes(render())
    except OSError as error:
        raise InputError(
            f"The bundle could not be written to {directory}: {error.strerror}."
        ) from None
    return fingerprint


def take_bundle_fingerprint(study: Study) -> str:
    """Return a hash of the report inputs of `study` and of its tags and notes."""
    reviews = list(filter_reviews(study).values_list("target", "run", "position", "tags", "note"))
    return hashlib.sha256(repr([take_fingerprint(study), reviews]).encode()).hexdigest()


def _list_text_questions(study: Study) -> list[str]:
    """Return the free-text question names. Suggested words are results, not free text."""
    return [question.name for question in study.wording.questions if question.type == "text"]


def _drop_free_text(data: StudyData, study: Study) -> StudyData:
    is_text = data.judgements["question"].isin(_list_text_questions(study))
    return replace(data, judgements=data.judgements[~is_text])


def _prepare_directory(directory: Path) -> None:
    """Remove the files of an earlier export, which could hold withdrawn or private answers."""
    with suppress(FileNotFoundError, ValidationError):
        previous = Report.model_validate_json((directory / "report.json").read_bytes())
        for path in [*list_downloads(previous), "background.csv", "ranks.csv"]:
            (directory / path).unlink(missing_ok=True)
    for name in ("tables", "figures", "data"):
        (directory / name).mkdir(parents=True, exist_ok=True)


def _write_tables(study: Study, data: StudyData, directory: Path, background: bool) -> None:
    builders: dict[str, Callable[[], pd.DataFrame]] = {
        "items.csv": lambda: tables.list_items(data),
        "targets.csv": lambda: tables.list_targets(data),
        "plan.csv": lambda: tables.list_plan(study, data),
        "judgements.csv": lambda: tables.list_judgements(data),
    }
    if data.protocol.has_rankings:
        builders["ranks.csv"] = lambda: tables.list_ranks(data)
    if background:
        builders["background.csv"] = lambda: tables.list_background(study)
    for name, build in builders.items():
        escape_formulas(build()).to_csv(directory / name, index=False, lineterminator="\n")
    systems = {"lexeval": version("lexeval"), "seed": study.seed, "systems": data.info.systems}
    (directory / "resources.json").write_bytes(to_json(systems, indent=2))
    shareable = Study(study.pk, name=study.name, dataset=study.dataset)
    shareable.settings = scrub_settings(study.settings)
    (directory / "study.yaml").write_text(dump_study_file(shareable), encoding="utf-8")


def _write_records(study: Study, directory: Path, disclosure: Disclosure) -> None:
    dataset = study.dataset
    manifest = {
        "format": FORMAT,
        "dataset": dataset.name,
        "language": dataset.language,
        "pooled": dataset.pooled,
        "extra_columns": dataset.extra_columns,
        "identifier": next(
            filter(None, study.runs.values_list("batch__identifier", flat=True)), None
        ),
        "eligible": study.eligible,
        "settings": scrub_settings(study.settings),
        "wording": scrub_settings(study.wording.model_dump(mode="json")),
        "edges": load_edges(study),
    }
    (directory / MANIFEST).write_bytes(to_json(manifest, indent=2))
    filters = _build_sanitisers(study, disclosure)
    for spec in ROW_SPECS:
        with (directory / spec.path).open("wb") as file:
            _write_rows(spec, study, filters, file)


def _build_sanitisers(study: Study, disclosure: Disclosure) -> dict[str, Callable[[Any], Any]]:
    """Return, by column name, the function that redacts text from users or external servers."""
    typed = set(list_typed_questions(study))
    omitted = set() if disclosure.free_text else set(_list_text_questions(study))
    return {
        "answers": lambda answers: {
            k: scrub_text(v) if k in typed else v for k, v in answers.items() if k not in omitted
        },
        "background": lambda answers: {
            k: scrub_text(v) for k, v in answers.items() if disclosure.background
        },
        # A non-empty value is what marks a judgement as flagged.
        "flag": scrub_text if disclosure.free_text else lambda note: REMOVED if note else "",
        **dict.fromkeys(("note", "error"), scrub_text),
    }


def _write_rows(
    spec: RowSpec, study: Study, filters: dict[str, Callable[[Any], Any]], file: IO[bytes]
) -> None:
    columns = spec.columns
    indexed = [(index, filters[name]) for index, name in enumerate(columns) if name in filters]
    file.write(json.dumps(columns).encode() + b"\n")
    for row in map(list, spec.get_rows(study).values_list(*columns).iterator()):
        for index, sanitise in indexed:
            row[index] = sanitise(row[index])
        file.write(to_json(row) + b"\n")
