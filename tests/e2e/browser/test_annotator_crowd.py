"""Concurrent annotators against the real server, on DATABASE_URL or else on SQLite."""

import csv
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.remote import launch_study, upload_runs

pytestmark = pytest.mark.slow

SEAT_COUNT, TASK_COUNT, ARRIVAL_COUNT = 80, 4, 100


def test_concurrent_annotators_with_dropouts_and_retries_fill_a_study_exactly(site):
    study = launch_study(
        site,
        upload_runs(site, 32),
        recruitment="open",
        judgements_per_item=5,
        items_per_annotator=TASK_COUNT,
        checks={"generated": 0},
    )
    [link], barrier = study.links, Barrier(ARRIVAL_COUNT, timeout=120)

    def join_study(_):
        annotator = AnnotatorClient(link)
        annotator.open()
        barrier.wait()
        annotator.submit("consent")
        return annotator if annotator.join() else None

    def answer_tasks(annotator, drops_out=False):
        while annotator.remaining > (2 if drops_out else 0):
            annotator.answer()
            assert annotator.post_cycle(answer=annotator.acknowledged[-1])[0] == 200
        assert ("<h1>Thank you" in annotator.finish()) != drops_out

    with ThreadPoolExecutor(ARRIVAL_COUNT) as pool:
        seated = [
            annotator for annotator in pool.map(join_study, range(ARRIVAL_COUNT)) if annotator
        ]
        assert sorted(row["seat"] for row in study.annotators) == list(range(1, SEAT_COUNT + 1))
        list(pool.map(answer_tasks, seated, [index < 20 for index in range(SEAT_COUNT)]))
        assert study.get("progress/")["done"] == SEAT_COUNT * TASK_COUNT - 20 * 2
        for row in study.annotators:
            if not row["finished_at"]:
                study.post(f"annotators/{row['id']}/release/")
        barrier = Barrier(30, timeout=120)
        replacements = [annotator for annotator in pool.map(join_study, range(30)) if annotator]
        assert [annotator.remaining for annotator in replacements] == [2] * 20
        list(pool.map(answer_tasks, replacements + seated[:5]))

    assert (
        sum(row["conduct"]["answered"] for row in study.annotators)
        == SEAT_COUNT * TASK_COUNT + 5 * 2
    )
    assert not AnnotatorClient(link).join()
    assert count_judgements(site, study) == [5] * 64


def count_judgements(site, study):
    output_directory = site.home / "crowd"
    site.run_command("study", "export", study.get()["name"], output_directory)
    with (output_directory / "judgements.csv").open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["question"] == "meaning"]
    assert len({(row["item"], row["annotator"]) for row in rows}) == len(rows)
    return list(Counter(row["item"] for row in rows).values())
