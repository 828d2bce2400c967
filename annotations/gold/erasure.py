"""Removes a withdrawn annotator's typed words from gold datasets and all that copies them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from django.db.models import Q, QuerySet

from annotations.core.bulk_writes import split_batches
from annotations.datasets.models import Dataset, Target
from annotations.gold.substitutes import tally_targets
from annotations.jobs.cache import purge_cache
from annotations.jobs.models import Job
from annotations.jobs.queue import cancel_jobs, retry_jobs
from annotations.protocols.common.gold import GoldMethod, rank_densely
from annotations.questionnaires.signals import annotator_withdrew
from annotations.runs.corrections import replace_target
from annotations.runs.models import GOLD, Output, Run
from annotations.studies.models import Study

# Stands for an erased word in a study's frozen items, which other people's judgements refer to.
WITHDRAWN_WORD = "[withdrawn]"

# The same for a target and its copies: document, sentence text, start and end.
TargetKey = tuple[str, str, int, int]
KEY_FIELDS = ("sentence__document", "sentence__text", "start", "end")
# By target, the words that have lost votes, with the votes that remain.
VoteLimits = Mapping[TargetKey, Mapping[str, int]]


def erase_withdrawn_words(study: Study, target_ids: Collection[int]) -> None:
    """Recount the votes for `target_ids` in the gold datasets of a suggestion `study`.

    Call it inside a transaction. Other protocols' gold holds no text that annotators typed.
    """
    if not ((method := study.protocol.gold_method) and method.is_typed):
        return
    study.dataset.lock()
    if not (datasets := _list_gold_datasets(study)):
        return
    current = _count_current_votes(study, target_ids)
    for dataset in datasets:
        limits: dict[TargetKey, dict[str, int]] = defaultdict(dict)
        for gold, *fields in _select_targets(dataset).values_list("gold", *KEY_FIELDS):
            key: Any = tuple(fields)
            for entry in gold if key in current else ():
                if (votes := current[key].get(entry["text"], 0)) < entry["votes"]:
                    limits[key][entry["text"]] = votes
        if limits:
            _erase_from_dataset(dataset, limits, method)


def _list_gold_datasets(study: Study) -> list[Dataset]:
    origins = study.gold_origins.filter(dataset__hidden=False).select_related("dataset")
    return [origin.dataset for origin in origins]


def _select_targets(dataset: Dataset) -> QuerySet[Target]:
    return Target.objects.filter(sentence__dataset=dataset)


def _count_current_votes(
    study: Study, target_ids: Collection[int]
) -> dict[TargetKey, dict[str, int]]:
    rows = _select_targets(study.dataset).values_list("pk", *KEY_FIELDS)
    keys: dict[int, Any] = {row[0]: row[1:] for row in rows}
    counts: dict[TargetKey, dict[str, int]] = {keys[pk]: {} for pk in target_ids}
    # A sentence that occurs twice in one document has one key, so both occurrences are read.
    for ids in split_batches(pk for pk, key in keys.items() if key in counts):
        items = study.real_items.filter(target__in=ids)
        for pk, judged in tally_targets(study, items).items():
            votes = counts[keys[pk]]
            for each in judged.gold:
                votes[each.text] = max(votes.get(each.text, 0), each.votes)
    return counts


def _erase_from_dataset(dataset: Dataset, limits: VoteLimits, method: GoldMethod) -> None:
    """`method` is that of the study that `dataset` was made from."""
    dataset.lock()
    derived_runs = list(dataset.runs.filter(Q(system=GOLD) | Q(rank_only=True)))
    affected = list(_find_targets(dataset, limits))
    for target, key in affected:
        _limit_gold(target, limits[key], reorder=not method.only_orders)
        for output in target.outputs.filter(run__in=derived_runs).select_related("run"):
            _erase_from_output(output, target, _list_erased(limits[key]), dataset.language)
    dataset.gold_count = _select_targets(dataset).exclude(gold=[], rejected=[]).count()
    dataset.save(update_fields=["gold_count"])
    purge_cache(dataset=dataset)
    _restart_running_chunks(dataset)
    for study in Study.objects.filter(dataset=dataset):
        inherited = {
            key: _erase_from_items(study, target, limits[key], derived_runs)
            for target, key in affected
        }
        if study.is_draft:  # Launching then rebuilds its items.
            Study.objects.filter(pk=study.pk).update(built=study.built | {"basis": ""})
        annotator_withdrew.send(Study, study=study, target_ids=set())
        if (child_method := study.protocol.gold_method) and not child_method.is_typed:
            for child in _list_gold_datasets(study):
                _erase_from_dataset(child, inherited, child_method)


def _find_targets(dataset: Dataset, limits: VoteLimits) -> Iterator[tuple[Target, TargetKey]]:
    rows = _select_targets(dataset).values_list("pk", *KEY_FIELDS)
    keys: dict[int, Any] = {row[0]: row[1:] for row in rows if row[1:] in limits}
    for ids in split_batches(keys):
        for target in Target.objects.filter(pk__in=ids).select_related("sentence"):
            yield target, keys[target.pk]


def _list_erased(limits: Mapping[str, int]) -> set[str]:
    return {word for word, votes in limits.items() if not votes}


def _limit_gold(target: Target, limits: Mapping[str, int], *, reorder: bool) -> None:
    """With `reorder`, ranks follow the remaining votes; otherwise their order is kept."""
    erased = _list_erased(limits)
    kept = {
        entry["text"]: entry
        | {"votes": min(entry["votes"], limits.get(entry["text"], entry["votes"]))}
        for entry in target.gold
        if entry["text"] not in erased
    }
    scores = {word: -each["votes"] if reorder else each["rank"] for word, each in kept.items()}
    target.gold = [kept[word] | {"rank": rank} for word, rank in rank_densely(scores).items()]
    target.rejected = [word for word in target.rejected if word not in erased]
    target.save(update_fields=["gold", "rejected"])


def _erase_from_output(output: Output, target: Target, erased: set[str], language: str) -> None:
    previous_first = output.candidates[:1]
    if erased.intersection(output.candidates):
        output.trace = {}
    if output.run.system == GOLD:
        gold = (entry["text"] for entry in target.gold)
        output.candidates = [word for word in gold if word in output.candidates]
    else:
        output.candidates = [word for word in output.candidates if word not in erased]
    holds_erased = erased.intersection([output.substitute, *previous_first])
    if holds_erased or (output.candidates[:1] != previous_first and not output.corrected):
        output.corrections.all().delete()
        first = next(iter(output.candidates), "")
        output.substitute, output.text = replace_target(
            target.sentence.text, target, first, language
        )
        output.corrected = False
    output.save()


def _restart_running_chunks(dataset: Dataset) -> None:
    """A chunk that read the gold before the erasure must not store what it read."""
    running = Job.objects.filter(chunk__batch__dataset=dataset, status=Job.Status.RUNNING)
    jobs = Job.objects.filter(pk__in=list(running.values_list("pk", flat=True)))
    if cancel_jobs(jobs):
        retry_jobs(jobs)


def _erase_from_items(
    study: Study, target: Target, limits: Mapping[str, int], derived_runs: list[Run]
) -> dict[str, int]:
    """Returns the limits for the study's own gold. A word that a system also proposed stays."""
    erased = _list_erased(limits)
    items = study.real_items.filter(target=target)
    for item in items:
        credits = item.credits.all()
        erased -= {credit.substitute for credit in credits.exclude(run__in=derived_runs)}
        for index, word in enumerate(item.content["words"]):
            if word in erased:
                item.content["words"][index] = WITHDRAWN_WORD
                item.content["options"][index] = _redact_option(item.content["options"][index])
                item.save(update_fields=["content"])
                credits.filter(option=index).update(substitute=WITHDRAWN_WORD)
    # Only a ranking carries its dataset's votes over to its own gold.
    method = study.protocol.gold_method
    carried = limits if method and method.only_orders else {}
    return {word: votes for word, votes in carried.items() if votes} | dict.fromkeys(erased, 0)


def _redact_option(parts: list[str]) -> list[str]:
    """`parts` is one word, or a sentence whose odd-numbered parts are its marked differences."""
    if len(parts) == 1:
        return [WITHDRAWN_WORD]
    return [WITHDRAWN_WORD if index % 2 else part for index, part in enumerate(parts)]
