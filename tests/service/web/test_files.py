"""Whole files: their boards and pages, placing a board, and what is taken away."""

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

import akari
from tests.akari.test_spreads import WHOLE
from tests.service.web.browsing import (
    SMALL,
    button,
    cell_colours,
    downloaded,
    grid,
    headline,
    press,
    rows_of,
    screenshot,
    shows,
    tap,
    type_in,
    upload,
    upload_read_as,
)
from training.draw.dice import Dice
from training.draw.spread import spread
from training.plain import Plain, plain_sheet

CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"]


def drag_corners(page, corners, width):
    frame = page.locator(".place image").bounding_box()
    scale = frame["width"] / width
    for name, (x, y) in zip(CORNERS, corners, strict=True):
        button(page, f"{name} corner").hover()
        page.mouse.down()
        page.mouse.move(frame["x"] + x * scale, frame["y"] + y * scale)
        expect(page.locator(".magnifier")).to_be_visible()
        page.mouse.up()


@pytest.fixture
def book(samples, tmp_path):
    """A blank page, and then the sample's page with two boards."""
    document = pypdfium2.PdfDocument.new()
    document.new_page(300, 300)
    document.import_pages(pypdfium2.PdfDocument(samples / "sheet.pdf"))
    document.save(path := tmp_path / "book.pdf")
    return path


def test_every_board_of_a_pdf_is_outlined_chosen_solved_and_downloaded(page, book):
    first, second = akari.solve(book).boards
    upload_read_as(page, book)
    shows(page, "board")
    press(page, "Hint")
    hinted = grid(page)
    press(page, "Board 1 of 2")
    expect(page.locator(".badge")).to_have_text(["1", "2"])
    press(page, "Previous page")
    expect(page.get_by_label("Page", exact=True)).to_have_value("1")
    expect(page.locator(".badge")).to_have_count(0)
    press(page, "Next page")
    page.locator("[data-board='2']").click()
    assert grid(page) == second.grid
    press(page, "Board 2 of 2")
    page.locator("[data-board='1']").click()
    assert grid(page) == hinted
    press(page, "Board 1 of 2", "Check all")
    expect(page.get_by_label("Boards")).to_contain_text("Board 1: No mistakes so far")
    asked = []
    page.route("**/v1/solve*", lambda route: asked.append(route) or route.continue_())
    press(page, "Solve all", "Show the solution")
    expect(page.get_by_label("Boards")).to_contain_text("Board 2: The solution")
    assert len(asked) == 1
    download = downloaded(page, "Download all")
    assert download.suggested_filename == "book-solved.pdf"
    drawn = np.asarray(pypdfium2.PdfDocument(download.path())[1].render().to_pil().convert("RGB"))
    blank = np.asarray(pypdfium2.PdfDocument(book)[1].render().to_pil().convert("RGB"))
    for board in (first, second):
        (left, top), _, (right, bottom), _ = np.array(board.corners, int)
        assert (drawn != blank)[top:bottom, left:right].any(axis=2).mean() > 0.05


def test_a_pdfs_download_holds_the_moves_corrections_and_solutions_on_show(page, book):
    first, second = akari.solve(book).boards
    bulbs = np.argwhere(np.array([list(row) for row in first.solution]) == "*")
    played, mended = (f"r{row + 1}c{col + 1}" for row, col in bulbs[:2])
    upload_read_as(page, book)
    tap(page, played)
    press(page, "Correct")
    tap(page, mended)
    press(page, "wall", "Board 1 of 2")
    page.locator("[data-board='2']").click()
    press(page, "Solve", "Board 2 of 2")
    saved = pypdfium2.PdfDocument(downloaded(page, "Download all").path())

    def colours(board):
        (left, top), _, (right, bottom), _ = 2 * np.array(board.corners)
        picture = saved[1].render(2).to_pil().crop((left, top, right, bottom))
        return cell_colours(picture, (board.height, board.width))

    assert colours(first)[tuple(bulbs[1])].max() < 70
    has_bulb = [np.ptp(colours(board), axis=2) > 100 for board in (first, second)]
    assert np.argwhere(has_bulb[0]).tolist() == [bulbs[0].tolist()]
    assert has_bulb[1].tolist() == [[symbol == "*" for symbol in row] for row in second.solution]


def test_a_missed_board_is_added_and_the_found_one_stays(page, book):
    first, second = akari.read(book).boards

    def only_the_first(route):
        route.fulfill(json=akari.read(book, board=1, mesh=True).to_dict())

    page.route("**/v1/read*", only_the_first, times=1)
    upload(page, book)
    press(page, "Save and more", "All pages and boards", "Add a board")
    drag_corners(page, second.corners, pypdfium2.PdfDocument(book)[1].get_width())
    press(page, "Read this board")
    assert grid(page) == second.grid
    press(page, "Board 2 of 2")
    press(page, "Remove board 2", "Back")
    assert grid(page) == first.grid


