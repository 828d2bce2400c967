"""An installation made by release 0.1.0: a simulated pilot of each protocol, a study of each
recruitment mode with one annotator who has answered two tasks, and four queued jobs."""

import gzip
import io
import json
import zipfile
from base64 import b64decode, b64encode
from collections import Counter
from pathlib import Path

import pytest

from tests.annotations.questionnaires.client import AnnotatorClient
from tests.installation import Installation, wait_until

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).parent / "released" / "0.1.0" / "installation"
BUNDLES = sorted((RELEASE / "bundles").iterdir())
TABLES = ["items.csv", "targets.csv", "plan.csv", "judgements.csv"]
# Tables of derived data, which an upgrade may empty.
CACHE_MODELS = {"reports.storedreport", "runs.summary"}


def read_backup():
    lines = gzip.decompress((RELEASE / "backup.jsonl.gz").read_bytes()).splitlines()
    header, *blocks = map(json.loads, lines)
    return header, blocks


def read_tables(bundle):
    with zipfile.ZipFile(bundle) as archive:
        results = json.loads(archive.read("results.json"))
        tables = {name: archive.read(name).decode("utf-8-sig") for name in TABLES}
    return tables | {key: round_floats(results[key]) for key in ("systems", "pairs", "agreement")}


def round_floats(value):
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 6))


def download_bundle(site, study_id):
    url = f"studies/{study_id}/report/bundle/"
    response = wait_until(lambda: (reply := site.api.get(url)).status_code != 202 and reply)
    assert response.status_code == 200, response.text
    return io.BytesIO(response.content)


@pytest.fixture(params=["backup", "database"])
def upgraded_site(request, tmp_path, database_url, broker_url):
    """On PostgreSQL, a restore builds the tables of 0.1.0 and migrates them, as an upgrade does."""
    if request.param == "backup":
        site = Installation(tmp_path, database_url, broker_url)
        site.run_command("restore", RELEASE / "backup.jsonl.gz")
    else:
        site = Installation(tmp_path)
        database = gzip.decompress((RELEASE / "lexeval.sqlite3.gz").read_bytes())
        (tmp_path / "lexeval.sqlite3").write_bytes(database)
        (tmp_path / "secret-key").write_text(read_backup()[0]["secret_key"])
    return site


def count_rows(blocks):
    """By model name, without the app label, since a model can move to another app."""
    counts = Counter()
    for block in blocks:
        if block["model"] not in CACHE_MODELS:
            counts[block["model"].partition(".")[2]] += len(block["rows"])
    return counts


def test_an_installation_of_the_release_upgrades_without_data_loss(upgraded_site, tmp_path):
    upgraded_site.run_command("backup", tmp_path / "upgraded.gz")
    lines = gzip.decompress((tmp_path / "upgraded.gz").read_bytes()).splitlines()[1:]
    assert count_rows(map(json.loads, lines)) >= count_rows(read_backup()[1])

    with upgraded_site as site:
        wait_until(lambda: not site.query("SELECT 1 FROM jobs_job WHERE status = 'queued'"))
        wait_until(lambda: not site.query("SELECT 1 FROM jobs_job WHERE status = 'running'"))
        assert site.query("SELECT DISTINCT status, error FROM jobs_job") == [("done", "")]
        # Written by a data migration of an app that the release does not have.
        assert site.query("SELECT dataset_id FROM gold_goldorigin") == [(2,)]

        studies = {
            study["name"]: study["id"] for study in site.api.get("studies/").json()["results"]
        }
        assert "queued import" in studies
        for bundle in BUNDLES:
            assert read_tables(download_bundle(site, studies[bundle.stem])) == read_tables(bundle)
        assert site.api.get(f"studies/{studies['pairs']}/power/").json()["status"] == "done"
        [review] = site.api.get(f"studies/{studies['pairs']}/report/reviews/").json()["results"]
        assert (review["tags"], review["note"]) == (["sense"], "Checked.")

        uploads = site.api.get("uploads/").json()["results"]
        assert len(uploads) == 2
        for upload in uploads:
            assert "fleiss_kappa" in site.api.get(f"uploads/{upload['id']}/").text

        for link in json.loads((RELEASE / "links.json").read_text()).values():
            annotator = AnnotatorClient(site.url + link["path"])
            annotator.cookies.load(link["cookies"])
            annotator.open()
            assert annotator.position == 2
            annotator.answer()


def test_a_bundle_of_each_protocol_imports_without_data_loss(tmp_path, database_url, broker_url):
    with Installation(tmp_path, database_url, broker_url) as site:
        for bundle in BUNDLES:
            study = site.api.post("bundles/", files={"file": bundle.read_bytes()}).json()
            assert read_tables(download_bundle(site, study["id"])) == read_tables(bundle)


def test_base64_columns_become_binary_and_survive_another_backup(tmp_path, database_url):
    """The backup of 0.1.0 gains a dataset draft, and a bundle whose job is queued."""
    header, blocks = read_backup()
    content, created = bytes(range(256)), "2027-01-01 00:00:00+00:00"
    draft = {"owner_id": 1, "name": "Draft", "language": "es", "file_name": "a.xlsx"}
    job = {"id": 99, "function": "annotations.reports.bundle.sending.make_bundle"}
    bundle = {"study_id": 1, "background": False, "fingerprint": "", "file_id": 99, "job_id": 99}
    for model, row in {
        "datasets.draft": draft | {"content": b64encode(content).decode(), "created": created},
        "jobs.job": job | {"queue": "interactive", "arguments": {"file": 99}},
        "reports.storedfile": {"id": 99},
        "reports.storedbundle": bundle,
    }.items():
        blocks.append({"model": model, "columns": list(row), "rows": [list(row.values())]})
    released, upgraded = tmp_path / "released.gz", tmp_path / "upgraded.gz"
    released.write_bytes(gzip.compress("\n".join(map(json.dumps, [header, *blocks])).encode()))

    first, second = Installation(tmp_path / "a", database_url), Installation(tmp_path / "b")
    first.run_command("restore", released)
    first.run_command("backup", upgraded)
    second.run_command("restore", upgraded)

    assert second.query("SELECT content FROM datasets_draft") == [(content,)]
    assert second.query("SELECT status FROM jobs_job WHERE id = 99") == [("done",)]
    assert not second.query("SELECT 1 FROM core_storedfile WHERE id = 99")
    [uploads] = [block for block in blocks if block["model"] == "reports.upload"]
    expected = [(b64decode(row[uploads["columns"].index("pairs")]),) for row in uploads["rows"]]
    assert second.query("SELECT pairs FROM external_judgements_upload ORDER BY id") == expected
