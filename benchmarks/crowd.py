"""500 annotators, each answering every three seconds, while the researcher keeps working.

They arrive by one open link within 20 seconds. Meanwhile a batch runs, the study's report is
recomputed continuously, and the monitor is open. Needs PostgreSQL.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from statistics import median, quantiles
from threading import Event

from measure import Ratio, report
from serving import serve_on_postgresql

from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.remote import RemoteStudy, call_api, launch_study, upload_runs
from tests.installation import Installation, wait_until

ANNOTATORS, JUDGEMENTS, INTERVAL_SECONDS, ARRIVAL_SECONDS = 500, 5, 3, 20
BATCH_SENTENCES = 5000


@dataclass
class Timings:
    arrivals: list[float] = field(default_factory=list)
    cycles: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def time_step(self, times: list[float], step: Callable[[], object]) -> None:
        start = time.perf_counter()
        try:
            if not step():
                self.errors.append("no seat")
        except (ConnectionError, AssertionError) as error:
            self.errors.append(repr(error)[:100])
        times.append(1000 * (time.perf_counter() - start))


def run_annotator(link: str, delay: float, timings: Timings) -> None:
    time.sleep(delay)
    client = AnnotatorClient(link)
    timings.time_step(timings.arrivals, client.join)
    start = time.monotonic()
    for number in range(1, client.remaining + 1 if client.setup else 0):
        time.sleep(max(0, start + number * INTERVAL_SECONDS - time.monotonic()))
        timings.time_step(timings.cycles, client.answer)


def run_batches(site: Installation, dataset: int, stop: Event) -> int:
    """Launch batches until `stop` is set, and return the number of sentences processed."""
    done = 0
    for number in count():
        systems = [{"system": "frequency", "label": f"Frequency {number}"}]
        batch = call_api(site.api.post, "batches/", json={"dataset": dataset, "systems": systems})
        while batch["progress"]["status"] in ("queued", "running") and not stop.wait(1):
            batch = call_api(site.api.get, f"batches/{batch['id']}/")
        if batch["progress"]["status"] == "failed":
            raise RuntimeError(batch["progress"]["error"])
        done += batch["progress"]["done"]
        if stop.is_set():
            break
    return done


def read_reports(study: RemoteStudy, stop: Event) -> int:
    """Poll the monitor and the report every five seconds; return the distinct report count."""
    seen = set()
    while not stop.wait(5):
        study.get("progress/")
        study.get("annotators/?page_size=50")
        response = study.api.get(f"studies/{study.pk}/report/?stale=true").raise_for_status()
        if response.status_code == 200:
            seen.add(hash(response.text))
    return len(seen)


def run_load_test(site: Installation, tasks: int) -> list[Ratio]:
    study = launch_study(
        site,
        upload_runs(site, ANNOTATORS * tasks // JUDGEMENTS // 2),
        recruitment="open",
        judgements_per_item=JUDGEMENTS,
        items_per_annotator=tasks,
        exclusion={"failed_checks": None, "min_seconds": None},  # Clients ignore the content.
    )
    [link], timings, stop = study.links, Timings(), Event()
    dataset = upload_runs(site, BATCH_SENTENCES, {})
    with ThreadPoolExecutor(ANNOTATORS + 2) as pool:
        try:
            batches = pool.submit(run_batches, site, dataset, stop)
            wait_until(lambda: batches.done() or has_started(site, dataset), 900, "the batch")
            reports = pool.submit(read_reports, study, stop)
            delays = [ARRIVAL_SECONDS * number / ANNOTATORS for number in range(ANNOTATORS)]
            list(pool.map(lambda delay: run_annotator(link, delay, timings), delays))
        finally:
            stop.set()
    stored = sum(row["conduct"]["answered"] for row in study.annotators)
    load = f"beside {batches.result():,} sentences run and {reports.result()} reports"
    causes = str(Counter(timings.errors).most_common(3) or "")
    return [
        Ratio("Errors with 500 annotators", len(timings.errors), at_most=0, detail=causes or load),
        Ratio("Answers sent less those stored", abs(len(timings.cycles) - stored), at_most=0),
        summarise_latency("Cycle", timings.cycles),
        summarise_latency("Arrival (link to first task)", timings.arrivals),
    ]


def has_started(site: Installation, dataset: int) -> bool:
    batches = call_api(site.api.get, f"batches/?dataset={dataset}")["results"]
    return any(batch["progress"]["done"] for batch in batches)


def summarise_latency(name: str, times: list[float]) -> Ratio:
    detail = f"median {median(times):.0f} ms, of {len(times):,}"
    return Ratio(f"{name}, p95 in ms", quantiles(times, n=20)[-1], detail=detail)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=16, help="Items a seat.")
    tasks = parser.parse_args().tasks
    with serve_on_postgresql() as site:
        report(run_load_test(site, tasks))


if __name__ == "__main__":
    main()
