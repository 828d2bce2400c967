"""A rating study's z-scores, distributions and agreement."""

import pytest

from annotations.reports.cache import request_report
from annotations.reports.drilldown.queries import ReportEntries
from tests.annotations.questionnaires.factories import answer_study
from tests.annotations.reports.factories import build_report, make_scripted_study, read_table

# "idle" copies the source, and "twin" shares its items with "good".
SYSTEMS = {"good": ["buena"] * 20, "twin": ["buena"] * 20, "idle": [None] * 20}


@pytest.mark.parametrize(("scale", "unit", "top_bin"), [(5, 1, "5"), ("slider", 19, "90–100")])
def test_ratings_are_standardised_tabulated_and_linked(researcher, scale, unit, top_bin):
    settings = {"remove_questions": ["meaning", "fluency"], "latin_square": False}
    study = make_scripted_study(researcher, "rating", SYSTEMS, scale=scale, **settings)

    def rate(task, annotator):
        # Seat 3 is constant, and nobody else rates the first sentence.
        if annotator.seat.number != 3 and not task.item.sentence.position:
            return None
        low, high = {1: (1, 5), 2: (2, 3), 3: (1, 1)}[annotator.seat.number]
        return {
            "simplicity": str(unit * (high if task.item.content["words"] == ["buena"] else low))
        }

    answer_study(study, rate)
    state = request_report(study)
    report = state.read_report()

    z_score = read_table(report, "z-scores")["good"]["Mean simplicity"]
    assert (z_score.value, z_score.n) == (pytest.approx(1), 19)
    assert len(ReportEntries(state, z_score.items)) == 19
    assert "leave out 1 of 3 annotators" in report.find_block("z-scores").note
    difference = read_table(report, "comparisons-simplicity_z")["good", "idle"]["A − B"]
    assert difference.value == pytest.approx(2)
    distribution = read_table(report, "answers-simplicity")
    assert distribution["good"][top_bin].value == pytest.approx(19 / 58)
    assert len(ReportEntries(state, distribution["good"][top_bin].items)) == 19
    assert (
        sum(len(ReportEntries(state, c.items)) for c in distribution["idle"].values() if c.value)
        == 39
    )
    assert next(iter(read_table(report, "agreement"))) == "Krippendorff’s alpha, interval"
    assert ("System", "idle") in read_table(report, "agreement-simplicity-by-band")

    results = report.results
    assert results["systems"]["idle"]["simplicity_z"]["value"] == pytest.approx(-1)
    assert results["agreement"]["simplicity"]["icc_single_z"]["value"] == pytest.approx(1)
    assert len(results["ratings"]["simplicity"]["pairs_z"]) == 3
    summary = " ".join(report.sections[0].paragraphs)
    assert "alpha, interval" in summary and " points (95%" in summary
    assert report.find_block("answer").value_label == "Mean simplicity"
    assert "z-scores" in report.sections[-1].paragraphs[0]


def test_z_scores_are_undefined_with_no_rating_and_with_one(researcher):
    groups = [{"name": "one"}, {"name": "two"}]
    study = make_scripted_study(researcher, "rating", SYSTEMS, groups=groups)
    assert build_report(study).results["systems"]["good"]["meaning_z"]["value"] is None

    answers = iter([dict.fromkeys(["meaning", "fluency", "simplicity"], "4")])
    answer_study(study, lambda *_: next(answers, None))

    systems = build_report(study).results["systems"].values()
    assert {system["meaning"]["value"] for system in systems} == {4, None}
    assert {system["meaning_z"]["value"] for system in systems} == {None}
