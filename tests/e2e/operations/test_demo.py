import re

import httpx
import pytest

from tests.annotations.questionnaires.client import AnnotatorClient
from tests.installation import Installation, wait_until

pytestmark = pytest.mark.slow


def read_links(site, start_count):
    wait_until(lambda: site.log.read_text().count("Ctrl+C") == start_count, description="the links")
    return re.findall(r"http://\S+", site.log.read_text())[-2:]


def test_the_demo_serves_a_report_and_an_open_study_and_is_idempotent(
    tmp_path, database_url, broker_url
):
    site = Installation(tmp_path / "home", database_url, broker_url)
    for start_count in (1, 2):
        site.start("demo")
        try:
            sign_in_url, study_url = read_links(site, start_count)
            annotator = AnnotatorClient(study_url)
            assert annotator.join()
            annotator.answer()
            with httpx.Client(base_url=site.url, follow_redirects=True, timeout=120) as browser:
                browser.get(sign_in_url)
                home = browser.post(
                    sign_in_url, headers={"X-CSRFToken": browser.cookies["csrftoken"]}
                )
                assert "Demo sentences in Spanish" in home.text
                assert browser.get("/static/lexeval.css").is_success
                studies = browser.get("/api/studies/").json()["results"]
                assert [study["name"] for study in studies] == [
                    "demo-es",
                    "demo-es-simulated-rating",
                    "demo-es-simulated-pilot",
                ]
                report = browser.get(f"/studies/{studies[2]['id']}/report/").text
                assert all(word in report for word in ["simulated", "lexsis", "Fleiss"])
                assert "Mean fluency" in browser.get(f"/studies/{studies[1]['id']}/report/").text
        finally:
            site.stop()
    query = "SELECT COUNT(*) FROM questionnaires_annotator WHERE NOT simulated"
    assert site.query(query) == [(2,)]
