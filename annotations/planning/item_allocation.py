"""Item allocation: exactly k seats per item, loads equal within one, systems spread evenly."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from random import Random

import numpy as np
from scipy.optimize import linear_sum_assignment

from annotations.planning.design import PlanItem

# Candidate seats beyond a batch's size. Constant, so that allocation takes linear time.
SPARE_SEATS = 12
# The assignment solver is cubic, so a batch has at most about this many tasks.
MAX_BATCH_SIZE = 400


def allocate_items(items: Sequence[PlanItem], k: int, seats: int, rng: Random) -> list[list[int]]:
    """Allocate each of `items` to `k` of `seats` seats, and return each seat's item indexes.

    Allocation is round-robin: each seat receives one task per round. A batch is the `k` copies of
    some items of one sentence. Its tasks go to distinct seats, minimising each seat's previous
    exposure to the task's systems.
    """
    if seats == k:
        return [list(range(len(items))) for _ in range(seats)]
    credited = np.zeros((len(items), 1 + max(max(i.systems, default=0) for i in items)))
    for index, item in enumerate(items):
        credited[index, list(item.systems)] = 1
    exposure = np.zeros((seats, credited.shape[1]))
    allocation: list[list[int]] = [[] for _ in range(seats)]
    queue = _SeatQueue(seats, rng)
    for sentence in _order_sentences(items, rng):
        queue.start_sentence()
        for batch in _split_batches(sentence, max(1, min(seats, MAX_BATCH_SIZE) // k)):
            tasks = batch * k
            candidates = np.array(queue.list_candidates(len(tasks)))
            _, columns = linear_sum_assignment(credited[tasks] @ exposure[candidates].T)
            chosen = candidates[columns]
            exposure[chosen] += credited[tasks]
            queue.remove_seats(chosen.tolist())
            for seat, task in zip(chosen.tolist(), tasks, strict=True):
                allocation[seat].append(task)
    return allocation


def _order_sentences(items: Sequence[PlanItem], rng: Random) -> list[list[int]]:
    """Group item indexes by sentence. Those with equal systems are adjacent, to share rounds."""
    by_sentence: dict[Hashable, list[int]] = defaultdict(list)
    for index, item in enumerate(items):
        by_sentence[item.sentence].append(index)
    sentences = list(by_sentence.values())
    rng.shuffle(sentences)
    # Sentences with the most items are the least constrained, so they go last to restore balance.
    return sorted(sentences, key=lambda s: (len(s), sorted(items[i].systems for i in s)))


def _split_batches(indexes: list[int], size: int) -> Iterator[list[int]]:
    return (indexes[start : start + size] for start in range(0, len(indexes), size))


class _SeatQueue:
    """A shuffled round-robin queue of seats. The next seat is the last element of `pending`."""

    def __init__(self, seats: int, rng: Random) -> None:
        self.seats, self.rng = seats, rng
        self.pending: list[int] = []
        # For each seat, the last batch in which it received the current sentence.
        self.last_batch: dict[int, int] = {}
        self.batch_number = 0

    def start_sentence(self) -> None:
        self.last_batch = {}

    def list_candidates(self, count: int) -> list[int]:
        """Return `count` or more distinct seats; any `count` of them keep loads within one."""
        if len(self.pending) >= count:
            spare = 0 if self.last_batch else SPARE_SEATS
            return self.pending[-(count + spare) :]
        next_round = self.rng.sample(range(self.seats), self.seats)
        # Seats that have this sentence, or receive it in this batch, go last in the new round.
        latest = self.last_batch | dict.fromkeys(self.pending, self.batch_number + 1)
        next_round.sort(key=lambda seat: -latest.get(seat, 0))
        self.pending = next_round + self.pending
        return self.pending[-count:]

    def remove_seats(self, seats: list[int]) -> None:
        self.batch_number += 1
        self.last_batch.update(dict.fromkeys(seats, self.batch_number))
        remaining, skipped = set(seats), []
        while remaining:
            seat = self.pending.pop()
            if seat in remaining:
                remaining.remove(seat)
            else:
                skipped.append(seat)
        self.pending += reversed(skipped)
