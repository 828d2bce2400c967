"""A study's bundle as a zip file: built by a job, and cached until the study changes."""

import tempfile
import zipfile
from dataclasses import asdict
from pathlib import Path

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from annotations.bundles.exporter import export_bundle, take_bundle_fingerprint
from annotations.core.models import StoredFile
from annotations.core.stored_files import store_result_files, stream_file
from annotations.jobs.cache import ResultCache
from annotations.jobs.models import CacheEntry, Job
from annotations.jobs.registry import job
from annotations.reports.cache import check_launched
from annotations.reports.data.privacy import Disclosure
from annotations.studies.models import Study
from annotations.web.downloads import build_filename


def get_cache(study: Study, disclosure: Disclosure) -> ResultCache:
    """Return the cache of the bundles of `study` that have exactly this `disclosure`."""
    return ResultCache(build_bundle, study, study_id=study.pk, **asdict(disclosure))


def request_bundle(study: Study, disclosure: Disclosure, large: bool = True) -> CacheEntry:
    """Return the entry of the current bundle. Unless `large`, build it in this process."""
    check_launched(study)
    return get_cache(study, disclosure).request_or_compute(take_bundle_fingerprint(study), large)


def send_bundle(study: Study, bundle: CacheEntry) -> StreamingHttpResponse:
    """Stream the zip file of the completed `bundle`, named after `study`."""
    file = StoredFile.objects.get(entry__key=bundle.key)
    disposition = content_disposition_header(True, build_filename(study.name, "zip"))
    headers = {"Content-Disposition": disposition, "Content-Length": file.size}
    return StreamingHttpResponse(stream_file(file=file), "application/zip", headers=headers)


@job("export_bundle", queue="interactive")
def build_bundle(job: Job, study_id: int, background: bool, free_text: bool) -> None:
    study = Study.objects.get(pk=study_id)
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile() as archive:
        directory = Path(name)
        fingerprint = export_bundle(study, directory, background, job.report_progress, free_text)
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
            for path in sorted(directory.rglob("*.*")):
                zipped.write(path, path.relative_to(directory))
        store_result_files(job, fingerprint, bundle=archive)
