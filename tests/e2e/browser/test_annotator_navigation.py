"""Back, flagging, rejection and withdrawal preserve the annotator's intended answer."""

import pytest
from playwright.sync_api import expect

from tests.annotations.questionnaires.remote import launch_study, upload_runs
from tests.e2e.browser.annotating import (
    answer_pair,
    click_button,
    finish_tasks,
    get_heading,
    record_answers,
    start_tasks,
    wait_until_saved,
)
from tests.e2e.browser.axe import assert_accessible

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def launch(site):
    dataset = upload_runs(site)
    return lambda **settings: launch_study(site, dataset, checks={"generated": 0}, **settings)


def test_back_saves_a_changed_answer_and_keeps_a_draft(launch, page):
    sent_answers = record_answers(page)
    start_tasks(page, launch().links[0])
    answer_pair(page)
    answer_pair(page)
    page.get_by_label("The second").check()
    click_button(page, "Back")
    page.get_by_label("No", exact=True).check()
    expect(page.locator("#saved")).to_have_text("Change not saved yet")
    click_button(page, "Back")
    wait_until_saved(page)
    click_button(page, "Next")
    expect(page.get_by_label("No", exact=True)).to_be_checked()
    click_button(page, "Next")
    expect(page.get_by_label("The second")).to_be_checked()
    wait_until_saved(page)
    assert [(entry["position"], entry["answers"]["meaning"]) for entry in sent_answers] == [
        (0, "yes"),
        (1, "yes"),
        (1, "no"),
    ]
    page.reload()
    click_button(page, "Back")
    expect(page.get_by_label("No", exact=True)).to_be_checked()


def test_back_requires_a_cleared_answer(launch, page):
    start_tasks(page, launch(protocol="suggestion").links[0])
    for word in "issue", "share":
        page.get_by_role("textbox").first.fill(word)
        click_button(page, "Next")
    click_button(page, "Back")
    page.get_by_role("textbox").first.fill("")
    click_button(page, "Back")
    expect(page.get_by_text("Answer this question.")).to_be_visible()
    expect(get_heading(page)).to_have_text("Task 2 of 3")


@pytest.mark.parametrize("reloads", [False, True])
def test_flagging_keeps_a_confirmed_ranking(launch, page, reloads):
    sent_answers = record_answers(page)
    start_tasks(page, launch(protocol="ranking").links[0])
    click_button(page, "Next")
    page.get_by_label("This order is my answer").check()
    click_button(page, "Next")
    wait_until_saved(page)
    if reloads:
        page.reload()
    click_button(page, "Back")
    expect(page.get_by_label("This order is my answer")).to_be_checked()
    page.get_by_text("Report a problem").click()
    page.get_by_label("What is wrong with it?").fill("A typo")
    click_button(page, "Report and go on")
    wait_until_saved(page)
    assert (sent_answers[-1]["flag"], sent_answers[-1]["answers"]["ranking"]) == (
        "A typo",
        [1, 2, 3],
    )


def test_a_rejected_change_shows_the_stored_answer(launch, page):
    start_tasks(page, launch().links[0])
    answer_pair(page)
    wait_until_saved(page)
    click_button(page, "Back")
    page.route(
        "**/answers/", lambda route: route.fulfill(status=400, json={"state": "refused"}), times=1
    )
    answer_pair(page, "No")
    expect(page.get_by_role("alert")).to_contain_text("Your change could not be saved")
    expect(page.get_by_label("Yes", exact=True)).to_be_checked()
    expect(page.locator("#saved")).to_have_text("An answer was not saved")


def test_a_stale_tab_reports_an_unsaved_change_after_finish(launch, page):
    link = launch(protocol="complexity").links[0]
    start_tasks(page, link)
    for _ in range(3):
        page.get_by_label("Complex", exact=True).check()
        click_button(page, "Next")
    wait_until_saved(page)
    other_tab = page.context.new_page()
    other_tab.goto(link)
    finish_tasks(other_tab)
    click_button(page, "Back")
    page.get_by_label("Simple", exact=True).check()
    click_button(page, "Next")
    expect(get_heading(page)).to_have_text("You have already finished")
    expect(page.locator("#saved")).to_be_empty()
    finish_tasks(page)


def test_withdrawing_offline_keeps_the_queue_and_reports_the_failure(launch, page):
    study = launch()
    start_tasks(page, study.links[0])
    page.context.set_offline(True)
    answer_pair(page)
    page.get_by_text("Withdraw from this study").click()
    click_button(page, "Withdraw and erase")
    expect(page.get_by_role("alert")).to_contain_text("could not confirm your withdrawal")
    expect(page.locator("#saved")).to_contain_text("Not saved yet: 1")
    assert page.evaluate("localStorage.length") == 1
    assert_accessible(page)

    page.route("**/answers/", lambda route: route.abort())
    page.route("**/a/*/", lambda route: route.fulfill(body="<p>Sign in to this network"), times=1)
    page.context.set_offline(False)
    with page.expect_response("**/a/*/"):
        click_button(page, "Withdraw and erase")
    expect(page.get_by_role("alert")).to_be_visible()
    assert page.evaluate("localStorage.length") == 1

    click_button(page, "Withdraw and erase")
    expect(get_heading(page)).to_have_text("You have withdrawn")
    assert page.evaluate("localStorage.length") == 0
