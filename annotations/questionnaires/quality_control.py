"""Measures each annotator's quality metrics, and applies the exclusion rules to them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import median
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef

from annotations.protocols.common.answers import grade_answers
from annotations.protocols.common.questions import Question
from annotations.protocols.common.reading_answers import READING_TIME
from annotations.questionnaires.models import Annotator, Assignment, Judgement, JudgementQuerySet
from annotations.questionnaires.seats import replace_personal_link
from annotations.questionnaires.timing import bound_durations
from annotations.studies.models import Item, Study
from annotations.studies.settings import Exclusion
from simplifier.errors import InputError

# The median duration excludes an unfinished annotator only from this many answers.
MIN_TIMED_COUNT = 10
# Fewer flags than this exclude nobody, whatever their share.
MIN_SKIP_COUNT = 5
# With fewer, two-option rankings in random order would reach `repeated_share` by chance.
MIN_COMPARISON_COUNT = 11
# Whether a raw answer on simplicity chose the sentence shown first.
CHOSE_FIRST = {"first": True, "yes": True, "second": False, "no": False}


class JudgementRow(NamedTuple):
    annotator: int
    item: int
    kind: str
    target_word: str | None
    answers: dict[str, Any]
    order: list[int]
    milliseconds: int
    flag: str
    assignment: int


@dataclass(frozen=True)
class AnnotatorQualityMetrics:
    """Practice tasks count only in `tasks`, `answered` and `flags`."""

    tasks: int
    answered: int
    median_seconds: float | None
    checks: int
    # Includes `skipped_checks`, those flagged without answers.
    failed_checks: int
    skipped_checks: int
    longest_streak: int
    # Of the answers that chose a side. Orders are balanced, so it should be near one half.
    first_side_share: float | None
    flags: int
    # Real tasks flagged without answers, except those reassigned after another annotator's flag.
    skipped_tasks: int
    real_tasks: int
    # See `_measure_repeated_share`.
    repeated_share: float | None


def measure_quality(
    study: Study, annotators: Sequence[Annotator]
) -> dict[int, AnnotatorQualityMetrics]:
    """Return the metrics of `annotators` by id, from the latest revision of each answer."""
    judgements = Judgement.objects.filter(assignment__annotator__in=annotators)
    rows = (
        judgements.latest_revisions()
        .order_by("assignment__annotator_id", "assignment__position")
        .values_list(
            "assignment__annotator_id",
            "assignment__task__item_id",
            "assignment__task__item__kind",
            "assignment__task__item__target__text",
            *JudgementRow._fields[4:],
        )
    )
    checks = study.items.filter(
        kind=Item.Kind.CHECK, tasks__assignments__annotator__in=annotators
    ).values_list("pk", "expected")
    expected, questions = dict(checks), study.wording.questions
    assigned = Assignment.objects.filter(annotator__in=annotators).values_list("annotator")
    tasks = dict(assigned.annotate(Count("pk")))
    confirming = _find_confirming_skips(judgements)

    def summarise(annotator: int, group: list[JudgementRow]) -> AnnotatorQualityMetrics:
        return _summarise_answers(group, tasks.get(annotator, 0), questions, expected, confirming)

    metrics = {each.pk: summarise(each.pk, []) for each in annotators}
    for pk, group in groupby(map(JudgementRow._make, rows.iterator()), lambda row: row.annotator):
        metrics[pk] = summarise(pk, list(group))
    return metrics


def _find_confirming_skips(judgements: JudgementQuerySet) -> set[int]:
    """Ids of the skipped assignments whose task an earlier annotator, not excluded, skipped too."""
    earlier = Judgement.objects.filter_skipped().filter(
        assignment__task=OuterRef("assignment__task"),
        assignment__lt=OuterRef("assignment"),
        assignment__annotator__excluded=False,
    )
    confirming = judgements.filter_skipped().filter(Exists(earlier))
    return set(confirming.values_list("assignment", flat=True))


def _summarise_answers(
    rows: Sequence[JudgementRow],
    tasks: int,
    questions: Sequence[Question],
    expected: dict[int, Any],
    confirming: set[int],
) -> AnnotatorQualityMetrics:
    answered = [row for row in rows if row.answers and row.kind != Item.Kind.PRACTICE]
    real = [row for row in rows if row.kind == Item.Kind.REAL]
    checks = [row for row in rows if row.kind == Item.Kind.CHECK]
    passed = [grade_answers(questions, expected[c.item], c.answers, c.order) for c in checks]
    choices = (str(row.answers.get("simplicity")) for row in real)
    sides = [CHOSE_FIRST[choice] for choice in choices if choice in CHOSE_FIRST]
    untimed = (row.answers | {READING_TIME: None} for row in answered)
    streaks = (len(list(run)) for _, run in groupby(untimed))
    return AnnotatorQualityMetrics(
        tasks=tasks,
        answered=len(rows),
        median_seconds=median(row.milliseconds for row in answered) / 1000 if answered else None,
        checks=len(passed),
        failed_checks=passed.count(False),
        skipped_checks=sum(not row.answers for row in checks),
        longest_streak=max(streaks, default=0),
        first_side_share=sum(sides) / len(sides) if sides else None,
        flags=sum(bool(row.flag) for row in rows),
        skipped_tasks=sum(not row.answers and row.assignment not in confirming for row in real),
        real_tasks=len(real),
        repeated_share=_measure_repeated_share([row for row in real if row.answers], questions[0]),
    )


def has_open_answers(question: Question) -> bool:
    """Return whether honest answers to `question` must vary, unlike those to a choice."""
    return question.type in ("ranking", "word")


def _measure_repeated_share(rows: Sequence[JudgementRow], question: Question) -> float | None:
    """The share of answers after the first that equal the most frequent one.

    Rankings are compared as shown, among those of the same length. One that ties every option is
    the same in any order, so it is left out unless all are such. Typed words are compared across
    distinct target words. None for other questions, and under `MIN_COMPARISON_COUNT` comparisons.
    """
    if not has_open_answers(question):
        return None
    by_length: dict[int, Counter[object]] = defaultdict(Counter)
    if question.type == "ranking":
        rankings = [tuple(row.answers[question.name]) for row in rows]
        for ranking in [ranks for ranks in rankings if max(ranks) > 1] or rankings:
            by_length[len(ranking)][ranking] += 1
    else:
        words = {(row.target_word or "").casefold(): row.answers[question.name] for row in rows}
        for word in words.values():
            by_length[0][word.casefold()] += 1
    comparison_count = sum(counts.total() - 1 for counts in by_length.values())
    repeat_count = sum(max(counts.values()) - 1 for counts in by_length.values())
    return repeat_count / comparison_count if comparison_count >= MIN_COMPARISON_COUNT else None


def find_exclusion_reason(rules: Exclusion, metrics: AnnotatorQualityMetrics) -> str:
    """Return the reason why `rules` exclude an annotator with `metrics`, or "" if none does."""
    skip_count, task_count = metrics.skipped_tasks, metrics.real_tasks
    enough_skips = skip_count >= MIN_SKIP_COUNT
    if rules.flagged_share and enough_skips and skip_count / task_count >= rules.flagged_share:
        return f"Flagged {skip_count} of {task_count} tasks without answering"
    ungraded = 0 if rules.flagged_share else metrics.skipped_checks
    failed_count = metrics.failed_checks - ungraded
    if rules.failed_checks and failed_count >= rules.failed_checks:
        return f"Failed {failed_count} of {metrics.checks - ungraded} attention checks"
    if rules.repeated_share and (metrics.repeated_share or 0) >= rules.repeated_share:
        return f"Repeated one answer in {metrics.repeated_share:.0%} of tasks"
    if rules.same_answer_streak and metrics.longest_streak >= rules.same_answer_streak:
        return f"Gave the same answers {metrics.longest_streak} times in a row"
    seconds, is_timed = (
        metrics.median_seconds,
        metrics.answered >= min(MIN_TIMED_COUNT, metrics.tasks),
    )
    if is_timed and seconds is not None and seconds < (rules.min_seconds or 0):
        return f"Took a median of {seconds:.1f} seconds per task"
    return ""


@transaction.atomic
def apply_exclusion_rules(annotator_id: int) -> None:
    """Apply the rules frozen at launch to `annotator_id`. A revision can undo an exclusion."""
    annotators = Annotator.objects.select_for_update(of=["self"], no_key=True)
    annotator = annotators.select_related("study", "group").get(pk=annotator_id)
    bound_durations(annotator)
    if annotator.reviewed:
        return
    metrics = measure_quality(annotator.study, [annotator])[annotator_id]
    reason = find_exclusion_reason(annotator.group.config.exclusion, metrics)
    if reason != annotator.exclusion_reason:
        _set_exclusion(annotator, reason)


def exclude_annotator(annotator: Annotator, reason: str = "") -> None:
    """Stop counting the judgements of `annotator` and reopen the seat. Nothing is deleted."""
    _override_rules(annotator, reason.strip() or "Excluded by a researcher")


def include_annotator(annotator: Annotator) -> None:
    """Count the judgements of `annotator`, regardless of the exclusion rules."""
    _override_rules(annotator, "")


@transaction.atomic
def _override_rules(annotator: Annotator, reason: str) -> None:
    if annotator.status in Annotator.GONE:
        raise InputError(f"{annotator} has no judgements to exclude or include.")
    annotator.reviewed = True
    _set_exclusion(annotator, reason)


def _set_exclusion(annotator: Annotator, reason: str) -> None:
    annotator.excluded, annotator.exclusion_reason = bool(reason), reason
    annotator.save(update_fields=["excluded", "exclusion_reason", "reviewed"])
    if reason:
        replace_personal_link(annotator)
