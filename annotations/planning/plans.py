"""Plan construction from items, a design and a seed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from annotations.planning.counterbalancing import alternate_sides, rotate_options
from annotations.planning.design import Plan, PlanDesign, PlanItem, PlanTask, count_seats
from annotations.planning.item_allocation import allocate_items
from annotations.planning.plan_extension import rebalance_sides
from annotations.planning.task_ordering import space_repeats

SIDES = ((0, 1), (1, 0))


def make_plan(
    items: Sequence[PlanItem], design: PlanDesign, seed: int | str, earlier: Plan | None = None
) -> Plan:
    """Build seats that give each of `items` exactly k judgements, deterministically from `seed`.

    For a top-up, pass the same `items` and `seed`, and all existing seats as `earlier`: the new
    seats then preserve the balance of sides and initial positions.
    """
    earlier = earlier or []
    rng = Random(f"{seed}/{len(earlier)}")
    k = design.judgements_per_item
    allocation = allocate_items(items, k, count_seats(items, design), rng)
    sides = iter(alternate_sides(allocation, items, rng))
    rotations = _continue_rotations(items, k, seed, earlier)
    plan = [
        [
            PlanTask(index, next(rotations[index]) if index in rotations else SIDES[side])
            for index, side in zip(seat, sides, strict=False)
        ]
        for seat in allocation
    ]
    if earlier:
        rebalance_sides(plan, earlier, items)
    return [space_repeats(seat, items, rng) for seat in plan]


def _continue_rotations(
    items: Sequence[PlanItem], k: int, seed: int | str, earlier: Plan
) -> dict[int, Iterator[tuple[int, ...]]]:
    """Return the next `k` initial orders of each item that is not two-sided."""
    used = Counter(task.item for seat in earlier for task in seat)
    rotations: dict[int, Iterator[tuple[int, ...]]] = {}
    for index, item in enumerate(items):
        if item.options < 2:
            rotations[index] = iter([tuple(range(item.options))] * k)
        elif item.options > 2:
            orders = rotate_options(item.options, used[index] + k, Random(f"{seed}/item/{index}"))
            rotations[index] = iter(orders[used[index] :])
    return rotations
