"""Plans a group's seats, with practice first and checks among the real items, and stores them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from annotations.core.bulk_writes import insert_rows, write_in_batches
from annotations.jobs.models import Job
from annotations.planning.design import Plan, PlanDesign, PlanItem, PlanTask
from annotations.planning.plans import make_plan
from annotations.studies.models import Credit, Group, Item, Seat, Study, Task
from annotations.studies.settings import Allocation, GroupRules


class SeatTask(NamedTuple):
    """A task before it has a seat and a position."""

    item: int
    order: tuple[int, ...]
    sentence: Hashable


def build_design(study: Study, rules: GroupRules) -> PlanDesign:
    """Return the planner's parameters for the group of `study` that has `rules`."""
    return PlanDesign(
        judgements_per_item=rules.judgements_per_item,
        items_per_seat=rules.items_per_annotator,
        latin_square=study.config.get_allocation(rules) == Allocation.LATIN_SQUARE,
        max_seats=rules.annotators,
    )


def load_plan_items(study: Study, limit: int | None = None) -> dict[int, PlanItem]:
    """Return up to `limit` real items of `study` by id. Sentences are identified by their text."""
    runs = {pk: number for number, pk in enumerate(study.runs.values_list("pk", flat=True))}
    rows = list(study.real_items[:limit].values_list("pk", "sentence__text", "content__words"))
    credits = Credit.objects.filter(item__study=study, item__lte=rows[-1][0] if rows else 0)
    systems: dict[int, set[int]] = defaultdict(set)
    for item, run in credits.values_list("item", "run"):
        # Until a job has rebuilt an edited draft, its items may credit runs that it has dropped.
        systems[item].add(runs.setdefault(run, len(runs)))
    if study.protocol.measures_reading:  # Each seat also gets its share of the originals.
        for item in study.real_items.filter(content__has_original=True).values_list(
            "pk", flat=True
        ):
            systems[item].add(len(runs))
    return {pk: PlanItem(text, tuple(sorted(systems[pk])), len(words)) for pk, text, words in rows}


def plan_seats(
    study: Study, group: Group, design: PlanDesign, items: dict[int, PlanItem], first_seat: int
) -> list[list[SeatTask]]:
    """Plan seats for `design`, continuing the counterbalancing of `group`. Nothing is written."""
    earlier = _load_plan(group, list(items)) if group.pk else []
    plan = make_plan(list(items.values()), design, f"{study.seed}/{group.name}", earlier)
    return list(build_seat_tasks(study, plan, items, first_seat))


def store_seats(group: Group, planned: list[list[SeatTask]], job: Job | None = None) -> None:
    """Store the `planned` seats of `group`, numbered after the study's existing seats."""
    first = group.study.seats.count() + 1
    seats = [Seat(study=group.study, group=group, number=first + n) for n in range(len(planned))]
    write_in_batches(seats, len(seats), Seat.objects.bulk_create, job)
    tasks = (
        (seat.pk, position, task.item, task.order)
        for seat, seat_tasks in zip(seats, planned, strict=True)
        for position, task in enumerate(seat_tasks)
    )
    insert = partial(insert_rows, Task, ("seat", "position", "item", "order"))
    write_in_batches(tasks, sum(map(len, planned)), insert, job)


def build_seat_tasks(
    study: Study, plan: Plan, items: dict[int, PlanItem], first_seat: int
) -> Iterator[list[SeatTask]]:
    """Yield the tasks of each seat in `plan`, with practice and checks added."""
    ids, extras = list(items), ExtraTasks(study)
    for number, tasks in enumerate(plan, first_seat):
        real = [SeatTask(ids[index], order, items[ids[index]].sentence) for index, order in tasks]
        yield extras.insert_into(real, number)


def _load_plan(group: Group, ids: list[int]) -> Plan:
    indexes = {pk: index for index, pk in enumerate(ids)}
    tasks = Task.objects.filter(seat__group=group, item__kind=Item.Kind.REAL)
    seats: dict[int, list[PlanTask]] = defaultdict(list)
    for seat, item, order in tasks.order_by("pk").values_list("seat", "item", "order").iterator():
        seats[seat].append(PlanTask(indexes[item], tuple(order)))
    return list(seats.values())


class ExtraTasks:
    """A study's practice tasks and attention checks, to insert into its seats."""

    def __init__(self, study: Study) -> None:
        self.seed, self.count = study.seed, study.config.checks.generated
        items = list(study.items.exclude(kind=Item.Kind.REAL).select_related("sentence"))
        self.practice = [item for item in items if item.kind == Item.Kind.PRACTICE]
        checks = [item for item in items if item.kind == Item.Kind.CHECK]
        self.written = [item for item in checks if not item.sentence]
        self.generated = [item for item in checks if item.sentence]

    @property
    def checks_per_seat(self) -> int:
        return len(self.written) + min(self.count, len(self.generated))

    def insert_into(self, real: list[SeatTask], seat_number: int) -> list[SeatTask]:
        """Return `real` with practice first and checks interleaved, seeded by `seat_number`.

        A check follows the real tasks on its sentence, so that it does not reveal their original.
        """
        rng = Random(f"{self.seed}/seat/{seat_number}")
        after = {task.sentence: index for index, task in enumerate(real, 1)}
        shuffled = rng.sample(self.generated, len(self.generated))
        shuffled.sort(key=lambda item: after.get(_read_sentence(item), 0))
        checks = [
            _shuffle_options(item, rng)
            for item in self.written + _interleave_tasks(shuffled)[: self.count]
        ]
        keyed = [(float(index), task) for index, task in enumerate(real)]
        for check in checks:
            keyed.append((rng.randint(after.get(check.sentence, 1), len(real)) - 0.5, check))
        keyed.sort(key=lambda pair: pair[0])
        return [_shuffle_options(item, rng) for item in self.practice] + [task for _, task in keyed]


def _interleave_tasks(checks: list[Item]) -> list[Item]:
    """Order `checks` round-robin by expected answer, so that no constant answer passes them all."""
    counters: dict[str, Iterator[int]] = defaultdict(count)
    return sorted(checks, key=lambda check: next(counters[str(check.expected)]))


def _read_sentence(item: Item) -> str | None:
    return item.sentence.text if item.sentence else None


def _shuffle_options(item: Item, rng: Random) -> SeatTask:
    size = len(item.content["options"])
    return SeatTask(item.pk, tuple(rng.sample(range(size), size)), _read_sentence(item))
