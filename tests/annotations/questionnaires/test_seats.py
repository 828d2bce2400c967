import pytest

from annotations.questionnaires.counted_judgements import load_judgements
from annotations.questionnaires.models import Assignment, Judgement
from annotations.questionnaires.monitoring import measure_progress
from annotations.questionnaires.quality_control import exclude_annotator, include_annotator
from annotations.questionnaires.seats import release_seat
from annotations.questionnaires.signals import annotator_withdrew
from annotations.studies.launching import set_status, top_up
from tests.annotations.questionnaires.factories import backdate_leases, get_judgement_counts
from tests.annotations.studies.factories import make_study


@pytest.fixture
def open_study(researcher):
    return make_study(researcher, language="en", recruitment="open", judgements_per_item=1)


@pytest.fixture
def personal_study(researcher):
    return make_study(researcher, language="en", judgements_per_item=2)


def test_opening_a_link_or_declining_claims_nothing(open_study, make_browser):
    browser = make_browser(open_study)
    assert "I agree to take part" in browser.open()
    assert "You are not taking part" in browser.submit("decline")
    assert not open_study.annotators.exists()


def test_two_tabs_of_one_browser_share_a_seat(researcher, make_browser):
    study = make_study(researcher, recruitment="open")
    first, second = make_browser(study), make_browser(study)
    second.cookies = first.cookies
    for tab in first, second:
        tab.open()
    for tab in first, second:
        tab.submit("consent")
    assert study.annotators.count() == 1


def test_one_browser_cannot_join_two_groups(researcher, make_browser, join_study):
    study = make_study(researcher, recruitment="open", groups=[{"name": "a"}, {"name": "b"}])
    second = make_browser(study.groups.get(name="b"))
    second.cookies = join_study(study.groups.get(name="a")).cookies
    second.join()
    assert [annotator.group.name for annotator in study.annotators.all()] == ["a"]


def test_a_personal_link_resumes_on_another_device(personal_study, join_study):
    join_study(personal_study).answer()
    assert join_study(personal_study).position == 1
    assert personal_study.annotators.count() == 1


def test_a_token_of_another_recruitment_mode_is_not_found(personal_study, open_study, make_browser):
    for owner in personal_study.groups.get(), open_study.seats.get():
        browser = make_browser(owner)
        browser.open()
        assert browser.status == 404


def test_a_seat_with_no_activity_is_freed_after_five_minutes(open_study, make_browser):
    idle_browser = make_browser(open_study)
    idle_browser.open()
    idle_browser.submit("consent")
    backdate_leases(open_study, minutes=4)
    assert "This study is full" in make_browser(open_study).open()
    backdate_leases(open_study, minutes=1)
    assert make_browser(open_study).join()


def test_answering_renews_the_lease(open_study, join_study, make_browser):
    browser = join_study(open_study)
    for _ in range(2):
        backdate_leases(open_study, minutes=29)
        assert not make_browser(open_study).join()
        browser.answer()
    backdate_leases(open_study, minutes=32)
    assert make_browser(open_study).join()


def test_the_next_person_gets_the_remaining_tasks_with_all_practice_and_checks(
    researcher, join_study
):
    study = make_study(
        researcher, recruitment="open", judgements_per_item=1, practice=True, checks={}
    )
    dropout = join_study(study)
    for _ in range(9):
        dropout.answer()
    study.annotators.update(excluded=False)
    backdate_leases(study, hours=1)
    join_study(study)
    first, second = (one.assignments.select_related("task__item") for one in study.annotators.all())
    expected = [a.task for a in first if a.position >= 9 or a.task.item.kind != "real"]
    assert [a.task for a in second.order_by("position")] == sorted(
        expected, key=lambda t: t.position
    )


def test_a_late_return_loses_nothing_and_no_item_counts_twice(open_study, join_study):
    late = join_study(open_study)
    late.answer()
    backdate_leases(open_study, hours=1)
    successor = join_study(open_study)
    successor.answer()
    late.answer_all()
    successor.answer_all()
    assert "<h1>Thank you" in late.finish()
    assert Judgement.objects.count() == 12 + 11
    assert get_judgement_counts(open_study) == {1}
    counted = load_judgements(open_study).drop_duplicates("item")["annotator"]
    assert counted.value_counts().to_dict() == {"A001": 11, "A002": 1}


def test_a_finished_seat_stays_taken_until_the_study_is_topped_up(
    open_study, join_study, make_browser
):
    join_study(open_study).answer_all()
    backdate_leases(open_study, days=9)
    assert not make_browser(open_study).join()
    top_up(open_study)
    assert make_browser(open_study).join()


