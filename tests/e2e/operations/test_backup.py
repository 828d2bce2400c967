import gzip
import json
from pathlib import Path

import pytest

from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.remote import launch_study, upload_runs
from tests.installation import Installation

pytestmark = pytest.mark.slow

RELEASED = sorted((Path(__file__).parent / "released").iterdir())
TABLES = ["items.csv", "plan.csv", "judgements.csv"]


def export_tables(site, name, output_directory):
    site.run_command("study", "export", name, output_directory)
    return {table: (output_directory / table).read_text(encoding="utf-8-sig") for table in TABLES}


def test_a_restored_backup_is_identical_and_annotators_resume(tmp_path, database_url, broker_url):
    """From SQLite to PostgreSQL if DATABASE_URL is set, else to another SQLite file."""
    first, second = tmp_path / "first.backup", tmp_path / "second.backup"
    with Installation(tmp_path / "old") as old:
        study = launch_study(old, upload_runs(old), name="moved", recruitment="open")
        annotator = AnnotatorClient(study.links[0])
        annotator.join()
        annotator.answer()
        old.run_command("backup", first)
        assert "never overwrites" in old.try_command("restore", first).stderr

    new = Installation(tmp_path / "new", database_url, broker_url)
    (tmp_path / "truncated.backup").write_bytes(first.read_bytes()[:-20])
    assert (
        "Nothing was restored" in new.try_command("restore", tmp_path / "truncated.backup").stderr
    )
    new.run_command("restore", first)
    new.run_command("backup", second)
    assert read_blocks(second) == read_blocks(first)

    with new:
        resumed = AnnotatorClient(new.url + annotator.path)
        resumed.cookies = annotator.cookies
        resumed.open()
        assert resumed.position == 1
        resumed.answer()
    assert new.query("SELECT COUNT(*) FROM questionnaires_judgement") == [(2,)]


def read_blocks(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.name)
def test_a_study_stored_by_a_release_exports_the_same_tables(release, tmp_path, database_url):
    backup = tmp_path / "backup"
    backup.write_bytes(gzip.compress((release / "backup.jsonl").read_bytes()))
    site = Installation(tmp_path / "home", database_url)
    site.run_command("restore", backup)
    expected = {table: (release / table).read_text(encoding="utf-8-sig") for table in TABLES}
    assert export_tables(site, "simulated-pilot", tmp_path / "bundle") == expected
