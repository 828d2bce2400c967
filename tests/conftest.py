import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings
from rest_framework.test import APIClient

import lexeval.celery  # noqa: F401
from annotations.accounts.researchers import invite_researcher, issue_api_token

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# At the default thresholds, garbage collection takes a tenth of the tests' CPU time.
gc.set_threshold(50_000, 20, 20)


def pytest_make_parametrize_id(val, argname):
    """Omit bytes from test IDs: archives contain timestamps, and xdist workers need equal IDs."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def shared():
    """The directory of public gold data and reference values, beside the checkout."""
    directory = Path(__file__).resolve().parents[2] / "shared"
    if not (directory / "data").is_dir():
        if os.environ.get("LEXEVAL_REQUIRE_SHARED"):
            pytest.fail(f"{directory} is missing")
        pytest.skip("needs the public data in ../shared")
    return directory


@pytest.fixture
def researcher(db):
    return invite_researcher("researcher@example.org")


@pytest.fixture
def stranger(db):
    return invite_researcher("stranger@example.org")


@pytest.fixture
def signed_in(client, researcher):
    client.force_login(researcher, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def api(researcher):
    return APIClient(HTTP_AUTHORIZATION=f"Token {issue_api_token(researcher, 'tests')}")


@pytest.fixture
def stub_figures(monkeypatch):
    """Stub out figure rendering, which dominates the run time of an export."""
    monkeypatch.setattr("annotations.reports.render.downloads.render_figure", lambda *_: b"")
    monkeypatch.setattr("annotations.reports.render.html.render_inline_svg", lambda *_: "figure")
