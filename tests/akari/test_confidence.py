"""From probabilities to an answer that is sure, or says why not."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import akari
from akari.confidence import MOST_READINGS, likely_readings
from akari.inputs.candidates import boards_among
from akari.options import Options
from akari.results.board import numbered
from akari.vision.cells.lightup import READER, AkariCells
from akari.vision.cells.tesseract import Opinion
from akari.vision.lattice import Lattice, crossings
from akari.vision.outputs import SYMBOLS
from akari.vision.read import PageReader
from akari.vision.reading import Framing, Reading

GRID = ["#...2..", "...##..", "#.2#.3.", ".......", ".2.#0.#", "..11...", "..2...#"]
SOLUTION = akari.solve(GRID).boards[0].solution
BULB, EMPTY = (divmod("".join(SOLUTION).index(symbol), 7) for symbol in "*.")
MISPRINT = [GRID[0].replace("2", "4"), *GRID[1:]]
SEVERAL = [".......", ".#.....", *["......."] * 4, "....1.."]
NO_CLUES = ["....#", ".#...", ".....", "...#.", "#...."]
TASKS = [akari.read, akari.solve, akari.check, akari.hint]


def reading(grid=GRID, cells=None, tesseract=None, cell_px=30, **framing):
    """A reading that is certain of `grid`, but for `cells`: {cell: {symbol: probability}}."""
    chances = (np.array([list(row) for row in grid])[..., None] == list(SYMBOLS)).astype("f")
    for cell, shares in (cells or {}).items():
        chances[cell] = [shares.get(symbol, 0) for symbol in SYMBOLS]
    lattice = Lattice(crossings(len(grid), len(grid[0])) * cell_px)
    cells = AkariCells(chances, Opinion(tesseract or {}))
    return Reading("akari", lattice, cells, Framing(cell_px=cell_px, **framing), 1.0)


def page(*readings):
    found = boards_among(readings, PageReader([READER]), 1, Options())
    return akari.Result(boards=numbered(found.boards), notes=found.notes, complete=not found.notes)


def board(task, *arguments, **how):
    (only,) = task(page(reading(*arguments, **how))).boards
    return only


def sure_for(*arguments, **how):
    return [task.__name__ for task in TASKS if board(task, *arguments, **how).sure]


def test_a_clear_reading_is_sure():
    assert sure_for() == ["read", "solve", "check", "hint"]
    assert board(akari.read).doubts == []


def test_a_clue_that_the_solution_does_not_hang_on_troubles_only_those_who_keep_the_puzzle():
    beside = str((SOLUTION[0][1] + SOLUTION[1][0]).count("*"))
    faint = {(0, 0): {"#": 0.7, beside: 0.3}}
    assert sure_for(cells=faint) == ["solve", "check", "hint"]
    result = akari.solve(page(reading(cells=faint)))
    (doubt,) = result.boards[0].doubts
    assert (doubt.cell, doubt.read, doubt.other, doubt.matters) == ("r1c1", "#", beside, False)
    assert result.warnings == []
    assert akari.solve(result, to="pzpr-url").boards[0].unsure == ["doubts"]


def test_a_rival_that_has_no_solution_does_not_count():
    assert len(sure_for(cells={(2, 5): {"3": 0.7, "2": 0.3}})) == len(TASKS)


def test_a_rival_with_another_solution_matters_and_a_bystander_does_not():
    grid = ["1..", "..#", "#.#"]
    other = ["0..", *grid[1:]]
    assert akari.solve(grid).boards[0].status == akari.solve(other).boards[0].status == "unique"
    seen = board(akari.solve, grid, {(0, 0): {"1": 0.6, "0": 0.4}, (2, 0): {"#": 0.6, "?": 0.4}})
    assert (seen.unsure, seen.doubtful, len(seen.doubts)) == (["doubts"], ["r1c1"], 2)


def test_many_small_doubts_about_pencil_do_not_trouble_solve():
    floors = np.argwhere(np.array([list(row) for row in GRID]) == ".").tolist()
    assert sure_for(cells={(r, c): {"x": 0.6, ".": 0.4} for r, c in floors}) == ["solve"]


def test_a_doubtful_mark_troubles_a_check_only_where_it_would_be_a_wrong_move():
    assert sure_for(cells={EMPTY: {"x": 0.6, ".": 0.4}}) == ["solve", "check", "hint"]
    assert sure_for(cells={BULB: {".": 0.7, "x": 0.3}}) == ["read", "solve"]


def test_a_doubtful_bulb_is_read_as_seen_and_its_mistake_is_a_question():
    seen = board(akari.check, cells={EMPTY: {"*": 0.55, ".": 0.45}})
    assert (seen.grid[EMPTY[0]][EMPTY[1]], seen.sure, seen.mistakes[0].sure) == ("*", False, False)


def test_a_correction_is_sure_only_where_no_rival_gives_another_answer():
    fixed = board(akari.solve, cells={(4, 4): {"4": 0.6, "0": 0.4}})
    assert (fixed.grid, fixed.sure) == (GRID, True)
    assert fixed.corrections == [akari.Correction("r5c5", "4", "0")]
    either = {(0, 0): {"3": 0.4, "1": 0.35, "0": 0.25}}
    result = akari.solve(page(reading(["1..", "..#", "#.#"], either)))
    assert [note.code for note in result.notes] == ["corrected", "unsure"]


def test_a_clear_digit_is_never_changed():
    seen = board(akari.read, cells={(4, 4): {"4": 0.999, "0": 0.001}})
    assert (seen.grid[4][4], seen.corrections) == ("4", [])


def test_the_players_bulb_is_never_changed_to_mend_the_puzzle():
    seen = board(akari.solve, cells={(4, 4): {"*": 0.6, "0": 0.4}})
    assert (seen.grid[4][4], seen.corrections) == ("*", [])


def test_no_clue_is_put_on_a_plain_wall_to_leave_one_solution():
    grid = ["#.1", "...", "#.#"]
    assert akari.solve([*grid[:2], "#.0"]).boards[0].status == "unique"
    seen = board(akari.solve, grid, {(2, 2): {"#": 0.6, "0": 0.4}})
    assert (seen.grid, seen.status, seen.sure) == (grid, "multiple", False)


def test_a_hidden_cell_may_be_anything():
    assert board(akari.read, cells={(3, 3): {"!": 0.9, ".": 0.1}}).unsure == ["hidden", "doubts"]


def test_a_digit_on_which_tesseract_overrules_the_network_is_a_doubt():
    seen = board(akari.read, cells={(2, 5): {"2": 0.9, "3": 0.1}}, tesseract={(2, 5): "3"})
    assert (seen.grid, [(d.read, d.other) for d in seen.doubts]) == (GRID, [("3", "2")])


@pytest.mark.parametrize("task", TASKS)
def test_a_puzzle_with_no_solution_is_unsure_until_it_is_accepted(task):
    result = task(page(reading(MISPRINT, flat=True)))
    assert result.boards[0].unsure == ["improper"]
    (note,) = result.notes
    assert note.message.index("part") < note.message.index("misread") < note.message.index("rules")
    assert "No solution." not in result.summary
    accepted = task(result, accept=True)
    assert (accepted.boards[0].sure, accepted.warnings) == (True, [])
    assert task(akari.Result.from_dict(accepted.to_dict())).boards[0].sure
    assert task(result, grid=MISPRINT).boards[0].sure


def test_a_key_settles_a_misprint():
    assert akari.check(page(reading(MISPRINT)), key="\n".join(MISPRINT)).boards[0].sure


def test_accepting_a_sheet_keeps_what_its_key_made_of_a_doubt():
    blot = page(reading(SOLUTION, {BULB: {"#": 0.7, "*": 0.3}}))
    marked = akari.check(blot, key="\n".join(GRID), accept=True).boards[0]
    assert (marked.verdict, marked.sure, marked.doubts) == ("solved", True, [])


def test_several_solutions_are_sure_only_where_the_picture_shows_the_whole_board():
    assert board(akari.solve, SEVERAL, flat=True).sure
    for flaw in ({}, {"flat": True, "beside": True}, {"flat": True, "open_sides": (0, 0, 0.4, 0)}):
        assert board(akari.solve, SEVERAL, **flaw).unsure == ["improper"]


def test_the_advice_names_an_open_side():
    result = akari.solve(page(reading(open_sides=(0, 0, 1, 0))))
    assert (result.boards[0].unsure, result.boards[0].open_sides) == (["cut"], ["bottom"])
    assert "at the bottom" in result.warnings[0]


@pytest.mark.parametrize(
    ("flaw", "reason"),
    [({"edge_confidence": 0.4}, "edge"), ({"misfit": 0.4}, "fit"), ({"astray": 0.2}, "fit")],
)
def test_a_lattice_in_doubt_forbids_sure_even_with_clear_cells(flaw, reason):
    assert board(akari.solve, **flaw).unsure == [reason]


def test_a_grid_without_clues_is_no_board_and_is_not_dropped_in_silence():
    with pytest.raises(akari.NoBoardError):
        page(reading(NO_CLUES))
    found = page(reading(), reading(NO_CLUES))
    assert (len(found.boards), [note.code for note in found.notes]) == (1, ["missed-board"])


def test_nor_is_an_improper_one_that_only_half_looks_like_an_akari():
    assert not page(reading(), replace(reading(MISPRINT), kind_confidence=0.7)).complete


def test_numbers_without_a_plain_wall_or_a_single_solution_may_be_another_puzzle():
    assert "kind" in board(akari.read, [".332.", "2...2", "3...3", "4...1", ".124."]).unsure


def test_a_smaller_finished_copy_is_the_printed_answer_and_is_not_marked():
    upside_down = [row[::-1] for row in SOLUTION[::-1]]
    result = akari.check(page(reading(), reading(upside_down, cell_px=15)))
    assert [(b.printed_answer, b.verdict) for b in result.boards] == [
        (False, "incomplete"),
        (True, None),
    ]
    assert (result.boards[1].score, result.summary) == (None, "No bulbs have been placed.")
    for other in (reading(SOLUTION), reading(cell_px=15)):
        assert not any(b.printed_answer for b in page(reading(), other).boards)


def test_a_sheet_with_a_mistake_or_farther_off_is_no_printed_answer():
    wrong = [row.replace(".", "*") for row in SOLUTION]
    assert not page(reading(), reading(wrong, cell_px=15)).boards[1].printed_answer
    desk = Lattice.from_corners([[200, 0], [400, 0], [600, 900], [0, 900]], 16, 7).points
    far, near = (replace(reading(SOLUTION), lattice=Lattice(p)) for p in (desk[:8], desk[9:]))
    assert far.lattice.cell_sides[0] < 0.7 * near.lattice.cell_sides[0]
    assert not any(board.printed_answer for board in page(far, near).boards)


@given(st.lists(st.lists(st.floats(0.05, 1), min_size=2, max_size=3), min_size=1, max_size=4))
def test_the_likely_readings_are_the_likeliest_of_all(cells):
    chances = {str(k): dict(zip("abc", shares, strict=False)) for k, shares in enumerate(cells)}
    every = sorted(map(math.prod, product(*cells)), reverse=True)[:MOST_READINGS]
    wanted = [p for p in every if p > every[0] * 0.002]
    found = sorted(likely_readings(chances).values(), reverse=True)
    assert found[: len(wanted)] == pytest.approx(wanted)
