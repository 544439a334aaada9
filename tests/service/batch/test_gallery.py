"""index.html in Chromium, opened from the disk."""

import os
import shutil
from collections.abc import Iterator

import pytest
from playwright.sync_api import Page, expect, sync_playwright

from akari.service.batch.gallery import gallery
from akari.service.batch.record import Record, Stamp
from tests.service.batch.batches import PUZZLE, write
from tests.service.web.browsing import OFFLINE, QUIET

MARKUP = "<img src=x onerror=alert(1)><!--<script> #1? 100% '\"灯"


@pytest.fixture(scope="module")
def page() -> Iterator[Page]:
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET + OFFLINE).new_page()
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda got: got.url.startswith("file:") or faults.append(got.url))
        yield page
        assert not faults


def test_names_stay_text_and_every_overlay_shows(page, run_akari, samples, tmp_path):
    write(tmp_path / "in", {MARKUP: PUZZLE, os.fsdecode(b"a\xff"): PUZZLE, "z": "no puzzle"})
    shutil.copy(samples / "sheet.pdf", tmp_path / "in")
    run_akari("batch", "in", "-o", "out", "--jobs", "1")

    page.goto((tmp_path / "out/index.html").as_uri())

    names = ["in/z", f"in/{MARKUP}", "in/a\\udcff", "in/sheet.pdf"]
    assert sorted(page.locator(".name").all_text_contents()) == sorted(names)
    expect(page.locator(".name").first).to_have_text("in/z")
    expect(page.locator("img")).to_have_count(3)
    for image in page.locator("img").all():
        image.scroll_into_view_if_needed()
        expect(image).not_to_have_js_property("naturalWidth", 0)


def test_ten_thousand_are_paged_and_filtered_with_the_doubtful_first(page, tmp_path):
    def record(number: int) -> Record:
        board = {"grid": ["."], "sure": number != 9_000, "status": "unique", "verdict": None}
        error = {"code": "damaged", "message": "</script>"} if number == 9_500 else None
        answer = {"source": f"{number}.png", "error": error, "warnings": []}
        return Record({**answer, "boards": [{**board, "mistakes": []}]}, Stamp("0", 0))

    index = tmp_path / "index.html"
    index.write_bytes(b"".join(gallery(map(record, range(10_000)), tmp_path, "solve", 10_000)))
    page.goto(index.as_uri())
    names = page.locator(".name")

    assert names.all_text_contents()[:3] == ["9500.png", "9000.png", "0.png"]
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_have_text("121\N{EN DASH}240 of 10,000")
    page.get_by_role("searchbox").fill("7777")
    expect(names).to_have_text(["7777.png"])
    page.get_by_role("button", name="Unsure").click()
    expect(page.get_by_role("status")).to_have_text("Nothing matches.")
    page.get_by_role("searchbox").fill("")
    expect(names).to_have_text(["9000.png"])
