"""Whole-study totals for the gold pages, which load their rows separately for each page."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from annotations.gold.parts import split_into_parts
from annotations.gold.substitutes import tally_targets
from annotations.gold.verdicts import list_verdicts, require_validation
from annotations.jobs import dispatch
from annotations.jobs.cache import ResultCache, compute_fingerprint
from annotations.jobs.models import Job
from annotations.jobs.registry import job
from annotations.questionnaires.counted_judgements import hash_judgements
from annotations.studies.models import Settlement, Study

# How long a cached tally is used while the study is open, and how long a failure is cached.
GRACE_PERIOD = timedelta(minutes=5)


def is_large(study: Study) -> bool:
    """Return whether the gold of `study` is computed by a worker."""
    return dispatch.is_large(analysed_rows=max(study.items.count(), study.dataset.sentence_count))


def request_gold_tally(study: Study) -> Job:
    """Return a job with the judged `targets`, and counts of substitutes and rejections."""
    settled = Settlement.objects.filter(item__study=study).order_by("item")
    return _request_tally(study, tally_gold, list(settled.values_list("item", "accepted")))


def request_dispute_tally(study: Study) -> Job:
    """Return a job with the ids of the `disputed` and `tied` items, ignoring settlements."""
    require_validation(study)
    return _request_tally(study, tally_disputes, [])


def _request_tally(study: Study, tally: Callable[..., Any], settlements: list[Any]) -> Job:
    if not is_large(study):
        return dispatch.run_or_enqueue(tally, large=False, study_id=study.pk)
    cache = ResultCache(tally, study, study_id=study.pk)
    current = compute_fingerprint(hash_judgements(study), settlements)
    grace = GRACE_PERIOD if study.status == Study.Status.OPEN else None
    job = cache.request(current, grace=grace).job
    if job.status == Job.Status.FAILED and timezone.now() - job.created > GRACE_PERIOD:
        return cache.request(current, refresh=True).job
    return job


@job("tally_gold", queue="interactive")
def tally_gold(job: Job | None, study_id: int) -> dict[str, Any]:
    study = Study.objects.get(pk=study_id)
    tally: dict[str, Any] = {"targets": [], "substitutes": 0, "rejections": 0}
    for part in split_into_parts(study, job):
        judged = tally_targets(study, part.items)
        tally["targets"] += sorted(judged)
        tally["substitutes"] += sum(len(each.gold) for each in judged.values())
        tally["rejections"] += sum(len(each.rejected) for each in judged.values())
    return tally


@job("tally_disputes", queue="interactive")
def tally_disputes(job: Job | None, study_id: int) -> dict[str, Any]:
    study = Study.objects.get(pk=study_id)
    tally: dict[str, list[int]] = {"disputed": [], "tied": []}
    for part in split_into_parts(study, job):
        disputed = [verdict for verdict in list_verdicts(study, part.items) if verdict.disputed]
        tally["disputed"] += [verdict.item for verdict in disputed]
        tally["tied"] += [v.item for v in disputed if len(v.accepted_by) == len(v.rejected_by)]
    return tally


class Disputes:
    """A tally of disputes, with the settlements as they are now."""

    def __init__(self, study: Study, tally: dict[str, list[int]]) -> None:
        settlements = Settlement.objects.filter(item__study=study)
        self.settled = set(settlements.values_list("item", flat=True))
        self.disputed = set(tally["disputed"])
        self.unsettled = self.disputed - self.settled
        self.tied = set(tally["tied"]) - self.settled

    def select(self, show: str) -> list[int]:
        """Return the unsettled item ids if `show` is "unsettled", else the disputed or settled."""
        return sorted(self.unsettled if show == "unsettled" else self.disputed | self.settled)
