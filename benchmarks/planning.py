"""Planning time grows linearly: 20,000 items by 5 against 2,000 by 5. `--large` adds 200,000."""

import sys
import time
from random import Random

from measure import Ratio, measure_min_time, report

from annotations.planning.design import PlanDesign, PlanItem
from annotations.planning.plans import make_plan

# Exactly linear is 1. The rest allows for memory caches, which a larger plan outgrows.
MAX_RATIO = 1.5
SYSTEMS = 4
DESIGNS = {
    "Latin square": (PlanDesign(5, 60), 2),
    "everyone judges everything": (PlanDesign(5, latin_square=False), 2),
    "rankings of five": (PlanDesign(5, 60), 5),
}


def make_items(count: int, options: int) -> list[PlanItem]:
    """Build `count` items, with one to four outputs per sentence, since systems often agree."""
    rng = Random(1)
    items: list[PlanItem] = []
    while len(items) < count:
        sentence, outputs = len(items), [rng.randrange(SYSTEMS) for _ in range(SYSTEMS)]
        for output in set(outputs):
            systems = tuple(system for system in range(SYSTEMS) if outputs[system] == output)
            items.append(PlanItem(sentence, systems, options))
    return items[:count]


def time_per_item(name: str, size: int, plans: int) -> float:
    design, options = DESIGNS[name]
    studies = [make_items(size, options) for _ in range(plans)]
    seconds = measure_min_time(
        lambda: [make_plan(items, design, 1) for items in studies], clock=time.process_time
    )
    return seconds / (size * plans)


def compare_sizes(name: str, small: int, large: int) -> Ratio:
    """Compare the time per item. Both sizes plan the same total, so their durations are similar."""
    small_time, large_time = (
        time_per_item(name, small, large // small),
        time_per_item(name, large, 1),
    )
    return Ratio(
        f"Time an item, {large:,} against {small:,}: {name}",
        large_time / small_time,
        at_most=MAX_RATIO,
        detail=f"{small_time * small:.2f} s and {large_time * large:.2f} s a plan",
    )


if __name__ == "__main__":
    sizes = [20_000, 200_000] if "--large" in sys.argv else [20_000]
    report([compare_sizes(name, 2_000, size) for size in sizes for name in DESIGNS])
