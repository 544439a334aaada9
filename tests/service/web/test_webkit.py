"""A second engine: WebKit, as on an iPhone."""

import os
import shutil
import socket
import subprocess
from contextlib import suppress

import psutil
import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.service.serving import PATIENCE_SECONDS, wait_until


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("WebKit's driver or Xvfb is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    environment = os.environ | {"HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with psutil.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: is_listening(port))
            options = webdriver.WebKitGTKOptions()
            with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
                driver.implicitly_wait(PATIENCE_SECONDS)
                yield driver
        finally:
            for each in process.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    each.terminate()


def test_a_photo_is_played_kept_and_solved(webkit, address):
    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, selector)

    def press(name):
        webkit.find_element(By.XPATH, f"//button[normalize-space()='{name}']").click()

    def tap(cell):
        """By its place, since the driver refuses to click a part of an SVG."""
        script = "return arguments[0].getBoundingClientRect().toJSON()"
        box = webkit.execute_script(script, find(f"[data-cell={cell}]"))
        actions = ActionBuilder(webkit)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        actions.pointer_action.move_to_location(*middle).click()
        actions.perform()

    def says(*headlines):
        WebDriverWait(webkit, PATIENCE_SECONDS, 0.05).until(
            lambda _: find(".answer h2").get_attribute("textContent") in headlines
        )

    webkit.get(address)
    press("To solve")
    find("[data-shows=board]")
    # Any empty cell beside the 0 that is not in doubt.
    beside = ("r1c3", "r2c2", "r2c4", "r3c3")
    wrong = find(", ".join(f"[data-cell={name}][aria-label$=empty]" for name in beside))
    tap(name := wrong.get_attribute("data-cell"))
    press("Check")
    says("Not quite right", "There may be a mistake")
    webkit.refresh()
    find(f"[data-shows=board] [data-cell={name}][aria-label*=': bulb']")
    press("Solve")
    press("Show the solution")
    says("The solution")
    find("[aria-label^='Row 1, column 1: bulb']")
