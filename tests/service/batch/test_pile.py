"""A scanned pile of answer sheets, marked against its key."""

import json
from pathlib import Path

from PIL import Image

import akari
from akari.encode.board import Board
from tests.service.batch.batches import board_rows
from training.plain import plain_sheet

WAYS = ["right", "blank", "short", "wrong", "turned", "other", "right", "upside down"]
DEGREES = {"turned": 90, "upside down": 180}
COLUMNS = ("page", "board", "sure", "outcome", "verdict", "right", "wrong", "missing", "key")


def sheet_and_row(way, solution, key):
    """What the player handed in, and its row from `outcome` on."""
    bulbs, first = len(solution.bulbs), min(solution.bulbs)
    return {
        "blank": (solution.puzzle, ["incomplete", "incomplete", 0, 0, bulbs, key]),
        "short": (
            solution.with_cells({first: "."}),
            ["incomplete", "incomplete", bulbs - 1, 0, 1, key],
        ),
        "wrong": (
            solution.with_cells({first: ".", next(solution.find(".")): "*"}),
            ["mistakes", "mistakes", bulbs - 1, 1, 1, key],
        ),
        "other": (solution, ["unmatched", "", "", "", "", ""]),
    }.get(way, (solution, ["solved", "solved", bulbs, 0, 0, key]))


def test_forty_sheets_in_one_pdf_give_the_right_forty_rows(here):
    puzzles = ["\n".join(board.grid) for board in akari.generate("7x7", seed=1, count=4).boards]
    solutions = [Board(tuple(akari.solve(puzzle).boards[0].solution)) for puzzle in puzzles]
    Path("key.txt").write_text("\n\n".join(puzzles[:3]))
    pages, wanted = [], []
    for index, way in enumerate(WAYS * 5):
        which = 3 if way == "other" else index % 3
        board, row = sheet_and_row(way, solutions[which], which + 1)
        image = plain_sheet(list(board.rows), 36).image.convert("RGB")
        pages.append(image.rotate(DEGREES.get(way, 0), expand=True))
        wanted.append(list(map(str, [index + 1, index + 1, "yes", *row])))
    pages[0].save("pile.pdf", save_all=True, append_images=pages[1:], resolution=200, quality=90)

    done = here("batch", "pile.pdf", "-o", "out", "--check", "--key", "key.txt", status=1)

    assert [[row[name] for name in COLUMNS] for row in board_rows(Path("out"))] == wanted
    assert "40 boards: 5 not in the key, 5 mistakes, 10 unfinished, 20 solved" in done.stdout


def test_a_missed_board_and_a_sheet_of_crosses_are_pointed_out(here):
    Image.new("RGB", (200, 150), "white").save("blank.png")
    board = {"corners": [[20, 20], [170, 20], [170, 120], [20, 120]]}
    boards = [board | {"grid": ["1.*", "*.#"]}, board | {"grid": ["1.x", "x.#"]}]
    Path("reading.json").write_text(json.dumps({"boards": boards, "complete": False}))

    done = here("batch", "blank.png", "-o", "out", "--check", "--reading", "reading.json", status=1)

    assert "left out" in done.stderr and "Board 2: There are no bulbs" in done.stderr
    first, second = (row["warnings"] for row in board_rows(Path("out")))
    assert "left out" in first and "crosses" not in first
    assert "There are no bulbs" in second and "left out" not in second


def test_a_printed_answer_is_no_sheet_and_an_idle_doubt_draws_no_attention(here):
    Image.new("RGB", (200, 150), "white").save("blank.png")
    board = {"corners": [[20, 20], [170, 20], [170, 120], [20, 120]], "grid": ["1.*", "*.#"]}
    doubt = {"cell": "r1c2", "read": ".", "or": "x", "confidence": 0.6}
    boards = [board | {"doubts": [doubt], "unsure": ["doubts"]}, board | {"printed_answer": True}]
    Path("reading.json").write_text(json.dumps({"boards": boards}))

    done = here("batch", "blank.png", "-o", "out", "--check", "--reading", "reading.json")

    rows = [(row["outcome"], row["right"]) for row in board_rows(Path("out"))]
    assert rows == [("solved", "2"), ("printed-answer", "")]
    assert "  1 solved\n" in done.stdout and "r1c2" not in Path("out/index.html").read_text()
