"""No verdict rewards a system for leaving difficult targets unchanged."""

import pytest
from pytest import approx

from annotations.protocols import PROTOCOLS
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.loading import load_study_data
from tests.annotations.questionnaires.factories import answer_study, to_raw
from tests.annotations.reports.factories import (
    build_report,
    get_scripted_answer,
    make_profiled_dataset,
    make_scripted_study,
    read_table,
    read_values,
)
from tests.annotations.runs.factories import make_run
from tests.annotations.studies.factories import make_study_of

SETTINGS = [
    *((name, {"primary_outcome": o}) for name, p in PROTOCOLS.items() for o in p.primary_outcomes),
    ("suggestion", {}),
    ("ranking", {"rank_original": False}),
]


@pytest.mark.parametrize(("protocol", "settings"), SETTINGS)
def test_the_primary_outcome_scores_every_system_on_the_same_targets(
    researcher, protocol, settings
):
    analysis = Analysis(load_study_data(make_scripted_study(researcher, protocol, **settings)))

    if analysis.protocol.ranks_original:
        scored = analysis.links[analysis.links["lead"]]
    else:
        scored = analysis.score(analysis.primary)
    assert set(scored.groupby("system")["target"].nunique()) == {20}


def test_a_complexity_verdict_counts_the_complex_words_that_a_system_missed(researcher):
    systems = {
        "keen": ["buena"] * 12 + [None] * 8,
        "timid": ["buena"] + [None] * 19,
        "rash": ["buena"] * 18 + [None] * 2,
    }
    study = make_scripted_study(researcher, "complexity", systems)
    answer_study(
        study,
        lambda task, _: {
            "complexity": "complex" if task.item.sentence.position < 10 else "neither"
        },
    )

    report = build_report(study)

    # Nobody replaced the last two words, so they were not rated.
    decisions = read_values(report, "results", "Correct decisions")
    assert decisions == approx({"keen": 16 / 20, "rash": 10 / 20, "timid": 9 / 20})
    accuracy = read_values(report, "results", "Share rated complex")
    assert accuracy == approx({"keen": 10 / 12, "rash": 10 / 18, "timid": 1})
    assert report.sections[0].paragraphs[0].startswith("keen scored best on correct decisions")
    assert read_table(report, "comparisons")["keen", "rash"]["Verdict"].text == "differ"


def test_without_the_original_an_unchanged_target_ranks_last(researcher):
    systems = {"steady": ["igual"] * 20, "picky": ["buena"] * 4 + [None] * 16}
    study = make_scripted_study(researcher, "ranking", systems, rank_original=False)
    answer_study(study, lambda task, _: to_raw(study, task, ranking=[2, 1]))

    report = build_report(study)

    assert read_values(report, "results", "Mean rank") == {"steady": 2, "picky": 1}
    ranks = read_values(report, "results", "Mean rank over all targets")
    assert ranks == approx({"steady": (4 * 2 + 16) / 20, "picky": (4 + 16 * 2) / 20})
    assert "steady was ahead of picky by 0.60 places" in report.sections[0].paragraphs[1]


def test_summary_does_not_start_with_an_insignificant_lead(researcher):
    dataset = make_profiled_dataset(researcher)
    runs = [
        make_run(dataset, "ahead", lambda target: ["buena"]),
        make_run(
            dataset, "behind", lambda target: ["buena" if target.sentence.position else "mala"]
        ),
    ]
    study = make_study_of(dataset, runs, "pairs")
    answer_study(study, lambda task, _: get_scripted_answer(study, task))
    summary = build_report(study).sections[0].paragraphs[0]
    assert summary.startswith("No system was clearly better. ahead scored best")
