"""Load generators for fault injection: concurrent annotators, and batches of runs."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice

import httpx

from simplifier.lang import get_language
from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.remote import call_api, launch_study, upload_runs
from tests.installation import wait_until

JUDGEMENTS_QUERY = """
SELECT annotator.secret, assignment.position, judgement.revision, CAST(judgement.answers AS text)
FROM questionnaires_judgement judgement
JOIN questionnaires_assignment assignment ON assignment.id = judgement.assignment_id
JOIN questionnaires_annotator annotator ON annotator.id = assignment.annotator_id
"""
OUTPUTS_QUERY = """
SELECT sentence.position, run.system, CAST(output.candidates AS text), output.text, output.error
FROM runs_output output
JOIN runs_run run ON run.id = output.run_id
JOIN datasets_sentence sentence ON sentence.id = output.sentence_id
WHERE run.batch_id = {:d} ORDER BY 1, 2
"""


class Crowd:
    """Each annotator resends an answer until it is acknowledged, as the page does."""

    def __init__(self, site, annotator_count=6, sentence_count=300):
        self.site, self.failure_count, self.stop_event = site, 0, threading.Event()
        study = launch_study(
            site,
            upload_runs(site, sentence_count),
            judgements_per_item=annotator_count,
            checks={"generated": 0},
        )
        self.clients = [AnnotatorClient(link) for link in study.links]
        assert all(client.join() for client in self.clients)

    def __enter__(self):
        self.pool = ThreadPoolExecutor(len(self.clients))
        self.futures = [
            self.pool.submit(self._answer_until_stopped, client) for client in self.clients
        ]
        return self

    def __exit__(self, *_):
        self.stop_event.set()
        self.pool.shutdown()

    def wait_for_answers(self):
        """Block until every annotator has one more acknowledged answer."""
        counts = [(client, len(client.acknowledged)) for client in self.clients]
        wait_until(
            lambda: all(len(client.acknowledged) > count for client, count in counts),
            description="answers",
        )

    def assert_stored_exactly_once(self):
        for future in self.futures:
            future.result()
        acknowledged = [
            (client.setup["secret"], answer["position"], answer["revision"], answer["answers"])
            for client in self.clients
            for answer in client.acknowledged
        ]
        stored = [(*row[:3], json.loads(row[3])) for row in self.site.query(JUDGEMENTS_QUERY)]
        assert sorted(stored) == sorted(acknowledged)

    def _answer_until_stopped(self, client):
        while not self.stop_event.wait(0.05):
            if not client.remaining:
                client.position = 0  # Revise from the first task.
            try:
                client.answer()
            except ConnectionError:
                self.failure_count += 1


class Batches:
    """Batches of the same systems over the same sentences, so their outputs must be equal."""

    def __init__(self, site, sentence_count=500):
        rows = get_language("es").demo_file.read_text(encoding="utf-8").splitlines()[1:]
        text = "\n".join(
            f"Caso {n}: {row}" for n, row in enumerate(islice(cycle(rows), sentence_count))
        )
        body = {"name": "Load", "language": "es", "text": text}
        self.site, self.batch_ids = site, []
        self.dataset = call_api(site.api.post, "datasets/", json=body)["id"]

    def launch(self):
        systems = [{"system": "frequency"}, {"system": "lexsis", "options": {"wsd": "global"}}]
        body = {"dataset": self.dataset, "systems": systems}
        # Just after a restart of the database, a thread's first request uses a closed connection.
        response = wait_until(
            lambda: self._try_request("POST", "batches/", json=body), description="a launch"
        )
        self.batch_ids.append(response["id"])

    def ensure_backlog(self):
        """Block until a chunk is running, with more chunks queued."""
        if self._count_jobs("queued") < 3:
            self.launch()
        wait_until(
            lambda: self._count_jobs("running") or not self._count_jobs("queued"),
            description="a worker",
        )

    def wait_for_a_chunk(self):
        pending_count = self._count_jobs("queued", "running")
        wait_until(
            lambda: self._count_jobs("queued", "running") < max(pending_count, 1), 600, "a chunk"
        )

    def wait(self):
        wait_until(self._are_finished, 600, "the batches")

    def assert_same_outputs(self):
        first, *others = [self.site.query(OUTPUTS_QUERY.format(batch)) for batch in self.batch_ids]
        assert any(text for *_, text, _ in first)
        assert others
        assert all(other == first for other in others)

    def _count_jobs(self, *statuses):
        return sum(
            status in statuses for (status,) in self.site.query("SELECT status FROM jobs_job")
        )

    def _are_finished(self):
        response = self._try_request(
            "GET", "batches/", params={"dataset": self.dataset, "page_size": 1000}
        )
        states = (
            {batch["progress"]["status"] for batch in response["results"]} if response else set()
        )
        assert not states & {"failed", "cancelled"}, response
        return states == {"done"}

    def _try_request(self, method, route, **options):
        with suppress(httpx.TransportError):
            response = self.site.api.request(method, route, **options)
            return response.is_success and response.json()
