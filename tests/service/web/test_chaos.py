"""A Chaos Construction on the page."""

import json

import pytest
from playwright.sync_api import expect

import akari
from tests.service.web.browsing import (
    DESKTOP,
    button,
    cell,
    copied,
    headline,
    misread,
    on,
    press,
    tap,
    told,
    type_in,
    upload,
)

PUZZLE = {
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
def picture(tmp_path):
    return akari.read(json.dumps(PUZZLE)).save(tmp_path / "chaos.png")


def puzzle_on(page):
    return json.loads(" ".join(copied(page)))


def test_a_picture_is_solved_and_the_answer_follows_a_correction(page, picture):
    upload(page, picture)
    press(page, "Solve", "Correct")
    expect(told(page)).to_contain_text(CODE)
    expect(cell(page, "r1c1")).to_have_accessible_name("Row 1, column 1: 6 and lower border")
    tap(page, "r2c3")
    press(page, "arrow left")
    expect(headline(page)).to_have_text("No solution")
    press(page, "arrow left")
    expect(told(page)).to_contain_text(CODE)


def test_a_thumb_sets_digits_arrows_the_king_borders_and_lights(page):
    type_in(page, json.dumps({"size": 6, "lights": [5, 6]}))
    press(page, "Correct")
    tap(page, "r1c2")
    expect(button(page, "upper border")).to_be_disabled()
    press(page, "4", "5", "king", "arrow down left", "arrow right", "left border", "lower border")
    tap(page, "r2c2")
    press(page, "upper border", "light 4", "light 6")
    assert puzzle_on(page) == {
        "size": 6,
        "lights": [4, 5],
        "givens": {"r1c2": 5},
        "kings": ["r1c2"],
        "arrows": {"r1c2": ["E", "SW"]},
        "borders": [["r1c1", "r1c2"]],
    }


@on(desktop=DESKTOP)
def test_the_keyboard_sets_every_part_of_a_cell(page):
    type_in(page, json.dumps(PUZZLE))
    press(page, "Correct")
    for key in ["6", "9", *"qwedcxzas", "Shift+ArrowRight", "Shift+ArrowDown"]:
        cell(page, "r1c1").press(key)
    cell(page, "r3c3").press("Delete")
    assert puzzle_on(page) == PUZZLE | {
        "givens": {"r1c1": 6, "r2c3": 3},
        "kings": ["r1c1"],
        "arrows": PUZZLE["arrows"] | {"r1c1": ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]},
        "borders": [["r1c1", "r1c2"], ["r1c1", "r2c1"]],
    }


def test_a_doubt_is_settled_and_check_and_hint_say_what_they_can_do(page, picture):
    doubts = [{"cell": "r2c1", "read": "E", "or": "E S", "confidence": 0.6}]
    misread(page, picture, doubts=doubts, unsure=["doubts"])
    upload(page, picture)
    press(page, "r2c1", "arrow right")
    expect(cell(page, "r2c1")).to_have_accessible_name("Row 2, column 1: arrow right, corrected")
    press(page, "Hint")
    expect(headline(page)).to_have_text("No hints for this kind")
    press(page, "Check")
    expect(headline(page)).to_have_text("Check needs a filled grid")


def test_a_filled_grid_is_checked_against_the_corrected_puzzle(page, tmp_path):
    filled = tmp_path / "filled.json"
    filled.write_text(json.dumps({"puzzle": PUZZLE, "solution": SOLUTION}), "utf-16")
    upload(page, filled)
    press(page, "Check", "Correct")
    expect(headline(page)).to_have_text("You solved it")
    cell(page, "r1c1").press("1")
    expect(headline(page)).to_have_text("Not quite right")
    expect(told(page)).to_contain_text("r1c1")


def test_the_kind_can_be_chosen_and_that_undone(page, picture):
    upload(page, picture)
    press(page, "Save and more", "Adjust corners or kind")
    page.get_by_label("Read it as").select_option(label="Akari")
    press(page, "Read this board")
    assert len(copied(page)) == PUZZLE["size"]
    press(page, "Undo")
    assert puzzle_on(page) == PUZZLE
