"""Consistent reads of many tables during concurrent writes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Open a snapshot transaction, for reads only. It blocks no writer on either database."""
    if connection.in_atomic_block:
        yield
        return
    # An explicit BEGIN: on SQLite, `atomic` would acquire the write lock.
    mode = "ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else "DEFERRED"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
