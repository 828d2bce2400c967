"""Datasets and runs in a real browser, against the real server and workers."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.axe import assert_accessible, audit_and_click

pytestmark = pytest.mark.slow

GOLD = """\
Compró una vivienda junto al mar.\tvivienda\tcasa\tcasa\tpiso
El automóvil era muy veloz.\tveloz\trápido
"""


def test_a_pasted_dataset_is_run_corrected_and_scored(site, page):
    site.sign_in(page)
    audit_and_click(page, "New dataset", "link")
    page.get_by_label("Name").fill("Pasted")
    page.get_by_label("Language").fill("Spanish")
    page.get_by_label("Or paste").fill(GOLD)
    audit_and_click(page, "Preview")
    audit_and_click(page, "Store dataset")
    audit_and_click(page, "Run systems", "link")
    page.get_by_role("checkbox", name="dictionary", exact=True).uncheck()
    page.get_by_text("Options of frequency").click()
    page.locator("[name=frequency-label]").fill("Baseline")
    expect(page.get_by_role("checkbox", name="frequency", exact=True)).to_be_checked()
    audit_and_click(page, "Launch batch")
    expect(page.get_by_role("link", name="See the scores")).to_be_visible(timeout=120_000)

    audit_and_click(page, "Compró una casa junto al…", "link")
    page.get_by_label("Substitute").fill("piso")
    audit_and_click(page, "Save correction")
    expect(page.get_by_label("Sentence")).to_have_value("Compró un piso junto al mar.")
    audit_and_click(page, "Leaderboard", "link")
    expect(page.get_by_role("region", name="Systems")).to_contain_text("Baseline")
    assert_accessible(page)
