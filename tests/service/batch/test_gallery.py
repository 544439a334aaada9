"""index.html in Chromium, opened from the disk."""

import os
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect, sync_playwright

import akari
from akari.service.batch.folder import Folder
from akari.service.batch.gallery import gallery
from akari.service.batch.record import Record, Stamp
from tests.service.batch.batches import PUZZLE, grids, write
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


def test_names_stay_text_and_every_board_shows(page, here, samples, tmp_path):
    write(tmp_path / "in", {MARKUP: PUZZLE, os.fsdecode(b"a\xff"): PUZZLE, "z": "no puzzle"})
    shutil.copy(samples / "sheet.pdf", tmp_path / "in")
    here("batch", "in", "-o", "out", status=3)

    page.goto((tmp_path / "out/index.html").as_uri())

    names = ["in/z", f"in/{MARKUP}", "in/a\\udcff", "in/sheet.pdf", "in/sheet.pdf"]
    assert page.locator(".name").all_text_contents() == names
    expect(page.locator("img")).to_have_count(4)
    for image in page.locator("img").all():
        image.scroll_into_view_if_needed()
        expect(image).not_to_have_js_property("naturalWidth", 0)


def test_a_card_has_its_grid_link_repeats_and_a_command_that_works(page, here, tmp_path):
    write(Path("in"), {"it's $a": f"1.\n\n{PUZZLE}", "b": "1*.\n..#\n"})
    here("batch", "in", "-o", "out")
    page.goto((tmp_path / "out/index.html").as_uri())
    card = page.locator("#cards li", has_text="board 2").filter(has_text="Same as in/b")

    expect(card.locator(".summary")).to_have_text("One solution.")
    expect(card.locator(".repeats")).to_contain_text("Same as in/b.")
    assert card.locator(".grid").text_content() == PUZZLE.strip()
    assert here("read", card.locator(".play").get_attribute("href")).stdout == PUZZLE
    here(*shlex.split(card.locator(".command").text_content().replace("r1c1=1", "r1c2=x"))[1:])
    assert grids(Path("out"))["in/it's $a"] == ["1.", "1x./..#"]
    card.get_by_role("button", name="Show all 2").click()
    expect(page.locator(".name")).to_have_text(["in/b", "in/it's $a"])


def test_thousands_are_paged_and_filtered_with_the_doubtful_first(page, tmp_path):
    (board,) = akari.solve(".").to_dict()["boards"]
    errors = {0: "no-board", 1_500: "damaged"}

    def record(number: int) -> Record:
        error = number in errors and {"code": errors[number], "message": "</script>"}
        boards = [] if error else [board | {"sure": number != 1_900}]
        answer = {"source": f"{number}.png", "error": error, "warnings": [], "boards": boards}
        return Record(answer, Stamp("0", 0))

    index = tmp_path / "index.html"
    index.write_bytes(b"".join(gallery(map(record, range(2_000)), Folder(tmp_path))))
    page.goto(index.as_uri())
    names = page.locator(".name")

    assert names.all_text_contents()[:3] == ["1900.png", "1500.png", "1.png"]
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_have_text("121\N{EN DASH}240 of 2,000")
    page.get_by_role("searchbox").fill("00.png")
    expect(names).to_have_count(19)
    page.get_by_role("searchbox").fill("0.png found")
    expect(names).to_have_text(["0.png"])
    page.get_by_role("button", name="Unsure").click()
    expect(page.get_by_role("status")).to_have_text("Nothing matches.")
    page.get_by_role("searchbox").fill("")
    expect(names).to_have_text(["1900.png"])
    expect(page.locator("#outcomes button").last).to_contain_text("no-board")
