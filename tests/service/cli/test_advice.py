"""What the terminal tells a person to do next."""

import json

from PIL import Image

import akari
from training.plain import plain_sheet


def test_a_forgotten_command_is_suggested(run_akari):
    done = run_akari("photo.png")
    assert (done.returncode, "akari solve photo.png" in done.stderr) == (2, True)


def test_help_gives_the_common_options_first(run_akari):
    words = run_akari("solve", "--help").stdout
    order = ["--output", "Choosing boards", "--page", "Correcting", "--accept", "Advanced", "--ocr"]
    assert sorted(order, key=words.index) == order


def test_a_doubt_that_matters_is_told_with_both_readings_and_accept_first(run_akari):
    doubts = [
        {"cell": "r1c1", "read": "1", "or": "0", "confidence": 0.6},
        {"cell": "r1c2", "read": "x", "or": ".", "confidence": 0.6},
    ]
    reading = json.dumps({"grid": ["1x.", "..#", "#.#"], "doubts": doubts})
    words = run_akari("solve", "-", stdin=reading).stdout
    assert "r1c1 (read as 1, may be 0)" in words and "r1c2" not in words
    assert words.index("--accept") < words.index("--set")
    accepted = run_akari("solve", "-", "--accept", stdin=reading)
    assert ("doubt" in accepted.stdout, accepted.stderr) == (False, "")


def test_the_answer_printed_under_a_puzzle_is_not_marked(run_akari, tmp_path):
    puzzle = akari.solve(akari.generate("7x7", seed=2)).boards[0]
    page = Image.new("RGB", (400, 600), "white")
    page.paste(plain_sheet(puzzle.grid, 44).image)
    page.paste(plain_sheet(puzzle.solution, 22).image.rotate(180), (180, 390))
    page.save(tmp_path / "page.png")
    done = run_akari("check", "page.png", "--json")
    marked = [(b["printed_answer"], b["verdict"]) for b in json.loads(done.stdout)["boards"]]
    assert (marked, done.returncode) == ([(False, "incomplete"), (True, None)], 1)
    assert "*" not in run_akari("hint", "page.png").stdout
