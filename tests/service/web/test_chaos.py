"""A Chaos Construction on the page."""

import json

import pytest
from playwright.sync_api import expect

import akari
from tests.service.web.browsing import (
    DESKTOP,
    SIDEWAYS,
    button,
    cell,
    copied,
    doubt,
    headline,
    on,
    press,
    settle,
    signs,
    tap,
    told,
    type_in,
    upload,
    upload_read_as,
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
    upload_read_as(page, picture, puzzle=PUZZLE)
    press(page, "Solve", "Correct")
    expect(told(page)).to_contain_text(CODE)
    expect(cell(page, "r1c1")).to_have_accessible_name(
        "Row 1, column 1: your 6 and your border below"
    )
    expect(told(page)).to_contain_text("column 6 from the top")
    tap(page, "r2c3")
    press(page, "arrow left")
    expect(headline(page)).to_have_text("Is it read right?")
    press(page, "arrow left")
    expect(told(page)).to_contain_text(CODE)


def test_a_thumb_sets_digits_arrows_the_king_borders_and_lights(page):
    type_in(page, json.dumps({"size": 6, "lights": [5, 6]}))
    press(page, "Correct")
    tap(page, "r1c2")
    expect(button(page, "border above")).to_be_disabled()
    press(page, "4", "5", "king", "arrow down and left", "arrow right")
    press(page, "border on the left", "border below")
    tap(page, "r2c2")
    press(page, "border above", "light 4", "light 6")
    assert puzzle_on(page) == {
        "size": 6,
        "lights": [4, 5],
        "givens": {"r1c2": 5},
        "kings": ["r1c2"],
        "arrows": {"r1c2": ["E", "SW"]},
        "borders": [["r1c1", "r1c2"]],
    }


@on(sideways=SIDEWAYS)
def test_the_largest_keypad_leaves_the_answer_and_its_button_in_sight(page):
    type_in(page, json.dumps(PUZZLE))
    press(page, "Solve", "Correct")
    hide, undo = (button(page, name) for name in ("Hide it", "Undo"))
    assert hide.bounding_box()["y"] + hide.bounding_box()["height"] < undo.bounding_box()["y"]
    for part in (hide, undo, button(page, "light 6")):
        expect(part).to_be_in_viewport(ratio=0.99)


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


def tap_side(page, name, across, down):
    box = cell(page, name).locator("rect").first.bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
    settle(page)


def test_the_players_digits_borders_and_joins_are_their_own_and_can_be_undone(page):
    type_in(page, json.dumps(PUZZLE))
    tap(page, "r2c3")
    expect(button(page, "1")).to_be_disabled()
    tap(page, "r1c1")
    press(page, "6", "border below", "border on the right", "border on the right")
    tap_side(page, "r1c4", 0.07, 0.5)
    cell(page, "r1c2").press("4")
    cell(page, "r1c2").press("Shift+ArrowDown")
    press(page, "Undo")
    progress = {
        "digits": ["64....", *["......"] * 5],
        "borders": [["r1c1", "r2c1"], ["r1c3", "r1c4"]],
        "joins": [["r1c1", "r1c2"]],
    }
    assert puzzle_on(page) == {"puzzle": PUZZLE, "progress": progress}
    press(page, "Solve")
    expect(page.get_by_role("dialog")).to_contain_text("Show the solution?")
    press(page, "Check my work")
    expect(headline(page)).to_have_text("No mistakes so far")
    press(page, "Save and more")
    link = page.get_by_role("link", name="Play online at Penpa+")
    expect(link).to_be_enabled()
    assert akari.read(link.get_attribute("href")).boards[0].progress == progress


def test_what_is_wrong_is_marked_and_taken_out_and_a_hint_is_written_in(page):
    digits = ["24....", *["......"] * 5]
    progress = {"digits": digits, "borders": [["r6c4", "r6c5"]]}
    type_in(page, json.dumps({"puzzle": PUZZLE, "progress": progress}))
    press(page, "Check")
    assert (signs(page, "wrong"), signs(page, "side")) == ({"r1c1"}, {"r6c4,r6c5"})
    expect(told(page)).to_contain_text("Digits: 1 right, 1 wrong")
    press(page, "Take out")
    expect(headline(page)).to_have_text("No mistakes so far")
    before = puzzle_on(page)
    assert before["progress"] == {"digits": [".4....", *digits[1:]], "borders": [], "joins": []}
    press(page, "Hint")
    expect(headline(page)).to_contain_text("Hint 1")
    (step,) = akari.hint(json.dumps(before)).boards[0].steps
    assert step.joins and puzzle_on(page)["progress"]["joins"] == step.joins
    assert signs(page, "hint") == set(step.joins[0])


def test_the_last_move_is_checked_unasked(page):
    nearly = {**SOLUTION, "digits": [".42513", *SOLUTION["digits"][1:]]}
    type_in(page, json.dumps({"puzzle": PUZZLE, "solution": nearly}))
    tap(page, "r1c1")
    press(page, "6")
    expect(headline(page)).to_have_text("You solved it")


def test_a_mistake_on_a_doubtful_digit_is_a_question_until_that_is_settled(page, picture):
    doubts = [doubt("r1c1", "own-5", "own-6")]
    progress = {"digits": ["5.....", *["......"] * 5], "borders": []}
    upload_read_as(
        page, picture, doubts=doubts, unsure=["doubts"], puzzle=PUZZLE, progress=progress
    )
    press(page, "Check")
    expect(told(page)).to_contain_text("Is there really your 5 at r1c1?")
    tap(page, "r1c1")
    expect(told(page)).to_contain_text("r1c1. It was read as “your 5”, but may be “your 6”.")
    page.locator(".question").get_by_text("your 6").click()
    expect(cell(page, "r1c1")).to_have_accessible_name("Row 1, column 1: your 6, corrected")
    expect(headline(page)).to_have_text("No mistakes so far")


def test_under_correct_an_addition_can_be_the_players(page):
    type_in(page, json.dumps(PUZZLE))
    press(page, "Correct", "Mine")
    tap(page, "r1c1")
    press(page, "6", "border below")
    assert puzzle_on(page)["puzzle"] == PUZZLE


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
