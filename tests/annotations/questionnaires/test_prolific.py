import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotations.questionnaires.models import Judgement
from annotations.questionnaires.monitoring import measure_progress
from tests.annotations.questionnaires.factories import get_judgement_counts
from tests.annotations.studies.factories import make_study

CODES = {"finished": "DONE1", "no_consent": "DECLINED1", "screened_out": "SCREENED1"}
HEADER = "Submission id,Participant id,Status,Started at,Completion code,Age\n"


def make_prolific_study(researcher, seat_count):
    return make_study(
        researcher,
        language="en",
        recruitment="prolific",
        completion_codes=CODES,
        judgements_per_item=seat_count,
    )


def format_export(*rows):
    return HEADER + "".join(f"{row},2026-01-01T10:00:00Z,,CONSENT_REVOKED\n" for row in rows)


@pytest.fixture
def join(join_study):
    return lambda study, name: join_study(
        study, f"PROLIFIC_PID={name}&STUDY_ID=s&SESSION_ID=s-{name}"
    )


@pytest.fixture
def upload(api):
    def post(study, text):
        file = SimpleUploadedFile("prolific_export.csv", text.encode())
        return api.post(f"/api/studies/{study.pk}/prolific-submissions/", {"file": file})

    return post


def test_a_replacement_shares_the_seat_that_has_been_inactive_longest(researcher, join, upload):
    study = make_prolific_study(researcher, 3)
    browsers = {name: join(study, name) for name in ("active", "returned1", "returned2")}
    for name in ("returned1", "returned2", "active"):
        browsers[name].answer()
    first = join(study, "replacement1")
    first.answer_all()
    assert "DONE1" in first.finish()
    join(study, "replacement2").answer_all()
    browsers["active"].answer_all()
    assert [annotator.seat.number for annotator in study.annotators.all()] == [1, 2, 3, 2, 3]
    assert get_judgement_counts(study) == {3}

    upload(study, format_export(*(f"s-returned{n},returned{n},RETURNED" for n in (1, 2))))
    assert (measure_progress(study).done, get_judgement_counts(study)) == (36, {3})


def test_an_arrival_at_a_complete_study_still_earns_the_code(researcher, join):
    study = make_prolific_study(researcher, 1)
    for name in ("first", "surplus"):
        browser = join(study, name)
        assert browser.remaining == 12
        browser.answer_all()
        assert "DONE1" in browser.finish()
    assert get_judgement_counts(study) == {1}


def test_an_export_erases_returned_and_frees_timed_out_submissions(researcher, join, upload):
    study = make_prolific_study(researcher, 5)
    browsers = [join(study, name) for name in ("a", "b", "c", "d", "e")]
    for browser in browsers:
        browser.answer()
    browsers[3].answer_all()
    browsers[3].finish()
    export = format_export(
        "s-a,A,RETURNED",
        "s-b,b,TIMED-OUT",
        "s-c,c,ACTIVE",
        "s-d,d,TIMED-OUT",
        "s-e,e,RETURNED",
        "second-e,e,AWAITING REVIEW",
        "s-f,never-consented,RETURNED",
    )
    expected = {"erased": ["A001"], "released": ["A002"], "unchanged": 3, "unmatched": 1}
    assert upload(study, export).json() == expected
    assert (study.annotators.first().prolific, Judgement.objects.count()) == ({}, 15)
    repeated = {"erased": [], "released": [], "unchanged": 4, "unmatched": 2}
    assert upload(study, export).json() == repeated
    assert [join(study, name).remaining for name in ("g", "h")] == [12, 11]


def test_another_studys_export_erases_nobody(researcher, join, upload):
    study = make_prolific_study(researcher, 1)
    join(study, "a").answer()
    result = upload(study, format_export("other-submission,a,RETURNED")).json()
    assert (result["erased"], result["unmatched"], Judgement.objects.count()) == ([], 1, 1)


@pytest.mark.parametrize(
    ("export", "message"),
    [
        ("item,answer\n1,yes\n", "expected a header with the columns"),
        (format_export("s-a,a,RETURNED", "s-b,b,"), "row 3 lacks"),
    ],
)
def test_an_invalid_export_changes_nothing(researcher, join, upload, export, message):
    study = make_prolific_study(researcher, 1)
    join(study, "a").answer()
    response = upload(study, export)
    assert (response.status_code, Judgement.objects.count()) == (400, 1)
    assert message in response.text


def test_only_a_prolific_study_takes_an_export(researcher, upload):
    response = upload(make_study(researcher), format_export("s-a,a,RETURNED"))
    assert "does not recruit on Prolific" in response.text


def test_the_monitor_takes_an_export(researcher, join, signed_in):
    study = make_prolific_study(researcher, 1)
    join(study, "a").answer()
    path = f"/studies/{study.pk}/monitor/prolific/"
    assert path in signed_in.get(f"/studies/{study.pk}/monitor/").text
    assert "This field is required" in signed_in.post(path, {"file": ""}).text
    file = SimpleUploadedFile("export.csv", format_export("s-a,a,RETURNED").encode())
    assert "Erased: A001." in signed_in.post(path, {"file": file}, follow=True).text
    assert not Judgement.objects.exists()
