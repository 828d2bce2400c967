"""The heaviest task pages stay within their size budget, and accessible at any display setting."""

import pytest
from playwright.sync_api import expect

from tests.annotations.questionnaires.remote import launch_study, upload_runs
from tests.e2e.browser.annotating import measure_page_bytes, start_tasks
from tests.e2e.browser.axe import assert_accessible

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def dataset(site):
    return upload_runs(site, 12)


@pytest.mark.parametrize(
    ("settings", "contrast"),
    [
        ({"protocol": "rating", "scale": 11, "side_by_side": True}, "dark"),
        ({"protocol": "rating", "scale": "slider", "side_by_side": True}, "high"),
        ({"protocol": "ranking"}, "cream"),
    ],
)
def test_a_task_page_is_small_and_fits_a_phone_at_the_largest_settings(
    site, page, dataset, settings, contrast
):
    study = launch_study(site, dataset, display={"text_size": 200}, **settings)
    page.set_viewport_size({"width": 360, "height": 640})
    start_tasks(page, study.links[0])
    assert measure_page_bytes(page) <= 50_000
    expect(page.locator("html")).to_have_css("font-size", "32px")
    page.get_by_text("Text settings").click()
    expect(page.get_by_label("Text size")).to_have_count(0)
    page.get_by_label("Spacing").select_option("wider")
    page.get_by_label("Contrast").select_option(contrast)
    page.get_by_text("Text settings").click()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#answers .error:visible").first).to_be_visible()
