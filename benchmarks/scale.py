"""Researchers' pages, API lists, imports, launches and exports at three sizes, on PostgreSQL.

The sizes are 500 items with 2,500 judgements, 10 times that and 400 times that. Each step is a
request and the jobs that it starts, except those that run systems: `systems.py` times these.
"""

import argparse
import os
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from importlib import import_module
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil
from measure import Ratio, read_peak_megabytes, report
from serving import create_scratch_database, provide_postgresql

BASE_JUDGEMENTS = 2_500
# Each part has a separate study, and a module that lists its steps.
PARTS = {"studies": "scale_steps", "reports": "scale_report_steps"}
# Exactly linear is 1. The rest allows for sorting, and for caches that a large study outgrows.
MAX_RATIO = 1.5
# Less than this is the allocator's noise.
MIN_MEGABYTES = 5
WRITE_INTERVAL_SECONDS = 0.05


class Cost(NamedTuple):
    seconds: float
    request_seconds: float
    queries: int
    megabytes: float
    # The maximum latency of a concurrent write.
    blocked_seconds: float
    paged: bool


def run_in_process(method: str, function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, get_context(method)) as pool:
        return pool.submit(function, *arguments).result()


def measure_size(home: str, database: str, part: str, factor: int, pattern: str) -> dict[str, Cost]:
    os.environ.update(
        LEXEVAL_HOME=home, DATABASE_URL=database, CELERY_BROKER_URL="memory://localhost"
    )
    os.environ.pop("LEXEVAL_URL", None)
    from lexeval.startup import start_django

    start_django()
    from django.db import connection
    from synthetic import sign_in

    steps = import_module(PARTS[part])
    connection.close()
    run_in_process("fork", populate_database, BASE_JUDGEMENTS * factor, steps.PROTOCOL)
    sign_in().get("/datasets/")  # Loads the views, as a running server has.
    costs = {}
    for step in steps.list_steps():
        if re.search(pattern, step.name) if pattern else not step.optional:
            connection.close()
            costs[step.name] = run_in_process("fork", measure_step, step)
    return costs


def populate_database(judgements: int, protocol: Any) -> None:
    from django.db import connection
    from synthetic import build_study

    build_study(judgements, protocol)
    if connection.vendor == "postgresql":  # As autovacuum would have, long before a study ends.
        connection.cursor().execute("VACUUM ANALYZE")


def measure_step(step: Any) -> Cost:
    """Measure `step`. Call it in a separate process, so that the peak memory is the step's."""
    from synthetic import sign_in

    from annotations.jobs.models import Job
    from annotations.jobs.queue import run_jobs_synchronously

    client, jobs = sign_in(), Job.objects.exclude(name="run_chunk")
    if step.warm_up:
        client.get(step.path)
    before = psutil.Process().memory_info().rss / 1e6
    with measure_write_latency() as wait, count_queries() as queries:
        start = time.perf_counter()
        response = getattr(client, step.method)(step.path, **step.options)
        sent = sum(map(len, response))
        answered = time.perf_counter()
        run_jobs_synchronously(jobs)
        end = time.perf_counter()
    failed = jobs.filter(status=Job.Status.FAILED).first()
    if failed or not (response.status_code == 302 or (response.status_code < 300 and sent)):
        raise RuntimeError(f"{step.name}: {failed.error if failed else response}")
    memory = max(read_peak_megabytes() - before, 0)
    return Cost(end - start, answered - start, len(queries), memory, wait.value, step.paged)


@contextmanager
def count_queries() -> Iterator[list[None]]:
    from django.db import connection

    queries: list[None] = []

    def count_query(execute: Callable[..., Any], *query: Any) -> Any:
        queries.append(None)
        return execute(*query)

    with connection.execute_wrapper(count_query):
        yield queries


@contextmanager
def measure_write_latency() -> Iterator[Any]:
    """Yield a shared value: the maximum latency of another process's writes to an unrelated row."""
    from django.db import connection

    from annotations.accounts.models import Researcher

    fork = get_context("fork")
    max_latency, finished = fork.Value("d"), fork.Event()

    def write() -> None:
        while not finished.wait(WRITE_INTERVAL_SECONDS):
            start = time.perf_counter()
            Researcher.objects.update(last_login=None)
            max_latency.value = max(max_latency.value, time.perf_counter() - start)

    connection.close()
    writer = fork.Process(target=write)
    writer.start()
    connection.ensure_connection()
    try:
        yield max_latency
    finally:
        finished.set()
        writer.join()


def measure_on_server(server: str, part: str, factor: int, pattern: str) -> dict[str, Cost]:
    with TemporaryDirectory() as home, create_scratch_database(server) as database:
        return run_in_process("spawn", measure_size, home, database, part, factor, pattern)


def format_costs(costs: tuple[Cost, ...]) -> str:
    seconds = ", ".join(f"{cost.seconds:.2f}" for cost in costs)
    queries = ", ".join(str(cost.queries) for cost in costs)
    memory = ", ".join(f"{cost.megabytes:.0f}" for cost in costs)
    return (
        f"{seconds} s (request {costs[-1].request_seconds:.2f}, others wait "
        f"{costs[-1].blocked_seconds:.2f}); {queries} queries; {memory} MB"
    )


def compare_costs(steps: dict[str, tuple[Cost, ...]], growth: float) -> list[Ratio]:
    """Return each step's time growth from the middle to the largest size, then the worst cases."""
    linear = MAX_RATIO * growth
    times = [
        Ratio(name, costs[2].seconds / costs[1].seconds, at_most=linear, detail=format_costs(costs))
        for name, costs in steps.items()
    ]
    queries = {name: c[2].queries / c[1].queries for name, c in steps.items() if c[2].paged}
    memory = {
        name: costs[2].megabytes / max(costs[1].megabytes, MIN_MEGABYTES)
        for name, costs in steps.items()
    }
    requests = {name: costs[2].request_seconds for name, costs in steps.items()}
    waits = {name: costs[2].blocked_seconds for name, costs in steps.items()}
    return [
        *times,
        find_worst("Most growth in a page's queries", queries, at_most=1),
        find_worst("Most growth in memory", memory, at_most=linear),
        find_worst("Longest request, in seconds", requests),
        find_worst("Longest wait for another writer, in seconds", waits),
    ]


def find_worst(title: str, values: dict[str, float], at_most: float | None = None) -> Ratio:
    name = max(values, key=values.__getitem__, default="")
    return Ratio(title, values.get(name, 0), at_most=at_most, detail=name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, help="by default, both")
    parser.add_argument("--largest", type=int, default=400, help="times the usual size")
    parser.add_argument(
        "--only", default="", help="a pattern for steps' names; . adds optional ones"
    )
    parser.add_argument("--sqlite", action="store_true", help="use the embedded database")
    args = parser.parse_args()
    with ExitStack() as stack:
        server = "" if args.sqlite else stack.enter_context(provide_postgresql())
        for part in [args.part] if args.part else PARTS:
            sizes = [measure_on_server(server, part, n, args.only) for n in (1, 10, args.largest)]
            print(f"{part}: growth from 10 to {args.largest} times, then each size's figures")
            steps = {name: tuple(costs[name] for costs in sizes) for name in sizes[0]}
            report(compare_costs(steps, args.largest / 10))


if __name__ == "__main__":
    main()
