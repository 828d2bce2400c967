import json

import pytest
from django.urls import reverse

from annotations.datasets.models import Target
from annotations.datasets.storage import import_dataset
from annotations.jobs.queue import run_jobs_synchronously
from annotations.runs.corrections import correct_output
from annotations.runs.leaderboard import request_leaderboard
from annotations.runs.progress import finish_here
from annotations.runs.uploads import upload_outputs
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.runs.factories import make_run, make_sentence_run


@pytest.fixture
def dataset(researcher):
    rows = [(f"Una palabra{n} rara.", f"palabra{n}", "casa", "piso") for n in range(12)]
    return make_dataset(researcher, rows)


def get_leaderboard(dataset):
    job = request_leaderboard(dataset)
    run_jobs_synchronously(type(job).objects.filter(pk=job.pk))
    job.refresh_from_db()
    assert job.status == "done", job.error
    return job.result


def test_runs_are_ordered_by_accuracy_and_tested_in_pairs(dataset, signed_in):
    make_run(dataset, "never", ["nada"])
    make_run(dataset, "always", ["casa"])
    make_run(dataset, "mostly", lambda target: ["nada" if target.text == "palabra0" else "piso"])
    make_sentence_run(dataset, "whole", str.upper)
    result = get_leaderboard(dataset)
    accuracy = [(row["label"], row["scores"]["ACC@1"]["value"]) for row in result["runs"]]
    assert accuracy == [("always", 1), ("mostly", 11 / 12), ("never", 0)]
    tests = {(p["a"], p["b"]): p for p in result["pairs"] if p["metric"] == "ACC@1"}
    assert tests["always", "mostly"]["holm_p"] == 1
    assert tests["always", "never"]["p"] < tests["always", "never"]["holm_p"] < 0.01
    page = signed_in.get(reverse("runs:leaderboard", args=[dataset.pk]))
    assert "0.917" in page.text and "not shown to differ" in page.text


def test_rank_only_runs_are_never_compared_with_whole_systems(dataset):
    make_run(dataset, "system")
    make_run(dataset, "a", ["casa", "piso"], rank_only=True)
    make_run(dataset, "b", ["piso", "casa"], rank_only=True)
    pairs = get_leaderboard(dataset)["pairs"]
    assert {(pair["a"], pair["b"]) for pair in pairs} == {("a", "b")}
    assert (pairs[0]["metric"], pairs[0]["value"]) == ("ranker.TRank@1", 1)


def test_the_result_is_cached_until_the_runs_change(dataset):
    make_run(dataset, "first")
    job = request_leaderboard(dataset)
    assert request_leaderboard(dataset) == job
    make_run(dataset, "second")
    assert request_leaderboard(dataset) != job


def test_missing_outputs_score_zero_and_corrections_are_ignored(dataset, researcher):
    run = make_run(dataset, "partial", lambda target: ["nada" if "0" in target.text else "casa"])
    run.outputs.last().delete()
    correct_output(run.outputs.first(), researcher, "casa", "Una casa rara.")
    [row] = get_leaderboard(dataset)["runs"]
    assert (row["missing"], row["scores"]["ACC@1"]["value"]) == (1, 9 / 12)


def test_pooled_gold_reports_the_unjudged_share(dataset, signed_in):
    Target.objects.update(rejected=["nada"])
    make_run(dataset, "new", ["casa", "nada", "nuevo", "otro"])
    assert get_leaderboard(dataset)["runs"][0]["scores"]["unjudged.candidates"]["value"] == 0.5
    assert "nobody judged" in signed_in.get(reverse("runs:leaderboard", args=[dataset.pk])).text


def test_uploaded_published_outputs_get_the_official_scores(shared, researcher):
    data = shared / "data"
    gold = data / "gold/tsar-es.tsv"
    dataset = import_dataset(researcher, "TSAR", "es", gold.read_bytes(), gold.name)
    official = {
        case["outputs"]: case["expected"]
        for case in json.loads((data / "tsar-scores.json").read_text())
        if case["gold"] == "gold/tsar-es.tsv"
    }
    for name in official:
        finish_here(upload_outputs(dataset, name, (data / name).read_bytes(), name).batch)
    rows = get_leaderboard(dataset)["runs"]
    assert len(rows) == len(official) > 1
    for row in rows:
        for metric, expected in official[row["label"]].items():
            assert row["scores"][metric]["value"] == pytest.approx(expected + 5e-5, abs=5.01e-5)
