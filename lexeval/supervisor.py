"""Process supervision: start the web server and the workers, and restart any that exits."""

import contextlib
import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
STOP_TIMEOUT_SECONDS = 2

Command = tuple[str, ...]


def list_workers(run_workers: int) -> list[Command]:
    """Return one interactive worker and `run_workers` run workers, so batches block no report."""
    runs = [("worker", "runs", f"runs{number + 1}") for number in range(run_workers)]
    return [("worker", "interactive", "interactive"), *runs]


def supervise_processes(
    commands: Sequence[Command], on_tick: Callable[[], None] = lambda: None
) -> None:
    """Keep `commands` of `lexeval.process_entrypoints` running until SIGINT or SIGTERM."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    children = {command: _start_process(command) for command in commands}
    try:
        while not stopping.wait(POLL_SECONDS):
            for command, child in children.items():
                if child.poll() is not None:
                    logger.warning("Restarting the %s (exit %s)", command[0], child.returncode)
                    _stop_process(child)
                    children[command] = _start_process(command)
            on_tick()
    finally:
        for child in children.values():
            child.terminate()
        for child in children.values():
            _stop_process(child)


def _start_process(command: Command) -> subprocess.Popen[bytes]:
    # -P keeps files in the working directory from being imported. A process group, not a session:
    # Linux shares CPU time equally among sessions, whatever their priorities.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "lexeval.process_entrypoints", *command],
        stdin=subprocess.PIPE,
        stdout=sys.stderr,
        process_group=0,
    )


def _stop_process(child: subprocess.Popen[bytes]) -> None:
    """Kill the process group of `child`. An unfinished job is retried later."""
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(STOP_TIMEOUT_SECONDS)
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    child.communicate()
