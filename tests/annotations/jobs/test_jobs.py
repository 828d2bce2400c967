import time
from datetime import timedelta
from importlib import import_module
from pathlib import Path

import pytest
from django.utils import timezone

import annotations
from annotations.jobs import execution
from annotations.jobs.models import Job
from annotations.jobs.queue import cancel_jobs, enqueue_job, retry_jobs, run_jobs_synchronously
from annotations.jobs.registry import get_job_type, job, load_job_function
from simplifier.errors import InputError

pytestmark = pytest.mark.django_db


@job("divide", queue="runs")
def divide(job, by):
    if by < 0:
        raise InputError("Give a positive number.")
    return 12 / by


@job("cancel_itself", queue="runs")
def cancel_itself(job):
    cancel_jobs(Job.objects.filter(pk=job.pk))
    job.report_progress(1, 2)
    return "went on"


@job("outlast_the_lease", queue="runs")
def outlast_the_lease(job):
    time.sleep(2.5)
    execution.requeue_expired_jobs()
    job.report_progress(1, 1)


def expire_lease(job, **fields):
    past = timezone.now() - timedelta(minutes=1)
    Job.objects.filter(pk=job.pk).update(status="running", lease_ends=past, **fields)


def test_each_job_succeeds_or_fails_alone():
    for by in (0, -1, 4):
        enqueue_job(divide, by=by)
    run_jobs_synchronously()
    crashed, refused, done = Job.objects.order_by("pk")
    assert crashed.status == "failed"
    assert "ZeroDivisionError" in crashed.error
    assert (refused.status, refused.error) == ("failed", "Give a positive number.")
    assert (done.status, done.result) == ("done", 3)


def test_a_cancelled_job_stops_at_its_next_progress_report():
    enqueue_job(cancel_itself)
    run_jobs_synchronously()
    assert list(Job.objects.values_list("status", "result")) == [("cancelled", None)]


def test_retrying_repeats_only_what_did_not_finish():
    enqueue_job(divide, by=1)
    run_jobs_synchronously()
    enqueue_job(divide, by=2)
    assert cancel_jobs(Job.objects.all()) == 1
    assert retry_jobs(Job.objects.all()) == 1
    run_jobs_synchronously()
    assert list(Job.objects.order_by("pk").values_list("result", "attempt")) == [(12, 1), (6, 1)]


def test_the_job_of_a_dead_worker_is_run_again():
    expire_lease(enqueue_job(divide, by=2))
    run_jobs_synchronously()
    assert Job.objects.get().result == 6


def test_a_job_that_always_kills_its_worker_fails_in_the_end():
    expire_lease(enqueue_job(divide, by=2), leases_lost=execution.MAX_LEASES_LOST)
    run_jobs_synchronously()
    assert Job.objects.get().status == "failed"


@pytest.mark.django_db(transaction=True)
def test_a_live_worker_keeps_its_lease(settings):
    settings.JOB_LEASE_SECONDS = 2
    enqueue_job(outlast_the_lease)
    execution.run_next_job(Job.objects.all())
    assert Job.objects.get().status == "done"


def test_every_module_that_registers_a_job_is_listed_for_workers(settings):
    root = Path(annotations.__file__).parents[1]
    sources = (path for path in root.glob("annotations/**/*.py") if "\n@job(" in path.read_text())
    modules = {".".join(path.relative_to(root).with_suffix("").parts) for path in sources}
    assert modules == set(settings.JOB_MODULES)


def test_every_job_of_the_first_release_maps_to_a_registered_name():
    names = import_module("annotations.jobs.migrations.0002_stable_names").NAMES.values()
    assert [get_job_type(load_job_function(name)).name for name in names] == list(names)
