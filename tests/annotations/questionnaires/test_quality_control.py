"""The default checks and rules, applied to seeded simulated annotators in 20-task seats."""

import re
from importlib import import_module
from itertools import product
from random import Random

import pytest
from django.apps import apps

from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.protocols.common.answers import CONFIRMED, find_raw_answers
from annotations.questionnaires.bulk_answers import fill_seats
from annotations.questionnaires.models import Assignment
from annotations.questionnaires.monitoring import measure_progress
from annotations.questionnaires.quality_control import find_exclusion_reason, measure_quality
from annotations.studies.models import Group, Study
from tests.annotations.questionnaires.factories import backdate_consent, build_passing_answers
from tests.annotations.reports.factories import make_answered_study
from tests.annotations.studies.factories import make_study

WORDS = [f"{first}{second}rtolo" for first, second in product("bcdfg", "aeio")]
ROWS = [(f"La {word} es grande.", word) for word in WORDS]
CHOICE_DESIGNS = [
    {"protocol": "pairs"},
    {"protocol": "pairs", "two_options": True},
    {"protocol": "pairs", "grammaticality": True},
    {"protocol": "validation"},
    {"protocol": "complexity"},
]


def make_default_study(researcher, seat_count=1, rows=ROWS, **settings):
    """Each seat has 20 real tasks, the default checks and the default rules."""
    defaults = {"systems": {"alpha": ["casa"]}, "checks": {}, "exclusion": {}}
    return make_study(
        researcher, sentences=rows, judgements_per_item=seat_count, **defaults | settings
    )


def list_reasons(study, answer):
    """Fills each seat with `answer(task, seat_index)`, and returns each one's exclusion reason."""
    fill_seats(study, lambda task, one: (answer(task, one.seat.number - 1), 5000), simulated=True)
    metrics = measure_quality(study, list(study.annotators.all())).values()
    assert {each.real_tasks for each in metrics} == {20}
    return [find_exclusion_reason(study.groups.get().config.exclusion, each) for each in metrics]


def list_button_combinations(study):
    values = {question.name: sorted(question.values) for question in study.wording.questions}
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


def compute_excluded_share(reasons):
    return sum(map(bool, reasons)) / len(reasons)


@pytest.mark.parametrize("design", CHOICE_DESIGNS, ids=str)
def test_every_constant_strategy_is_excluded(researcher, design):
    study = make_default_study(researcher, 48, **design)
    strategies = list_button_combinations(study)
    assert all(list_reasons(study, lambda task, index: strategies[index % len(strategies)]))


@pytest.mark.parametrize("design", CHOICE_DESIGNS, ids=str)
@pytest.mark.slow
def test_at_least_85_percent_of_random_clickers_are_excluded(researcher, design):
    study, rng = make_default_study(researcher, 300, **design), Random(1)
    combinations = list_button_combinations(study)
    assert compute_excluded_share(list_reasons(study, lambda *_: rng.choice(combinations))) >= 0.85


@pytest.mark.parametrize("design", CHOICE_DESIGNS, ids=str)
@pytest.mark.slow
def test_under_3_percent_of_careful_annotators_are_excluded(researcher, design):
    """Their answers to real tasks are all the same, and a slip always fails a check."""
    study, rng = make_default_study(researcher, 300, **design), Random(1)
    question = study.wording.questions[0]

    def answer(task, _):
        answers = build_passing_answers(study, task)
        if rng.random() < 0.02:
            passing = task.item.expected.get(question.name, [answers[question.name]])
            answers[question.name] = min(question.values - set(passing))
        return answers

    assert compute_excluded_share(list_reasons(study, answer)) < 0.03


@pytest.mark.parametrize("ranks", [[1, 2, 3], [2, 1, 3], [1, 1, 1]])
def test_a_constant_ranking_is_excluded(researcher, ranks):
    systems = {"alpha": ["casa", "villa"]}
    study = make_default_study(researcher, protocol="ranking", systems=systems, ties=True)
    reasons = list_reasons(study, lambda *_: {"ranking": ranks, CONFIRMED: True})
    assert reasons == ["Repeated one answer in 100% of tasks"]


