"""A reading study from upload to report, by touch and by keyboard, with display settings."""

import io

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.e2e.browser.annotating import (
    click_button,
    finish_tasks,
    get_heading,
    measure_page_bytes,
    start_tasks,
    wait_until_saved,
)
from tests.e2e.browser.axe import assert_accessible, audit_and_click
from tests.e2e.browser.test_rating import PHONE, upload_file

pytestmark = pytest.mark.slow

ENDING = (
    " Residents who live near the old market were told about the plan by letter in the spring, and "
    "most of them welcomed it, although several shop owners said that they would lose customers."
)
ORIGINALS = [f"The municipality prohibited {noun} downtown.{ENDING}" for noun in ("cars", "vans")]
OUTPUTS = [text.replace("municipality prohibited", "town banned") for text in ORIGINALS]
QUESTIONS = "Who was worried? | *Shop owners | Drivers | Children\tWhen? | Winter | *Spring"
READING_MILLISECONDS, HIDDEN_MILLISECONDS = 400, 60_000
# The remote voice comes first, as a browser's default voice can.
FAKE_SPEECH = """
    window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () =>
        [false, true].map((localService) => ({lang: "en", localService}));
    speechSynthesis.speak = ({text, voice}) => spoken.push([text, voice.localService]);
"""
REMOTE_VOICE_ONLY = "speechSynthesis.getVoices = () => [{lang: 'en', localService: false}]"
HIDE_TAB = """(milliseconds) => {
    const setHidden = (value) => {
        Object.defineProperty(document, "hidden", {value, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    };
    setHidden(true);
    const now = performance.now.bind(performance);
    performance.now = () => now() + milliseconds;
    setHidden(false);
}"""


def launch_study(page):
    page.get_by_role("link", name="New dataset").first.click()
    page.get_by_label("Name", exact=True).fill("Reading")
    page.locator("[name=language]").fill("en")
    rows = [f"{text}\t{QUESTIONS}" for text in ORIGINALS]
    upload_file(page, "texts.tsv", ["text\tcomprehension 1\tcomprehension 2", *rows])
    click_button(page, "Preview")
    audit_and_click(page, "Store dataset")
    dataset_url = page.url
    page.get_by_role("link", name="Upload outputs").first.click()
    page.get_by_label("Label").fill("Plain")
    upload_file(page, "plain.txt", OUTPUTS)
    click_button(page, "Preview")
    click_button(page, "Store outputs")
    expect(page.locator("h2 .badge")).to_have_text("done", timeout=180_000)
    page.goto(dataset_url)
    page.get_by_role("link", name="Make a study").first.click()
    page.locator("[name=protocol][value=reading]").check()
    page.get_by_label("Judgements per item").first.fill("1")
    page.get_by_text("Attention checks").first.click()
    # Scripted annotators answer faster than the default minimum.
    page.locator("[name=exclusion__min_seconds]").fill("")
    audit_and_click(page, "Create draft")
    click_button(page, "Launch")
    expect(page.locator("#links code")).to_have_count(2)
    return page.locator("#links code").all_inner_texts()


def read_text(page):
    """Return the labels to choose for the text on `page`. An original gets one wrong answer."""
    expect(page.locator("#texts .text")).to_be_visible()
    expect(page.locator("#answers")).to_be_hidden()
    page.wait_for_timeout(READING_MILLISECONDS)
    is_original = page.locator("#texts").inner_text() in ORIGINALS
    return ["Drivers" if is_original else "Shop owners", "Spring"]


def choose_display_settings(page):
    page.get_by_text("Text settings").tap()
    for label, value in {"Text size": "150", "Spacing": "wide", "Contrast": "cream"}.items():
        page.get_by_label(label).select_option(value)
    assert_accessible(page)
    page.reload()
    expect(page.locator("html")).to_have_css("font-size", "24px")


def answer_by_touch(page, link):
    page.add_init_script(FAKE_SPEECH)
    start_tasks(page, link)
    assert measure_page_bytes(page) <= 50_000
    for position in range(len(ORIGINALS)):
        expect(page.locator("#texts")).to_be_hidden()
        page.get_by_role("button", name="Show the text").tap()
        labels = read_text(page)
        assert_accessible(page)
        if position:
            page.get_by_role("button", name="Read aloud").tap()
            expect(page.get_by_role("button", name="Stop the voice")).to_be_visible()
            spoken = dict(page.evaluate("spoken"))
            assert page.locator("#texts").inner_text() in spoken
            assert all(spoken.values()) and "Spring" not in spoken
        page.get_by_role("button", name="I have finished reading").tap()
        expect(page.locator("#texts")).to_be_hidden()
        for label in [*labels, "Very easy"]:
            page.get_by_role("radio", name=label).tap()
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("button", name="Next").tap()
        wait_until_saved(page)
        if not position:
            choose_display_settings(page)
    finish_tasks(page)
    page.wait_for_load_state()
    assert page.evaluate("localStorage.length") == 0


def answer_by_keyboard(page, link):
    page.add_init_script(REMOTE_VOICE_ONLY)
    start_tasks(page, link)
    expect(page.get_by_role("button", name="Read aloud")).to_be_hidden()
    for position in range(len(ORIGINALS)):
        page.keyboard.press("Enter")
        labels = read_text(page)
        page.evaluate(HIDE_TAB, HIDDEN_MILLISECONDS)
        page.keyboard.press("Enter")
        if position:  # A reload does not show the text again.
            page.reload()
        expect(page.locator("#answers")).to_be_visible()
        expect(page.locator("#texts")).to_be_hidden()
        for label in labels:
            page.keyboard.press(page.get_by_label(label).get_attribute("data-key"))
        page.keyboard.press("2")
        with page.expect_request("**/answers/") as request:
            page.keyboard.press("Enter")
        milliseconds = int(
            request.value.post_data_json["answer"]["answers"]["_reading_milliseconds"]
        )
        assert READING_MILLISECONDS <= milliseconds < HIDDEN_MILLISECONDS
        wait_until_saved(page)
    click_button(page, "Back")
    expect(get_heading(page)).to_have_text("Task 2 of 2")
    expect(page.locator("#texts")).to_be_hidden()
    expect(page.get_by_label("Spring")).to_be_checked()
    page.keyboard.press("Enter")
    finish_tasks(page)


def test_a_reading_study_goes_from_upload_to_report(browser, site, page):
    with browser.new_context() as researcher_context, browser.new_context(**PHONE) as phone_context:
        researcher = researcher_context.new_page()
        site.sign_in(researcher)
        phone_link, keyboard_link = launch_study(researcher)
        study_url = researcher.url
        api_url = study_url.replace("/studies/", "/api/studies/")
        answer_by_touch(phone_context.new_page(), phone_link)
        answer_by_keyboard(page, keyboard_link)
        researcher.get_by_role("link", name="Report", exact=True).first.click()
        expect(researcher.locator("main")).to_contain_text("Against the original", timeout=180_000)
        assert_accessible(researcher)
        results = researcher.request.get(f"{api_url}report/").json()["results"]
        table = pd.read_csv(io.BytesIO(researcher.request.get(f"{study_url}judgements.csv").body()))
    accuracies = {label: each["accuracy"]["value"] for label, each in results["systems"].items()}
    assert accuracies == {"Plain": 1, "(original)": 0.5}
    columns = ["text_size", "spacing", "contrast", "read_aloud"]
    assert set(table[columns].itertuples(index=False, name=None)) == {
        (100, "normal", "normal", False),
        (150, "wide", "cream", True),
    }
