"""One server and one Chromium for all the page's tests, as they are over plain HTTP."""

import shutil
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

from tests.service.page.browsing import DESKTOP, OFFLINE, PATIENCE_MS, QUIET
from tests.service.serving import serving

PLAIN_HTTP = "delete Navigator.prototype.clipboard; delete Navigator.prototype.mediaDevices;"


@pytest.fixture(scope="package")
def address(akari_command: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    with serving(akari_command, tmp_path_factory.mktemp("page")) as server:
        yield str(server.client.base_url)


@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + OFFLINE)


@pytest.fixture
def page(browser: Browser, address: str, request: pytest.FixtureRequest) -> Iterator[Page]:
    """It fails the test on a script error, a breach of the CSP or a page wider than the screen."""
    device = getattr(request, "param", DESKTOP)
    with browser.new_context(**device) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(PLAIN_HTTP)
        page = context.new_page()
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: faults.append(said.text) if said.type == "error" else None)
        page.goto(address)
        yield page
        assert [fault for fault in faults if "Failed to load resource" not in fault] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
