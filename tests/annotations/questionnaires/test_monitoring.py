import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.questionnaires import monitoring
from annotations.questionnaires.links import list_links
from annotations.questionnaires.models import Assignment, Judgement
from annotations.questionnaires.monitoring import measure_progress
from annotations.questionnaires.quality_control import (
    exclude_annotator,
    include_annotator,
    measure_quality,
)
from annotations.studies.launching import set_status
from tests.annotations.questionnaires.factories import (
    answer_study,
    backdate_consent,
    backdate_leases,
    build_passing_answers,
)
from tests.annotations.studies.factories import make_study

FIRST = {"meaning": "yes", "simplicity": "first"}


def fail_check(study, task):
    answers = build_passing_answers(study, task)
    return {"meaning": "no" if answers["meaning"] == "yes" else "yes", "simplicity": "first"}


def answer_seat(study, browser, on_check=build_passing_answers, milliseconds=4000):
    backdate_consent(study, hours=1)
    assignments = Assignment.objects.filter(annotator__secret=browser.setup["secret"])
    for assignment in assignments.order_by("position"):
        task = assignment.task
        answers = on_check(study, task) if task.item.kind == "check" else FIRST
        browser.answer(answers, milliseconds=milliseconds)
    return study.annotators.get(secret=browser.setup["secret"])


def test_failing_two_checks_excludes_until_one_is_corrected(researcher, join_study):
    study = make_study(researcher, checks={"generated": 2})
    browser = join_study(study)
    annotator = answer_seat(study, browser, fail_check)
    assert annotator.exclusion_reason == "Failed 2 of 2 attention checks"
    check = annotator.assignments.filter(task__item__kind="check").first()
    correction = {"revision": 2**50, "answers": build_passing_answers(study, check.task)}
    browser.post_cycle(answer=browser.acknowledged[check.position] | correction)
    assert not study.annotators.get().excluded


def test_a_manual_inclusion_overrides_the_rules(researcher, join_study):
    study = make_study(researcher, checks={})
    browser = join_study(study)
    include_annotator(answer_seat(study, browser, fail_check))
    browser.finish()
    assert not study.annotators.get().excluded


@pytest.mark.parametrize(
    ("rules", "milliseconds", "reason"),
    [
        ({"min_seconds": 2}, 500, "Took a median of 0.5 seconds per task"),
        ({"min_seconds": 2}, 10**9, ""),
        ({"same_answer_streak": 12}, 4000, "Gave the same answers 12 times in a row"),
        ({"same_answer_streak": 13}, 4000, ""),
    ],
)
def test_a_groups_own_rules_apply(researcher, join_study, rules, milliseconds, reason):
    groups = [{"name": "strict", "exclusion": rules}, {"name": "lenient"}]
    study = make_study(researcher, recruitment="open", groups=groups)
    annotators = [
        answer_seat(study, join_study(group), milliseconds=milliseconds)
        for group in study.groups.all()
    ]
    assert [annotator.exclusion_reason for annotator in annotators] == [reason, ""]


def test_the_api_returns_quality_metrics_progress_and_flags(researcher, join_study, api):
    study = make_study(researcher)
    browser = join_study(study)
    backdate_consent(study, hours=1)
    for side, seconds in [("first", 1), ("first", 2), ("first", 4), ("second", 9), ("equal", 9)]:
        browser.answer({"meaning": "yes", "simplicity": side}, milliseconds=seconds * 1000)
    browser.answer({}, flag="Broken")
    [row] = api.get(f"/api/studies/{study.pk}/annotators/").json()["results"]
    assert row["conduct"] == {
        "tasks": 12,
        "answered": 6,
        "median_seconds": 4,
        "checks": 0,
        "failed_checks": 0,
        "longest_streak": 3,
        "first_side_share": 0.75,
        "flags": 1,
    }
    assert not {"secret", "identity"} & row.keys()
    progress = api.get(f"/api/studies/{study.pk}/progress/").json()
    assert (progress["done"], progress["tasks"], progress["working"]) == (5, 36, 1)
    [flag] = api.get(f"/api/studies/{study.pk}/flags/").json()["results"]
    assert (flag["annotator"], flag["note"]) == ("A001", "Broken")


