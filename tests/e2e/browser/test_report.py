"""Reading a report, following a bar to its items, tagging one, and downloading, in a browser."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.axe import assert_accessible

pytestmark = pytest.mark.slow

STUDY = """
name: Report to read
language: es
dataset: gold.tsv
systems: [{label: Corto, outputs: short.tsv}, {label: Largo, outputs: long.tsv}]
pilot: true
"""


@pytest.fixture(scope="module")
def report_url(site, tmp_path_factory):
    directory = tmp_path_factory.mktemp("report")
    for name, words in {
        "gold": "villa\tciudad",
        "short": "villa",
        "long": "aglomeración\tciudad",
    }.items():
        rows = (f"La urbe número {number} crece.\turbe\t{words}\n" for number in range(12))
        (directory / f"{name}.tsv").write_text("".join(rows), encoding="utf-8")
    (directory / "study.yaml").write_text(STUDY)
    site.run_command("study", "create", directory / "study.yaml")
    site.run_command("study", "simulate", "Report to read")
    [(pk,)] = site.query("SELECT id FROM studies_study WHERE name = 'Report to read'")
    return f"{site.url}/studies/{pk}/report/"


def test_a_bar_links_to_its_items_and_a_confirmed_cause_is_counted(site, page, report_url):
    site.sign_in(page)
    page.goto(report_url)
    expect(page.locator("#answer")).to_contain_text("Corto was ahead of Largo")
    page.get_by_text("Cohen’s kappa on meaning, annotator by annotator").first.click()
    expect(page.locator("#block-annotator-pairs-meaning-plain img")).to_have_js_property(
        "naturalWidth", 1500
    )
    assert_accessible(page)

    bar = (
        page.locator("#block-votes-success svg")
        .get_by_role("link", name=re.compile("^Largo"))
        .first
    )
    count = re.search(r": (\d+)\.", bar.get_attribute("aria-label"))[1]
    bar.click()
    expect(page.get_by_role("heading", name=f"{count} found")).to_be_visible()
    entry = page.locator("#entry-1")
    entry.get_by_text("Largo: trace and tags").click()
    assert_accessible(page)
    entry.get_by_label("Confirm: Gold substitute outranked").check()
    entry.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name=f"{count} found")).to_be_visible()

    page.goto(report_url)
    expect(page.locator("#block-tags tbody tr")).to_have_text("Gold substitute outranked01")
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Whole bundle").click(timeout=120_000)
    assert "tables/tags.tex" in zipfile.ZipFile(download.value.path()).namelist()

    page.set_viewport_size({"width": 360, "height": 740})
    for url in (
        report_url,
        report_url + "items/",
        report_url + "bands/",
        f"{site.url}/studies/import/",
    ):
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert_accessible(page)
