"""Private PostgreSQL and Redis servers on loopback, which a test may kill.

`python -m tests.services COMMAND...` runs a command with DATABASE_URL and CELERY_BROKER_URL set
to new instances.
"""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg2
import redis

from tests.installation import find_free_port, wait_until

# PostgreSQL refuses to run as root.
SERVICE_USER = "postgres" if os.geteuid() == 0 else None


def find_postgres_binaries():
    """Return the directory of `initdb`, or None. On Debian it is not on the PATH."""
    paths = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    return Path(paths[0]).parent if paths[0] else None


def kill_tree(pid):
    """Send SIGKILL to process `pid` and its descendants."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        parent.suspend()
        processes = [parent, *parent.children(recursive=True)]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()


class Service:
    user = None

    def __init__(self, parent_directory=None):
        self.parent_directory = parent_directory

    def __enter__(self):
        self.directory = Path(
            tempfile.mkdtemp(prefix="lexeval-service-", dir=self.parent_directory)
        )
        self.port = find_free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(60)
        shutil.rmtree(self.directory)

    def prepare(self):
        pass

    def start(self):
        self.process = None
        wait_until(self._try_start, description=type(self).__name__)

    def kill(self):
        kill_tree(self.process.pid)
        self.process.wait()

    def _try_start(self):
        # After a kill, PostgreSQL exits at once until the last of its old processes has gone.
        if self.process is None or self.process.poll() is not None:
            with (self.directory / "log").open("a") as log:
                self.process = subprocess.Popen(
                    self.command, cwd=self.directory, user=self.user, stdout=log, stderr=log
                )
        with suppress(psycopg2.OperationalError, redis.ConnectionError):
            self.connect()
            return True


class Postgres(Service):
    user = SERVICE_USER

    def prepare(self):
        binaries, password = find_postgres_binaries(), secrets.token_hex(8)
        (self.directory / "password").write_text(password)
        if SERVICE_USER:
            shutil.chown(self.directory, SERVICE_USER)
        options = ["--username=lexeval", "--pwfile=password", "--auth=scram-sha-256", "--no-sync"]
        subprocess.run(
            [binaries / "initdb", *options, "--encoding=UTF8", "--locale=C", "data"],
            cwd=self.directory,
            user=SERVICE_USER,
            check=True,
            capture_output=True,
        )
        self.url = f"postgres://lexeval:{password}@127.0.0.1:{self.port}/postgres"
        self.command = [binaries / "postgres", "-D", "data", "-h", "127.0.0.1", "-k", ""]
        self.command += ["-p", str(self.port), "-N", "200"]

    def connect(self):
        psycopg2.connect(self.url).close()


class PostgresWithoutAutovacuum(Postgres):
    """For tests that roll back their rows.

    A vacuum between two of them records 0 rows for tables of many pages. The query planner then
    nests full scans, and a query on a thousand rows takes minutes.
    """

    def prepare(self):
        super().prepare()
        self.command += ["-c", "autovacuum=off"]


class PgBouncer(Service):
    """Pools `database_url` in transaction mode, and discards session state after each one."""

    user = SERVICE_USER
    executable = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")

    def __init__(self, database_url):
        super().__init__()
        self.database = urlsplit(database_url)

    def prepare(self):
        user, password = self.database.username, self.database.password
        (self.directory / "users").write_text(f'"{user}" "{password}"')
        (self.directory / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={self.database.hostname} port={self.database.port or 5432}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\nserver_reset_query_always = 1\n"
        )
        if SERVICE_USER:
            shutil.chown(self.directory, SERVICE_USER)
        netloc = f"{user}:{password}@127.0.0.1:{self.port}"
        self.url = self.database._replace(netloc=netloc).geturl()
        self.command = [self.executable, "pgbouncer.ini"]

    connect = Postgres.connect


class Redis(Service):
    def prepare(self):
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port)]

    def connect(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()


if __name__ == "__main__":
    with PostgresWithoutAutovacuum() as postgres, Redis() as broker:
        variables = {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": broker.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | variables))
