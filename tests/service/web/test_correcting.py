"""Correcting the grid on the page, by thumb and keyboard."""

from pathlib import Path

from playwright.sync_api import Page, expect

import akari
from tests.service.web.browsing import (
    THUMB_PX,
    assert_picture_is,
    at_both_sizes,
    cell,
    copied,
    doubt,
    headline,
    on_a_phone,
    press,
    rows_of,
    type_in,
    upload,
)


@at_both_sizes
def test_a_tap_corrects_a_cell_and_the_picture_follows(page: Page, samples: Path) -> None:
    picture = samples / "half-played.png"
    upload(page, picture)
    press(page, "Check")
    assert headline(page) == "Not quite right"
    expect(page.locator("#details")).to_contain_text("The bulb at r6c1 is wrong")
    cell(page, "r6c1").click()
    press(page, "empty", "Done")
    assert headline(page) == "No mistakes so far"
    rows = rows_of(picture)
    rows[5] = rows[5].replace("*", ".")
    mended = akari.check(picture, grid=rows).render()
    assert_picture_is(page, mended, rather_than=akari.check(picture).render())
    press(page, "Undo")
    assert headline(page) == "Not quite right"


def test_a_correction_settles_only_its_own_doubt(page: Page, samples: Path) -> None:
    doubts = [
        {"cell": "r1c8", "read": "2", "or": "3", "confidence": 0.6},
        {"cell": "r2c3", "read": "0", "or": "#", "confidence": 0.7},
    ]
    doubt(page, samples / "photo.jpg", doubts)
    upload(page, samples / "photo.jpg")
    expect(page.locator("#marks .doubt")).to_have_count(2)
    press(page, "r1c8: clue 2 or clue 3?", "clue 2", "Done", "Solve")
    expect(cell(page, "r1c8")).to_have_accessible_name("Row 1, column 8: clue 2, corrected")
    expect(cell(page, "r2c3")).to_have_accessible_name("Row 2, column 3: clue 0, doubtful")
    expect(page.locator("#marks .doubt")).to_have_count(1)
    assert headline(page) == "Solved, if the grid is read right"


@on_a_phone
def test_a_large_board_grows_to_fit_a_thumb(page: Page) -> None:
    type_in(page, "\n".join(["." * 25] * 25))
    cell(page, "r13c13").tap()
    assert cell(page, "r13c14").bounding_box()["width"] >= THUMB_PX
    expect(cell(page, "r13c14")).to_be_in_viewport(ratio=0.9)
    cell(page, "r13c14").tap()
    press(page, "clue 3", "Done")
    assert copied(page)[12] == "." * 13 + "3" + "." * 11


def test_the_keyboard_corrects_cells_and_the_answer_is_announced(page: Page) -> None:
    type_in(page, "1../..#")
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("No mistakes so far")
    for key in ["Tab", "Tab", "ArrowDown", "*", "ArrowUp", "ArrowRight", "ArrowRight"]:
        page.keyboard.press(key)
    for key in ["Enter", "Tab", "Enter", "Escape"]:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("You solved it")
    expect(cell(page, "r1c3")).to_be_focused()
