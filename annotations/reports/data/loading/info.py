"""Loads a study's design metadata."""

from collections import Counter
from typing import Literal

import pandas as pd
from django.db.models import Exists, OuterRef

from annotations.protocols.common.questions import Question
from annotations.protocols.common.reading_answers import ACCURACY, READING_SECONDS
from annotations.questionnaires.models import Judgement
from annotations.reports.data.study_data import QuestionInfo, StudyInfo, SystemInfo
from annotations.runs.models import Run
from annotations.studies.models import Group, Item, Study, Task
from annotations.studies.sampling import describe_sampling

KINDS: dict[str, Literal["choice", "ranking", "words", "text"]] = {
    "choice": "choice",
    "likert": "choice",
    "points": "choice",
    "slider": "choice",
    "ranking": "ranking",
    "word": "words",
    "text": "text",
}
READING_MEASURES = [
    QuestionInfo(key=ACCURACY, kind="number", text="Each text’s own multiple-choice questions"),
    QuestionInfo(key=READING_SECONDS, kind="number", text="Timed by the browser"),
]


def count_planned_tasks(study: Study) -> int:
    """Count the tasks of `study` on real items. Subtracting the others avoids a join per task.

    A task that rates several outputs counts once for each.
    """
    if study.protocol.rates_side_by_side:
        real = Task.objects.filter(seat__study=study, item__kind=Item.Kind.REAL)
        return sum(map(len, real.values_list("order", flat=True).iterator()))
    others = Task.objects.filter(item__in=study.items.exclude(kind=Item.Kind.REAL))
    return Task.objects.filter(seat__study=study).count() - others.count()


def load_info(study: Study, runs: list[Run], targets: pd.DataFrame) -> StudyInfo:
    """Return the metadata of `study`, its `runs` and its sampled `targets`."""
    config, groups = study.config, list(study.groups.all())
    seat_count = study.seats.count()
    custom = {question.name for question in config.questions}
    return StudyInfo(
        name=study.name,
        language=study.dataset.language,
        interface_language=study.wording.language,
        dataset=study.dataset.name,
        protocol=config.protocol,
        questions=[_build_question_info(q, q.name in custom) for q in study.wording.questions]
        + READING_MEASURES * study.protocol.measures_reading,
        systems=[_build_system_info(run) for run in runs],
        seed=study.seed,
        crowd=config.uses_two_way_test,
        two_option=any(question.within_order for question in study.wording.questions),
        simulated=study.annotators.filter(simulated=True).exists(),
        planned=count_planned_tasks(study),
        flagged=_count_flagged(study),
        seats=seat_count,
        checks_per_seat=_count_checks_per_seat(study, seat_count),
        excluded=study.annotators.filter(excluded=True).count(),
        exclusion=_describe_exclusion(groups),
        groups=[group.name for group in groups],
        allocations=config.list_allocations(),
        sampling=describe_sampling(config),
        eligible=study.eligible,
        frequency_source=", ".join(sorted(targets["frequency_source"].dropna().unique())),
        google_books=bool(targets["google_books"].dropna().any()),
        settings=config.model_dump(mode="json", exclude={"completion_codes"}),
    )


def _count_checks_per_seat(study: Study, seat_count: int) -> tuple[int, int]:
    """Return the minimum and maximum in the plan, which can be below the configured number."""
    checks = Task.objects.filter(item__in=study.items.filter(kind=Item.Kind.CHECK))
    counts = list(Counter(checks.values_list("seat", flat=True)).values())
    return min(counts) if 0 < len(counts) == seat_count else 0, max(counts, default=0)


def _build_question_info(question: Question, custom: bool) -> QuestionInfo:
    return QuestionInfo(
        key=question.name,
        kind=KINDS[question.type],
        text=question.prompt,
        scale=question.scale,
        ordered=question.ordered,
        labels=[option.label for option in question.options],
        custom=custom,
        within_order=question.within_order,
    )


def _build_system_info(run: Run) -> SystemInfo:
    # The target identifier's resources also affect the run.
    sources = [run.provenance, run.provenance.get("identifier") or {}]
    stand_ins = [entry for source in sources for entry in source.get("stand_ins", [])]
    resources = {r["checksum"]: r for source in sources for r in source.get("resources", [])}
    return SystemInfo(
        label=run.label,
        system=run.system,
        options=dict(sorted((run.provenance.get("options") or run.options).items())),
        resources=list(resources.values()),
        stand_ins=list(dict.fromkeys(f"{s['used']} for {s['paper']}" for s in stand_ins)),
        notes=run.provenance.get("notes", []),
    )


def _count_flagged(study: Study) -> int:
    """Count the tasks that were flagged as broken and have no counted answer."""
    latest = Judgement.objects.latest_revisions().filter(assignment__annotator__excluded=False)
    answered = latest.filter(assignment__task=OuterRef("assignment__task")).exclude(answers={})
    flagged = Judgement.objects.filter(assignment__annotator__study=study).exclude(flag="") & latest
    unanswered = flagged.filter(~Exists(answered), assignment__task__item__kind=Item.Kind.REAL)
    return unanswered.values("assignment__task").distinct().count()


def _describe_exclusion(groups: list[Group]) -> str:
    rules_by_group = {group.name: group.config.exclusion.describe() for group in groups}
    if len(set(rules_by_group.values())) == 1:
        return next(iter(rules_by_group.values()))
    return "; ".join(f"{name}: {rules}" for name, rules in rules_by_group.items())
