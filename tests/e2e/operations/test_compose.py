"""No container is started here: the file is checked, and its commands are run on this machine."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.e2e.operations.load import Batches
from tests.installation import EMAIL, Installation

ROOT = Path(__file__).resolve().parents[3]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def test_only_the_web_server_is_published_and_every_service_has_a_health_check():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]
    assert all("healthcheck" in service for service in SERVICES.values())


def test_compose_accepts_the_file_only_with_a_password(tmp_path):
    if not shutil.which("docker-compose"):
        pytest.skip("needs docker-compose")
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def validate_config(variables):
        (tmp_path / ".env").write_text(variables)
        command = ["docker-compose", "config", "--quiet"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert "Set POSTGRES_PASSWORD" in validate_config("").stderr
    assert validate_config("POSTGRES_PASSWORD=example").returncode == 0


@pytest.mark.slow
def test_the_service_commands_serve_the_site_and_run_a_batch(
    require_servers, tmp_path, database_url, broker_url
):
    site = Installation(tmp_path / "home", database_url, broker_url)

    def rewrite_address(command):
        """Replace the container's address and port in `command` with loopback and a free port."""
        return [
            arg.replace("0.0.0.0", "127.0.0.1").replace("8000", str(site.port)) for arg in command
        ]

    site.create_api_client(EMAIL)
    site.start(*rewrite_address(SERVICES["web"]["command"])[1:])
    worker = site.spawn_command(*SERVICES["worker"]["command"][1:])
    try:
        for name in ("web", "worker"):
            _, program, *arguments = rewrite_address(SERVICES[name]["healthcheck"]["test"])
            program = Path(sys.executable).with_name(program)
            subprocess.run([program, *arguments], env=site.environment, check=True)
        batches = Batches(site, 20)
        batches.launch()
        batches.wait()
        assert site.query("SELECT COUNT(*) FROM runs_output") == [(40,)]
    finally:
        worker.terminate()
        worker.wait()
        site.stop()
