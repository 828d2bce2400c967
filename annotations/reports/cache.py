"""A study's report, computed on request and cached until its inputs change."""

import io
from dataclasses import dataclass
from importlib.metadata import version

import pandas as pd

from annotations.core.snapshots import read_snapshot
from annotations.core.stored_files import read_result_file, store_result_files
from annotations.jobs.cache import ResultCache, compute_fingerprint
from annotations.jobs.dispatch import is_large
from annotations.jobs.models import CacheEntry, Job
from annotations.jobs.queue import retry_jobs
from annotations.jobs.registry import job
from annotations.questionnaires import counted_judgements
from annotations.reports.band_thresholds import load_edges
from annotations.reports.builder import build_artifacts
from annotations.reports.data.loading import load_study_data
from annotations.reports.drilldown.reviews import add_tag_counts
from annotations.reports.report import Report
from annotations.reports.serialization import pack_frame, unpack_frame
from annotations.runs.models import Chunk, Correction
from annotations.studies.models import Settlement, Study, Task
from simplifier.errors import InputError

# The fingerprint's prefix covers what decides the report's layout: the release and the band edges.
LAYOUT_PREFIX_LENGTH = 16


@dataclass(frozen=True)
class ReportState:
    """`latest` is the newest attempt. `stored` is the newest result with the current layout."""

    study: Study
    latest: CacheEntry
    stored: CacheEntry | None

    @property
    def current(self) -> bool:
        return self.latest.ready

    @property
    def readable(self) -> bool:
        return self.stored is not None

    def read_report(self) -> Report:
        report = Report.model_validate_json(read_result_file(self.latest, "report"))
        return add_tag_counts(report, self.study)

    def read_index(self) -> pd.DataFrame:
        return unpack_frame(read_result_file(self.latest, "index"))

    def read_judges(self) -> pd.DataFrame:
        return unpack_frame(read_result_file(self.latest, "judges"))

    def read_pairs(self) -> pd.DataFrame:
        return unpack_frame(read_result_file(self.latest, "pairs"))


def request_report(study: Study) -> ReportState:
    """Return the report of `study`. If outdated, compute it now, or in a job for a large study."""
    check_launched(study)
    with read_snapshot():
        fingerprint = take_fingerprint(study)
    cache = ResultCache(compute_report, study, study_id=study.pk)
    latest = cache.request_or_compute(fingerprint, is_large_study(study))
    stored = latest if latest.ready else cache.get_last_completed()
    has_layout = stored and stored.fingerprint.startswith(fingerprint[:LAYOUT_PREFIX_LENGTH])
    return ReportState(study, latest, stored if latest.ready or has_layout else None)


def is_large_study(study: Study) -> bool:
    """Return whether the report and bundle of `study` are computed by a worker."""
    tables = Task.objects.filter(seat__study=study), study.sample.all()
    return any(is_large(analysed_rows=rows) for rows in tables)


def check_launched(study: Study) -> None:
    if study.is_draft:
        raise InputError(f"'{study.name}' is a draft, so it has no report. Launch it first.")


def retry_report(study: Study) -> None:
    """Requeue the failed jobs of the cached results of `study`, such as its report and bundles."""
    retry_jobs(Job.objects.filter(cache_entry__study=study))


def take_fingerprint(study: Study) -> str:
    """Return a hash of the report inputs of `study` that can change after launch."""
    layout = [version("lexeval"), load_edges(study).model_dump_json()]
    parts = [
        counted_judgements.hash_judgements(study),
        list(study.groups.values_list("rules")),  # They change with the plan, in a top-up.
        list(
            Settlement.objects.filter(item__study=study)
            .order_by("pk")
            .values_list("item", "accepted")
        ),
        # A later run looks up targets that had no band, and an edit changes a suggested cause.
        Chunk.objects.filter(batch__dataset=study.dataset_id, stored=True).count(),
        Correction.objects.filter(output__run__studies=study).count(),
    ]
    prefix = compute_fingerprint(layout)[:LAYOUT_PREFIX_LENGTH]
    return prefix + compute_fingerprint(parts)[LAYOUT_PREFIX_LENGTH:]


@job("compute_report", queue="interactive")
def compute_report(job: Job, study_id: int) -> None:
    with read_snapshot():
        study = Study.objects.get(pk=study_id)
        fingerprint = take_fingerprint(study)
        data, edges = load_study_data(study), load_edges(study)
    artifacts = build_artifacts(data, edges, job.report_progress)
    store_result_files(
        job,
        fingerprint,
        report=io.BytesIO(artifacts.report.model_dump_json().encode()),
        index=io.BytesIO(pack_frame(artifacts.index)),
        judges=io.BytesIO(pack_frame(artifacts.judges)),
        pairs=io.BytesIO(pack_frame(artifacts.pairs)),
    )
