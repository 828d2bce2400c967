"""A report is computed once, by a job if the study is large, and never outlives its judgements."""

import pytest

from annotations.jobs.dispatch import INLINE_LIMITS
from annotations.jobs.models import CacheEntry, Job
from annotations.jobs.queue import run_jobs_synchronously
from annotations.questionnaires.erasure import erase_annotators
from annotations.questionnaires.models import Judgement
from annotations.questionnaires.quality_control import exclude_annotator
from annotations.reports import cache
from annotations.reports.cache import request_report

pytestmark = pytest.mark.usefixtures("stub_figures")


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setitem(INLINE_LIMITS, "analysed_rows", 1)


def read_share(study):
    return request_report(study).read_report().results["systems"]["alpha"]["complex"]


def test_a_report_is_kept_until_a_judgement_changes(study):
    job_id = request_report(study).stored.job_id
    assert request_report(study).stored.job_id == job_id

    revised = Judgement.objects.first()
    revised.pk, revised.revision, revised.answers = None, 2, {"complexity": "simple"}
    revised.save()
    assert read_share(study)["value"] == pytest.approx(5 / 6)

    exclude_annotator(revised.assignment.annotator)
    assert (read_share(study)["value"], read_share(study)["n"]) == (1, 4)


def test_a_large_report_is_computed_by_one_job_with_progress(study, large, api, signed_in):
    url, page = f"/api/studies/{study.pk}/report/", f"/studies/{study.pk}/report/"
    assert "Computing the report" in signed_in.get(page).text
    assert (api.get(url).status_code, api.get(url).json()["status"]) == (202, "queued")

    run_jobs_synchronously()

    job = Job.objects.get(name="compute_report")
    assert job.done == job.total > 1
    assert api.get(url).json()["results"]["judgements"] == 6
    exclude_annotator(study.annotators.first())
    assert api.get(url).status_code == 202
    assert api.get(url, {"stale": "true"}).json()["results"]["judgements"] == 6
    assert "the study has changed since" in signed_in.get(page).text


def test_a_failed_job_waits_to_be_retried(study, large, api, monkeypatch):
    url = f"/api/studies/{study.pk}/report/"
    api.get(url)
    with monkeypatch.context() as patch:
        patch.setattr(cache, "build_artifacts", lambda *_: 1 / 0)
        run_jobs_synchronously()

    assert api.get(url).json()["status"] == "failed"
    api.post(url + "retry/")
    run_jobs_synchronously()
    assert api.get(url).status_code == 200


def test_withdrawal_purges_the_report_even_while_it_is_computed(study, large, monkeypatch):
    build = cache.build_artifacts

    def build_as_someone_withdraws(*arguments):
        erase_annotators([study.annotators.first()])
        return build(*arguments)

    request_report(study)
    with monkeypatch.context() as patch:
        patch.setattr(cache, "build_artifacts", build_as_someone_withdraws)
        run_jobs_synchronously()

    assert not CacheEntry.objects.exists()
    assert not request_report(study).readable
    run_jobs_synchronously()
    assert read_share(study)["n"] == 4
