import io
import json

import pandas as pd
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotations.external_judgements.models import Upload
from lexeval.cli import main
from tests.annotations.statistics.factories import make_scores
from tests.annotations.web.html_forms import press_button

SCORES = make_scores({"<b>R&D</b>": 0.8, "=base": 0.3}, sentences=15, annotators=3)
ANSWERS = SCORES.rename(columns={"score": "answer"})


def make_file(frame):
    return SimpleUploadedFile("answers.csv", frame.to_csv(index=False).encode())


def post_upload(api, frame, **options):
    return api.post("/api/uploads/", {"file": make_file(frame), **options})


def test_upload_results_equal_command_output(api, tmp_path):
    results = post_upload(api, ANSWERS, crowd=True).json()["results"]
    ANSWERS.to_csv(path := tmp_path / "answers.csv", index=False)
    for key, command in (("agreement", ["agreement"]), ("comparisons", ["compare", "--crowd"])):
        printed = CliRunner().invoke(main, [*command, str(path), "--json"]).stdout
        assert results[key] == {"answer": json.loads(printed)}


def test_each_question_gets_the_analyses_its_answers_support(api):
    words = ANSWERS["answer"].map({0: "harder", 1: "simpler"})
    both = pd.concat(
        [ANSWERS.assign(question="meaning"), ANSWERS.assign(question="ease", answer=words)]
    )
    result = post_upload(api, both).json()
    assert list(result["results"]["agreement"]) == ["meaning", "ease"]
    assert list(result["results"]["comparisons"]) == ["meaning"]
    assert "lowest to highest with “scale”" in result["notices"][0]
    selected = post_upload(api, both, question="ease", scale="harder, simpler").json()
    assert list(selected["results"]["comparisons"]) == ["ease"]


def test_the_page_shows_the_report_with_names_as_text_and_offers_its_files(signed_in):
    form = {"file": make_file(ANSWERS), "layout": "long"}
    preview = signed_in.post(reverse("external_judgements:list"), form, follow=True)
    page = press_button(signed_in, preview, "store").text
    means = SCORES.groupby("system")["score"].mean()
    assert f"than =base by {100 * (means.max() - means.min()):.1f} points (95% interval" in page
    assert "&lt;b&gt;R&amp;D" in page
    assert "<b>R" not in page
    stored = Upload.objects.get()
    workbook = signed_in.get(reverse("external_judgements:file", args=[stored.pk, "report.xlsx"]))
    sheets = pd.read_excel(io.BytesIO(workbook.content), None, header=None)
    assert any((sheet == "=base").any(axis=None) for sheet in sheets.values())
    signed_in.post(reverse("external_judgements:delete", args=[stored.pk]))
    assert not Upload.objects.exists()


def test_a_wide_file_is_not_guessed_and_nothing_is_stored(signed_in):
    form = {"file": make_file(pd.DataFrame({"Q1": [1, 0], "Q2": [1, 1]})), "layout": "long"}
    assert (
        "set “layout” to annotators or items"
        in signed_in.post(reverse("external_judgements:list"), form, follow=True).text
    )
    assert not Upload.objects.exists()


def test_only_its_owner_sees_an_upload(api, signed_in, stranger):
    pk = post_upload(api, ANSWERS, name="Secret study").json()["id"]

    def visit():
        pages = [signed_in.get(f"/uploads/{pk}/{end}") for end in ("", "files/report.json")]
        routes = [api.get(f"/api/uploads/{pk}/{end}") for end in ("", "files/report.json/")]
        return {response.status_code for response in pages + routes}

    assert visit() == {200}
    Upload.objects.update(owner=stranger)
    assert visit() == {404}
    assert api.get("/api/uploads/").json()["results"] == []
    assert "Secret study" not in signed_in.get(reverse("external_judgements:list")).text
    assert api.delete(f"/api/uploads/{pk}/").status_code == 404


def test_skipped_lines_around_a_table_are_reported(api):
    text = "Here it is:\n\n|item|annotator|answer|\n|---|---|---|\n|1|a|yes|\n|1|b|no|\n"
    result = api.post("/api/uploads/", {"file": SimpleUploadedFile("a.txt", text.encode())}).json()
    assert "outside the table" in result["notices"][0]


def test_names_differing_only_in_case_produce_a_notice(api):
    answers = pd.DataFrame({"item": [1, 1, 2], "annotator": ["Ana", "Bo", "ANA"], "answer": 1})
    [notice] = post_upload(api, answers).json()["notices"]
    assert "ANA" in notice and "different annotators" in notice
