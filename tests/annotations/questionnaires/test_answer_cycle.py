import time

import pytest

from annotations.questionnaires.answer_cycle import MAX_REVISION_COUNT
from annotations.questionnaires.counted_judgements import (
    COLUMNS,
    hash_judgements,
    load_judgements,
)
from annotations.questionnaires.models import Assignment, Judgement
from annotations.questionnaires.quality_control import exclude_annotator
from annotations.studies.launching import set_status
from tests.annotations.questionnaires.factories import (
    answer_study,
    backdate_consent,
    build_passing_answers,
)
from tests.annotations.studies.factories import make_study

YES = {"meaning": "yes", "simplicity": "first"}
NO = {"meaning": "no", "simplicity": "equal"}


@pytest.fixture
def study(researcher):
    return make_study(researcher, language="en", judgements_per_item=2)


def post_answer(browser, **fields):
    answer = {"position": 0, "revision": 1, "answers": YES, "milliseconds": 900} | fields
    return browser.post_cycle(answer=answer)


def test_resending_an_answer_is_idempotent(study, join_study):
    browser = join_study(study)
    backdate_consent(study, seconds=1)
    assert [post_answer(browser)[0], post_answer(browser)[0]] == [200, 200]
    stored = Judgement.objects.get()
    assert (stored.answers, stored.milliseconds) == (YES, 900)
    assert stored.order == stored.assignment.task.order


@pytest.mark.parametrize("revisions", [(1, 2), (2, 1)])
def test_the_highest_revision_wins_in_whatever_order_they_arrive(study, join_study, revisions):
    browser = join_study(study)
    for revision in revisions:
        post_answer(browser, revision=revision, answers=NO if revision == 2 else YES)
    assert Judgement.objects.count() == 2
    assert list(load_judgements(study)["answer"]) == ["no", "same"]
    assert browser.post_cycle(start=0, count=1)[1]["tasks"][0]["given"]["answers"] == NO


@pytest.mark.parametrize(
    "fields",
    [
        {"answers": {"meaning": "yes"}},
        {"answers": YES | {"meaning": "perhaps"}},
        {"answers": {}, "flag": " "},
        {"answers": []},
        {"position": 99},
        {"position": "0; DROP TABLE"},
        {"revision": 2**70},
        {"milliseconds": -1},
        {"flag": "\ud83d"},
    ],
)
def test_an_invalid_answer_is_rejected_with_a_reason(study, join_study, fields):
    status, reply = post_answer(join_study(study), **fields)
    assert (status, reply["state"], bool(reply["detail"])) == (400, "refused", True)
    assert not Judgement.objects.exists()


def test_a_truncated_request_stays_retryable(study, join_study, client):
    headers = {"Authorization": f"Bearer {join_study(study).setup['secret']}"}
    response = client.post("/answers/", '{"answer": {', "application/json", headers=headers)
    assert (response.status_code, response.json().get("state")) == (400, None)


def test_only_the_annotators_own_secret_is_accepted(study, join_study):
    browser = join_study(study)
    browser.setup["secret"] = study.seats.first().token
    assert post_answer(browser)[0] == 403


def test_a_flag_without_answers_is_stored_but_not_counted(study, join_study):
    browser = join_study(study)
    browser.answer({}, flag="Cut off\0")
    browser.answer(YES, flag="A typo")
    assert list(Judgement.objects.order_by("pk").values_list("flag", flat=True)) == [
        "Cut off",
        "A typo",
    ]
    assert set(load_judgements(study)["position"]) == {1}


@pytest.mark.parametrize("sentences", [10, 100])
def test_a_cycle_is_one_query(researcher, join_study, django_assert_num_queries, sentences):
    browser = join_study(make_study(researcher, sentences=sentences, judgements_per_item=1))
    browser.answer()
    with django_assert_num_queries(1):
        assert len(browser.answer()["tasks"]) == 2


