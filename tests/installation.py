"""Runs `lexeval serve` and other commands as subprocesses, for tests and benchmarks."""

import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg2

from lexeval.server import is_healthy

EMAIL = "researcher@example.org"
# CI points this at environments that hold an installed package and no checkout.
PYTHON = os.environ.get("LEXEVAL_INSTALLED") or sys.executable
LOG_DIRECTORY = tempfile.TemporaryDirectory(prefix="lexeval-logs-")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, timeout=120, description="the condition"):
    """Poll `condition` and return its first truthy value. Fail after `timeout` seconds."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {description}"
        time.sleep(0.2)
    return value


@contextmanager
def create_scratch_database(server_url):
    """Yield the URL of a new PostgreSQL database at `server_url`, or "" (SQLite) if it is unset."""
    if not server_url:
        yield ""
        return
    name = f"lexeval_{uuid.uuid4().hex}"
    with closing(psycopg2.connect(server_url)) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
        try:
            yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
        finally:
            connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


class Installation:
    """A context manager that runs the server on `home`. Commands also work while it is stopped."""

    def __init__(self, home, database_url="", broker_url="", command=("serve",), **variables):
        self.home, self.command = home, command
        self.port = find_free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # Outside `home`, whose file system a test may fill.
        self.log = Path(LOG_DIRECTORY.name, f"{uuid.uuid4().hex}.log")
        self.server = self.session_cookies = None
        self.environment = os.environ | {
            "LEXEVAL_HOME": str(home),
            "LEXEVAL_URL": self.url,
            "DATABASE_URL": database_url,
            "CELERY_BROKER_URL": broker_url,
            **variables,
        }
        home.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        self.create_api_client(EMAIL)
        self.start()
        return self

    def __exit__(self, *_):
        self.api.close()
        self.stop()
        print(self.log.read_text()[-10_000:] if os.environ.get("PYTEST_VERSION") else "", end="")

    def create_api_client(self, email):
        self.run_command("researcher", "add", email)
        token = self.run_command("researcher", "token", email)
        self.api = httpx.Client(
            base_url=f"{self.url}/api/", headers={"Authorization": f"Token {token}"}, timeout=120
        )

    def run_command(self, *arguments):
        """Run `lexeval` with `arguments`, assert exit status 0, and return its stdout."""
        result = self.try_command(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def try_command(self, *arguments):
        return subprocess.run(
            self._build_command(arguments), env=self.environment, capture_output=True, text=True
        )

    def spawn_command(self, *arguments):
        with self.log.open("a") as log:
            return subprocess.Popen(
                self._build_command(arguments), env=self.environment, stdout=log, stderr=log
            )

    def start(self, *arguments):
        self.server = self.spawn_command(*(arguments or self.command), "--port", self.port)
        try:
            wait_until(
                lambda: self.server.poll() is not None or self.is_healthy(), 600, "the server"
            )
            assert self.server.poll() is None, self.log.read_text()
        except BaseException:
            self.stop()
            raise

    def stop(self):
        self.server.terminate()
        self.server.wait(30)

    def is_healthy(self):
        return is_healthy(self.url)

    def find_child(self, argument):
        """Return the server's live child process that has `argument` in its command line."""
        children = psutil.Process(self.server.pid).children()
        live_children = (child for child in children if child.status() != "zombie")
        return next((child for child in live_children if argument in child.cmdline()), None)

    def query(self, sql):
        """Return the rows of `sql`, read with the database driver and no application code."""
        url = self.environment["DATABASE_URL"]
        database = psycopg2.connect(url) if url else sqlite3.connect(self.home / "lexeval.sqlite3")
        with closing(database):
            cursor = database.cursor()
            cursor.execute(sql)
            return cursor.fetchall()

    def sign_in(self, page):
        """Sign `page` in. Later calls reuse the session, since each link costs a subprocess."""
        if self.session_cookies:
            page.context.add_cookies(self.session_cookies)
            page.goto(self.url)
        else:
            page.goto(self.run_command("researcher", "add", EMAIL))
            page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="Account").wait_for()
        self.session_cookies = page.context.cookies()

    def _build_command(self, arguments):
        return [PYTHON, "-P", "-m", "lexeval", *map(str, arguments)]
