import pytest

from tests.annotations.reports.factories import build_report, make_scripted_study, read_table


@pytest.mark.parametrize(
    ("protocol", "expected"), [("pairs", 2), ("ranking", 0), ("suggestion", 0)]
)
def test_the_datasheet_counts_the_attention_checks_in_the_plan(researcher, protocol, expected):
    study = make_scripted_study(researcher, protocol, checks={"generated": 2})

    facts = read_table(build_report(study), "datasheet")

    assert study.seats.first().tasks.filter(item__kind="check").count() == expected
    assert facts["Attention checks per seat"]["Value"].text == str(expected)
