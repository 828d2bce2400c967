"""Removes deleted rows from SQLite's files. PostgreSQL's are left to its autovacuum.

`PRAGMA secure_delete`, set on every connection, zeroes deleted rows and free pages. Their earlier
versions stay in the write-ahead log until it is truncated, and a page split can leave a copy of a
row in a page's unused space, which only `VACUUM` removes.
"""

import time

from django.db import OperationalError, connection

from annotations.jobs.models import Job
from annotations.jobs.queue import enqueue_job
from annotations.jobs.registry import job

# Both statements block all writers: VACUUM for a time proportional to the database's size, and a
# checkpoint for as long as it waits for readers.
MAX_VACUUM_BYTES = 128 * 2**20
BUSY_TIMEOUT_MILLISECONDS = 250
RETRY_INTERVAL_SECONDS = 2


def scrub_database() -> None:
    """Purge committed deletions from SQLite's files. If the database is busy, a job retries."""
    if connection.vendor != "sqlite" or connection.is_in_memory_db():  # type: ignore[attr-defined]
        return
    is_vacuumed = _vacuum_database()
    if not (is_vacuumed and _truncate_log()):
        enqueue_job(retry_scrub, is_vacuumed=is_vacuumed)


@job("scrub_database", queue="interactive")
def retry_scrub(job: Job, is_vacuumed: bool) -> None:
    if connection.vendor != "sqlite":  # The job was restored from a backup of SQLite.
        return
    while not ((is_vacuumed := is_vacuumed or _vacuum_database()) and _truncate_log()):
        time.sleep(RETRY_INTERVAL_SECONDS)
        job.report_progress(0, 1)


def _vacuum_database() -> bool:
    """False if it must be retried. A database above `MAX_VACUUM_BYTES` is skipped."""
    if _read_pragma("page_count") * _read_pragma("page_size") > MAX_VACUUM_BYTES:
        return True
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
    except OperationalError:  # The database is locked, or the disk has no space for the copy.
        return False
    return True


def _truncate_log() -> bool:
    """False if a reader or writer was still using the log after `BUSY_TIMEOUT_MILLISECONDS`."""
    default_timeout = _read_pragma("busy_timeout")
    _read_pragma(f"busy_timeout={BUSY_TIMEOUT_MILLISECONDS}")
    try:
        is_busy = _read_pragma("wal_checkpoint(TRUNCATE)")
    finally:
        _read_pragma(f"busy_timeout={default_timeout}")
    return not is_busy


def _read_pragma(pragma: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {pragma}")
        return int(cursor.fetchall()[0][0])
