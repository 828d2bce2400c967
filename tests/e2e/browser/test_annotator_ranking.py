"""The ranking widget, with mouse, touch and keyboard input."""

import pytest
from playwright.sync_api import expect

from tests.annotations.questionnaires.remote import launch_study, upload_runs
from tests.e2e.browser.annotating import (
    click_button,
    get_heading,
    record_answers,
    start_tasks,
    wait_until_saved,
)
from tests.e2e.browser.axe import assert_accessible

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def links(site):
    settings = {"ties": True, "judgements_per_item": 6, "checks": {"generated": 0}}
    return iter(launch_study(site, upload_runs(site), protocol="ranking", **settings).links)


@pytest.fixture
def phone(browser):
    context = browser.new_context(
        viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True
    )
    yield context.new_page()
    context.close()


def read_words(page):
    return page.locator(".card-label").all_inner_texts()


@pytest.fixture(scope="module")
def long_ranking_links(site):
    """Rankings of 13 options, which are taller than a phone's viewport."""
    systems = {f"System {letter}": f"word{letter}" for letter in "abcdefghijkl"}
    settings = {"judgements_per_item": 3, "checks": {"generated": 0}}
    return iter(
        launch_study(site, upload_runs(site, 1, systems), protocol="ranking", **settings).links
    )


def get_center(page, index, selector=".card-label"):
    box = page.locator(selector).nth(index).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press_and_move(page, x, start_y, end_y):
    """Start a touch and move it vertically. Return a function that ends it with an event type."""
    session = page.context.new_cdp_session(page)

    def dispatch_touch(event_type, *points):
        session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points})

    dispatch_touch("touchStart", {"x": x, "y": start_y})
    for step in range(1, 9):
        dispatch_touch("touchMove", {"x": x, "y": start_y + (end_y - start_y) * step / 8})
    return dispatch_touch


def submit_ranking(page):
    """Submit the ranking on `page`. Return the posted ranks, in the initial display order."""
    sent_answers = record_answers(page)
    click_button(page, "Next")
    wait_until_saved(page)
    expect(get_heading(page)).to_have_text("Task 2 of 3")
    return sent_answers[0]["answers"]["ranking"]


def test_a_mouse_drags_a_word_to_the_bottom(links, page):
    start_tasks(page, next(links))
    first, second, third = read_words(page)
    page.mouse.move(*get_center(page, 0))
    page.mouse.down()
    page.mouse.move(*get_center(page, 2), steps=8)
    page.mouse.up()
    assert read_words(page) == [second, third, first]
    assert submit_ranking(page) == [3, 1, 2]


def test_a_touch_drags_a_word_to_the_top(links, phone):
    start_tasks(phone, next(links))
    (x, bottom), (_, top) = get_center(phone, 2, ".handle"), get_center(phone, 0)
    press_and_move(phone, x, bottom, top)("touchEnd")
    expect(phone.get_by_role("status")).to_contain_text("in place 1 of 3")
    assert submit_ranking(phone) == [2, 3, 1]


def test_a_swipe_on_a_card_scrolls_and_reorders_nothing(long_ranking_links, phone):
    start_tasks(phone, next(long_ranking_links))
    words = read_words(phone)
    x, y = get_center(phone, 4)
    press_and_move(phone, x, y, y - 250)("touchEnd")
    assert read_words(phone) == words
    assert phone.evaluate("scrollY") > 100
    click_button(phone, "Next")
    expect(phone.get_by_text("You have not moved anything")).to_be_visible()


def test_a_card_held_at_an_edge_keeps_scrolling(long_ranking_links, phone):
    start_tasks(phone, next(long_ranking_links))
    words = read_words(phone)
    assert get_center(phone, 12)[1] > 900
    dispatch_touch = press_and_move(phone, *get_center(phone, 0, ".handle"), 700)
    expect(phone.locator(".card-label").last).to_have_text(words[0])
    dispatch_touch("touchEnd")
    assert read_words(phone) == [*words[1:], words[0]]
    dispatch_touch = press_and_move(phone, *get_center(phone, 12, ".handle"), 65)
    expect(phone.locator(".card-label").first).to_have_text(words[0])
    dispatch_touch("touchEnd")
    assert read_words(phone) == words


def test_a_cancelled_touch_restores_the_order(long_ranking_links, phone):
    start_tasks(phone, next(long_ranking_links))
    words = read_words(phone)
    dispatch_touch = press_and_move(
        phone, *get_center(phone, 0, ".handle"), get_center(phone, 2)[1]
    )
    expect(phone.locator(".card-label").first).to_have_text(words[1])
    dispatch_touch("touchCancel")
    expect(phone.locator(".card-label")).to_have_text(words)


def test_taps_move_and_tie_and_going_back_restores_them(links, phone):
    start_tasks(phone, next(links))
    first, second, third = read_words(phone)
    phone.get_by_role("button", name=f"Move “{second}” up").tap()
    phone.get_by_role("button", name=f"Tie “{third}”").tap()
    assert_accessible(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert submit_ranking(phone) == [2, 1, 2]
    phone.reload()
    phone.get_by_role("button", name="Back").tap()
    assert read_words(phone) == [second, first, third]
    assert phone.locator(".rank").all_inner_texts() == ["1", "2", "2"]


def test_keys_move_and_tie_and_each_move_is_announced(links, page):
    start_tasks(page, next(links))
    first, _, third = read_words(page)
    for key in "Tab", "ArrowDown", "ArrowDown":
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_have_text(f"“{first}” is in place 3 of 3.")
    page.keyboard.press("=")
    expect(page.get_by_role("status")).to_contain_text(f"tied with “{third}” in place 2 of 2")
    assert submit_ranking(page) == [2, 1, 2]


def test_an_untouched_order_requires_confirmation(links, page):
    start_tasks(page, next(links))
    page.get_by_role("button", name="Next").dblclick()
    expect(page.get_by_text("You have not moved anything")).to_be_visible()
    expect(get_heading(page)).to_have_text("Task 1 of 3")
    page.get_by_label("This order is my answer").check()
    assert submit_ranking(page) == [1, 2, 3]
    expect(page.get_by_label("This order is my answer")).not_to_be_checked()
