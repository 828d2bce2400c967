"""The annotator's page in Chromium: its transfer size, and task latency on a slow network."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import Ratio, report
from playwright.sync_api import Page, sync_playwright

from tests.annotations.questionnaires.remote import launch_study, upload_runs
from tests.e2e.browser.annotating import measure_page_bytes, start_tasks
from tests.installation import Installation

LATENCY_MS, TASKS = 300, 30

# From the press of Next until the frame with the next task has been painted.
SUBMIT_SCRIPT = """async () => {
    for (const question of document.querySelectorAll("fieldset")) question.elements[0].click();
    const before = counter.textContent, start = performance.now();
    document.getElementById("next").click();
    do await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    while (counter.textContent === before || task.hidden);
    return performance.now() - start;
}"""


def time_tasks(page: Page) -> list[float]:
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    profile = {
        "offline": False,
        "latency": LATENCY_MS,
        "downloadThroughput": -1,
        "uploadThroughput": -1,
    }
    network.send("Network.emulateNetworkConditions", profile)
    delays = []
    for _ in range(TASKS):
        delays.append(page.evaluate(SUBMIT_SCRIPT))
        page.wait_for_timeout(LATENCY_MS)
    return delays


def main() -> None:
    with (
        TemporaryDirectory() as home,
        Installation(Path(home)) as site,
        sync_playwright() as playwright,
    ):
        study = launch_study(site, upload_runs(site, TASKS))
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start_tasks(page, study.links[0])
        size, delays = measure_page_bytes(page), time_tasks(page)
    timing = f"median {median(delays):.0f} ms, longest {max(delays):.0f} ms, of {TASKS}"
    report(
        [
            Ratio("Annotator's page, KB uncompressed", size / 1000, at_most=50),
            Ratio(
                f"Next task over {LATENCY_MS} ms of latency",
                median(delays) / LATENCY_MS,
                at_most=0.1,
                detail=timing,
            ),
        ]
    )


if __name__ == "__main__":
    main()