def test_excluding_reopens_the_seat_and_including_never_counts_more_than_k(open_study, join_study):
    browser = join_study(open_study)
    browser.answer_all()
    browser.finish()
    first = open_study.annotators.get()
    exclude_annotator(first)
    assert load_judgements(open_study).empty
    join_study(open_study).answer_all()
    assert set(load_judgements(open_study)["annotator"]) == {"A002"}
    assert len(load_judgements(open_study, with_excluded=True)) == 2 * 12 * 2
    include_annotator(first)
    assert set(load_judgements(open_study)["annotator"]) == {"A001"}
    assert get_judgement_counts(open_study) == {1}


def test_excluding_a_dropout_reopens_only_unleased_tasks(open_study, join_study):
    join_study(open_study).answer()
    backdate_leases(open_study, hours=1)
    join_study(open_study)
    exclude_annotator(open_study.annotators.first())
    assert join_study(open_study).remaining == 1


@pytest.mark.parametrize(("reopen", "remaining"), [(exclude_annotator, 12), (release_seat, 11)])
def test_a_reopened_personal_seat_gets_a_new_link(personal_study, join_study, reopen, remaining):
    first = join_study(personal_study)
    first.answer()
    reopen(personal_study.annotators.get())
    assert join_study(personal_study.seats.first()).remaining == remaining
    first.open()
    assert (first.position, personal_study.annotators.count()) == (1, 2)


def test_withdrawing_erases_everything_revokes_the_link_and_reopens_the_seat(
    personal_study, join_study
):
    browser, received = join_study(personal_study), []
    browser.answer()
    personal_study.annotators.update(background={"age": "30"})
    annotator_withdrew.connect(listener := lambda study, **_: received.append(study))
    assert "You have withdrawn" in browser.submit("withdraw")
    annotator_withdrew.disconnect(listener)
    assert not Judgement.objects.exists() and not Assignment.objects.exists()
    assert (received, personal_study.annotators.get().background) == ([personal_study], {})
    assert browser.post_cycle(answer=browser.acknowledged[0]) == (403, {"state": "revoked"})
    assert "You have withdrawn" in browser.submit("consent")
    assert join_study(personal_study.seats.first()).remaining == 12


@pytest.mark.parametrize(("status", "text"), [("paused", "is paused"), ("closed", "has closed")])
def test_a_stopped_study_rejects_claims_but_stores_answers(
    personal_study, join_study, make_browser, status, text
):
    browser, unseated = join_study(personal_study), make_browser(personal_study.seats.last())
    unseated.open()
    set_status(personal_study, status)
    assert text in unseated.submit("consent")
    assert browser.answer() == {"state": status, "tasks": []}
    assert (Judgement.objects.count(), personal_study.annotators.count()) == (1, 1)


def skip_first_task(browser):
    browser.answer({}, flag="Cut off")
    browser.answer_all()
    browser.finish()


@pytest.mark.parametrize("recruitment", ["personal", "open"])
def test_a_flagged_task_is_reassigned_and_its_answer_counts(researcher, join_study, recruitment):
    study = make_study(researcher, recruitment=recruitment, judgements_per_item=1)
    first = join_study(study)
    skip_first_task(first)
    assert measure_progress(study).done == 11

    second = join_study(study)
    assert second.setup["secret"] != first.setup["secret"]
    assert second.remaining == 1
    assert second.tasks[0]["options"] == first.tasks[0]["options"]
    second.answer()
    second.finish()

    assert measure_progress(study).done == load_judgements(study)["item"].nunique() == 12


@pytest.mark.parametrize("recruitment", ["personal", "open"])
def test_a_task_flagged_twice_is_not_reassigned(researcher, join_study, make_browser, recruitment):
    study = make_study(researcher, recruitment=recruitment, judgements_per_item=1)
    for _ in range(2):
        skip_first_task(join_study(study))
    assert not make_browser(study).join()
    assert measure_progress(study).done == 11


def test_a_flagged_task_stays_leased_until_the_lease_expires(researcher, join_study, make_browser):
    study = make_study(researcher, recruitment="open", judgements_per_item=1)
    browser = join_study(study)
    browser.answer({}, flag="Cut off")
    browser.answer_all()
    assert not make_browser(study).join()
    backdate_leases(study, days=1)
    assert join_study(study).remaining == 1


def test_a_flag_revised_to_an_answer_does_not_reopen_the_task(researcher, join_study, make_browser):
    study = make_study(researcher, recruitment="open", judgements_per_item=1)
    browser = join_study(study)
    revised = {"revision": 2**50, "answers": browser.choose_first()}
    browser.answer({}, flag="Cut off")
    browser.post_cycle(answer=browser.acknowledged[0] | revised)
    browser.answer_all()
    browser.finish()
    assert not make_browser(study).join()
    assert measure_progress(study).done == 12
