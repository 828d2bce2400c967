"""Computes a draft's sample and items from its runs, and stores them."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from django.db.models import Count, Max

from annotations.core.bulk_writes import delete_in_batches, insert_rows, list_ids, write_in_batches
from annotations.jobs.models import Job
from annotations.protocols.common.items import ItemBuildConfig, NewItem
from annotations.runs.models import Chunk, Correction, Run
from annotations.studies.cases import load_sentences, load_targets
from annotations.studies.checks import build_written_items, generate_checks
from annotations.studies.models import Credit, Item, SampledTarget, Study, Task
from annotations.studies.sampling import CaseSample, sample_cases
from simplifier.errors import InputError

TARGET_COLUMNS = ("study", "sentence", "target")
CREDIT_COLUMNS = ("item", "run", "output", "substitute", "position", "option", "edited")


class ItemSet(NamedTuple):
    """A draft's items before they are stored."""

    fingerprint: str
    eligible: int
    sample: CaseSample
    items: list[NewItem]
    extras: list[Item]


def build_item_set(study: Study, runs: Sequence[Run]) -> ItemSet:
    """Compute the items of `study`, which may be unsaved, from `runs`. Needs no transaction."""
    dataset, settings = study.dataset, study.config
    fingerprint = _compute_fingerprint(study, runs)
    cases = (load_sentences if settings.unit == "sentence" else load_targets)(dataset, runs)
    if not cases:
        raise InputError("The dataset has no targets, and none of these systems found any.")
    sample = sample_cases(dataset, cases, len(runs), settings)
    protocol = study.protocol
    extras = dict(dataset.sentences.values_list("pk", "extra")) if protocol.measures_reading else {}
    config = ItemBuildConfig(dataset.language, tuple(sorted(run.pk for run in runs)), extras)
    items = [item for case in sample.cases for item in protocol.build_items(case, config)]
    if not items:
        raise InputError(
            f"The systems give nothing to judge for the {len(sample.cases):,} sampled targets. "
            "Add a system, or sample more."
        )
    checks = generate_checks(study, cases, {item.case.text for item in items})
    return ItemSet(fingerprint, len(cases), sample, items, build_written_items(study) + checks)


def _compute_fingerprint(study: Study, runs: Sequence[Run]) -> str:
    """Return a digest of the items' inputs. Any run of the dataset can set a target's band."""
    chunks = Chunk.objects.filter(batch__dataset=study.dataset_id, stored=True)
    corrections = Correction.objects.filter(output__run__in=runs)
    changes = [rows.aggregate(Count("pk"), Max("pk")) for rows in (chunks, corrections)]
    parts = [study.config.model_dump(), sorted(run.pk for run in runs), changes, version("lexeval")]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def rebuild_if_outdated(study: Study) -> ItemSet | None:
    """Return new items for `study`, or None if their inputs are unchanged."""
    runs = list(study.runs.all())
    is_current = study.built.get("basis") == _compute_fingerprint(study, runs)
    return None if is_current else build_item_set(study, runs)


def update_items(study: Study, job: Job | None = None) -> None:
    """Rebuild the items of the draft `study` if their inputs have changed."""
    if item_set := rebuild_if_outdated(study):
        store_items(study, item_set, job)


def store_items(study: Study, item_set: ItemSet, job: Job | None = None) -> None:
    """Replace the items of the draft `study` with `item_set`."""
    _update_study(study, job, built={})
    clear_plan(study, job)
    for previous in (study.items.all(), study.sample.all()):
        delete_in_batches(previous.model, list_ids(previous), job)
    sampled = [(study.pk, case.sentence, case.target) for case in item_set.sample.cases]
    write_in_batches(
        sampled, len(sampled), partial(insert_rows, SampledTarget, TARGET_COLUMNS), job
    )
    rows: Iterator[tuple[Any, ...]] = (
        (study.pk, case.sentence, case.target, content, Item.Kind.REAL.value, {}, "")
        for case, content, _ in item_set.items
    )
    columns = (*TARGET_COLUMNS, "content", "kind", "expected", "feedback")
    write_in_batches(rows, len(item_set.items), partial(insert_rows, Item, columns), job)
    credits = list(_list_credits(study, item_set.items))
    write_in_batches(credits, len(credits), partial(insert_rows, Credit, CREDIT_COLUMNS), job)
    write_in_batches(item_set.extras, len(item_set.extras), Item.objects.bulk_create, job)
    built = {"basis": item_set.fingerprint, "bands": item_set.sample.bands.model_dump(mode="json")}
    _update_study(study, job, built=built, eligible=item_set.eligible)


def _update_study(study: Study, job: Job | None, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(study, name, value)
    write_in_batches([study], 1, lambda _: study.save(update_fields=fields), job)


def _list_credits(study: Study, items: list[NewItem]) -> Iterator[tuple[Any, ...]]:
    for pk, item in zip(study.items.values_list("pk", flat=True), items, strict=True):
        for option, offers in item.credits.items():
            for run, proposal, word, position in offers:
                edited = proposal.edited and position == 1
                yield pk, run, proposal.output, word, position, option, edited


def clear_plan(study: Study, job: Job | None = None) -> None:
    """Delete the tasks, seats and groups that an interrupted launch of `study` left."""
    for rows in (Task.objects.filter(seat__study=study), study.seats.all(), study.groups.all()):
        delete_in_batches(rows.model, list_ids(rows), job)