def test_a_check_is_sent_exactly_as_a_real_task_is(researcher, join_study):
    browser = join_study(make_study(researcher, sentences=20, checks={"generated": 4}))
    browser.answer_all()
    shapes = {(*task, *map(len, task["options"])) for task in browser.tasks.values()}
    assert len(browser.tasks) == 44
    assert shapes == {("position", "context", "options", 3, 3)}


def test_answers_are_read_relative_to_the_output(study):
    answer_study(study, lambda task, annotator: YES)
    table = load_judgements(study).query("question == 'simplicity'")
    assert set(zip(table["order"], table["raw_answer"], table["answer"], strict=True)) == {
        ((0, 1), "first", "harder"),
        ((1, 0), "first", "simpler"),
    }


def test_the_first_exposure_to_each_sentence_is_marked(study):
    answer_study(study, lambda task, annotator: YES)
    table = load_judgements(study)
    table["sentence"] = table["item"].map(dict(study.items.values_list("pk", "sentence")))
    earliest = table.groupby(["annotator", "sentence"])["position"].transform("min")
    assert table["first_exposure"].equals(table["position"] == earliest)
    assert table["first_exposure"].mean() == 0.5


def test_a_study_with_no_answers_gives_an_empty_table(study):
    assert list(load_judgements(study)) == COLUMNS


def test_the_fingerprint_changes_with_each_answer_exclusion_and_withdrawal(study, join_study):
    browser = join_study(study)
    digests = [hash_judgements(study)]
    for change in [
        lambda: post_answer(browser),
        lambda: post_answer(browser, revision=2),
        lambda: exclude_annotator(study.annotators.get()),
        lambda: browser.submit("withdraw"),
    ]:
        change()
        digests.append(hash_judgements(study))
    assert len(set(digests)) == 5
    assert hash_judgements(study) == digests[-1]


@pytest.mark.parametrize("revision_offset", [-1, 0, 1, 10**6])
def test_nothing_is_revised_after_finish(researcher, join_study, revision_offset):
    study = make_study(researcher)
    browser = join_study(study)
    browser.answer_all()
    browser.finish()
    set_status(study, "closed")
    before = hash_judgements(study)
    for answer in browser.acknowledged:
        revised = answer | {"revision": answer["revision"] + revision_offset, "answers": NO}
        assert browser.post_cycle(answer=revised) == (200, {"state": "finished", "tasks": []})
    assert hash_judgements(study) == before


@pytest.mark.parametrize(("seconds_after_finish", "stored_count"), [(-60, 1), (60, 0)])
def test_a_first_answer_counts_only_if_it_was_queued_before_finish(
    researcher, join_study, seconds_after_finish, stored_count
):
    study = make_study(researcher)
    browser = join_study(study)
    set_status(study, "closed")
    browser.finish()
    revision = int((time.time() + seconds_after_finish) * 1000)
    for later in range(2):
        answer = {"position": 0, "revision": revision + later, "answers": NO, "milliseconds": 0}
        browser.post_cycle(answer=answer)
    assert Judgement.objects.count() == stored_count


def test_revisions_are_capped_and_the_latest_still_counts(researcher, join_study):
    study = make_study(researcher)
    browser = join_study(study)
    browser.answer()
    first = browser.acknowledged[0]
    for offset in range(1, 2 * MAX_REVISION_COUNT):
        browser.post_cycle(answer=first | {"revision": first["revision"] + offset})
    browser.post_cycle(answer=first | {"revision": 2**50, "answers": NO})
    assert Judgement.objects.count() == MAX_REVISION_COUNT
    assert Judgement.objects.earliest("pk").revision == first["revision"]
    assert list(load_judgements(study)["answer"]) == ["no", "same"]


def test_default_rules_add_no_query_to_a_careful_annotators_cycle(
    researcher, join_study, django_assert_num_queries
):
    study = make_study(researcher, sentences=15, checks={}, exclusion={})
    browser = join_study(study)
    backdate_consent(study, hours=1)
    tasks = [assignment.task for assignment in Assignment.objects.order_by("position")]
    first, *others, _ = [build_passing_answers(study, task) for task in tasks]
    browser.answer(first)
    with django_assert_num_queries(len(others)):
        for answers in others:
            browser.answer(answers)
