"""Bulk inserts and deletes in short transactions, since SQLite has one writer at a time."""

import json
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import CASCADE, SET_NULL, JSONField, ManyToOneRel, Model, QuerySet
from psycopg2.extras import execute_values

from annotations.jobs.models import Job

BATCH_SIZE = 2000
# SQLite has no lock queue: a blocked writer polls at intervals of up to 0.1 s. A long series of
# transactions therefore sleeps for `PAUSE_SECONDS` after every `MAX_WRITE_SECONDS`.
MAX_WRITE_SECONDS, PAUSE_SECONDS = 0.4, 0.11
Row = TypeVar("Row")


def split_batches(rows: Iterable[Row], size: int = BATCH_SIZE) -> Iterator[list[Row]]:
    """Yield `rows` in lists of at most `size`."""
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch


def write_in_batches(
    rows: Iterable[Row],
    total: int,
    write: Callable[[list[Row]], object],
    job: Job | None,
    size: int | None = None,
) -> None:
    """Call `write` on `rows`, `size` at a time, and report progress out of `total` to `job`.

    Each batch is one transaction, unless the caller has opened an enclosing one. A job that has
    lost its lease stops before it writes.
    """
    must_pause = connection.vendor == "sqlite" and not connection.in_atomic_block
    done, resumed_at = 0, time.monotonic()
    for batch in split_batches(rows, size or BATCH_SIZE):
        with transaction.atomic():
            if job:
                job.report_progress(done, total)
            write(batch)
        done += len(batch)
        if must_pause and time.monotonic() - resumed_at > MAX_WRITE_SECONDS:
            time.sleep(PAUSE_SECONDS)
            resumed_at = time.monotonic()


def delete_in_batches(
    model: type[Model], ids: Collection[int], job: Job | None = None, size: int | None = None
) -> None:
    """Delete the `ids` of `model`, `size` at a time, and report progress to `job`."""
    rows = model._base_manager
    write_in_batches(ids, len(ids), lambda pks: delete_rows(rows.filter(pk__in=pks)), job, size)


def list_ids(rows: QuerySet) -> list[int]:
    """Return the primary keys of `rows`."""
    return list(rows.values_list("pk", flat=True))


def insert_rows(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert `rows`, which hold values for the fields `names` of `model`.

    Several times faster than `bulk_create`, but it applies no defaults and returns no ids.
    """
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    if json_indexes := [
        index for index, field in enumerate(fields) if isinstance(field, JSONField)
    ]:
        rows = (_dump_json(list(row), json_indexes) for row in rows)
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    insert = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # Its `executemany` is a round trip for each row.
            execute_values(cursor, f"{insert} %s", rows, page_size=BATCH_SIZE)
        else:
            cursor.executemany(f"{insert} ({', '.join(['%s'] * len(fields))})", list(rows))


def _dump_json(row: list[Any], indexes: list[int]) -> list[Any]:
    for index in indexes:
        row[index] = json.dumps(row[index])
    return row


@transaction.atomic(savepoint=False)
def delete_rows(rows: QuerySet) -> None:
    """Delete `rows` and cascade, holding one batch of ids in memory and no model instances.

    Unlike `QuerySet.delete`, it sends no signals and leaves `PROTECT` to database constraints.
    """
    for relation in list_relations(rows.model):
        children = select_children(relation, rows)
        if relation.on_delete is CASCADE:
            delete_rows(children)
        elif relation.on_delete is SET_NULL:
            children.update(**{relation.field.name: None})
    meta = rows.model._meta
    delete = f"DELETE FROM {meta.db_table} WHERE {meta.pk.column} IN"
    with connection.cursor() as cursor:
        for ids in split_batches(rows.order_by().values_list("pk", flat=True).iterator()):
            cursor.execute(f"{delete} ({', '.join(['%s'] * len(ids))})", ids)


def list_relations(model: type[Model]) -> list[ManyToOneRel]:
    """Return the foreign keys that refer to `model`, hidden ones included."""
    fields = model._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ManyToOneRel)]


def select_children(relation: ManyToOneRel, parents: QuerySet) -> QuerySet:
    """Return the rows that refer to `parents` through `relation`."""
    field = relation.field
    return field.model._base_manager.filter(**{f"{field.name}__in": parents.values("pk")})
