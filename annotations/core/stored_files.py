"""Writing and reading stored files in chunks."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from django.db import InterfaceError, OperationalError, transaction

from annotations.core.bulk_writes import split_batches
from annotations.core.models import FilePart, StoredFile
from annotations.jobs.models import CacheEntry, Interrupted, Job

PART_BYTES = 256 * 1024
PARTS_PER_QUERY = 16
# After these errors the job runs again, and still needs its input file.
TRANSIENT_ERRORS = (Interrupted, InterfaceError, OperationalError)


def store_file(source: IO[bytes], entry: CacheEntry | None = None, name: str = "") -> StoredFile:
    """Store all of the seekable `source`; with `entry`, as its file called `name`."""
    file = StoredFile.objects.create(size=source.seek(0, 2), entry=entry, name=name)
    source.seek(0)
    for parts in split_batches(iter(partial(source.read, PART_BYTES), b""), PARTS_PER_QUERY):
        FilePart.objects.bulk_create(FilePart(file=file, content=part) for part in parts)
    return file


def stream_file(**lookup: object) -> Iterator[bytes]:
    """Yield the chunks of the file that `lookup`, a filter on `FilePart`, selects."""
    parts = FilePart.objects.filter(**lookup).order_by("pk").values_list("content", flat=True)
    yield from map(bytes, parts.iterator(PARTS_PER_QUERY))


@contextmanager
def consume_file(file: StoredFile) -> Iterator[IO[bytes]]:
    """Yield a local copy of `file`, then delete `file` unless the job will run again."""
    stored = StoredFile.objects.filter(pk=file.pk)
    with tempfile.TemporaryFile() as copy:
        copy.writelines(stream_file(file=file))
        copy.seek(0)
        try:
            yield copy
        except Exception as error:
            if not isinstance(error, TRANSIENT_ERRORS):
                stored.delete()
            raise
    stored.delete()


@transaction.atomic
def store_result_files(job: Job, fingerprint: str, **sources: IO[bytes]) -> None:
    """Complete `job` with `sources` as its cached files, and delete the result that they replace.

    `fingerprint` is that of the data read, which may have changed since the job was requested.
    """
    entry = CacheEntry.objects.select_for_update().filter(job=job).first()
    if not (entry and job.filter_leased().update(status=Job.Status.DONE)):
        raise Interrupted  # The entry was purged, or the lease was lost.
    entry.fingerprint = fingerprint
    entry.save()
    for name, source in sources.items():
        store_file(source, entry, name)
    CacheEntry.objects.filter(key=entry.key, pk__lt=entry.pk).delete()


def read_result_file(entry: CacheEntry, name: str) -> bytes:
    """Return the file `name` of `entry`, or of the entry that has replaced it meanwhile."""
    return b"".join(stream_file(file__entry__key=entry.key, file__name=name))
