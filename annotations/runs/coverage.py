"""CASSA's coverage table for a dataset."""

from typing import cast

import simplifier
from annotations.datasets.models import Dataset
from annotations.jobs.cache import ResultCache
from annotations.jobs.models import Job
from annotations.jobs.registry import job
from simplifier.lang import check_language


def request_coverage(dataset: Dataset, *, refresh: bool = False) -> Job:
    """Return the job that computes the table for `dataset`; a new one if `refresh`."""
    check_language(dataset.language)
    cache = ResultCache(compute_coverage, dataset, dataset_id=dataset.pk)
    return cache.request("", refresh=refresh).job


@job("compute_coverage", queue="runs")
def compute_coverage(job: Job, dataset_id: int) -> object:
    dataset = Dataset.objects.get(pk=dataset_id)
    texts = dataset.sentences.values_list("text", flat=True)
    table = dict(simplifier.measure_coverage(dataset.language, [*map(simplifier.Sentence, texts)]))
    # PostgreSQL keeps the order of a JSON list, and not that of an object's keys.
    shares = cast(dict, table.pop("shares"))
    return table | {"rows": list(shares.items())}
