"""A review in a real browser, by the keyboard alone."""

import json
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from akari.encode.board import cell_name
from tests.service.batch.batches import board_rows, results
from tests.service.review.reviewing import CELL_PX, misprinted, reviewing, sheet, solutions
from tests.service.web.browsing import grid, settle, signs

OUT = Path("out")
MARKUP = "<img src=x onerror=alert(1)>"


def type_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def arrive_at(page, title, cell=None):
    expect(page.locator("h1")).to_have_text(title)
    if cell:
        expect(page.locator(f"[data-cell={cell}]")).to_be_focused()


def says(page, words):
    expect(page.get_by_label("Verdict")).to_contain_text(words)


def marks():
    columns = ("outcome", "right", "wrong", "missing", "corrected")
    return [[row[name] for name in columns] for row in board_rows(OUT)]


def handed_in(number):
    """A pupil's board, and its outcome and score."""
    solution = solutions()[number % 3]
    bulbs, short = len(solution.bulbs), solution.with_cells({min(solution.bulbs): "."})
    return [
        (solution, ["solved", bulbs, 0, 0]),
        (short, ["incomplete", bulbs - 1, 0, 1]),
        (short.with_cells({next(solution.find(".")): "*"}), ["mistakes", bulbs - 1, 1, 1]),
        (solution, ["solved", bulbs, 0, 0]),
    ][number % 4]


def test_a_pile_of_thirty_is_reviewed_to_the_right_scores(here, akari_command, page):
    Path("in").mkdir()
    mended, broken, wanted = {}, 28, []
    for number in range(30):
        board, row = handed_in(number)
        if is_unsure := number in (2, 9, 15, 20, broken):
            board, *mended[number] = misprinted(board)
        sheet(board, f"Pupil {number}").save(f"in/{number:02}.png")
        row = ["none", "", "", ""] if number == broken else row
        wanted.append([*map(str, row), "yes" if is_unsure else "no"])
    batch = ("batch", "in", "-o", "out", "--check")
    here(*batch, status=1)
    assert [n for n, row in enumerate(marks()) if row[0] == "unsure"] == list(mended)

    with reviewing(akari_command) as review:
        page.goto(review.address)
        for number, (cell, symbol) in mended.items():
            arrive_at(page, f"{number:02}.png", cell_name(cell))
            expect(page.locator(".picture image")).to_be_visible()
            assert signs(page, "broken") == {cell_name(cell)}
            if number == broken:
                type_keys(page, "Enter")
                continue
            type_keys(page, symbol)
            says(page, "{} right, {} wrong, {} missing".format(*wanted[number][1:4]))
            type_keys(page, "Enter")
        arrive_at(page, "That was the last")
        expect(page.locator(".end")).to_contain_text("are up to date")
        assert "#" not in page.url
        assert marks() == wanted

    here(*batch, "--timeout", "50", status=1)  # another option, so that each is redone
    assert marks() == wanted


def test_boards_are_added_moved_and_put_back(here, akari_command, page):
    solution, (faulty, cell, symbol) = solutions()[0], misprinted(solutions()[1])
    plain = sheet(solution)
    side = round(7 * CELL_PX / 0.7)  # the board lies where the corners start
    image = Image.new("RGB", (side, side), "white")
    image.paste(plain, (round(0.15 * side) - CELL_PX, round(0.15 * side) - 2 * CELL_PX))
    name = f"{MARKUP}.pdf"
    sheet(faulty).save(name, save_all=True, append_images=[image], resolution=200, quality=90)
    reading = json.loads(here("read", name, "--json", status=None).stdout)
    Path("reading.json").write_text(json.dumps(reading | {"boards": reading["boards"][:1]}))
    here("batch", name, "-o", "out", "--check", "--reading", "reading.json", status=1)

    with reviewing(akari_command) as review:
        page.goto(review.address)
        arrive_at(page, f"{name}, page 1", cell_name(cell))
        assert not Axe().run(page).response["violations"]
        type_keys(page, symbol)
        says(page, "Solved")
        type_keys(page, "u")
        says(page, "unsure")
        assert grid(page) == list(faulty.rows)

        type_keys(page, "m")
        page.get_by_label("Top left corner").press("Shift+ArrowLeft")
        type_keys(page, "Enter")
        arrive_at(page, f"{name}, page 1", cell_name(cell))
        type_keys(page, "n")
        says(page, "No puzzle")
        type_keys(page, "+")
        page.get_by_label("Cells across").press("Enter")
        says(page, "Solved")
        assert grid(page) == list(solution.rows)
        type_keys(page, "Control+z")
        says(page, "No puzzle")
        review.stop()
    assert [row["corrected"] for row in board_rows(OUT)] == ["yes"]
    assert results(OUT)[0]["boards"][0]["grid"] == list(faulty.rows)


def test_a_board_whose_file_is_gone_is_shown_and_can_be_corrected(here, akari_command, page):
    faulty, cell, symbol = misprinted(solutions()[0])
    sheet(faulty).save("gone.png")
    here("batch", "gone.png", "-o", "out", status=1)
    Path("gone.png").unlink()

    with reviewing(akari_command) as review:
        page.goto(review.address.split("#")[0])
        expect(page.get_by_role("alert")).to_contain_text("Open the whole address")
        page.goto(review.address)
        arrive_at(page, "gone.png", cell_name(cell))
        says(page, "Its file is gone")
        expect(page.locator(".picture img")).to_be_visible()
        type_keys(page, symbol)
        expect(page.get_by_role("heading", name="solved")).to_be_visible()
        assert grid(page) == list(faulty.with_cells({cell: symbol}).rows)
