"""Using the page as a person would, and seeing what it shows."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps
from playwright.sync_api import Locator, Page, Route, expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
PATIENCE_MS = 30_000
THUMB_PX = 44
RESAMPLING_SHARE = 0.04  # Chromium and Pillow shrink sharp edges differently

at_both_sizes = pytest.mark.parametrize(
    "page", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True
)
on_a_phone = pytest.mark.parametrize("page", [PHONE], ids=["phone"], indirect=True)
expect.set_options(timeout=PATIENCE_MS)


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name, exact=True)


def cell(page: Page, name: str) -> Locator:
    return page.locator(f"[data-cell={name}]")


def settle(page: Page) -> None:
    page.wait_for_function("() => !document.querySelector('progress').checkVisibility()")


def press(page: Page, *names: str) -> None:
    for name in names:
        button(page, name).click()
        settle(page)


def upload(page: Page, path: Path, way: str = "Choose a file") -> None:
    with page.expect_file_chooser() as chooser:
        button(page, way).click()
    with page.expect_response("**/v1/read*"):
        chooser.value.set_files(path)
    settle(page)


def type_in(page: Page, text: str) -> None:
    page.get_by_label("Paste a link or a grid").fill(text)
    press(page, "Read it")


def headline(page: Page) -> str:
    return page.locator("#headline").inner_text()


def shows(page: Page) -> str | None:
    return page.locator("#picture").get_attribute("data-shows")


def copied(page: Page) -> list[str]:
    """Copy the puzzle, and paste it back from the real clipboard."""
    press(page, "Copy as text")
    expect(page.get_by_role("status")).to_contain_text("Copied")
    page.evaluate("document.body.append(window.pad = document.createElement('textarea'))")
    page.evaluate("pad.focus()")
    page.keyboard.press("ControlOrMeta+V")
    return page.evaluate("pad.remove(), pad.value").split()


def rows_of(path: Path) -> list[str]:
    return path.with_suffix(".txt").read_text().split()


def difference(page: Page, expected: bytes) -> float:
    """The share of the picture on show that is plainly unlike the expected one."""
    side = 96
    shown = page.locator("#picture").evaluate(
        """async (image, side) => {
            await image.decode();
            const pen = new OffscreenCanvas(side, side).getContext("2d");
            pen.imageSmoothingQuality = "high";
            pen.drawImage(image, 0, 0, side, side);
            return pen.getImageData(0, 0, side, side).data.join();
        }""",
        side,
    )
    pixels = np.array(shown.split(","), int).reshape(side, side, 4)[..., :3]
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(expected))).convert("RGB")
    wanted = np.asarray(upright.resize((side, side), Image.Resampling.BILINEAR), int)
    return float((np.abs(pixels - wanted).max(axis=2) > 40).mean())


def assert_picture_is(page: Page, wanted: bytes, *, rather_than: bytes) -> None:
    assert difference(page, wanted) < min(RESAMPLING_SHARE, difference(page, rather_than))


def doubt(page: Page, picture: Path, doubts: list[dict[str, object]]) -> None:
    """Add doubts to the next reading, since which cells a model doubts is up to the model."""

    def answer(route: Route) -> None:
        response = route.fetch(post_data=picture.read_bytes())
        result = response.json()
        result["boards"][0].update(doubts=doubts, sure=False)
        route.fulfill(response=response, json=result)

    page.route("**/v1/read*", answer, times=1)


def downloaded(page: Page) -> Image.Image:
    with page.expect_download() as download:
        press(page, "Download picture")
    return Image.open(download.value.path()).convert("RGB")
