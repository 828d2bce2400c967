"""Large bundles and uploads go through jobs, and their files are kept no longer than needed."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotations.bundles import exporter, importer
from annotations.core import stored_files
from annotations.core.models import FilePart, StoredFile
from annotations.datasets.models import Dataset
from annotations.jobs.dispatch import INLINE_LIMITS
from annotations.jobs.models import Job
from annotations.jobs.queue import run_jobs_synchronously
from annotations.questionnaires.erasure import erase_annotators
from annotations.questionnaires.quality_control import exclude_annotator
from annotations.reports.drilldown.reviews import ReviewInput, save_review
from annotations.studies.models import Study

pytestmark = pytest.mark.usefixtures("stub_figures")
ANSWERS = b"item,annotator,answer\n1,a,yes\n1,b,yes\n2,a,no\n2,b,no\n"


@pytest.fixture(autouse=True)
def lower_inline_limits(monkeypatch):
    monkeypatch.setitem(INLINE_LIMITS, "analysed_rows", 1)
    monkeypatch.setitem(INLINE_LIMITS, "bundle_rows", 1)
    monkeypatch.setitem(INLINE_LIMITS, "upload_bytes", 1)
    monkeypatch.setattr(stored_files, "PART_BYTES", 2000)


@pytest.fixture
def url(study):
    return f"/api/studies/{study.pk}/report/bundle/"


def make_bundle(api, url):
    assert api.get(url).status_code == 202
    run_jobs_synchronously()
    return api.get(url).getvalue()


def count_judgements(bundle):
    return zipfile.ZipFile(io.BytesIO(bundle)).read("judgements.csv").count(b"\n") - 1


def test_a_bundle_is_made_by_one_job_and_kept_until_the_study_changes(study, api, url):
    assert api.get(url).json()["status"] == "queued"
    first = make_bundle(api, url)
    assert count_judgements(first) == 6 and api.get(url).getvalue() == first
    assert Job.objects.filter(name="export_bundle").count() == 1

    exclude_annotator(study.annotators.first())
    assert api.get(url, {"stale": "true"}).getvalue() == first
    assert count_judgements(make_bundle(api, url)) == 4
    save_review(study, ReviewInput(target=study.sample.first().pk, system="alpha", tags=["odd"]))
    assert "tables/tags.csv" in zipfile.ZipFile(io.BytesIO(make_bundle(api, url))).namelist()
    assert StoredFile.objects.count() == 1


def test_background_answers_never_come_from_the_cache_unasked(api, url):
    with_background = make_bundle(api, url + "?background=true")
    assert api.get(url, {"stale": "true"}).status_code == 202
    names = [
        zipfile.ZipFile(io.BytesIO(b)).namelist() for b in (with_background, make_bundle(api, url))
    ]
    assert ["background.csv" in each for each in names] == [True, False]


def test_the_page_gives_the_bundle_just_made_though_answers_keep_coming(study, signed_in):
    page = f"/studies/{study.pk}/report/bundle/"
    assert "data-pending" in signed_in.get(page, follow=True).text
    run_jobs_synchronously()
    exclude_annotator(study.annotators.first())

    assert f"url={page}?last=1" in signed_in.get(page + "progress/").text
    assert count_judgements(signed_in.get(page + "?last=1").getvalue()) == 6


def test_a_withdrawal_purges_a_bundle_even_while_it_is_made(study, api, url, monkeypatch):
    make_bundle(api, url + "?background=true")
    build = exporter.build_artifacts

    def build_as_someone_withdraws(*arguments):
        erase_annotators([study.annotators.first()])
        return build(*arguments)

    api.get(url)
    with monkeypatch.context() as patch:
        patch.setattr(exporter, "build_artifacts", build_as_someone_withdraws)
        run_jobs_synchronously()

    assert not FilePart.objects.exists()
    assert count_judgements(make_bundle(api, url)) == 4


def test_a_failed_bundle_says_so_until_it_is_retried(study, api, url, monkeypatch):
    api.get(url)
    with monkeypatch.context() as patch:
        patch.setattr(exporter, "build_artifacts", lambda *_: 1 / 0)
        run_jobs_synchronously()
    assert api.get(url).json()["status"] == "failed"
    api.post(f"/api/studies/{study.pk}/report/retry/")
    assert count_judgements(make_bundle(api, url)) == 6


def test_an_import_is_hidden_until_it_is_complete(researcher, api, signed_in, url, monkeypatch):
    file, check, study_counts = make_bundle(api, url), importer._check_results, []

    def count_studies_and_check(*arguments):
        study_counts.append((Study.objects.count(), Study.objects.visible_to(researcher).count()))
        check(*arguments)

    monkeypatch.setattr(importer, "_check_results", count_studies_and_check)
    response = api.post(
        "/api/bundles/", {"file": SimpleUploadedFile("b.zip", file), "name": "Copy"}
    )
    assert (response.status_code, response.json()["study"]) == (202, None)
    assert "Importing Copy" in signed_in.get("/studies/import/").text
    run_jobs_synchronously()

    [done] = api.get("/api/bundles/").json()["results"]
    assert study_counts == [(2, 1)] and done["job"]["status"] == "done"
    assert Study.objects.visible_to(researcher).get(pk=done["study"]).config.name == "Copy"
    assert "is imported" in signed_in.get("/studies/import/").text
    assert StoredFile.objects.filter(entry=None).count() == 0


def test_an_import_that_fails_leaves_only_its_error(api, signed_in, url, monkeypatch):
    file = SimpleUploadedFile("b.zip", make_bundle(api, url))
    monkeypatch.setattr(importer, "_are_equal", lambda *_: False)
    signed_in.post("/studies/import/", {"bundle": file, "name": "Copy"})
    run_jobs_synchronously()

    assert "changed after export" in signed_in.get("/studies/import/").text
    assert Study.objects.count() == Dataset.objects.count() == StoredFile.objects.count() == 1


def post_upload(api, content):
    response = api.post("/api/uploads/", {"file": SimpleUploadedFile("a.csv", content)})
    assert response.status_code == 202
    return f"/uploads/{response.json()['id']}/"


def test_an_upload_is_reported_on_by_a_job_and_not_kept(api, signed_in):
    page = post_upload(api, ANSWERS)
    assert api.get(f"/api{page}").status_code == 202
    assert api.get(f"/api{page}files/report.json/").status_code == 202
    assert "data-pending" in signed_in.get(page + "files/report.json", follow=True).text
    run_jobs_synchronously()

    agreement = api.get(f"/api{page}").json()["results"]["agreement"]
    assert agreement["answer"]["fleiss_kappa"]["value"] == 1
    assert not FilePart.objects.exists()


def test_a_bad_or_deleted_upload_is_not_kept_either(api, signed_in):
    bad, deleted = post_upload(api, ANSWERS + b"2,b,yes\n"), post_upload(api, ANSWERS)
    api.delete(f"/api{deleted}")
    run_jobs_synchronously()

    assert "a.csv, row 6" in signed_in.get(bad).text
    assert not FilePart.objects.exists()