def test_the_page_and_the_api_exclude_include_and_hand_over(researcher, join_study, api, signed_in):
    study = make_study(researcher)
    join_study(study).answer({}, flag="<b>Broken")
    path = f"/studies/{study.pk}/annotators/{study.annotators.get().pk}/"
    row = api.post(f"/api{path}exclude/", {"reason": "A bot"}).json()
    assert (row["excluded"], row["exclusion_reason"]) == (True, "A bot")
    assert "count again" in signed_in.post(path, {"action": "include"}, follow=True).text
    row = api.post(f"/api{path}release/").json()
    assert (row["excluded"], row["idle"]) == (False, True)
    assert "&lt;b&gt;Broken" in signed_in.get(f"/studies/{study.pk}/monitor/flags/").text


def test_an_annotator_is_reached_only_through_their_own_study(
    researcher, stranger, join_study, api
):
    owned, foreign = make_study(researcher), make_study(stranger)
    join_study(foreign)
    annotator = foreign.annotators.get().pk
    for study in owned, foreign:
        path = f"/api/studies/{study.pk}/annotators/{annotator}/exclude/"
        assert api.post(path).status_code == 404


@pytest.mark.parametrize("path", ["/studies/{}/monitor/", "/api/studies/{}/annotators/"])
def test_the_query_count_is_independent_of_the_annotator_count(researcher, signed_in, path):
    counts = []
    for size in 2, 12:
        study = make_study(researcher, judgements_per_item=size, checks={})
        answer_study(study, lambda task, annotator: FIRST)
        with CaptureQueriesContext(connection) as queries:
            assert f"A{size:03}" in signed_in.get(path.format(study.pk)).text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_progress_counts_a_reassigned_task_once(researcher, join_study):
    study = make_study(researcher, recruitment="open", checks={}, practice=True)
    group = study.groups.get()

    def assert_progress(done):
        judged = Judgement.objects.filter(
            assignment__annotator__excluded=False, assignment__task__item__kind="real"
        )
        progress = measure_progress(study)
        assert (progress.tasks, progress.done) == (36, done)
        assert judged.values("assignment__task").distinct().count() == done

    assert_progress(0)
    dropout = join_study(group)
    for _ in range(3):  # Two are practice, and no check comes before the first real task.
        dropout.answer(FIRST)
    assert_progress(1)
    backdate_leases(study, days=1)
    answer_study(study, lambda *_: FIRST)
    assert_progress(36)
    study.annotators.filter(pseudonym="A001").update(excluded=True)
    assert_progress(35)
    study.annotators.filter(seat__number=2).update(excluded=True)
    assert_progress(23)


def test_quality_metrics_are_cached_until_a_new_judgement(researcher, join_study, monkeypatch):
    study, calls = make_study(researcher, recruitment="open"), []
    active, _ = (join_study(study.groups.get()) for _ in range(2))

    def record(study, annotators):
        calls.append([annotator.pseudonym for annotator in annotators])
        return measure_quality(study, annotators)

    monkeypatch.setattr(monitoring, "measure_quality", record)
    for answered in range(2):
        for _ in range(2):
            metrics = monitoring.get_quality_metrics(study, list(study.annotators.all()))
            assert [each.answered for each in metrics.values()] == [answered, 0]
        active.answer(FIRST)
    assert calls == [["A001", "A002"], ["A001"]]


def test_an_excluded_annotator_is_not_counted_as_working(researcher, join_study):
    study = make_study(researcher, recruitment="open")
    for _ in range(2):
        join_study(study).answer()
    exclude_annotator(study.annotators.first())
    progress = measure_progress(study)
    assert (progress.working, progress.excluded) == (1, 1)


def test_finishing_after_a_close_counts_as_finished_and_reserves_no_task(researcher, join_study):
    study = make_study(researcher, judgements_per_item=1)
    browser = join_study(study)
    browser.answer()
    set_status(study, "closed")
    browser.finish()
    browser.post_cycle(answer=browser.acknowledged[0])
    progress = measure_progress(study)
    assert (progress.working, progress.finished) == (0, 1)
    set_status(study, "open")
    assert list_links(study)[0].state == "reopened"
    assert join_study(study).remaining == 11


def test_an_imported_study_counts_its_finished_annotators(researcher, tmp_path):
    study = make_study(researcher)
    answer_study(study, lambda task, _: build_passing_answers(study, task))
    export_bundle(study, tmp_path)
    progress = measure_progress(import_bundle(tmp_path, researcher, "Imported"))
    assert (progress.working, progress.finished, progress.done) == (0, 3, 36)
