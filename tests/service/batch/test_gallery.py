"""index.html in Chromium, opened from the disk."""

import os
import shlex
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import Page, expect, sync_playwright

import akari
from akari.service.batch.facts import facts_of
from akari.service.batch.folder import Folder
from akari.service.batch.gallery import Gallery
from akari.service.batch.record import Record
from akari.service.batch.table import rows_of
from tests.service.batch.batches import PUZZLE, grids, write
from tests.service.web.browsing import OFFLINE, QUIET
from training.plain import plain_sheet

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
    card = page.locator(".card", has_text="board 2").filter(has_text="Same as in/b")

    expect(card.locator(".summary")).to_have_text("One solution.")
    expect(card.locator(".repeats")).to_contain_text("Same as in/b.")
    assert card.locator(".grid").text_content() == PUZZLE.strip()
    assert here("read", card.locator(".play").get_attribute("href")).stdout == PUZZLE
    here(*shlex.split(card.locator(".command").text_content().replace("r1c1=1", "r1c2=x"))[1:])
    assert grids(Path("out"))["in/it's $a"] == ["1.", "1x./..#"]
    card.get_by_role("button", name="Show all 2").click()
    expect(page.locator(".name")).to_have_text(["in/b", "in/it's $a"])


def test_a_pile_shows_names_scores_and_what_a_teacher_counts(page, here, tmp_path):
    (solved,) = akari.solve(akari.generate("7x7", seed=1)).boards
    sheets = [Image.new("RGB", (420, 600), "white") for _ in range(4)]
    for sheet, rows in zip(sheets, [solved.solution, solved.grid, solved.solution], strict=False):
        sheet.paste(plain_sheet(rows, 36).image, (60, 200))
    for sheet in sheets[1:]:
        ImageDraw.Draw(sheet).text((40, 30), "Name: Ada", "black", font_size=24)
    sheets[0].save("pile.pdf", save_all=True, append_images=sheets[1:], quality=90)
    here("batch", "pile.pdf", "-o", "out", "--check", status=1)
    here("correct", "out", "pile.pdf", "--board", "3", "--accept", status=1)

    page.goto((tmp_path / "out/index.html").as_uri())

    counts = ["all4", "unfinished1", "right2", "not found1"]
    expect(page.locator("#outcomes button")).to_have_text(counts)
    expect(page.locator("#review code")).to_have_text("akari review out")
    bulbs = "".join(solved.solution).count("*")
    expect(page.locator(".score b")).to_have_text([f"{n} of {bulbs}" for n in (0, bulbs, bulbs)])
    expect(page.locator(".card", has_text="corrected")).to_contain_text(["page 3"])
    expect(page.locator(".card:has(.strip)")).to_contain_text(["page 2", "page 3"])
    expect(page.locator(".card.no-board:has(img)")).to_contain_text("page 4")


def test_thousands_are_paged_filtered_and_sorted_and_back_keeps_the_place(page, tmp_path):
    boards, gallery = akari.solve(".\n\n1.").boards, Gallery(Folder(tmp_path))
    errors = {0: akari.NoBoardError("No puzzle found"), 1_500: akari.DamagedError("</script>")}
    for number in range(2_000):
        board = replace(boards[number % 500 == 7], number=1, unsure=["cut"] * (number == 1_900))
        result = akari.Result(source=f"{number}.png", boards=[board])
        result = result.from_error(result.source, errors[number]) if number in errors else result
        facts, taken = [facts_of(each, []) for each in result.boards], f"{3999 - number}-01-01"
        record = Record(boards=facts, taken=taken, overlay="other.html").changed(result.to_dict())
        gallery.add(record, record.result, rows_of(record, record.result))
    (tmp_path / "index.html").write_bytes(gallery.page(0))
    (tmp_path / "other.html").write_text("An overlay")
    page.goto((tmp_path / "index.html").as_uri())
    names, status = page.locator(".name"), page.get_by_role("status")

    assert names.all_text_contents()[:3] == ["1900.png", "1500.png", "1.png"]
    page.get_by_role("button", name="solved").click()
    page.get_by_role("button", name="Next").click()
    page.locator(".picture").nth(60).click()
    page.wait_for_url("**/other.html")
    page.go_back()
    expect(status).to_have_text("121\N{EN DASH}240 of 1,997")
    expect(page.locator(".picture").nth(60)).to_be_in_viewport()

    page.get_by_role("combobox").select_option("Oldest first")
    expect(names.first).to_have_text("1999.png")
    page.get_by_role("combobox").select_option("Grouped by puzzle")
    page.get_by_role("searchbox").fill("507.png")
    expect(names).to_have_text(["507.png", "1507.png"])
    expect(page.locator("h2")).to_contain_text(["4 boards"])
    page.get_by_role("button", name="unsure").click()
    expect(status).to_have_text("Nothing matches.")
