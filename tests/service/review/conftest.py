import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.service.batch.conftest import here  # noqa: F401
from tests.service.web.browsing import OFFLINE, PATIENCE_MS, QUIET

LAPTOP = {"width": 1366, "height": 680}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + OFFLINE)


@pytest.fixture
def page(browser):
    """It fails the test on a script error or a breach of the CSP."""
    page, faults = browser.new_page(viewport=LAPTOP, reduced_motion="reduce"), []
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda said: faults.append(said.text) if said.type == "error" else None)
    yield page
    page.close()
    assert [fault for fault in faults if "Failed to load resource" not in fault] == []
