"""The annotator's page, in Chromium against the real server."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.remote import SYSTEMS, launch_study, upload_runs
from tests.e2e.browser.annotating import (
    answer_pair,
    click_button,
    finish_tasks,
    get_heading,
    measure_page_bytes,
    record_answers,
    start_tasks,
    wait_until_saved,
)
from tests.e2e.browser.axe import assert_accessible

NO_CHECKS = {"generated": 0}
CODES = {"finished": "DONE1", "no_consent": "NOPE2", "screened_out": "OUT3"}


@pytest.fixture(scope="module")
def launch(site):
    dataset = upload_runs(site)
    return lambda **settings: launch_study(site, dataset, **{"checks": NO_CHECKS} | settings)


def count_stored_answers(study):
    return study.annotators[0]["conduct"]["answered"]


def test_pairs_can_be_answered_changed_and_finished_by_keyboard_alone(launch, page):
    study, sent_answers = launch(), record_answers(page)
    page.goto(study.links[0])
    for title in "Instructions", "Task 1 of 6":
        for key in "Tab", "Tab", "Enter":  # The display settings come first.
            page.keyboard.press(key)
        expect(get_heading(page)).to_have_text(title)
    page.keyboard.press("1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Answer this question.").last).to_be_visible()
    assert_accessible(page)
    for key in "4", "Enter", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.get_by_label("The second")).to_be_checked()
    for _ in range(6):
        for key in "2", "5", "Enter":
            page.keyboard.press(key)
    expect(page.get_by_role("button", name="Finish")).to_be_enabled()
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    expect(get_heading(page)).to_have_text("Thank you")
    assert [(entry["position"], entry["answers"]) for entry in sent_answers[:2]] == [
        (0, {"meaning": "yes", "simplicity": "second"}),
        (0, {"meaning": "no", "simplicity": "equal"}),
    ]
    assert study.annotators[0]["conduct"]["longest_streak"] == 6


@pytest.mark.parametrize(
    ("protocol", "label", "answers"),
    [
        ("complexity", "Complex", {"complexity": "complex"}),
        ("validation", "Reject", {"validity": "no"}),
        ("suggestion", "Type a simpler word", {"suggestion": "issue 1"}),
    ],
)
def test_each_single_question_protocol_stores_its_answer(launch, page, protocol, label, answers):
    study, sent_answers = launch(protocol=protocol), record_answers(page)
    start_tasks(page, study.links[0])
    expect(page.locator("#texts mark")).to_have_text("promulgate")
    assert_accessible(page)
    if protocol == "suggestion":
        expect(page.get_by_role("textbox", name=label)).to_be_focused()
        page.keyboard.type("issue 1")
    else:
        page.get_by_label(label, exact=True).check()
    click_button(page, "Next")
    wait_until_saved(page)
    assert ([entry["answers"] for entry in sent_answers], count_stored_answers(study)) == (
        [answers],
        1,
    )


def test_answers_given_offline_survive_a_reload_and_are_stored_once(launch, page):
    study, sent_answers = launch(), record_answers(page)
    start_tasks(page, study.links[0])
    page.context.set_offline(True)
    for _ in range(3):
        answer_pair(page)
    expect(page.locator("#saved")).to_contain_text("Not saved yet: 3")
    assert_accessible(page)
    page.route("**/answers/", lambda route: route.fulfill(body="<p>Sign in to this network"))
    page.context.set_offline(False)
    page.reload()
    expect(get_heading(page)).to_have_text("Task 4 of 6")
    for _ in range(3):
        answer_pair(page)
    expect(page.locator("#saved")).to_contain_text("Not saved yet: 6")
    expect(page.get_by_role("button", name="Finish")).to_be_disabled()
    assert count_stored_answers(study) == 0
    study.post("close/")
    page.unroute("**/answers/")
    finish_tasks(page)
    assert count_stored_answers(study) == len({entry["revision"] for entry in sent_answers}) == 6
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.slow
def test_flagging_leaving_returning_pausing_and_withdrawing(launch, page):
    study = launch(recruitment="open")
    start_tasks(page, study.links[0])
    page.get_by_text("Report a problem").click()
    page.get_by_label("What is wrong with it?").fill("Cut off")
    click_button(page, "Report and go on")
    wait_until_saved(page)
    page.goto(study.links[0])
    expect(get_heading(page)).to_have_text("Task 2 of 6")
    assert study.get("flags/")["results"][0]["note"] == "Cut off"
    study.post("pause/")
    answer_pair(page)
    expect(get_heading(page)).to_have_text("This study is paused")
    page.get_by_text("Withdraw from this study").click()
    assert_accessible(page)
    click_button(page, "Withdraw and erase")
    expect(get_heading(page)).to_have_text("You have withdrawn")
    assert count_stored_answers(study) == 0


@pytest.mark.slow
def test_a_prolific_participant_goes_from_consent_to_the_completion_code(launch, page):
    background = [{"name": "native", "prompt": "Is English yours?", "options": ["Yes", "No"]}]
    study = launch(
        recruitment="prolific",
        completion_codes=CODES,
        background=background,
        comprehension=True,
        practice=True,
        items_per_annotator=3,
    )
    prolific_ids = iter(["p1", "s1", "t1"])
    page.goto(re.sub(r"\{\{%\w+%\}\}", lambda _: next(prolific_ids), study.links[0]))
    for choice, button in [
        (None, "I agree to take part"),
        ("Yes", "Continue"),
        ("When they are equally long", "Start"),
        ("When they give the same facts", "Start"),
    ]:
        if choice:
            page.get_by_label(choice).check()
        assert_accessible(page)
        with page.expect_navigation():
            click_button(page, button)
    verdicts = []
    for _ in range(2):
        answer_pair(page, "No", button="Check my answer")
        verdicts.append(page.locator("#feedback strong").inner_text())
        click_button(page, "Next")
    assert sorted(verdicts) == ["Not quite.", "That is right."]
    for _ in range(3):
        answer_pair(page)
    assert "DONE1" not in page.content()
    click_button(page, "Finish")
    expect(page.get_by_role("link", name="Return to Prolific")).to_have_attribute(
        "href", "https://app.prolific.com/submissions/complete?cc=DONE1"
    )
    assert_accessible(page)
    assert study.annotators[0]["prolific"] == {"participant": "p1", "study": "s1", "session": "t1"}


def test_http_traffic_reveals_no_system_original_or_check(site, browser, tmp_path):
    link = launch_study(site, upload_runs(site, 6), checks={"generated": 3}).links[0]
    with browser.new_context(record_har_path=tmp_path / "traffic.har") as context:
        start_tasks(page := context.new_page(), link)
        for _ in range(15):
            answer_pair(page)
        finish_tasks(page)
    traffic = json.loads((tmp_path / "traffic.har").read_text())["log"]["entries"]
    # Static files are the same for every task of every study.
    responses = [
        entry["response"] for entry in traffic if "/static/" not in entry["request"]["url"]
    ]
    response_text = "\n".join(
        f"{response['headers']}{response['content'].get('text')}" for response in responses
    )
    markers = "|".join([*SYSTEMS, "original", "output", "system", "kind", "attention", "expected"])
    assert not re.findall(markers, response_text, re.IGNORECASE)
    tasks = [json.loads(task) for task in re.findall(r'\{"position".*?\]\]\}', response_text)]
    assert sorted(task["position"] for task in tasks) == list(range(15))
    assert {tuple(task) for task in tasks} == {("position", "context", "options")}
    request_headers = [header for entry in traffic for header in entry["request"]["headers"]]
    referers = {
        header["value"] for header in request_headers if header["name"].lower() == "referer"
    }
    assert referers == {f"{site.url}/"}
    assert link.split("/")[-2] not in site.log.read_text()


def test_the_page_is_under_50_kb_and_the_next_task_does_not_wait_for_the_network(site, page):
    study = launch_study(site, upload_runs(site, 20), grammaticality=True)
    start_tasks(page, study.links[0])
    assert 20_000 < measure_page_bytes(page) <= 50_000
    page.route("**/answers/", lambda route: None)  # The request never completes.
    page_state = page.evaluate("""() => {
        for (const field of document.querySelectorAll("fieldset")) field.elements[0].click();
        document.getElementById("next").click();
        return [counter.textContent, task.hidden, saved.textContent];
    }""")
    assert page_state == ["Task 2 of 46", False, "Saving…"]


@pytest.mark.slow
def test_the_preview_sends_nothing_and_the_monitor_follows_a_pilot(launch, site, page):
    study, sent_answers = launch(pilot=True), record_answers(page)
    site.sign_in(page)
    start_tasks(page, f"{site.url}/studies/{study.pk}/preview/")
    answer_pair(page)
    expect(get_heading(page)).to_have_text("Task 2 of 6")
    assert_accessible(page)
    assert (sent_answers, study.annotators) == ([], [])
    page.goto(f"{site.url}/studies/{study.pk}/monitor/")
    study.post("simulate/")
    expect(page.get_by_text("18 of 18")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    click_button(page, "Exclude simulated-001")
    expect(page.get_by_text("12 of 18")).to_be_visible()
    assert_accessible(page)


def test_a_stale_tab_cannot_revise_an_answer_after_finish(launch, page):
    study = launch()
    annotator = AnnotatorClient(study.links[0])
    annotator.join()
    annotator.answer_all()
    page.goto(study.links[0])
    click_button(page, "Back")
    annotator.finish()
    page.get_by_label("The second").check()
    click_button(page, "Next")
    expect(get_heading(page)).to_have_text("You have already finished")
    assert study.annotators[0]["conduct"]["first_side_share"] == 1
