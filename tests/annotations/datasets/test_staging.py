from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.urls import reverse

from annotations.core import bulk_writes
from annotations.datasets import staging, storage
from annotations.datasets.models import Dataset, Draft, Sentence, Target
from annotations.datasets.ownership import delete_dataset
from annotations.datasets.storage import import_dataset, load_sentences
from annotations.jobs.dispatch import INLINE_LIMITS
from annotations.jobs.models import Job
from annotations.jobs.queue import run_jobs_synchronously
from annotations.runs.models import Output
from simplifier.errors import InputError
from simplifier.io import read_dataset
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.runs.factories import make_run
from tests.annotations.studies.factories import make_study, make_study_of
from tests.annotations.web.html_forms import press_button

ROWS = "".join(f"La urbe {n} del 100% es grande.\turbe\tciudad{n}\n" for n in range(5))


@pytest.fixture(autouse=True)
def tiny_batches(monkeypatch):
    monkeypatch.setattr("annotations.core.bulk_writes.BATCH_SIZE", 2)
    monkeypatch.setattr("annotations.datasets.storage.BATCH_SIZE", 2)
    monkeypatch.setitem(INLINE_LIMITS, "dataset_rows", 4)


def import_rows(owner):
    return import_dataset(owner, "News", "es", ROWS.encode(), "news.tsv")


def patch_before_batch(monkeypatch, callback):
    insert = storage._insert_sentences
    monkeypatch.setattr(storage, "_insert_sentences", lambda *values: (callback(), insert(*values)))


def test_a_dataset_is_stored_in_batches_and_hidden_until_complete(researcher, monkeypatch):
    visible_counts = []
    patch_before_batch(
        monkeypatch, lambda: visible_counts.append(Dataset.objects.visible_to(researcher).count())
    )
    dataset = import_rows(researcher)
    assert (visible_counts, list(Dataset.objects.visible_to(researcher))) == ([0, 0, 0], [dataset])
    expected = read_dataset(ROWS.encode(), "news.tsv", "es").sentences
    assert [(s.text, s.targets) for s in load_sentences(dataset)] == [
        (s.text, s.targets) for s in expected
    ]


def test_a_failure_in_the_last_batch_removes_the_earlier_ones(researcher, monkeypatch):
    patch_before_batch(monkeypatch, lambda: 1 / (4 - Sentence.objects.count()))
    with pytest.raises(ZeroDivisionError):
        import_rows(researcher)
    assert not any(model.objects.exists() for model in (Dataset, Sentence, Target))


def test_an_abandoned_import_is_purged_after_a_day(researcher):
    killed, recent = make_study(researcher).dataset, make_dataset(researcher)
    Dataset.objects.update(hidden=True)
    kept = make_study(researcher).dataset
    Dataset.objects.exclude(pk=recent.pk).update(created=F("created") - timedelta(hours=25))
    new = import_rows(researcher)
    staging.purge_dataset(kept.pk)
    run_jobs_synchronously()
    assert set(Dataset.objects.all()) == {recent, kept, new}
    assert not Sentence.objects.filter(dataset=killed.pk).exists()


def test_a_large_upload_is_stored_once_by_a_job_with_progress(signed_in):
    values = {"name": "News", "language": "es", "text": ROWS}
    preview = signed_in.post(reverse("datasets:create"), values).url
    for page in [signed_in.get(preview), signed_in.get(preview)]:
        assert "Storing the dataset" in press_button(signed_in, page, "store").text
    for _ in range(2):
        assert Job.objects.update(status="queued") == 1
        run_jobs_synchronously()
    assert signed_in.get(preview).url == Dataset.objects.get().get_absolute_url()
    assert (bytes(Draft.objects.get().content), Job.objects.get().total) == (b"", 5)


def test_a_large_dataset_is_hidden_immediately_and_deleted_by_a_job(researcher):
    dataset, other = make_dataset(researcher), make_dataset(researcher)
    runs = [make_run(instance) for instance in (dataset, other)]
    delete_dataset(dataset, researcher)
    assert list(Dataset.objects.visible_to(researcher)) == [other]
    with pytest.raises(InputError, match="just been deleted"):
        make_study_of(dataset, runs[:1])
    run_jobs_synchronously()
    assert list(Dataset.objects.all()) == [other]
    assert (Sentence.objects.count(), Output.objects.count()) == (6, 6)


@pytest.mark.django_db(transaction=True)
def test_a_long_write_on_sqlite_sleeps_between_transactions(researcher, monkeypatch):
    pauses = []
    monkeypatch.setattr(bulk_writes, "MAX_WRITE_SECONDS", -1)
    monkeypatch.setattr(
        bulk_writes.time, "sleep", lambda _: pauses.append(connection.in_atomic_block)
    )
    import_rows(researcher)
    assert pauses == [False] * 3 * (connection.vendor == "sqlite")
