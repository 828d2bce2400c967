"""The annotator's cycle (one answer stored, the next task fetched), against Pearmut's.

Both serve the same design on loopback: pairs with two questions, five judgements an item and 250
items an annotator. Sixteen clients, on the same HTTP code, answer with no pause. The two servers
alternate, and each one's result is the median of its rounds.

Needs PostgreSQL, and PEERS_DIR: a directory containing `pearmut-venv`, a Python 3.12
environment with pearmut==1.1.6.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from measure import Ratio, report
from serving import serve_on_postgresql

from tests.annotations.questionnaires.client import AnnotatorClient, Connection
from tests.annotations.questionnaires.remote import SENTENCE, launch_study, upload_runs
from tests.installation import Installation, find_free_port, wait_until

TARGETS = {1000: 2, 20_000: 15}
CLIENTS, JUDGEMENTS, SEAT_SIZE = 16, 5, 250
WARM_UP, ROUNDS, ROUND_CYCLES, ROUND_SECONDS = 10, 3, 75, 5

Cycle = Callable[[], object]


class PearmutClient:
    def __init__(self, url: str, user: str) -> None:
        self.connection = Connection(url)
        self.ids = {"campaign_id": "pairs", "user_id": user}
        self.task = self.post("/get-next-item")

    def post(self, path: str, **fields: Any) -> Any:
        body, headers = json.dumps(self.ids | fields).encode(), {"Content-Type": "application/json"}
        status, _, response = self.connection.send("POST", path, body, headers)
        if status != 200:
            raise RuntimeError(f"Pearmut answered {status}: {response[:200]!r}")
        return json.loads(response)

    def answer(self) -> None:
        scores = {"score": None, "error_spans": [], "sliders": {"meaning": 1, "simplicity": 0}}
        payload = {
            "item": self.task["payload"],
            "annotation": [{"system": scores}],
            "actions": [{"action": action, "time": time.time()} for action in ("load", "submit")],
        }
        self.post("/log-response", item_i=self.task["info"]["item_i"], payload=payload)
        self.task = self.post("/get-next-item")


def build_campaign(items: int) -> dict[str, Any]:
    """Pearmut has no yes/no question or overlap setting, so use two sliders and prebuilt seats."""
    pairs = [
        [
            {
                "src": (text := SENTENCE.format(n)),
                "tgt": {"system": text.replace("promulgate", "announce")},
            }
        ]
        for n in range(items)
    ] * JUDGEMENTS
    shuffle = random.Random(1).sample
    seats = [shuffle(pairs[i : i + SEAT_SIZE], SEAT_SIZE) for i in range(0, len(pairs), SEAT_SIZE)]
    info = {
        "assignment": "task-based",
        "protocol": "DA",
        "users": [f"seat{number}" for number in range(len(seats))],
        "sliders": [{"name": n, "min": 0, "max": 1, "step": 1} for n in ("meaning", "simplicity")],
    }
    return {"campaign_id": "pairs", "info": info, "data": seats}


@contextmanager
def serve_pearmut(bin_dir: Path, items: int) -> Iterator[list[Cycle]]:
    with TemporaryDirectory() as directory:
        Path(directory, "pairs.json").write_text(json.dumps(build_campaign(items)))
        kwargs: dict[str, Any] = {
            "cwd": directory,
            "env": {"HOME": directory, "LANG": "C.UTF-8", "OTEL_SDK_DISABLED": "true"},
            "stdout": subprocess.DEVNULL,
        }
        subprocess.run([bin_dir / "pearmut", "add", "pairs.json"], check=True, **kwargs)
        # Its own `run` command listens on every address.
        port = find_free_port()
        options = ["--host=127.0.0.1", f"--port={port}", "--log-level=warning"]
        with subprocess.Popen(
            [bin_dir / "uvicorn", "pearmut.app:app", *options], **kwargs
        ) as server:
            try:
                url = f"http://127.0.0.1:{port}"
                wait_until(lambda: is_listening(url), description="Pearmut")
                yield [PearmutClient(url, f"seat{number}").answer for number in range(CLIENTS)]
            finally:
                server.kill()


def is_listening(url: str) -> bool:
    try:
        return bool(Connection(url).send("GET", "/annotate"))
    except ConnectionError:
        return False


def time_round(cycles: Sequence[Cycle], limit: int) -> float:
    """Return the cycles per second of all `cycles` run concurrently, up to `limit` times each."""
    start = time.perf_counter()

    def run_cycles(cycle: Cycle) -> int:
        done = 0
        while done < limit and time.perf_counter() - start < ROUND_SECONDS:
            cycle()
            done += 1
        return done

    with ThreadPoolExecutor(len(cycles)) as pool:
        return sum(pool.map(run_cycles, cycles)) / (time.perf_counter() - start)


def measure_throughput(site: Installation, bin_dir: Path, items: int) -> tuple[float, float]:
    """Return the cycles per second of LexEval and of Pearmut, for a study of `items` items."""
    dataset = upload_runs(site, items, {"system": "announce"})
    # The clients ignore the content, so the rules on checks and speed are off.
    study = launch_study(
        site,
        dataset,
        judgements_per_item=JUDGEMENTS,
        items_per_annotator=SEAT_SIZE,
        exclusion={"failed_checks": None, "min_seconds": None},
    )
    clients = [AnnotatorClient(link) for link in study.links[:CLIENTS]]
    if not all(client.join() for client in clients):
        raise RuntimeError("Not every client got a seat.")
    with serve_pearmut(bin_dir, items) as peer_cycles:
        servers = [[client.answer for client in clients], peer_cycles]
        for cycles in servers:
            time_round(cycles, WARM_UP)
        rounds = [[time_round(each, ROUND_CYCLES) for each in servers] for _ in range(ROUNDS)]
    stored = sum(row["conduct"]["answered"] for row in study.annotators)
    if stored != sum(len(client.acknowledged) for client in clients):
        raise RuntimeError("The answers stored are not those acknowledged.")
    return median(ours for ours, _ in rounds), median(peer for _, peer in rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    bin_dir = Path(os.environ.get("PEERS_DIR", ""), "pearmut-venv", "bin").resolve()
    if not (bin_dir / "pearmut").exists():
        sys.exit("Set PEERS_DIR to a folder whose `pearmut-venv` has pearmut==1.1.6 installed.")
    with serve_on_postgresql() as site:
        rates = {items: measure_throughput(site, bin_dir, items) for items in TARGETS}
    results, ratios = {}, []
    for items, (ours, peer) in rates.items():
        results |= {
            f"ratio_{items}": ours / peer,
            f"lexeval_{items}": ours,
            f"pearmut_{items}": peer,
        }
        name, detail = (
            f"Cycles against Pearmut, {items:,} items",
            f"{ours:.0f} and {peer:.0f} a second",
        )
        ratios.append(Ratio(name, ours / peer, at_least=TARGETS[items], detail=detail))
    if as_json:
        print(json.dumps(results))
    else:
        report(ratios)


if __name__ == "__main__":
    main()
