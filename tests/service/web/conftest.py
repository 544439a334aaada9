"""One server and one Chromium for all the page's tests, as they are over plain HTTP."""

import shutil
from collections.abc import Callable, Iterator
from typing import Any

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

from tests.service.serving import serving
from tests.service.web.browsing import DESKTOP, OFFLINE, PATIENCE_MS, QUIET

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


@pytest.fixture(scope="package")
def tab_for(browser: Browser) -> Callable[..., tuple[Page, list[str]]]:
    """One tab for each width, with its errors. A new one costs Chromium a new process."""
    tabs: dict[int, tuple[Page, list[str]]] = {}

    def tab(device: dict[str, Any]) -> tuple[Page, list[str]]:
        if (width := device["viewport"]["width"]) not in tabs:
            tabs[width] = _new_tab(browser, device)
        return tabs[width]

    return tab


def _new_tab(browser: Browser, device: dict[str, Any]) -> tuple[Page, list[str]]:
    context = browser.new_context(**device)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(PLAIN_HTTP)
    page = context.new_page()
    faults: list[str] = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda said: faults.append(said.text) if said.type == "error" else None)
    return page, faults


@pytest.fixture
def page(
    tab_for: Callable[..., tuple[Page, list[str]]], address: str, request: pytest.FixtureRequest
) -> Iterator[Page]:
    """It fails the test on a script error, a breach of the CSP or a page wider than the screen."""
    device = getattr(request, "param", DESKTOP)
    page, faults = tab_for(device)
    faults.clear()
    page.goto(address)
    yield page
    page.unroute_all(behavior="ignoreErrors")
    assert [fault for fault in faults if "Failed to load resource" not in fault] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
