import pytest
from playwright.sync_api import expect

from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.remote import launch_study
from tests.e2e.browser.axe import assert_accessible
from tests.installation import wait_until

pytestmark = pytest.mark.slow

ROWS = [
    ("The enormous dog barked all night.", "enormous", "big\thuge\tloud"),
    ("They will commence the work on Monday.", "commence", "start\tbegin"),
    ("She purchased two tickets for the play.", "purchased", "bought\tgot\tsold"),
]


@pytest.fixture(scope="module")
def dataset(site):
    sentences = "".join(f"{sentence}\t{target}\n" for sentence, target, _ in ROWS)
    response = site.api.post(
        "datasets/", data={"name": "Plays", "language": "en"}, files={"file": ("a.tsv", sentences)}
    )
    pk = response.raise_for_status().json()["id"]
    outputs = "".join("\t".join(row) + "\n" for row in ROWS)
    run = site.api.post("runs/", json={"dataset": pk, "label": "Theirs", "text": outputs})
    batch = f"batches/{run.raise_for_status().json()['batch']}/"
    wait_until(lambda: site.api.get(batch).json()["progress"]["status"] == "done")
    return pk


def click_exact_button(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def assert_accessible_and_responsive(page):
    assert_accessible(page)
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def read_settings(site, page):
    return site.api.get(page.url.removeprefix(site.url + "/")).json()["settings"]


def test_the_form_keeps_every_setting_through_an_error_and_an_edit(site, page, dataset):
    site.sign_in(page)
    page.goto(f"{site.url}/datasets/{dataset}/studies/new/")
    assert_accessible_and_responsive(page)
    expect(page.get_by_label("Completion code: finished")).to_be_hidden()
    page.get_by_label("Prolific").check()
    for label, code in [("finished", "A1"), ("no consent", "B2"), ("screened out", "C3")]:
        page.get_by_label(f"Completion code: {label}").fill(code)
    for summary in page.locator("summary").all():
        summary.click()
    for name in ("dropped", "readers", "control"):
        click_exact_button(page, "Add a group")
        page.keyboard.type(name)
    click_exact_button(page, "Remove this group")
    page.locator("#id_groups-2-judgements_per_item").fill("0")
    click_exact_button(page, "Add a practice task")
    page.keyboard.type("It is hot.")
    page.get_by_label("The other sentence").fill("It is cold.")
    page.get_by_label("Answers that pass").fill("meaning: no\nsimplicity: same | simpler")
    click_exact_button(page, "Create draft")
    expect(page.get_by_role("alert")).to_have_text("Correct group 2 below.")
    assert_accessible_and_responsive(page)
    page.locator("#id_groups-2-judgements_per_item").fill("2")
    click_exact_button(page, "Create draft")

    expect(page.get_by_role("region", name="Groups")).to_contain_text("control")
    assert_accessible_and_responsive(page)
    settings = read_settings(site, page)
    assert [(g["name"], g["judgements_per_item"]) for g in settings["groups"]] == [
        ("readers", None),
        ("control", 2),
    ]
    assert settings["practice"][0]["expected"] == {
        "meaning": ["no"],
        "simplicity": ["same", "simpler"],
    }
    page.get_by_role("link", name="Edit").click()
    click_exact_button(page, "Save draft")
    expect(page.get_by_role("button", name="Launch")).to_be_visible()
    assert read_settings(site, page) == settings
    click_exact_button(page, "Launch")
    expect(page.locator("#links code")).to_contain_text(["PROLIFIC_PID"] * 2)
    assert_accessible_and_responsive(page)
    page.get_by_role("link", name="Items").click()
    assert_accessible_and_responsive(page)


def test_validated_candidates_are_adjudicated_and_then_ranked(site, page, dataset):
    site.sign_in(page)
    page.goto(f"{site.url}/datasets/{dataset}/studies/upload/")
    assert_accessible_and_responsive(page)
    text = b"name: Experts\nprotocol: validation\nsystems: Theirs\npilot: yes"
    page.get_by_label("Study file").set_input_files(
        {"name": "s.yaml", "mimeType": "text/plain", "buffer": text}
    )
    click_exact_button(page, "Create draft")
    click_exact_button(page, "Launch")
    expect(page.locator("#links code")).to_have_count(3)
    assert_accessible_and_responsive(page)
    site.run_command("study", "simulate", "Experts")
    page.get_by_role("link", name="Gold", exact=True).click()
    page.get_by_role("link", name="Settle disagreements").click()
    page.get_by_role("link", name="All candidates").click()
    for number, word in enumerate(["big", "huge", "loud"], 1):
        candidate = page.get_by_role("form", name=f"Candidate {number}: {word}")
        candidate.get_by_role("button", name="Reject" if word == "loud" else "Accept").click()
        expect(candidate).to_contain_text("as settled")
    assert_accessible_and_responsive(page)
    page.get_by_role("link", name="Gold", exact=True).click()
    click_exact_button(page, "Make a gold dataset")
    expect(page.get_by_role("link", name="Rank the gold candidates")).to_be_visible()
    assert_accessible_and_responsive(page)
    page.get_by_role("link", name="Rank the gold candidates").click()
    click_exact_button(page, "Create draft")
    page.get_by_role("link", name="Items").click()
    first = page.get_by_role("row").nth(1)
    for word in ("big", "huge"):
        expect(first).to_contain_text(word)
    expect(first).not_to_contain_text("loud")
    page.get_by_role("link", name="Studies").first.click()
    assert_accessible_and_responsive(page)


def test_a_flag_is_reached_from_the_monitor(site, page, dataset):
    study = launch_study(site, dataset)
    annotator = AnnotatorClient(study.links[0])
    annotator.join()
    annotator.answer({}, flag="The second sentence is cut short")
    site.sign_in(page)
    page.goto(f"{site.url}/studies/{study.pk}/monitor/?still=1")
    assert_accessible_and_responsive(page)
    page.get_by_role("link", name="1 flag", exact=True).click()
    expect(page.get_by_role("region", name="Flagged items")).to_contain_text("is cut short")
    assert_accessible_and_responsive(page)


def test_the_form_shows_the_chosen_protocols_settings_and_previews_a_task(site, page, dataset):
    site.sign_in(page)
    page.goto(f"{site.url}/datasets/{dataset}/studies/new/")
    frame = page.frame_locator("iframe[name=task-preview]")
    expect(frame.get_by_text("Do the two sentences mean the same?")).to_be_visible()
    history_length = page.evaluate("history.length")

    choice = page.get_by_label("Which output or candidate is simplest?")
    choice.check()
    expect(frame.get_by_text("with the simplest at the top")).to_be_visible()
    expect(choice).to_be_focused()
    assert page.evaluate("history.length") == history_length
    page.get_by_text("Questions and wording").click()
    expect(page.get_by_label("Allow ties")).to_be_visible()
    expect(page.get_by_label("Also ask which sentences are grammatical")).to_be_hidden()
    assert_accessible_and_responsive(page)