def test_the_likeliest_puzzle_opens_first(page, samples):
    rows = rows_of(samples / "photo.jpg")
    type_in(page, "...\n.4.\n...\n\n" + "\n".join(rows))
    assert grid(page) == rows
    expect(button(page, "Board 2 of 2")).to_be_visible()


def test_several_files_become_several_entries(page, samples, tmp_path):
    (empty := tmp_path / "empty.png").write_bytes(b"")
    upload(page, samples / "half-played.txt", empty, samples / "photo.txt")
    expect(page.get_by_role("alert")).to_contain_text("empty.png: ")
    assert grid(page) == rows_of(samples / "half-played.txt")
    press(page, "Dismiss", "Puzzles")
    expect(page.locator(".recent b")).to_have_text(["half-played.txt", "photo.txt"])


def test_a_board_that_was_not_found_is_placed_by_its_corners(page, samples):
    photo = samples / "photo.jpg"
    missed = {"code": "no-board", "detail": "No board was found."}
    page.route("**/v1/read*", lambda route: route.fulfill(status=422, json=missed), times=1)
    upload(page, photo)
    press(page, "Show where it is")
    drag_corners(page, akari.read(photo).boards[0].corners, Image.open(photo).width)
    page.get_by_label("Cells across").fill("9")
    page.get_by_label("Cells down").fill("9")
    press(page, "Read this board")
    press(page, "Undo")
    expect(button(page, "Add a board")).to_be_visible()
    press(page, "Redo")
    assert grid(page) == rows_of(photo)


def test_unmoved_corners_change_nothing_and_moved_ones_keep_the_work(page, samples):
    upload_read_as(page, samples / "half-played.png")
    tap(page, "r2c2")
    played, asked = grid(page), []
    page.route("**/v1/read*corners*", lambda route: asked.append(route) or route.continue_())
    press(page, "Save and more", "Adjust corners or kind")
    page.get_by_label("Read it as").press("ArrowDown")
    press(page, "Cancel", "Save and more", "Adjust corners or kind", "Read this board")
    assert (grid(page), asked) == (played, [])
    press(page, "Save and more", "Adjust corners or kind")
    button(page, "Top left corner").press("Shift+ArrowLeft")
    press(page, "Read this board")
    assert (grid(page), len(asked)) == (played, 1)


def test_the_download_is_what_is_on_the_screen(page, samples):
    upload_read_as(page, samples / "photo.jpg")
    press(page, "Hint", "Next hint", "Correct")
    tap(page, "r5c1")
    press(page, "wall", "Play")
    tap(page, "r4c2")
    page.keyboard.press("Escape")
    shows(page, "board")
    on_screen = cell_colours(screenshot(page, page.get_by_role("grid")), (9, 9))
    saved = Image.open(downloaded(page, "Save and more", "Download picture").path())
    side = saved.width / 10.5
    in_file = cell_colours(saved.crop((side, side, 10 * side, 10 * side)), (9, 9))
    assert np.abs(in_file - on_screen).max() < 25
    press(page, "Photo", "Solve", "Show the solution")
    download = downloaded(page, "Save and more", "Download picture")
    assert download.suggested_filename == "photo-solved.jpg"
    assert Image.open(download.path()).size == Image.open(samples / "photo.jpg").size


def test_a_spread_is_shown_with_its_gutter_closed_up(page, tmp_path):
    sheet = plain_sheet(WHOLE, 36, Plain(ground=(150, 200, 255)))
    Image.fromarray(spread(Dice(1), sheet, gap=3)[0]).save(path := tmp_path / "spread.png")
    upload(page, path)
    shows(page, "board")
    assert grid(page) == WHOLE
    colours = cell_colours(screenshot(page, page.get_by_role("grid")), (6, 12))
    assert np.ptp(colours, axis=2).max() < 15  # none of the blue paper


def test_play_online_keeps_the_players_bulbs(page):
    type_in(page, SMALL)
    tap(page, "r2c1", "r1c2", "r1c2")
    press(page, "Save and more")
    link = page.get_by_role("link", name="Play online").get_attribute("href")
    assert link.startswith("https://puzz.link/p?pzprv3/")
    assert akari.read(link).boards[0].grid == ["1x.", "*.#"]


def test_a_text_too_large_to_draw_is_still_solved(page):
    type_in(page, "\n".join(["#" * 101] * 100 + ["." + "#" * 100]))
    press(page, "Solve")
    expect(headline(page)).to_have_text("The solution")
    assert Image.open(downloaded(page, "Save and more", "Download picture").path()).width > 500
