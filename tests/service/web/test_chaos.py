"""A Chaos Construction on the page."""

import json
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Page, expect

import akari
from tests.service.web.browsing import (
    THUMB_PX,
    assert_picture_is,
    at_both_sizes,
    button,
    cell,
    copied,
    doubt,
    headline,
    on_a_phone,
    press,
    settle,
    shows,
    type_in,
    upload,
)

PUZZLE: dict[str, Any] = {
    "size": 6,
    "lights": [5, 6],
    "givens": {"r2c3": 3, "r3c3": 5},
    "kings": ["r3c3"],
    "arrows": {
        **{name: ["W"] for name in ("r1c3", "r1c5", "r3c4", "r6c6")},
        "r2c1": ["E"],
        "r4c1": ["S"],
        "r4c2": ["E", "S"],
        "r5c3": ["E"],
    },
    "borders": [],
}
SOLUTION = {
    "digits": ["642513", "163254", "435126", "216435", "351642", "524361"],
    "regions": ["AAABBB", "CCABDB", "CEAADB", "CEEEDF", "CEDDDF", "CEFFFF"],
}
CODE = "346-521"


@pytest.fixture
def picture(tmp_path: Path) -> Path:
    return akari.read(json.dumps(PUZZLE)).save(tmp_path / "chaos.png")


def puzzle_on(page: Page) -> dict[str, Any]:
    return json.loads(" ".join(copied(page)))


@at_both_sizes
def test_a_picture_is_solved_and_the_answer_follows_a_correction(page: Page, picture: Path) -> None:
    solved = akari.solve(picture).render()
    upload(page, picture)
    press(page, "Solve")
    assert headline(page) == "Solved"
    expect(page.locator("#code code")).to_have_text(CODE)
    assert_picture_is(page, solved, rather_than=picture.read_bytes())
    cell(page, "r2c3").click()
    press(page, "arrow left")
    assert headline(page) == "No solution"
    expect(page.locator("#code")).to_have_count(0)
    wrong = PUZZLE | {"arrows": PUZZLE["arrows"] | {"r2c3": ["W"]}}
    assert_picture_is(page, akari.solve(picture, grid=wrong).render(), rather_than=solved)
    press(page, "arrow left")
    expect(page.locator("#code code")).to_have_text(CODE)


@on_a_phone
def test_a_thumb_sets_digits_arrows_the_king_borders_and_lights(page: Page) -> None:
    type_in(page, json.dumps({"size": 6, "lights": [5, 6]}))
    cell(page, "r1c2").tap()
    sides = page.locator(".editor button:visible").evaluate_all(
        "keys => keys.flatMap(key => [key.offsetWidth, key.offsetHeight])"
    )
    assert min(sides) >= THUMB_PX
    expect(button(page, "7")).to_be_disabled()
    expect(button(page, "upper border")).to_be_disabled()
    press(page, "4", "5", "king", "arrow down left", "arrow right", "left border", "lower border")
    cell(page, "r2c2").tap()
    press(page, "upper border", "Done", "light 4", "light 6")
    assert puzzle_on(page) == {
        "size": 6,
        "lights": [4, 5],
        "givens": {"r1c2": 5},
        "kings": ["r1c2"],
        "arrows": {"r1c2": ["E", "SW"]},
        "borders": [["r1c1", "r1c2"]],
    }


def test_the_keyboard_sets_every_part_of_a_cell(page: Page) -> None:
    type_in(page, json.dumps(PUZZLE))
    for key in ["6", "9", *"qwedcxzas", "Shift+ArrowRight", "Shift+ArrowDown"]:
        cell(page, "r1c1").press(key)
    cell(page, "r3c3").press("Delete")
    expect(cell(page, "r2c1")).to_have_accessible_name(
        "Row 2, column 1: arrow right and upper border"
    )
    assert puzzle_on(page) == PUZZLE | {
        "givens": {"r1c1": 6, "r2c3": 3},
        "kings": ["r1c1"],
        "arrows": PUZZLE["arrows"] | {"r1c1": ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]},
        "borders": [["r1c1", "r1c2"], ["r1c1", "r2c1"]],
    }


def test_check_and_hint_say_what_they_can_do(page: Page, picture: Path) -> None:
    doubt(page, picture, [{"cell": "r2c1", "read": "E", "or": "E S", "confidence": 0.6}])
    upload(page, picture)
    press(page, "r2c1: with or without arrow down?", "It is right", "Done")
    expect(cell(page, "r2c1")).to_have_accessible_name("Row 2, column 1: arrow right, corrected")
    press(page, "Solve", "Hint")
    assert (headline(page), shows(page)) == ("No hints for this kind", "plain")
    press(page, "Check")
    assert (headline(page), shows(page)) == ("Check needs a filled grid", "plain")


def test_a_filled_grid_is_checked_against_the_corrected_puzzle(page: Page, tmp_path: Path) -> None:
    filled = tmp_path / "filled.json"
    filled.write_text(json.dumps({"puzzle": PUZZLE, "solution": SOLUTION}), "utf-16")
    upload(page, filled)
    press(page, "Check")
    assert headline(page) == "You solved it"
    cell(page, "r1c1").press("1")
    expect(page.locator("#headline")).to_have_text("Not quite right")
    expect(page.locator("#details")).to_contain_text("r1c1")


def test_the_sample_has_a_solution_code(page: Page) -> None:
    press(page, "Chaos", "Solve")
    assert headline(page) == "Solved"
    expect(page.locator("#code code")).to_contain_text("-")


def test_the_kind_can_be_chosen(page: Page, picture: Path) -> None:
    upload(page, picture)
    kind = page.get_by_label("Read it as")
    expect(kind).to_have_value("chaos")
    press(page, "Adjust corners")
    page.get_by_label("Kind of puzzle").select_option(label="Akari")
    press(page, "Read this grid")
    expect(kind).to_have_value("akari")
    assert len(copied(page)) == PUZZLE["size"]
    kind.select_option(label="Chaos Construction")
    settle(page)
    press(page, "Solve")
    expect(page.locator("#code code")).to_have_text(CODE)
