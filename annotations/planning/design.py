"""Plan inputs and outputs, and the number of seats that a design requires."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from simplifier.errors import InputError

MAX_TASKS = 5_000_000
MAX_SEATS = 200_000


class PlanItem(NamedTuple):
    # Equal for items of the same sentence.
    sentence: Hashable
    # The systems credited with it, numbered from 0.
    systems: tuple[int, ...] = ()
    # The number of sides or candidates to permute.
    options: int = 2


class PlanTask(NamedTuple):
    # An index into the items.
    item: int
    # The item's options, in the order shown.
    order: tuple[int, ...]


# For each seat, its tasks in order.
Plan = list[list[PlanTask]]


@dataclass(frozen=True)
class PlanDesign:
    judgements_per_item: int
    # Upper bound; None means unlimited.
    items_per_seat: int | None = None
    # No seat repeats a sentence. Without this or `items_per_seat`, each seat gets every item.
    latin_square: bool = True
    # The number of available annotators; None means unlimited.
    max_seats: int | None = None


def count_seats(items: Sequence[PlanItem], design: PlanDesign) -> int:
    """Return the minimum seat count for `items` under `design`; raise InputError if infeasible."""
    k = design.judgements_per_item
    if not items:
        raise InputError("There are no items to judge.")
    if len(items) * k > MAX_TASKS:
        raise InputError(
            f"{len(items):,} items with {k} judgements each make more than {MAX_TASKS:,} tasks. "
            "Sample fewer targets, or ask for fewer judgements."
        )
    seats, reason = max(_list_lower_bounds(items, design), key=lambda bound: bound[0])
    limit = min(design.max_seats or MAX_SEATS, MAX_SEATS)
    if seats > limit:
        raise InputError(f"This design needs {seats:,} seats, and the limit is {limit:,}. {reason}")
    return seats


def _list_lower_bounds(items: Sequence[PlanItem], design: PlanDesign) -> list[tuple[int, str]]:
    """Return each lower bound on the seat count, with its cause and remedy."""
    k, m = design.judgements_per_item, design.items_per_seat
    bounds = [(k, f"An item's {k} judgements must come from different people: ask for fewer.")]
    if m is not None:
        bounds.append(
            (
                ceil(len(items) * k / m),
                f"There are {len(items) * k:,} tasks and at most {m} per seat: allow more items "
                "per annotator, ask for fewer judgements, or sample fewer targets.",
            )
        )
    if design.latin_square:
        max_items = max(Counter(item.sentence for item in items).values())
        bounds.append(
            (
                max_items * k,
                f"One sentence has {max_items} items with {k} judgements each, and nobody may see "
                "it twice in a Latin square: choose “a small panel judges everything” "
                "(latin_square: false), or ask for fewer judgements.",
            )
        )
    return bounds
