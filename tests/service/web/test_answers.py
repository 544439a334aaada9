"""Solve, Check and Hint, and the doubts of a reading."""

import re

from playwright.sync_api import expect

import akari
from tests.service.web.browsing import (
    DESKTOP,
    SMALL,
    button,
    cell,
    copied,
    doubt,
    grid,
    headline,
    on,
    press,
    rows_of,
    signs,
    tap,
    told,
    type_in,
    upload_read_as,
)


def named_in(text):
    return set(re.findall(r"r\d+c\d+", text))


def test_the_solution_is_never_shown_unasked(page, samples):
    asked = []
    page.route("**/v1/solve*", lambda route: asked.append(route) or route.continue_())
    upload_read_as(page, samples / "pencil.jpg")
    press(page, "Solve")
    expect(button(page, "Check my work")).to_be_focused()
    press(page, "Cancel", "Solve", "Check my work")
    expect(headline(page)).to_have_text("You solved it")
    assert not asked
    verdict_colour = headline(page).evaluate("words => getComputedStyle(words).color")
    press(page, "Solve", "Show the solution")
    expect(headline(page)).to_have_text("The solution")
    expect(headline(page)).not_to_have_css("color", verdict_colour)
    press(page, "Puzzles", "To solve")
    assert grid(page) == rows_of(samples / "photo.jpg")


def test_the_solution_can_be_copied_and_a_tap_on_it_changes_nothing(page):
    type_in(page, SMALL)
    press(page, "Solve")
    tap(page, "r1c2")
    assert copied(page, "Copy the solution") == grid(page) == ["1.*", "*.#"]
    assert copied(page) == ["1..", "..#"]


def test_check_leads_with_what_to_take_out_and_marks_every_cell_it_names(page, samples):
    upload_read_as(page, samples / "half-played.png")
    press(page, "Check")
    expect(headline(page)).to_have_text("Not quite right")
    expect(page.locator(".mistake")).to_have_text([re.compile("r6c1")])
    assert signs(page, "wrong") == {"r6c1"}
    page.get_by_role("button", name="Breaks").click()
    expect(page.locator(".rule").first).to_be_visible()
    marked = signs(page, "wrong") | signs(page, "follows") | signs(page, "named")
    assert marked >= named_in(told(page).text_content()) > {"r6c1"}
    expect(page.get_by_label("Legend")).to_contain_text("take out")
    press(page, "r6c1")
    expect(page.locator(".cursor")).to_have_attribute("data-at", "r6c1")
    press(page, "Take out")
    expect(headline(page)).to_have_text("No mistakes so far")
    assert "r6c2" in signs(page, "unlit")
    expect(page.get_by_label("Legend")).to_have_text("not lit yet")


def test_the_chain_of_a_wrong_move_is_told_a_link_at_a_time(page):
    (puzzle,) = akari.generate("7x7", difficulty="hard", seed=1).boards
    floors = [
        (r, c) for r, row in enumerate(puzzle.grid, 1) for c, s in enumerate(row, 1) if s == "."
    ]
    tries = (akari.check(puzzle.grid, set=f"r{r}c{c}=*", why=True).boards[0] for r, c in floors)
    board = next(each for each in tries if each.mistakes and each.mistakes[0].links > 1)
    type_in(page, "\n".join(board.grid))
    press(page, "Check", "Why?")
    for link in board.mistakes[0].why:
        expect(told(page)).to_have_text(link.message)
        assert signs(page, "supposed") | signs(page, "broken") >= {*link.bulbs, *link.empty}
        page.locator(".next").click()
    expect(headline(page)).to_have_text("Not quite right")
    assert grid(page) == board.grid


def test_crosses_can_be_taken_for_bulbs(page):
    type_in(page, "1.x/x.#")
    press(page, "Check")
    expect(told(page)).to_contain_text("If they stand for bulbs, say so under")
    press(page, "Save and more", "My crosses are bulbs")
    expect(headline(page)).to_have_text("You solved it")


