"""Database-independent backup and restore of all of an installation's data.

The file is gzipped JSON Lines: a header that names the migrations applied, then blocks of rows.
It is loaded into the tables of its own release, which are then migrated, so an old backup opens.
"""

import base64
import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from annotations.core.snapshots import read_snapshot
from lexeval.home import store_secret_key
from simplifier.errors import InputError

FORMAT = "lexeval-backup-1"
BLOCK_ROWS = 1000


def write_backup(path: Path) -> int:
    """Write a consistent snapshot to `path`, even of a running server. Return the row count."""
    nodes = MigrationExecutor(connection).loader.graph.leaf_nodes()
    header = {
        "format": FORMAT,
        "migrations": [node for node in nodes if node[0] in _list_labels()],
        "secret_key": settings.SECRET_KEY,
    }
    count = 0
    # An earlier backup at `path` is replaced only by a complete one.
    with tempfile.TemporaryDirectory(dir=path.parent) as directory:
        temporary = Path(directory, path.name)
        temporary.touch(mode=0o600)
        with read_snapshot(), gzip.open(temporary, "wt", compresslevel=3, encoding="utf-8") as file:
            print(json.dumps(header), file=file)
            for block in _read_blocks():
                print(json.dumps(block, default=_encode_value), file=file)
                count += len(block["rows"])
        temporary.replace(path)
    return count


def restore_backup(path: Path) -> int:
    """Atomically load the backup at `path` into an empty installation. Return the row count."""
    try:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            header = _read_header(file)
            if any(model._base_manager.exists() for model in _list_models(current_apps)):
                raise InputError(
                    "This installation already has data, and a restore never overwrites any. "
                    "Set LEXEVAL_HOME to a new folder, or DATABASE_URL to a new database."
                )
            # Migrations compute keyed identities, so they need the key that the server will use.
            settings.SECRET_KEY = os.environ.get("LEXEVAL_SECRET_KEY") or header["secret_key"]
            count = _load_blocks(file, [tuple(node) for node in header["migrations"]])
    except (gzip.BadGzipFile, EOFError, zlib.error, json.JSONDecodeError, UnicodeError):
        raise InputError(f"{path} is damaged or not a backup. Nothing was restored.") from None
    store_secret_key(header["secret_key"])
    return count


def _list_labels() -> list[str]:
    configs = current_apps.get_app_configs()
    return [config.label for config in configs if config.name.startswith("annotations.")]


def _list_models(apps: Apps) -> list[type[Model]]:
    labels = _list_labels()
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.app_label in labels]


def _read_blocks() -> Iterator[dict[str, Any]]:
    for model in _list_models(current_apps):
        columns = [field.attname for field in model._meta.concrete_fields]
        rows = model._base_manager.order_by("pk").values_list(*columns).iterator()
        while block := list(islice(rows, BLOCK_ROWS)):
            yield {"model": model._meta.label_lower, "columns": columns, "rows": block}


def _encode_value(value: object) -> str:
    """Return `value` as the string that its field's `to_python` parses: Base64 if it is binary."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _read_header(file: IO[str]) -> dict[str, Any]:
    header = json.loads(file.readline())
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError("The file is not a LexEval backup. Make one with: lexeval backup FILE")
    return header


def _load_blocks(file: IO[str], nodes: list[Any]) -> int:
    executor = MigrationExecutor(connection)
    if not all(node in executor.loader.graph for node in nodes):
        raise InputError("The backup comes from a newer release. Upgrade LexEval to restore it.")
    try:
        # An app that is newer than the backup is unapplied, so that its data migrations run too.
        newer_labels = sorted(_list_labels() - dict(nodes).keys())
        executor.migrate([*((label, None) for label in newer_labels), *nodes])
        apps = executor.loader.project_state(nodes).apps
        with transaction.atomic(), connection.cursor() as cursor:
            count = sum(_insert_block(apps, **json.loads(line)) for line in file)
            for statement in connection.ops.sequence_reset_sql(no_style(), _list_models(apps)):
                cursor.execute(statement)
    finally:
        call_command("migrate", verbosity=0, skip_checks=True)
    return count


def _insert_block(apps: Apps, model: str, columns: list[str], rows: list[list[Any]]) -> int:
    table = apps.get_model(model)
    by_name = {field.attname: field for field in table._meta.concrete_fields}
    fields = [by_name[column] for column in columns]
    for field in fields:
        # These models are copies made from the migrations. Stored times must not become "now".
        field.auto_now = field.auto_now_add = False
    records = [
        {field.attname: field.to_python(value) for field, value in zip(fields, row, strict=True)}
        for row in rows
    ]
    return len(table._base_manager.bulk_create(table(**record) for record in records))
