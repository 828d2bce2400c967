"""Double clicks and reloads. Without the page's script, both clicks reach the server."""

import pytest
from playwright.sync_api import expect

from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.remote import launch_study, upload_runs

pytestmark = pytest.mark.slow

JUDGEMENTS = b"item,annotator,answer\n1,a,yes\n1,b,no\n2,a,no\n2,b,no\n"
UPLOADED_FILE = {"name": "judgements.csv", "mimeType": "text/csv", "buffer": JUDGEMENTS}
LATENCY = {"offline": False, "latency": 600, "downloadThroughput": -1, "uploadThroughput": -1}


@pytest.fixture(scope="module")
def dataset(site):
    return upload_runs(site)


def count_rows(site, table):
    return site.query(f"SELECT COUNT(*) FROM {table}")[0][0]


def count_rows_added_by_double_click(site, page, button_name, table):
    """Emulate enough latency that both clicks occur before the navigation."""
    initial_count, session = count_rows(site, table), page.context.new_cdp_session(page)
    button = page.get_by_role("button", name=button_name, exact=True).first
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", LATENCY)
    with page.expect_event("load"):
        button.dblclick(delay=150)
    session.detach()
    return count_rows(site, table) - initial_count


@pytest.mark.parametrize("has_script", [True, False])
def test_a_double_click_creates_one_of_each(site, page, dataset, has_script):
    def assert_one_row_added(button_name, table):
        assert count_rows_added_by_double_click(site, page, button_name, table) == 1
        expect(page.get_by_text("already been submitted")).to_have_count(int(not has_script))

    if not has_script:
        page.route("**/lexeval.js", lambda route: route.abort())
    site.sign_in(page)
    study = launch_study(site, dataset, protocol="suggestion", judgements_per_item=1)
    annotator = AnnotatorClient(study.links[0])
    annotator.join()
    annotator.answer({"suggestion": "announce"})

    page.goto(f"{site.url}/studies/{study.pk}/")
    page.get_by_text("Top up with more seats").click()
    assert_one_row_added("Add seats", "studies_seat")

    page.goto(f"{site.url}/studies/{study.pk}/gold/")
    assert_one_row_added("Make a gold dataset", "datasets_dataset")

    page.goto(f"{site.url}/datasets/{dataset}/")
    page.get_by_role("link", name="Run systems").first.click()
    assert_one_row_added("Launch batch", "runs_batch")

    page.get_by_role("link", name="Outside judgements").click()
    page.locator("[name=file]").set_input_files(UPLOADED_FILE)
    page.get_by_role("button", name="Preview").click()
    assert_one_row_added("Make the report", "external_judgements_upload")


def test_a_double_click_and_a_reload_create_one_token(site, page):
    site.sign_in(page)
    page.get_by_role("link", name="Account").click()
    page.get_by_label("What the token is for").fill("Once")
    assert count_rows_added_by_double_click(site, page, "Make a token", "accounts_apitoken") == 1
    expect(page.get_by_text("Copy the token now")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Revoke Once")).to_have_count(1)
