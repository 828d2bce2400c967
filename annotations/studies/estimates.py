"""Estimates a study's seats, duration and cost, or explains why its design is infeasible."""

from math import ceil

from django.db.models import Avg, Count
from django.db.models.functions import Length
from pydantic import BaseModel

from annotations.planning.design import PlanItem, count_seats
from annotations.studies.models import Credit, Study
from annotations.studies.plan_storage import ExtraTasks, build_design
from annotations.studies.sampling import describe_sampling
from annotations.studies.settings import Allocation, GroupRules
from simplifier.errors import InputError

# Assumptions, which `seconds_per_task` overrides: about 200 words a minute, then the answers.
CHARACTERS_PER_SECOND = 20
SECONDS_TO_ANSWER = {
    "points": 3,
    "slider": 4,
    "choice": 3,
    "likert": 3,
    "text": 15,
    "word": 12,
    "ranking": 15,
}
SECONDS_PER_TEXT_QUESTION = 10
INSTRUCTION_MINUTES = 2


class GroupEstimate(BaseModel):
    name: str
    judgements_per_item: int
    seats: int = 0
    items_per_seat: int = 0
    minutes_per_seat: int = 0
    cost: float = 0
    # Why the design is impossible, if it is.
    problem: str = ""
    # Why seats are shorter than they were allowed to be.
    note: str = ""


class Estimate(BaseModel):
    eligible: int
    sampled: int
    share_kept: float
    sampling: str
    items: int
    # Outputs that share an item count once each.
    credits: int
    checks_per_seat: int
    practice_per_seat: int
    seconds_per_task: int
    groups: list[GroupEstimate]
    seats: int
    judgements: int
    minutes_per_seat: int
    cost: float
    problems: list[str]


def estimate_study(study: Study) -> Estimate:
    """Return the seats, duration and cost of `study`, in total and per group."""
    items, sampled, extras = study.real_items.count(), study.sample.count(), ExtraTasks(study)
    seconds = study.config.seconds_per_task or _estimate_task_seconds(study)
    groups = _count_seats(study)
    for group in (group for group in groups if group.seats):
        group.items_per_seat = ceil(items * group.judgements_per_item / group.seats)
        tasks = group.items_per_seat + extras.checks_per_seat + len(extras.practice)
        group.minutes_per_seat = ceil(tasks * seconds / 60) + INSTRUCTION_MINUTES
        group.cost = round(group.seats * group.minutes_per_seat / 60 * study.config.hourly_rate, 2)
    return Estimate(
        eligible=study.eligible,
        sampled=sampled,
        share_kept=sampled / max(study.eligible, 1),
        sampling=describe_sampling(study.config),
        items=items,
        credits=Credit.objects.filter(item__study=study).count(),
        checks_per_seat=extras.checks_per_seat,
        practice_per_seat=len(extras.practice),
        seconds_per_task=round(seconds),
        groups=groups,
        seats=sum(group.seats for group in groups),
        judgements=items * sum(group.judgements_per_item for group in groups),
        minutes_per_seat=max((group.minutes_per_seat for group in groups), default=0),
        cost=round(sum(group.cost for group in groups), 2),
        problems=list(dict.fromkeys(group.problem for group in groups if group.problem)),
    )


def _estimate_task_seconds(study: Study) -> float:
    characters = study.sample.aggregate(mean=Avg(Length("sentence__text")))["mean"] or 0
    # A second version of a sentence is skimmed for its marks, not read again.
    readings = 1.3 if study.protocol.has_two_sides or study.config.unit == "sentence" else 1
    output_count = 1.0
    if study.protocol.rates_side_by_side:
        options = Credit.objects.filter(item__study=study).values("item", "option").distinct()
        output_count = options.count() / max(study.real_items.count(), 1)
    if study.protocol.rates_outputs:  # Whole rewrites are unmarked, so each is read in full.
        readings = 1 + output_count * (1 if study.config.unit == "sentence" else 0.3)
    answering = sum(
        SECONDS_TO_ANSWER[question.type] * (output_count if question.per_option else 1)
        for question in study.wording.questions
    )
    if study.protocol.measures_reading:
        lists = study.real_items.values_list("content__comprehension", flat=True)[:100]
        question_count = sum(len(each or ()) for each in lists) / max(len(lists), 1)
        readings, answering = 1, answering + question_count * SECONDS_PER_TEXT_QUESTION
    return characters * readings / CHARACTERS_PER_SECOND + answering


def _count_seats(study: Study) -> list[GroupEstimate]:
    if not study.is_draft:
        return [
            GroupEstimate(
                name=group.name,
                judgements_per_item=group.config.judgements_per_item,
                seats=group.seat_count,
            )
            for group in study.groups.annotate(seat_count=Count("seats")).order_by("pk")
        ]
    items = [PlanItem(text) for text in study.real_items.values_list("sentence__text", flat=True)]
    return [_estimate_group(study, rules, items) for rules in study.config.list_groups()]


def _estimate_group(study: Study, rules: GroupRules, items: list[PlanItem]) -> GroupEstimate:
    group = GroupEstimate(name=rules.name, judgements_per_item=rules.judgements_per_item)
    try:
        group.seats = count_seats(items, build_design(study, rules))
    except InputError as error:
        group.problem = f"{rules.name}: {error}" if study.config.groups else str(error)
        return group
    k, m = rules.judgements_per_item, rules.items_per_annotator
    if group.seats > (minimum := max(k, ceil(len(items) * k / m) if m else 0)):
        group.note = (
            f"{minimum:,} seats would hold the tasks, but it takes {group.seats:,} for nobody to "
            "see a sentence twice."
        )
        if not m and not study.protocol.measures_reading:
            group.note += f" If you have fewer annotators, choose “{Allocation.PANEL}”."
    return group
