"""Uploading external judgements and planning a study's power, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.annotations.statistics.factories import make_scores
from tests.e2e.browser.axe import assert_accessible

pytestmark = pytest.mark.slow

SENTENCES = [f"La urbe número {n} es grande." for n in range(40)]
STUDY = """\
name: power
language: es
dataset: sentences.tsv
systems:
  - {label: First, outputs: ciudad.tsv}
  - {label: Second, outputs: villa.tsv}
judgements_per_item: 3
"""


def test_a_wide_file_becomes_a_report_once_its_layout_is_given(site, page, tmp_path):
    scores = make_scores({"baseline": 0.3, "ours": 0.7}, sentences=20, annotators=4)
    scores["heading"] = "s" + scores["sentence"].astype(str) + ":" + scores["system"]
    scores.pivot(index="annotator", columns="heading", values="score").to_csv(tmp_path / "form.csv")
    site.sign_in(page)
    page.get_by_role("link", name="Outside judgements").click()
    page.get_by_label("File", exact=True).set_input_files(tmp_path / "form.csv")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("wide")
    assert_accessible(page)
    page.get_by_label("Layout").select_option("annotators")
    page.get_by_role("button", name="Update preview").click()
    assert_accessible(page)
    page.get_by_role("button", name="Make the report").click()
    expect(page.get_by_text("ours scored higher than baseline")).to_be_visible()
    assert_accessible(page)


def test_a_worker_simulates_the_study_and_the_page_shows_the_answer(site, page, tmp_path):
    for name, word in (("sentences", "ciudad"), ("ciudad", "ciudad"), ("villa", "villa")):
        rows = "".join(f"{sentence}\turbe\t{word}\n" for sentence in SENTENCES)
        (tmp_path / f"{name}.tsv").write_text(rows, encoding="utf-8")
    (tmp_path / "study.yaml").write_text(STUDY)
    site.run_command("study", "create", tmp_path / "study.yaml")
    [(study,)] = site.query("SELECT id FROM studies_study WHERE name = 'power'")
    site.sign_in(page)
    page.goto(f"{site.url}/studies/{study}/power/")
    page.get_by_label("Difference to detect").fill("15")
    page.get_by_role("button", name="Simulate").click()
    expect(page.get_by_text("Detecting 15.0 points takes about")).to_be_visible(timeout=120_000)
    page.get_by_text("State your own assumptions").click()
    assert_accessible(page)
