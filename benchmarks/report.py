"""The full report's time and memory at 100,000 and at 1,000,000 simulated judgements.

Each study has four systems, five judgements an item and 500 annotators, in a scratch SQLite
database. What is timed is what a researcher waits for: reading the judgements, computing every
table, storing the result, and rendering the page's body.
"""

import argparse
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import measure


def set_up_home(home: str) -> None:
    from lexeval.startup import start_django

    os.environ.pop("DATABASE_URL", None)
    os.environ.update(LEXEVAL_HOME=home, CELERY_BROKER_URL="memory://localhost")
    start_django()


def populate_database(home: str, size: int) -> None:
    set_up_home(home)
    from synthetic import build_study

    build_study(size)


def time_report(home: str, size: int) -> tuple[float, float]:
    """Return the CPU seconds and peak megabytes of building the report."""
    set_up_home(home)
    from annotations.jobs.queue import run_jobs_synchronously
    from annotations.reports.cache import request_report
    from annotations.reports.render.html import render_body
    from annotations.studies.models import Study

    study, start = Study.objects.get(), time.process_time()
    request_report(study)
    run_jobs_synchronously()
    report = request_report(study).read_report()
    render_body(report, "items/", "files/")
    assert report.results["judgements"] == size
    return time.process_time() - start, measure.read_peak_megabytes()


def measure_size(size: int) -> tuple[float, float]:
    """Run each step in a separate process, so that the peak memory is the report's."""
    with (
        tempfile.TemporaryDirectory() as home,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        pool.submit(populate_database, home, size).result()
        return pool.submit(time_report, home, size).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=100_000, help="judgements; a multiple of 20")
    small = parser.parse_args().small
    (small_time, small_peak), (large_time, large_peak) = (
        measure_size(small),
        measure_size(10 * small),
    )
    growth = f"from {small:,} to {10 * small:,} judgements"
    # Linear growth is 10; a fifth more allows for sorting and for caches.
    measure.report(
        [
            measure.Ratio(
                f"Full report's time, {growth}",
                large_time / small_time,
                at_most=12,
                detail=f"{small_time:.1f} s, {large_time:.1f} s",
            ),
            measure.Ratio(
                f"Its peak memory, {growth}",
                large_peak / small_peak,
                at_most=10,
                detail=f"{small_peak:.0f} MB, {large_peak:.0f} MB",
            ),
        ]
    )


if __name__ == "__main__":
    main()
