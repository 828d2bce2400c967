"""From pasted sentences to a downloaded report, in the browser, with the real worker."""

import json
import zipfile
from statistics import mean

import pandas as pd
import pytest
from playwright.sync_api import expect
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from annotations.protocols import PROTOCOLS
from tests.e2e.browser.annotating import (
    answer_pair,
    click_button,
    finish_tasks,
    get_heading,
    start_tasks,
    wait_until_saved,
)
from tests.e2e.browser.axe import assert_accessible, audit_and_click

pytestmark = pytest.mark.slow

# Sentence, target, and the uploaded system's substitute. It leaves the last one unchanged.
ROWS = [
    ("The family purchased a small house.", "purchased", "bought"),
    ("It was an arduous climb to the top.", "arduous", "hard"),
    ("The doctor said her ailment was mild.", "ailment", "illness"),
    ("Work on the bridge will commence in May.", "commence", "begin"),
    ("A colossal wave broke over the wall.", "colossal", ""),
]
ORIGINALS = [row[0] for row in ROWS]
LABELS = ["frequency", "lexsis", "Mine"]


def make_judgement(annotator, output):
    """Return a deterministic (meaning, simplicity) for `output`, independent of its side."""
    number = sum(output.encode())
    meaning = "no" if (number + annotator // 2) % 3 == 0 else "yes"
    return meaning, ["simpler", "simpler", "same", "harder"][(number + annotator % 2) % 4]


def import_sentences(page):
    audit_and_click(page, "New dataset", "link")
    page.get_by_label("Name").fill("Whole flow")
    page.get_by_label("Language").fill("English")
    page.locator("textarea").fill("\n".join(f"{text}\t{target}" for text, target, _ in ROWS))
    audit_and_click(page, "Preview")
    expect(page.locator("main mark")).to_have_text([row[1] for row in ROWS])
    audit_and_click(page, "Store dataset")


def run_systems(page):
    audit_and_click(page, "Run systems", "link")
    page.get_by_label("dictionary", exact=True).uncheck()
    for name in LABELS[:2]:
        page.get_by_label(name, exact=True).check()
    audit_and_click(page, "Launch batch")
    expect(page.locator("h2 .badge")).to_have_text("done", timeout=180_000)
    expect(page.locator("main table mark").first).to_be_visible()


def upload_outputs(page):
    audit_and_click(page, "Upload outputs", "link")
    page.get_by_label("Label").fill("Mine")
    content = "\n".join("\t".join(row) for row in ROWS).encode()
    page.locator("[type=file]").set_input_files(
        {"name": "mine.tsv", "mimeType": "text/plain", "buffer": content}
    )
    audit_and_click(page, "Preview")
    audit_and_click(page, "Store outputs")
    expect(page.locator("h2 .badge")).to_have_text("done", timeout=180_000)
    expect(page.locator("main")).to_contain_text("It was a hard climb")


def launch_study(page, name, protocol):
    audit_and_click(page, "Make a study", "link")
    page.locator("[name=name]").fill(name)
    page.locator(f"[name=protocol][value={protocol}]").check()
    page.get_by_role("combobox", name="Who judges what").select_option("False")
    page.get_by_text("Attention checks").first.click()
    if PROTOCOLS[protocol].check_builders:
        page.get_by_label("Checks per seat").fill("0")
    # Scripted annotators answer faster than the default minimum.
    page.locator("[name=exclusion__min_seconds]").fill("")
    audit_and_click(page, "Create draft")
    draft = page.url
    audit_and_click(page, "Try it as an annotator", "link")
    expect(page.locator("body")).to_contain_text("Preview")
    page.goto(draft)
    audit_and_click(page, "Launch")
    expect(page.locator("#links code")).to_have_count(3)
    return page.locator("#links code").all_inner_texts()


def read_sentence(box):
    """Return the text of `box` without its side label."""
    return box.text_content().removeprefix(box.locator("> :first-child").text_content())


def answer_pairs(browser, link, annotator, count):
    """Answer `count` tasks, resuming in a new context after two. Return each output's side."""
    sides = {}
    for tasks in (range(2), range(2, count)):
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(link) if tasks.start else start_tasks(page, link)
            for task in tasks:
                expect(get_heading(page)).to_have_text(f"Task {task + 1} of {count}")
                displayed = [read_sentence(each) for each in page.locator("#texts .text").all()]
                side = int(displayed[0] in ORIGINALS)
                sides[displayed[side]] = side
                meaning, simplicity = make_judgement(annotator, displayed[side])
                winner = {"simpler": side, "harder": 1 - side, "same": 2}[simplicity]
                simpler = ["The first", "The second", "Equally simple"][winner]
                answer_pair(page, meaning.title(), simpler)
            wait_until_saved(page)
            if tasks.stop == count:
                finish_tasks(page)
    return sides


def rank_shortest_first(browser, link):
    with browser.new_context() as context:
        page = context.new_page()
        start_tasks(page, link)
        count = int(get_heading(page).inner_text().split()[-1])
        for task in range(count):
            expect(get_heading(page)).to_have_text(f"Task {task + 1} of {count}")
            cards = page.locator(".card-label")
            displayed = cards.all_inner_texts()
            for index, word in enumerate(sort_words(displayed)):
                if (current_index := cards.all_inner_texts().index(word)) != index:
                    cards.nth(current_index).drag_to(cards.nth(index), steps=8)
            click_button(page, "Next")
            if displayed == sort_words(displayed):
                page.locator(".confirm input").check()
                click_button(page, "Next")
        finish_tasks(page)


def sort_words(words):
    return sorted(words, key=lambda word: (len(word), word))


def download_bundle(page):
    audit_and_click(page, "Monitor", "link")
    expect(page.locator("main")).to_contain_text("Finished")
    audit_and_click(page, "Report", "link")
    assert_accessible(page)
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Whole bundle").click(no_wait_after=True)
    audit_and_click(page, "Report", "link")
    return zipfile.ZipFile(download.value.path())


def read_outputs(site, dataset):
    runs = site.api.get("runs/", params={"dataset": dataset}).json()["results"]
    return {r["label"]: site.api.get(f"runs/{r['id']}/outputs/").json()["results"] for r in runs}


def assert_results_match(page, results, outputs, items):
    votes = {item: [make_judgement(annotator, item) for annotator in range(3)] for item in items}
    for column, question in enumerate(["meaning", "simplicity"]):
        counts, _ = aggregate_raters([[vote[column] for vote in row] for row in votes.values()])
        kappa = fleiss_kappa(counts)
        assert results["agreement"][question]["fleiss_kappa"]["value"] == pytest.approx(kappa)
    for label in LABELS:
        system_votes = [vote for output in outputs[label] for vote in votes.get(output["text"], [])]
        synonyms = [simplicity for meaning, simplicity in system_votes if meaning == "yes"]
        expected = {
            "success": synonyms.count("simpler") / (3 * len(ROWS)),
            "meaning": len(synonyms) / len(system_votes),
            "simpler_if_same_meaning": mean(each == "simpler" for each in synonyms),
        }
        for name, value in expected.items():
            estimate = results["systems"][label][name]
            assert estimate["value"] == pytest.approx(value), (label, name)
            assert estimate["low"] <= estimate["value"] <= estimate["high"]
        row = page.locator("#block-results tr").filter(has_text=label)
        expect(row).to_contain_text(f"{100 * expected['success']:.1f}")


def test_the_flow_from_import_to_bundle_reports_the_expected_statistics(site, browser, page):
    site.sign_in(page)
    import_sentences(page)
    dataset = page.url
    run_systems(page)
    assert_accessible(page)
    page.goto(dataset)
    upload_outputs(page)
    outputs = read_outputs(site, dataset.split("/")[-2])
    items = {output["text"] for run in outputs.values() for output in run} - {""}
    assert len(items) < sum(bool(output["text"]) for run in outputs.values() for output in run)

    page.goto(dataset)
    links = launch_study(page, "Whole flow pairs", "pairs")
    sides_by_annotator = [
        answer_pairs(browser, link, n, len(items)) for n, link in enumerate(links)
    ]
    assert all(sum(sides[item] for sides in sides_by_annotator) in (1, 2) for item in items)
    with download_bundle(page) as bundle:
        assert_results_match(page, json.loads(bundle.read("results.json")), outputs, items)

    page.goto(dataset)
    for link in launch_study(page, "Whole flow ranking", "ranking"):
        rank_shortest_first(browser, link)
    with download_bundle(page) as bundle:
        ranks = pd.read_csv(bundle.open("ranks.csv"), encoding="utf-8-sig")
    assert ranks["annotator"].nunique() == 3
    for _, ranking in ranks.sort_values("rank").groupby(["item", "annotator"]):
        assert list(ranking["candidate"]) == sort_words(ranking["candidate"])
