"""A Portuguese rating study of uploaded outputs, from upload to report, by touch and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.annotating import click_button, get_heading, measure_page_bytes
from tests.e2e.browser.axe import assert_accessible, audit_and_click

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SOURCES = [
    "O autarca comunicou a sua renúncia e abandonou o edifício antes do anoitecer.",
    "A enfermidade propagou-se com celeridade pelas aldeias do interior do país.",
]
# "Cauteloso" leaves the second sentence unchanged.
OUTPUTS = {
    "Direto": ["O prefeito deixou o cargo e saiu cedo.", "A doença chegou depressa às aldeias."],
    "Cauteloso": ["O autarca comunicou a sua saída e deixou o edifício.", SOURCES[1]],
}
POINTS = dict(zip([*OUTPUTS["Direto"], *OUTPUTS["Cauteloso"]], [5, 4, 3, 1], strict=True))


def upload_file(page, name, lines):
    file = {"name": name, "mimeType": "text/plain", "buffer": "\n".join(lines).encode()}
    page.locator("[type=file]").first.set_input_files(file)


@pytest.fixture(scope="module")
def researcher_page(browser, site):
    """A signed-in page that shows the dataset, with both systems' outputs uploaded."""
    with browser.new_context() as context:
        page = context.new_page()
        site.sign_in(page)
        page.get_by_role("link", name="New dataset").first.click()
        page.get_by_label("Name", exact=True).fill("Notícias")
        page.locator("[name=language]").fill("pt")
        upload_file(page, "frases.tsv", ["sentence", *SOURCES])
        click_button(page, "Preview")
        audit_and_click(page, "Store dataset")
        dataset_url = page.url
        for label, lines in OUTPUTS.items():
            page.get_by_role("link", name="Upload outputs").first.click()
            page.get_by_label("Label").fill(label)
            upload_file(page, f"{label}.txt", lines)
            click_button(page, "Preview")
            audit_and_click(page, "Store outputs")
            expect(page.locator("h2 .badge")).to_have_text("done", timeout=180_000)
            page.goto(dataset_url)
        yield page, dataset_url


def launch_study(researcher_page, name, scale, side_by_side):
    page, dataset_url = researcher_page
    page.goto(dataset_url)
    page.get_by_role("link", name="Make a study").first.click()
    page.locator("[name=name]").fill(name)
    page.locator("[name=protocol][value=rating]").check()
    page.get_by_label("Judgements per item").first.fill("2")
    page.evaluate("document.querySelectorAll('form details').forEach((d) => (d.open = true))")
    page.locator("[name=scale]").select_option(scale)
    page.locator("[name=side_by_side]").set_checked(side_by_side)
    page.locator("[name=latin_square]").select_option("False")
    page.locator("[name=checks__generated]").fill("0")
    # Scripted annotators answer faster than the default minimum.
    page.locator("[name=exclusion__min_seconds]").fill("")
    audit_and_click(page, "Create draft")
    click_button(page, "Launch")
    expect(page.locator("#links code")).to_have_count(2)
    return page.locator("#links code").all_inner_texts()


def start_tasks(page, link):
    page.goto(link)
    page.locator("[value=consent]").press("Enter")
    expect(page.locator("[value=start]")).to_be_visible()
    assert_accessible(page)
    page.locator("[value=start]").press("Enter")
    expect(get_heading(page)).to_contain_text("Tarefa 1 de")
    assert measure_page_bytes(page) <= 50_000
    assert_accessible(page)


def read_points(page):
    """Return the rating from 1 to 5 that each output on `page` is to get."""
    texts = page.locator(".text.output").all_text_contents()
    return [next(POINTS[output] for output in POINTS if text.endswith(output)) for text in texts]


def finish_tasks(page):
    expect(page.locator("#finish button:visible")).to_be_enabled()
    page.locator("#finish button").press("Enter")
    expect(page.locator("#counter")).to_have_count(0)


def read_means(page):
    page.get_by_role("link", name="Report", exact=True).first.click()
    expect(page.locator("main")).to_contain_text("Mean simplicity", timeout=180_000)
    assert_accessible(page)
    results = page.request.get(page.url.replace("/studies/", "/api/studies/")).json()["results"]
    assert not results["partial"]
    return {label: means["simplicity"]["value"] for label, means in results["systems"].items()}


def test_points_are_rated_by_touch_and_by_number_keys(browser, page, researcher_page):
    phone_link, keyboard_link = launch_study(researcher_page, "Pontos", "5", False)
    with browser.new_context(**PHONE) as context:
        phone = context.new_page()
        start_tasks(phone, phone_link)
        for _ in POINTS:
            [points] = read_points(phone)
            for fieldset in phone.locator("#answers fieldset").all():
                fieldset.locator(f"[value='{points}']").tap()
            for text in phone.locator("#texts .text").all():
                expect(text).to_be_in_viewport(ratio=1)
            assert phone.evaluate("document.documentElement.scrollWidth") == 360
            phone.locator("#next").tap()
        finish_tasks(phone)
    start_tasks(page, keyboard_link)
    for _ in POINTS:
        page.keyboard.type(str(read_points(page)[0]) * 3)
        page.keyboard.press("Enter")
    finish_tasks(page)
    assert read_means(researcher_page[0]) == {"Direto": 4.5, "Cauteloso": 2}


def test_side_by_side_sliders_start_empty_and_work_by_touch_and_keyboard(
    browser, page, researcher_page
):
    phone_link, keyboard_link = launch_study(researcher_page, "Deslizantes", "slider", True)
    with browser.new_context(**PHONE) as context:
        phone = context.new_page()
        start_tasks(phone, phone_link)
        for _ in SOURCES:
            phone.locator("#next").tap()
            expect(phone.locator("#answers .error:visible")).to_have_count(6)
            for section in phone.locator("#answers section").all():
                for slider in section.locator("[type=range]").all():
                    slider.tap()  # At the midpoint, where the hidden thumb is.
                expect(section.locator(".output")).to_be_in_viewport(ratio=1)
                expect(phone.locator("#texts .text")).to_be_in_viewport(ratio=1)
            phone.locator("#next").tap()
        finish_tasks(phone)
    start_tasks(page, keyboard_link)
    for _ in SOURCES:
        page.locator("[type=range]").first.focus()
        for points in read_points(page):
            for key in ["Home", "Tab", "Tab", "End", "ArrowLeft", "Tab", "Tab"]:
                page.keyboard.press(key)
            page.keyboard.type(str(10 * points))
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    page.locator("#back").press("Enter")
    saved = [field.input_value() for field in page.locator("#answers [type=number]").all()]
    assert saved == [value for p in read_points(page) for value in ("0", "99", str(10 * p))]
    page.keyboard.press("Enter")
    finish_tasks(page)
    assert read_means(researcher_page[0]) == {"Direto": 47.5, "Cauteloso": 35}
