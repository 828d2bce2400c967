"""Task ordering within a seat."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain, cycle
from random import Random

from annotations.planning.design import PlanItem, PlanTask


def space_repeats(tasks: list[PlanTask], items: Sequence[PlanItem], rng: Random) -> list[PlanTask]:
    """Shuffle `tasks`, maximising the minimum distance between two tasks of one sentence.

    The number of rounds is the task count of the most frequent sentence. Sentences with that count
    start every round, in the same order; other tasks go round-robin to all rounds but the last.
    """
    by_sentence: dict[Hashable, list[PlanTask]] = defaultdict(list)
    for task in rng.sample(tasks, len(tasks)):
        by_sentence[items[task.item].sentence].append(task)
    sentences = list(by_sentence.values())
    rng.shuffle(sentences)
    sentences.sort(key=len, reverse=True)
    rounds: list[list[PlanTask]] = [[] for _ in sentences[0]]
    inner = cycle(rounds[:-1])
    for sentence in sentences:
        buckets = rounds if len(sentence) == len(rounds) else inner
        for task, bucket in zip(sentence, buckets, strict=False):
            bucket.append(task)
    ordered = list(chain.from_iterable(rounds))
    # Otherwise the sentences with the most outputs would come early in every seat.
    return ordered[::-1] if rng.random() < 0.5 else ordered
