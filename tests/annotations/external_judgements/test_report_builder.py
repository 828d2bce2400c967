"""Summaries of uploaded judgements claim only what the data supports."""

import json

import pandas as pd
import pytest
from click.testing import CliRunner

from annotations.external_judgements import files
from annotations.external_judgements.report_builder import build_report
from annotations.statistics.counts import Scale
from annotations.statistics.groups import compare_group_agreement
from lexeval.commands import agreement, compare

LONE_VARIATION = (
    "item,annotator,answer\n"
    + "".join(f"{item},{name},yes\n" for item in range(1, 9) for name in "ab")
    + "9,a,no\n"
)
SLIDER = (
    "item,a,b,c\n1,10,12,8\n2,90,88,95\n3,50,55,47\n4,30,28,35\n5,70,75,68\n6,0,5,2\n7,100,97,99"
)
ONE_SENTENCE = "sentence,annotator,system,answer\n1,a,x,yes\n1,a,y,no\n1,b,x,yes\n1,b,y,no\n"


@pytest.fixture
def run_command(tmp_path):
    def run(module, text, *arguments):
        (tmp_path / "answers.csv").write_text(text)
        result = CliRunner().invoke(module.command, [str(tmp_path / "answers.csv"), *arguments])
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def summarise_upload(text, **reading):
    options = files.ReadingOptions(**reading)
    file = files.read_judgements(text.encode(), "answers.csv", options)
    return " ".join(build_report(file, options, "Upload", crowd=False)[0].sections[0].paragraphs)


def test_kappa_is_undefined_if_only_a_singly_rated_item_varies(run_command):
    results = json.loads(run_command(agreement, LONE_VARIATION, "--json"))

    assert results["fleiss_kappa"]["value"] is results["alpha_nominal"]["value"] is None
    assert "items that have more than one" in results["fleiss_kappa"]["reason"]
    assert results["observed"]["value"] == 1


def test_groups_are_not_compared_on_a_kappa_that_is_undefined():
    rows = [(item, name, "yes", "lone") for item in range(8) for name in "ab"]
    rows += [(8, "a", "no", "lone")]
    rows += [(item, name, ["no", "yes"][item % 2], "mixed") for item in range(9) for name in "cd"]
    frame = pd.DataFrame(rows, columns=["item", "annotator", "answer", "group"])

    [pair] = compare_group_agreement(frame, Scale(("no", "yes")))

    assert pair.diff.reason == "there is no result for lone"


def test_interval_alpha_is_primary_for_a_slider(run_command):
    output = run_command(agreement, SLIDER, "--layout", "items", "--ordered")
    summary = summarise_upload(SLIDER, layout="items", ordered=True)

    assert output.splitlines()[2].startswith("Krippendorff’s alpha, interval  0.993")
    assert "was 0.99 (Krippendorff’s alpha, interval)" in summary
    assert "poor" not in output + summary


def test_systems_that_could_not_be_tested_get_no_verdict(run_command):
    summary = summarise_upload(ONE_SENTENCE)

    assert "The systems could not be tested: " in summary
    assert "shown to differ" not in summary and "Holm" not in summary
    assert "cannot tell" in run_command(compare, ONE_SENTENCE)
