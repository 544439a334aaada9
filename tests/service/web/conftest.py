"""One server and one Chromium for all the page's tests."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.service.serving import serving
from tests.service.web.browsing import OFFLINE, PATIENCE_MS, PHONE, QUIET

PLAIN_HTTP = "delete Navigator.prototype.clipboard; delete Navigator.prototype.mediaDevices;"


@pytest.fixture(scope="package")
def address(akari_command, tmp_path_factory):
    with serving(akari_command, tmp_path_factory.mktemp("page")) as server:
        yield str(server.client.base_url).rstrip("/")


@pytest.fixture(scope="package")
def video(tmp_path_factory):
    """The file that Chromium plays as its camera. It opens it anew each time that is turned on."""
    return tmp_path_factory.mktemp("camera") / "video.y4m"


@pytest.fixture(scope="package")
def browser(video):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed.")
    camera = [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={video}",
        "--deny-permission-prompts",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + OFFLINE + camera)


@pytest.fixture(scope="package")
def tab_for(browser):
    """One tab for each device, with its errors. A new one costs Chromium a new process."""
    tabs = {}

    def tab(device):
        if str(device) not in tabs:
            tabs[str(device)] = _new_tab(browser, **device)
        return tabs[str(device)]

    return tab


def _new_tab(browser, secure=False, **device):
    """Unless it is `secure`, it lacks what a phone lacks over plain HTTP."""
    context = browser.new_context(reduced_motion="reduce", **device)
    context.set_default_timeout(PATIENCE_MS)
    if not secure:
        context.add_init_script(PLAIN_HTTP)
    page = context.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda said: faults.append(said.text) if said.type == "error" else None)
    return page, faults


@pytest.fixture
def page(tab_for, address, request):
    """It fails the test on a script error, a breach of the CSP or a page wider than the screen."""
    device = getattr(request, "param", PHONE)
    page, faults = tab_for(device)
    faults.clear()
    stored = {"origin": address, "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", stored)
    page.emulate_media(color_scheme="light")
    page.goto(address)
    yield page
    page.evaluate("sessionStorage.clear()")
    page.unroute_all(behavior="ignoreErrors")
    assert [fault for fault in faults if "Failed to load resource" not in fault] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
