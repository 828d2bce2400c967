"""Building the report on an uploaded file: inline if it is small, and otherwise by a job."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from annotations.accounts.models import Researcher
from annotations.core.models import StoredFile
from annotations.core.stored_files import consume_file, store_file
from annotations.external_judgements import files
from annotations.external_judgements.models import Upload
from annotations.external_judgements.report_builder import build_report
from annotations.jobs.dispatch import is_large
from annotations.jobs.models import Job
from annotations.jobs.queue import cancel_jobs, enqueue_job
from annotations.jobs.registry import job
from annotations.reports.serialization import pack_frame
from annotations.web.uploads import read_source
from simplifier.errors import InputError

OPTION = re.compile(r"--(layout|scale|ignore|question|missing|ordered)\b")
OPTION_FIELDS = (
    "layout",
    "scale",
    "ordered",
    "ignore",
    "question",
    "crowd",
    "columns",
    "missing",
    "encoding",
)


def import_upload(owner: Researcher, fields: Mapping[str, Any]) -> Upload:
    """Create an upload for `owner`. `fields` holds the validated form or API fields."""
    data, file_name = read_source(fields)
    upload = Upload(owner=owner, name=fields["name"] or file_name[:200])
    chosen = {key: fields[key] for key in OPTION_FIELDS if key in fields}
    if not is_large(upload_bytes=len(data)):
        _add_report(upload, _read_file(data, file_name, chosen), chosen)
        upload.save()
        return upload
    upload.file = store_file(io.BytesIO(data))
    with transaction.atomic():
        upload.job = enqueue_job(build_upload_report, file_name=file_name, chosen=chosen)
        upload.save()
    return upload


@transaction.atomic
def delete_upload(upload: Upload) -> None:
    cancel_jobs(Job.objects.filter(pk=upload.job_id or 0))
    StoredFile.objects.filter(pk=upload.file_id or 0).delete()
    upload.delete()


@job("report_external_judgements", queue="interactive")
def build_upload_report(job: Job, file_name: str, chosen: dict[str, Any]) -> None:
    uploads = Upload.objects.filter(job=job)
    if (upload := uploads.first()) and upload.file:
        with consume_file(upload.file) as stored:
            job.report_progress(0, 2)
            file = _read_file(stored.read(), file_name, chosen)
            job.report_progress(1, 2)
            _add_report(upload, file, chosen)
            uploads.update(report_json=upload.report_json, pairs=upload.pairs)


def build_options(chosen: Mapping[str, Any]) -> files.ReadingOptions:
    """Return the reading options in `chosen`, the validated form or API fields."""
    return files.ReadingOptions(
        layout=chosen["layout"],
        scale=_split_commas(chosen["scale"]),
        ordered=chosen["ordered"],
        ignore=_split_commas(chosen["ignore"]),
        columns=chosen.get("columns", {}),
        missing=tuple(code for text in chosen.get("missing", ()) for code in _split_commas(text)),
        encoding=chosen.get("encoding", ""),
    )


def _read_file(data: bytes, file_name: str, chosen: dict[str, Any]) -> files.JudgementFile:
    with translate_option_errors():
        file = files.read_judgements(data, file_name, build_options(chosen))
        return file.select(chosen["question"]) if chosen["question"] else file


def _add_report(upload: Upload, file: files.JudgementFile, chosen: dict[str, Any]) -> None:
    with translate_option_errors():
        report, pairs = build_report(file, build_options(chosen), upload.name, chosen["crowd"])
    report.notices = list(map(_replace_option_names, report.notices))
    upload.report_json, upload.pairs = report.model_dump_json(), pack_frame(pairs)


@contextmanager
def translate_option_errors() -> Iterator[None]:
    """Make an `InputError` name the form's fields instead of command-line options."""
    try:
        yield
    except InputError as error:
        error.args = (_replace_option_names(str(error)),)  # Keeps a MappingError's mapping.
        raise


def _split_commas(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(",")) if text else ()


def _replace_option_names(message: str) -> str:
    """Replace the command-line options in `message` with the names of the form's fields."""
    return OPTION.sub(r"“\1”", message)
