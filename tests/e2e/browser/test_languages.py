import yaml
from playwright.sync_api import expect

from tests.installation import EMAIL

ROWS = "اشترى الرجل مسكنًا قرب النهر.\tمسكنًا\tبيتًا\n"


def test_arabic_texts_read_right_to_left_on_a_german_page(site, page, tmp_path):
    (tmp_path / "rows.tsv").write_text(ROWS, encoding="utf-8")
    settings = {
        "name": "arabic",
        "language": "Arabic",
        "interface_language": "de",
        "dataset": "rows.tsv",
        "systems": [{"label": "mine", "outputs": "rows.tsv"}],
        "checks": {"generated": 0},
    }
    (tmp_path / "study.yaml").write_text(yaml.safe_dump(settings))
    links = site.run_command("study", "create", str(tmp_path / "study.yaml"), "--owner", EMAIL)
    page.goto(links.split()[-1])
    page.get_by_role("button", name="Ich stimme der Teilnahme zu").click()
    expect(page.locator(".text").first).to_have_attribute("lang", "de")
    page.get_by_role("button", name="Beginnen").click()
    text = page.locator("#texts .text").first
    expect(text).to_have_attribute("lang", "ar")
    expect(text).to_have_css("direction", "rtl")
    expect(page.get_by_text("Erster Satz")).to_have_css("direction", "ltr")
    assert set(page.locator("#texts mark").all_inner_texts()) == {"مسكنًا", "بيتًا"}
