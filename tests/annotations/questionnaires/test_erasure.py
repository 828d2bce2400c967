import gzip
import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from annotations.questionnaires.models import Judgement
from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.remote import launch_study, upload_runs
from tests.annotations.questionnaires.test_prolific import CODES, make_prolific_study
from tests.annotations.studies.factories import make_study
from tests.installation import Installation, wait_until

PARTICIPANT, NOTE = "5e9088a8a4b6ed018b45aaaa", "my private note"
RELEASED_BACKUP = Path(__file__).parents[2] / "e2e/operations/released/0.1.0/backup.jsonl"


def compute_unkeyed_digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def test_a_researcher_erases_an_annotator_by_page_or_api(researcher, join_study, api, signed_in):
    study = make_study(researcher, language="en", judgements_per_item=2)
    browsers = [join_study(seat) for seat in study.seats.all()]
    for browser in browsers:
        browser.answer()
    first, second = (f"/studies/{study.pk}/annotators/{one.pk}/" for one in study.annotators.all())
    assert "are erased" in signed_in.post(first, {"action": "erase"}, follow=True).text
    assert Judgement.objects.count() == 1
    for _ in range(2):
        assert api.post(f"/api{second}erase/").json()["status"] == "withdrawn"
    assert not Judgement.objects.exists()
    assert all("You have withdrawn" in browser.open() for browser in browsers)
    assert [join_study(seat).remaining for seat in study.seats.all()] == [12, 12]


def test_an_erased_annotator_who_was_screened_out_still_counts_as_such(researcher, join_study, api):
    study = make_prolific_study(researcher, 1)
    join_study(study, f"PROLIFIC_PID={PARTICIPANT}")
    study.annotators.update(status="screened_out")
    row = api.post(f"/api/studies/{study.pk}/annotators/{study.annotators.get().pk}/erase/").json()
    assert (row["status"], row["prolific"]) == ("screened_out", {})


def test_the_retained_digest_depends_on_the_secret_key(researcher, join_study, settings):
    study = make_prolific_study(researcher, 2)
    withdrawn, active = (
        join_study(study, f"PROLIFIC_PID={PARTICIPANT}"),
        join_study(study, "PROLIFIC_PID=b"),
    )
    active.answer()
    withdrawn.submit("withdraw")
    assert study.annotators.first().identity != compute_unkeyed_digest(study.pk, PARTICIPANT)
    assert "You have withdrawn" in withdrawn.open()
    settings.SECRET_KEY = "another key"
    assert "I agree to take part" in withdrawn.open()
    assert join_study(study, "PROLIFIC_PID=b").position == 1


@pytest.mark.slow
def test_a_withdrawal_in_a_backup_of_the_first_release_is_keyed_and_still_refused(tmp_path):
    digest = compute_unkeyed_digest("revoked-token")
    blocks = [json.loads(line) for line in RELEASED_BACKUP.read_text("utf-8").splitlines()]
    block = next(one for one in blocks if one.get("model") == "questionnaires.annotator")
    for column, value in {"identity": digest, "status": "withdrawn"}.items():
        block["rows"][0][block["columns"].index(column)] = value
    backup = tmp_path / "backup"
    backup.write_bytes(gzip.compress("\n".join(map(json.dumps, blocks)).encode()))
    site = Installation(tmp_path / "home")
    site.run_command("restore", backup)
    assert (digest,) not in site.query("SELECT identity FROM questionnaires_annotator")
    with site:
        browser = AnnotatorClient(f"{site.url}/a/revoked-token/")
        browser.open()
        assert browser.status == 410


@pytest.mark.slow
def test_no_file_of_an_embedded_installation_keeps_a_withdrawn_persons_data(tmp_path):
    with Installation(tmp_path / "home") as site:
        study = launch_study(
            site, upload_runs(site), recruitment="prolific", completion_codes=CODES
        )
        link = study.links[0].split("?")[0]

        def count_traces(*texts):
            contents = [path.read_bytes() for path in {*site.home.glob("*.sqlite3*"), site.log}]
            return sum(text.encode() in content for text in texts for content in contents)

        def join_and_flag(participant):
            browser = AnnotatorClient(f"{link}?PROLIFIC_PID={participant}")
            assert browser.join()
            browser.answer(flag=NOTE)
            [(identity,)] = site.query(
                "SELECT identity FROM questionnaires_annotator ORDER BY id DESC LIMIT 1"
            )
            assert all(count_traces(text) for text in (participant, NOTE, identity))
            return browser, (participant, NOTE, identity)

        browser, texts = join_and_flag(PARTICIPANT)
        browser.submit("withdraw")
        assert count_traces(*texts) == 0

        # An open read transaction pins the log, so a job truncates it afterwards.
        browser, texts = join_and_flag(PARTICIPANT[::-1])
        with closing(sqlite3.connect(site.home / "lexeval.sqlite3")) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM questionnaires_annotator").fetchall()
            browser.submit("withdraw")
            assert browser.status == 410
        wait_until(lambda: count_traces(*texts) == 0, description="the log's truncation")