@pytest.mark.parametrize("tie_probability", [0, 0.7])
def test_always_preferring_one_system_is_not_a_constant_ranking(researcher, tie_probability):
    study, rng = make_default_study(researcher, 100, protocol="ranking", ties=True), Random(1)

    def answer(task, _):
        ranks = (1, 1) if rng.random() < tie_probability else (2, 1)
        [raw] = find_raw_answers(study.wording.questions[0], ranks, task.order)
        return {"ranking": raw, CONFIRMED: True}

    assert compute_excluded_share(list_reasons(study, answer)) < 0.03


@pytest.mark.parametrize(
    ("rows", "is_excluded"),
    [(ROWS, True), ([(f"La urbe {word} crece.", "urbe") for word in WORDS], False)],
)
def test_one_suggestion_is_excluded_only_for_different_targets(researcher, rows, is_excluded):
    study = make_default_study(researcher, rows=rows, protocol="suggestion")
    [reason] = list_reasons(study, lambda *_: {"suggestion": "ciudad"})
    assert bool(reason) == is_excluded


def answer_seat(study, browser, should_skip):
    """Passes or flags every task at a plausible speed, finishes, and returns the annotator."""
    backdate_consent(study, hours=1)
    assignments = Assignment.objects.filter(annotator__secret=browser.setup["secret"])
    for assignment in assignments.order_by("position"):
        if should_skip(assignment.task):
            browser.answer({}, flag="Broken")
        else:
            browser.answer(build_passing_answers(study, assignment.task))
    browser.finish()
    return study.annotators.get(secret=browser.setup["secret"])


@pytest.mark.parametrize("protocol", ["pairs", "suggestion"])
def test_flagging_every_task_excludes_and_fills_nothing(researcher, join_study, protocol):
    study = make_default_study(researcher, protocol=protocol, recruitment="open")
    for _ in range(2):
        annotator = answer_seat(study, join_study(study), lambda task: True)
        assert annotator.exclusion_reason == "Flagged 20 of 20 tasks without answering"
    assert measure_progress(study).done == 0


def test_a_flagged_check_is_failed(researcher, join_study):
    study = make_default_study(researcher)
    annotator = answer_seat(study, join_study(study), lambda task: task.item.kind == "check")
    assert annotator.exclusion_reason == "Failed 6 of 6 attention checks"


def test_confirming_another_annotators_flags_does_not_exclude(researcher, join_study, make_browser):
    study = make_default_study(researcher, recruitment="open")
    broken = set(study.items.filter(kind="real")[:6])
    for _ in range(2):
        assert not answer_seat(study, join_study(study), lambda task: task.item in broken).excluded
    assert not make_browser(study).join()


def test_a_study_launched_by_0_1_0_keeps_its_rules_and_a_draft_gets_the_defaults(
    researcher, join_study
):
    launched = make_default_study(researcher, checks={"generated": 2})
    draft = Study.objects.create(dataset=launched.dataset, name="Draft", settings={})
    stored = {"exclusion": {"failed_checks": 2, "min_seconds": None, "same_answer_streak": None}}
    Study.objects.update(settings=launched.settings | stored)
    Group.objects.update(rules=launched.groups.get().rules | stored)

    migration = import_module("annotations.studies.migrations.0004_pin_exclusion_rules")
    migration.upgrade_rules(apps, None)

    launched.reload()
    draft.reload()
    assert launched.config.exclusion.describe() == "on failing 2 of the attention checks"
    assert not answer_seat(launched, join_study(launched), lambda task: True).excluded
    assert (draft.config.checks.generated, draft.config.exclusion.min_seconds) == (6, 1)


@pytest.mark.usefixtures("stub_figures")
def test_a_bundle_of_0_1_0_gains_no_rules_on_import(researcher, tmp_path):
    export_bundle(make_answered_study(researcher, exclusion={}), tmp_path)
    for path in (tmp_path / "data").glob("*.json*"):
        text = path.read_text(encoding="utf-8")
        text = re.sub(r',\s*"(flagged|repeated)_share":\s*[\d.]+', "", text)
        path.write_text(text, encoding="utf-8")
    study = import_bundle(tmp_path, researcher, "Released")
    for rules in study.config.exclusion, study.groups.get().config.exclusion:
        assert (rules.flagged_share, rules.repeated_share) == (None, None)
