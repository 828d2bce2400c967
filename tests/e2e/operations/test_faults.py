"""`kill -9` and a full disk, under load. LEXEVAL_KILLS sets how often each fault is injected."""

import errno
import os
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

from tests.e2e.operations.load import Batches, Crowd
from tests.installation import Installation, wait_until
from tests.services import Postgres, Redis, kill_tree

pytestmark = pytest.mark.slow

KILL_COUNT = int(os.environ.get("LEXEVAL_KILLS", "1"))


@pytest.fixture
def start_site(request):
    """A factory of sites, each with private PostgreSQL and Redis servers if DATABASE_URL is set."""

    def start(directory):
        services = []
        if os.environ.get("DATABASE_URL"):
            request.getfixturevalue("require_servers")
            services = [stack.enter_context(Postgres(directory)), stack.enter_context(Redis())]
        urls = [service.url for service in services]
        site = Installation(directory / "home", *urls, LEXEVAL_JOB_LEASE_SECONDS="5")
        return stack.enter_context(site), services

    with ExitStack() as stack:
        yield start


@pytest.fixture
def directory():
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)  # PostgreSQL may run as another user.
        yield Path(name)


@pytest.fixture
def small_disk(directory):
    mount = ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", directory]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs permission to mount a small file system")
    yield directory
    subprocess.run(["umount", "--lazy", directory], check=True)


@contextmanager
def fill_disk(disk):
    with (disk / "filler").open("wb", buffering=0) as filler, pytest.raises(OSError) as error:
        while True:
            filler.write(bytes(2**16))
    assert error.value.errno == errno.ENOSPC
    try:
        yield
    finally:
        (disk / "filler").unlink()


def kill_child(site, argument):
    kill_tree(wait_until(lambda: site.find_child(argument), description=argument).pid)


def kill_server(site):
    kill_tree(site.server.pid)
    site.server.wait()
    wait_until(lambda: not site.is_healthy())
    site.start()


def restart_service(service):
    service.kill()
    service.start()


def test_kills_lose_no_answer_and_change_no_output(directory, start_site):
    site, services = start_site(directory)
    faults = [
        lambda: kill_child(site, "web"),
        lambda: kill_child(site, "runs"),
        lambda: kill_server(site),
        *(lambda service=service: restart_service(service) for service in services),
    ]
    batches = Batches(site)
    batches.launch()
    batches.wait()
    with Crowd(site) as crowd:
        for fault in faults * KILL_COUNT:
            batches.ensure_backlog()
            fault()
            batches.wait_for_a_chunk()
            crowd.wait_for_answers()
        batches.wait()
    assert crowd.failure_count
    crowd.assert_stored_exactly_once()
    batches.assert_same_outputs()


def test_a_batch_launched_while_redis_is_down_runs_after_its_restart(
    require_servers, directory, start_site
):
    site, (_, broker) = start_site(directory)
    batches = Batches(site, 50)
    broker.kill()
    batches.launch()
    assert site.query("SELECT status FROM jobs_job") == [("queued",)]
    broker.start()
    batches.wait()


def test_a_full_disk_acknowledges_only_what_it_stored_and_recovers(small_disk, start_site):
    site, services = start_site(small_disk)
    with Crowd(site) as crowd:
        crowd.wait_for_answers()
        with fill_disk(small_disk):
            wait_until(lambda: crowd.failure_count > 20, description="refused answers")
        for service in services:
            if service.process.poll() is not None:  # PostgreSQL stops if its log cannot grow.
                service.start()
        crowd.wait_for_answers()
    crowd.assert_stored_exactly_once()


def test_children_do_not_outlive_a_killed_supervisor(tmp_path):
    with Installation(tmp_path / "home") as site:
        children = psutil.Process(site.server.pid).children(recursive=True)
        assert len(children) >= 3
        busy = site.try_command("serve", "--port", site.port)
        assert "Choose another with --port" in busy.stderr
        site.server.kill()
        wait_until(lambda: all(not c.is_running() or c.status() == "zombie" for c in children), 20)
