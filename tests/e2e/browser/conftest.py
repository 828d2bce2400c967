import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.installation import Installation, create_scratch_database

CHROMIUM_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def site(tmp_path_factory, broker_url):
    """`lexeval serve` with its workers, on DATABASE_URL and CELERY_BROKER_URL if they are set."""
    with (
        create_scratch_database(os.environ.get("DATABASE_URL")) as database,
        Installation(tmp_path_factory.mktemp("site"), database, broker_url) as site,
    ):
        yield site


# Playwright runs an event loop while it is open, and Django rejects ORM queries in that thread.
# It is therefore closed after each module, and these tests use only HTTP, commands and raw SQL.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # The headless shell comes first: it opens a context in a third of the CPU time.
        names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            if os.environ.get("CI"):
                pytest.fail("Chromium is missing")
            pytest.skip("needs Chromium: install it, or run `playwright install chromium`")
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_ARGUMENTS)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A page in a new context. An uncaught exception or a CSP violation fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on(
        "console", lambda message: "Security Policy" in message.text and errors.append(message.text)
    )
    yield page
    context.close()
    assert not errors
