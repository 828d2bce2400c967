"""Numeric ratings in a judgement file: z-scores, distributions and ICC."""

import json

import pytest
from click.testing import CliRunner

from annotations.external_judgements import files
from annotations.external_judgements.report_builder import build_report
from lexeval.cli import main

ICC_KEYS = ["icc_single", "icc_average", "icc_single_z", "icc_average_z"]
COLUMNS = {
    "judgements/simplicity_DA_ratings.csv": ["sent_id", "sys_name", "rater_id"],
    "judgements/simpDA_2022.csv": ["Input.id", "Input.system", "WorkerId"],
}
# Item 1 is credited to both systems. Over unique items, a has mean 3 and b has mean 2.
SHARED_ITEM = """sentence,item,system,annotator,answer
s1,1,x,a,3\ns1,1,y,a,3\ns2,2,x,a,5\ns2,3,y,a,1
s1,1,x,b,2\ns1,1,y,b,2\ns2,2,x,b,3\ns2,3,y,b,1
"""


def run_command(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("name", COLUMNS)
def test_reference_values_of_published_ratings(shared, name):
    expected = json.loads((shared / "data/reference-values.json").read_text())["ratings"][name]
    headings = [*COLUMNS[name], expected["answer_column"]]
    roles = zip(["sentence", "system", "annotator", "answer"], headings, strict=True)
    arguments = [shared / "data" / name, "--json", *(f"--column={r}={h}" for r, h in roles)]

    agreement = json.loads(run_command("agreement", *arguments, "--ordered"))
    comparison = json.loads(run_command("compare", *arguments))

    for key in ICC_KEYS:
        assert agreement[key]["value"] == pytest.approx(expected[key], abs=1e-9)
    for key in ["alpha_interval", *ICC_KEYS]:
        assert comparison["agreement"][key] == pytest.approx(agreement[key])
    for system, means in expected["systems"].items():
        assert comparison["systems"][system]["value"] == pytest.approx(means["mean"])
        assert comparison["systems_z"][system]["value"] == pytest.approx(means["mean_z"])


def test_compare_standardises_over_unique_items(tmp_path):
    (path := tmp_path / "ratings.csv").write_text(SHARED_ITEM)
    result = json.loads(run_command("compare", path, "--json", "--scale", "1,2,3,4,5"))
    output = run_command("compare", path)

    assert result["systems_z"]["x"]["value"] == pytest.approx(1.5**0.5 / 2)
    assert [s["value"] for s in result["distributions"]["x"].values()] == [0, 0.25, 0.5, 0, 0.25]
    assert result["agreement"]["icc_single"]["n"] == 3
    assert "Mean z-score" in output and "ICC, average rating" in output and "50.0%" in output


def test_the_report_treats_averaged_answers_as_interval_data():
    options = files.ReadingOptions()
    file = files.read_judgements(SHARED_ITEM.encode(), "ratings.csv", options)
    report, _ = build_report(file, options, "Upload", crowd=False)

    assert report.find_block("z-scores-answer").rows[0][1].value == pytest.approx(1.5**0.5 / 2)
    assert report.find_block("comparisons-answer_z").rows[0][2].value == pytest.approx(1.5**0.5)
    assert report.find_block("answers-answer").columns == ["System", "1", "2", "3", "5"]
    assert "alpha, interval" in report.sections[0].paragraphs[1]
    assert set(ICC_KEYS) <= report.results["agreement"]["answer"].keys()
