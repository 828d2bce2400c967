import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotations.reports.models import Review
from tests.annotations.questionnaires.factories import answer_study
from tests.annotations.studies.factories import make_study
from tests.annotations.web.html_forms import find_submission, list_submissions

pytestmark = pytest.mark.usefixtures("stub_figures")


@pytest.fixture
def study(researcher):
    study = make_study(researcher, "validation", 1, systems={"a": ["casa", "villa", "finca"]})
    answer_study(study, lambda *_: {"validity": "yes"})
    return study


@pytest.fixture
def load_review_form(study, signed_in):
    """Load a candidate's form, and return a function that submits it with a new tag or note."""

    def load_form(position=1):
        page = signed_in.get(f"/studies/{study.pk}/report/items/", {"position": position})
        url, fields = list_submissions(page)[0]

        def submit_form(tag="", **changed):
            return signed_in.post(url, fields | {"tags": [*fields["tags"], tag], **changed})

        return submit_form

    return load_form


def read_review():
    return Review.objects.values_list("tags", "note").get()


def test_stale_form_applies_only_its_own_changes(load_review_form):
    load_review_form()("old")
    older = load_review_form()
    load_review_form()("theirs", note="Their note")
    older(tags=["mine"])
    assert read_review() == (["theirs", "mine"], "Their note")


def test_conflicting_notes_are_both_shown_and_can_then_be_combined(load_review_form, signed_in):
    older = load_review_form()
    load_review_form()(note="Their note")
    page = older("mine", note="My note")
    assert read_review() == ([], "Their note")
    assert "<p>Their note</p>" in page.text and "My note</textarea>" in page.text
    url, fields = find_submission(page, "review")
    signed_in.post(url, fields | {"note": "Both notes"})
    assert read_review() == (["mine"], "Both notes")


def test_invalid_note_is_redisplayed_with_its_tags(load_review_form):
    page = load_review_form()("mine", note="n" * 5001)
    fields = find_submission(page, "review").fields
    assert (fields["note"], fields["tags"][0]) == (["n" * 5001], "mine")
    assert not Review.objects.exists()


def test_a_tag_stays_on_its_own_candidate(load_review_form, study, api):
    load_review_form(3)("third")
    url = f"/api/studies/{study.pk}/report/"
    outputs = [o for entry in api.get(url + "items/").json()["results"] for o in entry["outputs"]]
    assert {output["substitute"] for output in outputs if output["tags"]} == {"finca"}
    (entry,) = api.get(url + "items/", {"tag": "third"}).json()["results"]
    assert entry["outputs"][0]["substitute"] == "finca"
    missing = {"target": entry["target"], "system": "a", "position": 4, "tags": ["x"]}
    assert api.put(url + "reviews/", missing, "json").status_code == 400


@pytest.mark.parametrize(("column_count", "expected"), [(6, 3), (5, 1)])
def test_bundles_import_with_and_without_positions(
    load_review_form, study, api, column_count, expected
):
    load_review_form(3)("third")
    exported = api.get(f"/api/studies/{study.pk}/report/bundle/").getvalue()
    rewritten = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(exported)) as source, zipfile.ZipFile(rewritten, "w") as copy:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith("reviews.jsonl"):
                rows = [json.loads(line)[:column_count] for line in data.splitlines()]
                data = "".join(json.dumps(row) + "\n" for row in rows)
            copy.writestr(name, data)
    upload = SimpleUploadedFile("bundle.zip", rewritten.getvalue())
    response = api.post("/api/bundles/", {"file": upload, "name": "Copy"})
    assert response.status_code == 201, response.text
    assert Review.objects.exclude(target__study=study).get().position == expected
