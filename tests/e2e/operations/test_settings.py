import subprocess
import sys

import httpx
import pytest

from tests.installation import Installation

PUBLIC_URL = "https://eval.example.org"
PRINT_HEAVY_IMPORTS = """
import sys
from lexeval.cli import main
{}
print(sorted({{"spacy", "torch"}} & set(sys.modules)))
"""


@pytest.mark.slow
def test_behind_https_the_deployment_check_is_clean_and_plain_http_is_redirected(tmp_path):
    with Installation(tmp_path / "home", LEXEVAL_URL=PUBLIC_URL) as site:
        assert "no issues" in site.run_command("check", "--deploy", "--fail-level", "WARNING")
        assert site.run_command("researcher", "add", "a@example.org").startswith(PUBLIC_URL)
        assert httpx.get(f"{site.url}/sign-in/").headers["Location"] == f"{PUBLIC_URL}/sign-in/"
        proxy_headers = {"X-Forwarded-Proto": "https", "Host": "eval.example.org"}
        page = httpx.get(f"{site.url}/sign-in/", headers=proxy_headers)
        assert "Secure" in page.headers["Set-Cookie"]
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "strict-origin"
        assert httpx.post(f"{site.url}/sign-in/", headers=proxy_headers).status_code == 403
        wrong_host = httpx.get(
            f"{site.url}/sign-in/", headers=proxy_headers | {"Host": "other.example.org"}
        )
        assert wrong_host.status_code == 400
    assert (site.home / "secret-key").stat().st_mode & 0o077 == 0


def test_the_migrations_match_the_models(tmp_path):
    assert "No changes" in Installation(tmp_path).run_command(
        "makemigrations", "--check", "--dry-run"
    )


@pytest.mark.parametrize(
    "statement",
    [
        "main(['--help'], standalone_mode=False)",
        "main(['agreement', 'judgements.csv'], standalone_mode=False)",
        "import lexeval.wsgi",
    ],
)
def test_light_entry_points_load_neither_spacy_nor_torch(statement, tmp_path):
    (tmp_path / "judgements.csv").write_text("item,annotator,answer\n1,a,yes\n1,b,no\n")
    command = [sys.executable, "-c", PRINT_HEAVY_IMPORTS.format(statement)]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()[-1] == "[]"


def test_an_oversized_request_is_rejected_before_its_body_is_read(client, db):
    response = client.post("/sign-in/", CONTENT_LENGTH=str(2**30))
    assert response.status_code == 413