def test_a_long_hint_is_told_a_link_at_a_time(page):
    (puzzle,) = akari.generate("7x7", difficulty="hard", seed=1).boards
    rows = [list(row) for row in puzzle.grid]
    for step in akari.hint(puzzle.grid, all=True).boards[0].steps:
        if len(step.message.split()) > 35:
            break
        for symbol, names in [("*", step.bulbs), ("x", step.empty)]:
            for row, col in (re.findall(r"\d+", name) for name in names):
                rows[int(row) - 1][int(col) - 1] = symbol
    start = ["".join(row) for row in rows]
    type_in(page, "\n".join(start))
    press(page, "Hint")
    links = [told(page).inner_text()]
    while button(page, "Go on").count():
        assert grid(page) == start
        assert signs(page, "named") | signs(page, "hint") >= named_in(links[-1])
        press(page, "Go on")
        links.append(told(page).inner_text())
    assert len(links) > 2
    assert " ".join(links) == step.message
    assert grid(page) != start


def test_a_late_answer_does_not_replace_a_newer_one(page):
    type_in(page, SMALL)
    held = []
    page.route("**/v1/solve*", lambda route: held.append(route))
    with page.expect_request("**/v1/solve*"):
        button(page, "Solve").click()
    press(page, "Check")
    held[0].continue_()
    press(page, "Correct")
    expect(headline(page)).to_have_text("Nothing to check yet")
    assert grid(page) == ["1..", "..#"]


def test_the_warning_goes_with_the_last_doubt_and_hints_stay(page, samples):
    doubts = [doubt("r1c8", "2", "3"), doubt("r2c8", "1", "#")]
    upload_read_as(page, samples / "photo.jpg", doubts=doubts, unsure=["doubts"])
    press(page, "Hint", "Next hint")
    hinted = grid(page)
    press(page, "Solve", "Show the solution", "Hide it")
    tap(page, "r1c8")
    press(page, "clue 2")
    assert signs(page, "doubt") == {"r2c8"}
    expect(told(page)).to_contain_text("The reading is unsure at r2c8.")
    press(page, "r2c8", "clue 1")
    expect(told(page)).not_to_contain_text("unsure")
    assert grid(page) == hinted
    press(page, "Undo")
    assert signs(page, "doubt") == {"r2c8"}


def test_a_mistake_that_may_be_a_misreading_is_a_question(page, samples):
    doubts = [doubt("r6c1", "*", ".")]
    upload_read_as(page, samples / "half-played.png", doubts=doubts, unsure=["doubts"])
    press(page, "Check")
    expect(headline(page)).to_have_text("There may be a mistake")
    expect(told(page)).to_contain_text("Is r6c1 really a bulb?")
    tap(page, "r6c1")
    press(page, "bulb")
    expect(headline(page)).to_have_text("Not quite right")


def test_no_verdict_is_firm_until_an_unsure_board_is_vouched_for(page, samples):
    upload_read_as(page, samples / "pencil.jpg", unsure=["edge"])
    press(page, "Check")
    expect(headline(page)).to_have_text("It looks solved")
    press(page, "It is read right")
    expect(headline(page)).to_have_text("You solved it")


@on(desktop=DESKTOP)
def test_the_focus_stays_where_it_was_and_the_last_hint_offers_no_other(page):
    type_in(page, "1x./..#")
    button(page, "Check it").press("Enter")
    expect(button(page, "Get a hint")).to_be_focused()
    page.keyboard.press("Enter")
    expect(button(page, "Next hint")).to_be_focused()
    page.keyboard.press("Enter")
    expect(button(page, "Check it")).to_be_focused()
    page.keyboard.press("Enter")
    expect(headline(page)).to_have_text("You solved it")
    expect(page.get_by_label("Answer", exact=True)).to_be_focused()
    button(page, "Save and more").press("Enter")
    button(page, "Copy as text").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Copied")
    expect(button(page, "Save and more")).to_be_focused()


@on(desktop=DESKTOP)
def test_the_keyboard_plays_and_corrects(page):
    type_in(page, ".../..#")
    cell(page, "r1c1").press("1")
    assert grid(page)[0] == "..."  # in play, no key changes the print
    press(page, "Correct")
    cell(page, "r1c1").press("1")
    press(page, "Play")
    cell(page, "r1c1").press("ArrowDown")
    for key in ["*", "ArrowUp", "ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(headline(page)).to_have_text("You solved it")
    expect(cell(page, "r1c3")).to_be_focused()
    assert signs(page, "corrected") == {"r1c1"}
