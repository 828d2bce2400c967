import os
import shutil

import pytest

from tests.installation import create_scratch_database
from tests.services import find_postgres_binaries


@pytest.fixture
def database_url():
    """The URL of a new database on the server at DATABASE_URL, or "" for SQLite."""
    with create_scratch_database(os.environ.get("DATABASE_URL")) as url:
        yield url


@pytest.fixture
def require_servers():
    if not os.environ.get("DATABASE_URL"):
        pytest.skip("needs DATABASE_URL: run under `python -m tests.services`")
    if not os.environ.get("CI") and not (find_postgres_binaries() and shutil.which("redis-server")):
        pytest.skip("needs the PostgreSQL and Redis servers on this machine")
