"""`contextual` against the same pipeline unoptimised: in float32, one target at a time.

Both use the same shortlist and the same pruned output layer, so the ratio understates the gain
over a fully naive run. Each runs in a new process on one thread, and is timed in CPU seconds,
without loading. The weights were fitted to these targets: ACC@1 here only compares the two.
"""

import argparse
import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import measure
from measure import Ratio

from simplifier import Sentence, Target, load_system
from simplifier.io import read_dataset
from simplifier.metrics import Prediction, score_predictions
from simplifier.metrics.records import find_gold_targets
from simplifier.models import neural


class Measurement(NamedTuple):
    targets_per_second: float
    accuracy: float
    gigabytes: float
    first_choices: list[tuple[str, ...]]


def measure_system(language: str, count: int, baseline: bool) -> Measurement:
    import torch

    torch.set_num_threads(1)
    path = measure.get_data_directory() / "gold" / f"tsar-{language}.tsv"
    records = read_dataset(path.read_bytes(), path.name).sentences
    targets = list(find_gold_targets(records))
    sentences = [Sentence(records[i].text, (Target(t.start, t.end),)) for i, t, _ in targets]
    system = load_system("contextual", language, {"precision": "float32" if baseline else "auto"})
    system.run([Sentence("Hotel", (Target(0, 5),))])
    sentences, golds = sentences[:count], [gold for *_, gold in targets[:count]]
    start = time.process_time()
    results = [system.run([each])[0] for each in sentences] if baseline else system.run(sentences)
    seconds = time.process_time() - start
    candidates = [result.outputs[0].candidates for result in results]
    accuracy = score_predictions(golds, [*map(Prediction, candidates)]).metrics["ACC@1"].value
    gigabytes = measure.read_peak_megabytes() / 1000
    return Measurement(len(golds) / seconds, accuracy, gigabytes, [each[:1] for each in candidates])


def compare_with_baseline(language: str, count: int) -> list[Ratio]:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as processes:
        fast, slow = processes.map(measure_system, [language] * 2, [count] * 2, [False, True])
    name = f"contextual ({language})"
    speeds = f"{fast.targets_per_second:.2f} against {slow.targets_per_second:.2f} targets a second"
    same = sum(a == b for a, b in zip(fast.first_choices, slow.first_choices, strict=True))
    agreement = f"the same first candidate for {same} of {len(fast.first_choices)} targets"
    return [
        Ratio(
            f"{name}: speed / plain",
            fast.targets_per_second / slow.targets_per_second,
            at_least=3,
            detail=speeds,
        ),
        Ratio(
            f"{name}: ACC@1 gap",
            abs(fast.accuracy - slow.accuracy),
            at_most=0.01,
            detail=agreement,
        ),
        Ratio(f"{name}: peak GB", fast.gigabytes, at_most=3),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=("es", "en"), default="es")
    parser.add_argument("--targets", type=int, default=40, help="The gold files have about 180.")
    arguments = parser.parse_args()
    if reason := neural.explain_missing_extra():
        sys.exit(reason)
    measure.report(compare_with_baseline(arguments.language, arguments.targets))


if __name__ == "__main__":
    main()
