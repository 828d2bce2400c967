"""Complexity gold from a difficulty study that has no system."""

import json
from collections import Counter

import pytest

from annotations.gold.files import format_gold
from simplifier.errors import InputError
from tests.annotations.questionnaires.factories import answer_study
from tests.annotations.reports.factories import build_report
from tests.annotations.studies.factories import make_study


@pytest.fixture
def study(researcher):
    """The first target is rated 1, 2 and 5, the second 5 three times, and the third not at all."""
    study = make_study(researcher, "difficulty", 3, systems={})
    first, second, _ = study.real_items.values_list("pk", flat=True)
    ratings, counts = {first: "125", second: "555"}, Counter()

    def rate(task, _):
        counts[task.item_id] += 1
        scripted = ratings.get(task.item_id)
        return scripted and {"difficulty": scripted[counts[task.item_id] - 1]}

    answer_study(study, rate)
    return study


def test_the_mean_rating_is_rescaled_in_each_layout(study):
    header, *rows = (line[:-1].split("\t") for line in format_gold(study, "complex"))
    assert header == ["id", "corpus", "sentence", "token", "complexity"]
    assert [float(row[4]) for row in rows] == pytest.approx([(0 + 0.25 + 1) / 3, 1])
    assert all(row[3] in row[2] for row in rows) and rows[0][0] != rows[1][0]
    mlsp_rows = [line[:-1].split("\t") for line in format_gold(study, "mlsp")]
    assert mlsp_rows == [[row[0], "spanish", *row[2:]] for row in rows]
    records = list(map(json.loads, format_gold(study, "jsonl")))
    assert [(r["complexity"], r["rating_count"]) for r in records] == [(r[4], "3") for r in rows]
    with pytest.raises(InputError, match="Use jsonl, complex, mlsp"):
        format_gold(study, "tsv")


@pytest.mark.usefixtures("stub_figures")
def test_the_page_the_api_and_the_report_need_no_system(study, signed_in, api):
    assert "<td>0.42</td><td>3</td>" in signed_in.get(f"/studies/{study.pk}/gold/").text
    expected = "".join(format_gold(study, "mlsp")).encode()
    assert signed_in.get(f"/studies/{study.pk}/gold/mlsp.tsv").getvalue() == expected
    assert api.get(f"/api/studies/{study.pk}/gold/?layout=mlsp").getvalue() == expected
    assert "interval" in build_report(study).sections[0].paragraphs[-1]


def test_an_unanswered_study_has_no_gold(researcher):
    with pytest.raises(InputError, match="no gold yet"):
        format_gold(make_study(researcher, "difficulty", 1, systems={}), "complex")
