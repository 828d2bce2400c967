"""Importing an uploaded bundle: inline if it is small, and otherwise by a job."""

from itertools import accumulate
from typing import IO

from django.db import transaction
from django.db.models import QuerySet

from annotations.accounts.models import Researcher
from annotations.bundles.importer import import_bundle, read_manifest
from annotations.bundles.models import BundleImport
from annotations.bundles.reader import count_lines, open_bundle
from annotations.core.models import StoredFile
from annotations.core.stored_files import consume_file, store_file
from annotations.jobs.dispatch import is_large
from annotations.jobs.models import PENDING, Job
from annotations.jobs.queue import enqueue_job
from annotations.jobs.registry import job
from annotations.studies.models import Study


def receive_bundle(file: IO[bytes], owner: Researcher, name: str | None) -> Study | BundleImport:
    """Import `file` for `owner` as `name`. Return the study, or else the queued import."""
    with open_bundle(file) as directory:
        _, name = read_manifest(directory, owner, name)
        totals = enumerate(accumulate(count_lines(directory)))
        large = any(is_large(bundle_rows=rows, bundle_megabytes=size) for size, rows in totals)
    if not large:
        return import_bundle(file, owner, name)
    stored = store_file(file)
    with transaction.atomic():
        import_job = enqueue_job(import_stored_bundle)
        return BundleImport.objects.create(owner=owner, name=name, file=stored, job=import_job)


def list_imports(owner: Researcher) -> QuerySet[BundleImport]:
    return BundleImport.objects.filter(owner=owner).select_related("job")


@job("import_bundle", queue="runs")
def import_stored_bundle(job: Job) -> None:
    record = BundleImport.objects.get(job=job)
    record.job = job
    # An import whose worker died every time has left its file behind.
    ended = BundleImport.objects.exclude(job__status__in=PENDING)
    StoredFile.objects.filter(pk__in=ended.values("file")).delete()
    if record.file:
        with consume_file(record.file) as file:
            if not record.study:  # Else the worker died after completing the import.
                import_bundle(file, record.owner, record.name, record)
