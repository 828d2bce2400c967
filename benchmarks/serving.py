"""The production server on a scratch PostgreSQL database, for the benchmarks that load it."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg2

# The tests' installation and annotator are used here too, however this script was started.
sys.path.append(str(Path(__file__).resolve().parents[1]))

from tests.installation import Installation, create_scratch_database
from tests.services import Postgres, find_postgres_binaries


@contextmanager
def provide_postgresql() -> Iterator[str]:
    """Yield the URL in DATABASE_URL, or else that of a temporary server with default settings."""
    if (server := os.environ.get("DATABASE_URL", "")).startswith("postgres"):
        yield server
    elif find_postgres_binaries():
        with Postgres() as postgres:
            yield postgres.url
    else:
        sys.exit("Install PostgreSQL, or set DATABASE_URL to a server that lets us add a database.")


def require_fsync(server: str) -> None:
    with closing(psycopg2.connect(server)) as connection, connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('fsync'), current_setting('synchronous_commit')")
        if "off" in cursor.fetchone():
            sys.exit("Turn fsync and synchronous_commit on: an answer must be on disk when timed.")


@contextmanager
def serve_on_postgresql() -> Iterator[Installation]:
    with (
        provide_postgresql() as server,
        TemporaryDirectory() as home,
        create_scratch_database(server) as database,
        Installation(Path(home), database, os.environ.get("CELERY_BROKER_URL", "")) as site,
    ):
        require_fsync(server)
        yield site
