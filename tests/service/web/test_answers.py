"""Solve, Check and Hint on the page."""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page, Route, expect

import akari
from akari.encode.board import Board, named_cell
from akari.vision.lattice import Lattice
from tests.service.web.browsing import (
    assert_picture_is,
    at_both_sizes,
    button,
    cell,
    copied,
    downloaded,
    headline,
    press,
    rows_of,
    shows,
    type_in,
    upload,
)


@at_both_sizes
def test_a_photo_is_solved_on_the_picture_and_can_be_kept(page: Page, samples: Path) -> None:
    photo = samples / "photo.jpg"
    assert page.evaluate("[navigator.clipboard, navigator.mediaDevices]") == [None, None]
    upload(page, photo, "Take a photo")
    solved = akari.solve(photo).render("jpg")
    assert_picture_is(page, photo.read_bytes(), rather_than=solved)
    press(page, "Solve")
    assert headline(page) == "Solved"
    assert_picture_is(page, solved, rather_than=photo.read_bytes())
    with page.expect_download() as download:
        press(page, "Download picture")
    assert download.value.suggested_filename == "photo-solved.jpg"
    assert download.value.path().read_bytes() == solved
    assert copied(page) == rows_of(photo)


@at_both_sizes
def test_hints_step_forward_and_back(page: Page, samples: Path) -> None:
    picture = samples / "screenshot.png"
    steps = akari.hint(picture, all=True).boards[0].steps
    upload(page, picture)
    for name, number in [("Hint", 1), ("Next hint", 2), ("Next hint", 3), ("Previous hint", 2)]:
        press(page, name)
        assert headline(page) == f"Hint {number}"
        assert page.locator("#details").inner_text() == steps[number - 1].message
    assert page.locator("#marks .akari-glyph").count() == len(steps[0].bulbs + steps[0].empty)


def test_the_solution_is_never_shown_unasked(page: Page) -> None:
    asked: list[str] = []
    page.on("request", lambda request: asked.append(request.url))
    press(page, "In pencil", "Check")
    assert headline(page) == "You solved it"
    press(page, "Solve", "Keep it hidden")
    assert not any("/solve" in url for url in asked)
    press(page, "Solve", "Show it")
    expect(page.locator("#picture")).to_have_attribute("data-shows", "solve")
    page.route("**/v1/check*", lambda route: route.abort())
    press(page, "Check")
    assert shows(page) != "solve"
    press(page, "Solve", "Show it")
    expect(page.locator("#picture")).to_have_attribute("data-shows", "solve")
    asked.clear()
    press(page, "New puzzle", "Half played")
    assert shows(page) == "plain"
    assert not any("/solve" in url for url in asked)


def test_a_late_answer_does_not_replace_a_newer_one(page: Page) -> None:
    type_in(page, "1../..#")
    held: list[Route] = []
    page.route("**/v1/solve*", lambda route: held.append(route))
    button(page, "Solve").click()
    press(page, "Check")
    assert held
    for route in held:
        route.continue_()
    page.wait_for_timeout(400)
    assert (headline(page), shows(page)) == ("No mistakes so far", "check")


def test_a_download_holds_the_corrections_and_earlier_hints(page: Page, samples: Path) -> None:
    picture = samples / "screenshot.png"
    board = akari.hint(picture, all=True).boards[0]
    count = next(number for number, step in enumerate(board.steps, 1) if step.bulbs)
    upload(page, picture)
    cell(page, "r1c1").press(board.grid[0][0])
    press(page, "Hint", *["Next hint"] * count)
    taken = {
        named_cell(name): symbol
        for step in board.steps[:count]
        for symbol, names in [("*", step.bulbs), ("x", step.empty)]
        for name in names
    }
    position = Board(tuple(board.grid)).with_cells(taken)
    bare = Image.open(io.BytesIO(akari.hint(picture, grid=position.rows).render()))
    added = np.abs(np.asarray(downloaded(page), int) - np.asarray(bare)).max(axis=2) > 60
    centres = Lattice.from_corners(board.corners, position.height, position.width).centres
    reach = round(np.linalg.norm(centres[0, 1] - centres[0, 0]) * 0.35)
    marked = {
        place
        for place in np.ndindex(centres.shape[:2])
        for x, y in [centres[place].astype(int)]
        if added[y - reach : y + reach, x - reach : x + reach].any()
    }
    assert marked == {(0, 0), *taken}
