"""Django initialisation for commands and server processes."""

import os

import django
from django.apps import apps
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from lexeval.home import open_home
from simplifier.errors import InputError


def set_up_django() -> None:
    if not apps.ready:
        os.environ["DJANGO_SETTINGS_MODULE"] = "lexeval.settings"
        django.setup()
    import lexeval.celery  # noqa: F401  Sets the default Celery app.


def connect_database() -> None:
    set_up_django()
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise InputError(
            f"The database cannot be reached. Check DATABASE_URL.\n{str(error).strip()}"
        ) from None


def start_django() -> None:
    """Set up Django and apply pending migrations."""
    connect_database()
    with FileLock(open_home() / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
