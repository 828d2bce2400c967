"""Entry points of the processes that `lexeval serve` supervises. Arguments: KIND ARGUMENT..."""

import os
import resource
import signal
import sys
import threading
import warnings

from lexeval.startup import set_up_django

# Each thread holds one database connection.
WEB_THREADS = 4
MAX_CONNECTIONS = 4096
MIN_KEEP_ALIVE_CONNECTIONS = 2048
# Descriptors beyond the connections: database, logs, static and temporary files.
RESERVED_FILES = 256
# CPU priority: the web server, then interactive jobs, then runs.
NICENESS = {"interactive": 5, "runs": 10}


def raise_open_file_limit(required: int) -> int:
    """Raise the soft limit to `required`, as far as the hard limit allows, and return it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    limit = required if hard == resource.RLIM_INFINITY else min(required, hard)
    if soft != resource.RLIM_INFINITY and soft < limit:
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    return limit


def run_web(host: str, port: str, processes: str) -> None:
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces
    from granian.http import HTTP1Settings
    from granian.log import LogLevels

    file_limit = raise_open_file_limit(MAX_CONNECTIONS + RESERVED_FILES)
    connection_limit = max(file_limit - RESERVED_FILES, file_limit // 2)
    Granian(
        "lexeval.wsgi:application",
        address=host,
        port=int(port),
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=int(processes),
        blocking_threads=WEB_THREADS,
        # Idle keep-alive connections count too, and every annotator holds one.
        backlog=MAX_CONNECTIONS,
        backpressure=connection_limit,
        # Under a low hard limit, idle connections would leave no descriptor for new ones.
        http1_settings=HTTP1Settings(keep_alive=connection_limit >= MIN_KEEP_ALIVE_CONNECTIONS),
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
    ).serve()


def run_worker(queue: str, name: str) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's checks would import every view.
    os.nice(NICENESS[queue])
    set_up_django()
    from celery.exceptions import SecurityWarning

    from lexeval.celery import app

    # Its warning about root is for workers that unpickle messages. Ours accept only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    # One job at a time in the process itself, so that its language models stay loaded.
    options = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", f"--queues={queue}", f"--hostname={name}@%h", *options])


def exit_with_supervisor() -> None:
    """Kill this process group when stdin, a pipe from the supervisor, reaches EOF."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=exit_with_supervisor, daemon=True).start()
    kind, *arguments = sys.argv[1:]
    (run_web if kind == "web" else run_worker)(*arguments)
