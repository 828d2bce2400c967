"""The result cache: what it reuses, what it replaces, and what a purge removes."""

import io
from datetime import timedelta

import pytest

from annotations.core.models import FilePart
from annotations.core.stored_files import read_result_file, store_result_files
from annotations.datasets.models import Dataset
from annotations.jobs.cache import ResultCache, purge_cache
from annotations.jobs.models import Job
from annotations.jobs.queue import run_jobs_synchronously
from annotations.jobs.registry import job


@job("test_store_version", queue="interactive")
def store_version(job, dataset_id):
    """The dataset's name is both the data and its fingerprint."""
    dataset = Dataset.objects.get(pk=dataset_id)
    if dataset.name == "purged":
        Dataset.objects.update(name="after the purge")
        purge_cache(dataset=dataset)
    store_result_files(job, dataset.name, version=io.BytesIO(dataset.name.encode()))


@pytest.fixture
def cache(researcher):
    dataset = Dataset.objects.create(owner=researcher, name="v1", language="en")
    return ResultCache(store_version, dataset, dataset_id=dataset.pk)


def test_a_pending_job_is_replaced_unless_there_is_a_grace_period(cache):
    first = cache.request("v0")
    assert cache.request("v0") == cache.request("v1", grace=timedelta()) == first
    second = cache.request("v1")
    assert list(Job.objects.all()) == [second.job] != [first.job]


def test_a_result_is_stored_under_the_fingerprint_of_the_data_read(cache):
    cache.request("v0")
    run_jobs_synchronously()
    assert cache.request("v1").ready
    assert not cache.request("v0").ready


def test_a_reader_of_a_replaced_entry_gets_the_new_result(cache):
    outdated = cache.request_or_compute("v1", large=False)
    Dataset.objects.update(name="v2")
    cache.request_or_compute("v2", large=True)
    assert cache.get_last_completed() == outdated
    assert read_result_file(outdated, "version") == b"v1"
    run_jobs_synchronously()
    assert read_result_file(outdated, "version") == b"v2"


def test_an_inline_result_that_is_purged_while_computed_is_computed_again(cache):
    Dataset.objects.update(name="purged")
    entry = cache.request_or_compute("purged", large=False)
    assert read_result_file(entry, "version") == b"after the purge"


def test_deleting_the_owner_deletes_the_jobs_and_files(cache):
    cache.request_or_compute("v1", large=False)
    assert FilePart.objects.exists()
    Dataset.objects.all().delete()
    assert not Job.objects.exists() and not FilePart.objects.exists()
