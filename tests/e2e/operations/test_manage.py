import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.installation import Installation, wait_until

pytestmark = pytest.mark.slow

MANAGE = [sys.executable, Path(__file__).resolve().parents[3] / "manage.py"]
DEVELOPMENT_SETTINGS = "lexeval.development_settings"
DEBUG_PAGE_TEXT = "DEBUG = True"


def get_response(url):
    with suppress(httpx.TransportError):
        return httpx.get(url)


def test_runserver_serves_pages_and_static_files_with_the_development_settings(tmp_path):
    site = Installation(tmp_path, DJANGO_SETTINGS_MODULE=DEVELOPMENT_SETTINGS)
    subprocess.run([*MANAGE, "migrate"], env=site.environment, check=True)
    command = [*MANAGE, "runserver", "--noreload", str(site.port)]
    with subprocess.Popen(command, env=site.environment) as server:
        try:
            assert wait_until(lambda: get_response(f"{site.url}/sign-in/")).status_code == 200
            assert httpx.get(f"{site.url}/static/lexeval.css").status_code == 200
            assert DEBUG_PAGE_TEXT in httpx.get(f"{site.url}/missing/").text
        finally:
            server.terminate()


def test_serve_never_turns_debug_on(tmp_path):
    with Installation(tmp_path, DJANGO_SETTINGS_MODULE=DEVELOPMENT_SETTINGS) as site:
        response = httpx.get(f"{site.url}/missing/")
    assert response.status_code == 404
    assert DEBUG_PAGE_TEXT not in response.text
