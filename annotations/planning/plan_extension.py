"""Side balancing for seats added to an existing plan."""

from collections import Counter
from collections.abc import Sequence

from annotations.planning.design import Plan, PlanItem, PlanTask

# Swap partners tried per seat. Constant, so that rebalancing takes linear time.
MAX_SWAP_PARTNERS = 8
# A task index in each of two seats, or None if no swap is possible.
Swap = tuple[int, int] | None


def rebalance_sides(added: Plan, earlier: Plan, items: Sequence[PlanItem]) -> None:
    """Edit `added` so that each item's two orders differ by at most one, `earlier` included.

    That fixes the order of some added tasks, so seats then swap tasks to restore their balance. If
    every swap would repeat a sentence, the seat stays unbalanced: item balance has priority.
    """
    item_biases: Counter[int] = Counter()
    for seat in earlier + added:
        for task in seat:
            item_biases[task.item] += _get_sign(task)
    biases = [sum(map(_get_sign, seat)) for seat in added]
    # The first pass reverses a task only if that also helps its seat's balance.
    for is_first_pass in (True, False):
        for number, seat in enumerate(added):
            for index, task in enumerate(seat):
                side = _get_sign(task)
                if item_biases[task.item] * side > 1 and (
                    biases[number] * side >= 0 or not is_first_pass
                ):
                    seat[index] = PlanTask(task.item, task.order[::-1])
                    item_biases[task.item] -= 2 * side
                    biases[number] -= 2 * side
    _balance_seats(added, biases, items)


def _get_sign(task: PlanTask) -> int:
    """Return -1 for order (0, 1), 1 for (1, 0), and 0 if `task` is not two-sided."""
    return task.order[0] - task.order[1] if len(task.order) == 2 else 0


def _balance_seats(plan: Plan, biases: list[int], items: Sequence[PlanItem]) -> None:
    """Swap tasks between the seats with the most opposite `biases`, until no swap helps."""
    swapped = True
    while swapped:
        swapped = False
        ranked = sorted(range(len(plan)), key=biases.__getitem__)
        for shift in range(min(MAX_SWAP_PARTNERS, len(plan))):
            for low, high in zip(ranked[shift:] + ranked[:shift], ranked[::-1], strict=True):
                while biases[high] - biases[low] > 2 and _swap_tasks(plan[high], plan[low], items):
                    biases[high] -= 2
                    biases[low] += 2
                    swapped = True


def _swap_tasks(high: list[PlanTask], low: list[PlanTask], items: Sequence[PlanItem]) -> bool:
    """Swap a task of sign 1 in `high` with the most similar task of sign -1 in `low`, if any."""
    indexes = (
        _match_item(high, low)
        or _match_systems(high, low, items)
        or _match_sentence(high, low, items)
    )
    if indexes:
        i, j = indexes
        high[i], low[j] = low[j], high[i]
    return bool(indexes)


def _match_item(high: list[PlanTask], low: list[PlanTask]) -> Swap:
    negative = {task.item: index for index, task in enumerate(low) if _get_sign(task) < 0}
    positive = ((index, task.item) for index, task in enumerate(high) if _get_sign(task) > 0)
    return next(((i, negative[item]) for i, item in positive if item in negative), None)


def _match_systems(high: list[PlanTask], low: list[PlanTask], items: Sequence[PlanItem]) -> Swap:
    """Match tasks whose sentences are absent from the other seat, preferring equal systems."""
    positive, negative = _find_movable(high, 1, low, items), _find_movable(low, -1, high, items)
    if not positive or not negative:
        return None
    if (systems := min(positive.keys() & negative.keys(), default=None)) is None:
        return min(positive.values()), min(negative.values())
    return positive[systems], negative[systems]


def _match_sentence(high: list[PlanTask], low: list[PlanTask], items: Sequence[PlanItem]) -> Swap:
    """Match two items of one sentence, each absent from the other seat."""
    shared = {task.item for task in high} & {task.item for task in low}
    positive, negative = (
        {
            items[task.item].sentence: index
            for index, task in enumerate(seat)
            if _get_sign(task) == side and task.item not in shared
        }
        for seat, side in ((high, 1), (low, -1))
    )
    return next(((i, negative[key]) for key, i in positive.items() if key in negative), None)


def _find_movable(
    seat: list[PlanTask], side: int, destination: list[PlanTask], items: Sequence[PlanItem]
) -> dict[tuple[int, ...], int]:
    """Map systems to the index of a task of sign `side` whose sentence is not in `destination`."""
    sentences = {items[task.item].sentence for task in destination}
    return {
        items[task.item].systems: index
        for index, task in enumerate(seat)
        if _get_sign(task) == side and items[task.item].sentence not in sentences
    }
