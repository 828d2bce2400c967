"""Every protocol produces a complete report at every stage, which survives a bundle round trip."""

from itertools import count

import pytest

from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.protocols import PROTOCOLS
from annotations.questionnaires.simulation import simulate_study
from annotations.reports.report import Report
from tests.annotations.questionnaires.factories import answer_study, build_passing_answers
from tests.annotations.reports.factories import build_report
from tests.annotations.studies.factories import make_study

CUSTOM_QUESTIONS = [
    {"name": "fluency", "type": "likert", "prompt": "Fluent?"},
    {"name": "group", "type": "choice", "prompt": "Which?", "options": ["a", "b"]},
    {"name": "comment", "type": "text", "prompt": "Why?"},
]
SYSTEMS = {
    "steady": ["casa", "villa"],
    "fitful": lambda target: ["finca", "casa"][: target.sentence.position % 3],
    "idle": [],
}
GROUPS = [{"name": "dyslexia"}, {"name": "control"}]
DESIGNS = [
    ("pairs", {"two_options": True, "grammaticality": True, "primary_outcome": "meaning"}),
    ("pairs", {"unit": "sentence", "recruitment": "open", "items_per_annotator": 4}),
    ("complexity", {"questions": CUSTOM_QUESTIONS, "groups": GROUPS}),
    ("reading", {"questions": CUSTOM_QUESTIONS, "groups": GROUPS, "primary_outcome": "ease"}),
    ("validation", {"groups": GROUPS}),
    ("ranking", {"ties": True, "questions": CUSTOM_QUESTIONS, "groups": GROUPS}),
    ("ranking", {"rank_original": False}),
    ("suggestion", {"groups": GROUPS}),
    ("suggestion", {"systems": {}, "questions": CUSTOM_QUESTIONS}),
]


pytestmark = pytest.mark.usefixtures("stub_figures")


@pytest.mark.parametrize(("protocol", "settings"), DESIGNS)
def test_an_imported_bundle_gives_the_same_report(
    protocol, settings, researcher, stranger, tmp_path
):
    study = make_study(
        researcher, protocol, 5, pilot=True, checks={}, **{"systems": SYSTEMS} | settings
    )
    simulate_study(study)
    study.annotators.filter(seat__number=1).update(excluded=True)
    simulate_study(study)
    export_bundle(study, tmp_path)

    report = build_report(import_bundle(tmp_path, stranger))

    assert report == Report.model_validate_json((tmp_path / "report.json").read_bytes())
    assert report.marks == ["Simulated judgements"]
    keys = [block.key for block in report.iter_blocks()]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("answered", [0, 1])
def test_study_with_few_judgements_has_a_partial_report(protocol, answered, researcher, signed_in):
    study = make_study(
        researcher, protocol, 3, systems=SYSTEMS, groups=GROUPS, questions=CUSTOM_QUESTIONS
    )
    turns = count()
    answer_study(
        study,
        lambda task, _: build_passing_answers(study, task) if next(turns) < answered else None,
    )
    url = f"/studies/{study.pk}/report/"

    assert f"This report is partial: {answered} of" in signed_in.get(url).text
    assert " found, worst first" in signed_in.get(url + "items/").text
    assert signed_in.get(url + "files/report.xlsx").status_code == 200
