"""Published judgement files load unchanged through the commands and the API."""

import json

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotations.external_judgements import files
from annotations.jobs.dispatch import INLINE_LIMITS
from simplifier.io import limits
from tests.annotations.external_judgements.conftest import format_columns, read_json

# The layout, and the counts of items, annotators, systems, questions and answers.
PUBLISHED = {
    "alt-test-cebab_stars.csv": ("long", (711, 16, 0, 1, 6459)),
    "alt-test-lgbteen.csv": ("long", (880, 10, 0, 1, 7840)),
    "reprohum.csv": ("long", (1200, 120, 0, 1, 3600)),
    "reprohum-wide.csv": ("annotators", (1200, 120, 0, 1, 3600)),
    "simpDA_2022.csv": ("long", (360, 11, 6, 3, 3240)),
    "simpeval_past.csv": ("items", (2400, 5, 24, 1, 12000)),
    "simplicity_DA_ratings.csv": ("long", (600, 67, 6, 1, 9000)),
}


@pytest.fixture
def read_published(shared):
    return lambda name: (shared / "data" / "judgements" / name).read_bytes()


@pytest.mark.parametrize("name", PUBLISHED)
def test_preview_counts_every_answer(read_published, name):
    layout, expected = PUBLISHED[name]
    options = files.ReadingOptions(layout)
    preview = files.preview_judgements(read_published(name), name, options)
    assert tuple(preview.counts.values()) == expected
    # The page posts the mapping back with every role explicit.
    options = files.ReadingOptions(layout, columns=preview.mapping.to_setting())
    assert files.preview_judgements(read_published(name), name, options).counts == preview.counts


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLISHED)
def test_upload_results_equal_command_output(api, run_command, read_published, monkeypatch, name):
    monkeypatch.setitem(INLINE_LIMITS, "upload_bytes", limits.FILE_BYTES)
    layout, (_, _, system_count, question_count, _) = PUBLISHED[name]
    content, options = read_published(name), ["--json", "--layout", layout]
    response = api.post(
        "/api/uploads/", {"file": SimpleUploadedFile(name, content), "layout": layout}
    )
    results = response.json()["results"]
    commands = {"agreement": ["agreement"]}
    if system_count:  # The report takes the ratings that it averages as ordered.
        commands = {"agreement": ["agreement", "--ordered"], "comparisons": ["compare"]}
    for key, (command, *flags) in commands.items():
        printed = read_json(run_command(command, content, *options, *flags))
        assert results[key] == (printed if question_count > 1 else {"answer": printed})


@pytest.mark.parametrize("name", ["reprohum.csv", "reprohum-wide.csv"])
def test_reprohum_gives_the_published_agreement(run_command, read_published, name):
    options = ["--json", "--layout", PUBLISHED[name][0]]
    actual = read_json(run_command("agreement", read_published(name), *options))
    assert {round(actual[key]["value"], 3) for key in ("fleiss_kappa", "alpha_nominal")} == {0.539}


@pytest.mark.parametrize("name", ["simplicity_DA_ratings.csv", "simpDA_2022.csv"])
def test_system_means_equal_the_reference_values(run_command, read_published, shared, name):
    references = json.loads((shared / "data" / "reference-values.json").read_text())
    reference = references["ratings"][f"judgements/{name}"]
    options = format_columns(answer=reference["answer_column"])
    systems = read_json(run_command("compare", read_published(name), "--json", *options))["systems"]
    expected = {system: means["mean"] for system, means in reference["systems"].items()}
    assert {system: mean["value"] for system, mean in systems.items()} == pytest.approx(expected)


def test_z_score_columns_are_not_raters(run_command, shared):
    path = shared / "data" / "judgements" / "simpeval_past.csv"
    result = run_command("compare", path.read_bytes(), "--layout", "items", "--json")
    ratings = pd.read_csv(path, index_col="system").filter(regex=r"^rating_\d$")
    actual = {system: mean["value"] for system, mean in read_json(result)["systems"].items()}
    assert actual == pytest.approx(ratings.mean(axis=1).groupby("system").mean().to_dict())
    assert "“rating_5_z_score”" in result.stderr.partition("left out")[2]
