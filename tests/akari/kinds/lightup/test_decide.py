"""From probabilities to a board: doubts, corrections, and what is never changed."""

import numpy as np
import pytest

import akari
from akari import unsure
from akari.decide import decide
from akari.errors import NoBoardError
from akari.found import CellCorrection
from akari.kinds.thresholds import THRESHOLDS
from akari.options import Options
from akari.vision.cells.lightup import READER, AkariCells
from akari.vision.cells.tesseract import Opinion
from akari.vision.lattice import Lattice, crossings
from akari.vision.outputs import SYMBOLS
from akari.vision.read import PageReader
from akari.vision.reading import Framing, Reading

GRID = ["#...2..", "...##..", "#.2#.3.", ".......", ".2.#0.#", "..11...", "..2...#"]
WHOLE = Framing(cell_px=30)


def reading(grid=GRID, cells=None, framing=WHOLE, tesseract=None):
    """A reading that is certain of `grid`, but for `cells`: {cell: {symbol: probability}}."""
    chances = (np.array([list(row) for row in grid])[..., None] == list(SYMBOLS)).astype("f")
    for cell, shares in (cells or {}).items():
        chances[cell] = [shares.get(symbol, 0) for symbol in SYMBOLS]
    return Reading(
        "akari",
        Lattice(crossings(len(grid), len(grid[0]))),
        AkariCells(chances, Opinion(tesseract or {})),
        framing,
        1.0,
    )


def status(grid):
    return akari.solve("\n".join(grid)).boards[0].status


def page(*readings):
    return decide(readings, PageReader([READER]), 1, Options())


def decided(*arguments, **options):
    (decision,) = page(reading(*arguments, **options)).puzzles
    return decision


def test_a_clear_reading_is_sure():
    decision = decided()
    assert (list(decision.puzzle.rows), decision.sure, decision.doubts) == (GRID, True, ())


def test_a_doubt_forbids_sure_even_with_one_solution():
    decision = decided(cells={(2, 5): {"3": 0.7, "2": 0.3}})
    (doubt,) = decision.doubts
    assert (doubt.cell, doubt.read, doubt.other, decision.sure) == ((2, 5), "3", "2", False)
    assert decision.corrections == ()


def test_the_solver_chooses_among_doubtful_digits_and_says_so():
    decision = decided(cells={(4, 4): {"4": 0.6, "0": 0.4}})
    assert list(decision.puzzle.rows) == GRID
    assert (decision.corrections, decision.sure) == ((CellCorrection((4, 4), "4", "0"),), False)


def test_a_clear_digit_is_never_changed():
    decision = decided(cells={(4, 4): {"4": 0.999, "0": 0.001}})
    assert (decision.puzzle[4, 4], decision.corrections) == ("4", ())


def test_the_players_bulb_is_never_changed_to_mend_the_puzzle():
    decision = decided(cells={(4, 4): {"*": 0.6, "0": 0.4}})
    assert (decision.puzzle[4, 4], decision.corrections, decision.sure) == ("*", (), False)


def test_a_doubtful_bulb_is_read_as_seen_although_it_is_wrong():
    assert decided(cells={(0, 1): {"*": 0.55, ".": 0.45}}).puzzle[0, 1] == "*"


def test_an_unreadable_cell_is_a_doubt_with_advice():
    decision = decided(cells={(3, 3): {"!": 0.9, ".": 0.1}})
    assert [doubt.cell for doubt in decision.doubts] == [(3, 3)]
    assert decision.unsure == (unsure.HIDDEN, unsure.DOUBTS)


def test_a_board_at_the_edge_needs_a_single_solution_to_be_sure():
    at_edge = Framing(touches_edge=True, cell_px=30)
    assert decided(framing=at_edge).sure
    assert not decided(GRID[3:], framing=at_edge).sure


@pytest.mark.parametrize(
    ("flaw", "reason"),
    [
        ({"edge_confidence": 0.6}, unsure.EDGE),
        ({"misfit": 0.3}, unsure.FIT),
        ({"astray": 0.03}, unsure.FIT),
    ],
)
def test_a_lattice_in_doubt_forbids_sure_even_with_clear_cells(flaw, reason):
    assert decided(framing=Framing(cell_px=30, **flaw)).unsure == (reason,)


def test_a_grid_without_clues_is_no_board():
    with pytest.raises(NoBoardError):
        decided(["....#", ".#...", ".....", "...#.", "#...."])


def test_a_clean_misprint_among_proper_boards_is_sure():
    boards = page(reading(), reading(), reading([GRID[0].replace("2", "4"), *GRID[1:]])).puzzles
    assert [board.sure for board in boards] == [True, True, True]


def test_a_board_with_no_single_solution_must_be_clearer_to_be_sure_but_not_to_be_reported():
    risk = (THRESHOLDS.print + THRESHOLDS.print_if_improper) / 2
    assert decided(cells={(0, 4): {"2": 1 - risk, "3": risk}}).sure
    sparse = [".......", ".#.....", *["......."] * 4, "....1.."]
    faint = reading(sparse, {(6, 4): {"1": 1 - risk, "2": risk}})
    assert [board.unsure for board in page(reading(), faint).puzzles] == [(), (unsure.DOUBTS,)]


def test_an_improper_board_of_a_size_of_its_own_is_unsure():
    boards = page(reading(), reading(), reading(GRID[3:])).puzzles
    assert [board.unsure for board in boards] == [(), (), (unsure.IMPROPER,)]


def test_what_looks_like_a_board_is_not_dropped_in_silence():
    findings = page(reading(), reading(["....#", ".#...", ".....", "...#.", "#...."]))
    assert (len(findings.puzzles), findings.complete) == (1, False)
    assert "looks like a board" in findings.warnings[0]


def test_no_clue_is_put_on_a_plain_wall_to_leave_one_solution():
    grid = ["#.1", "...", "#.#"]
    assert [status(grid), status([*grid[:2], "#.0"])] == ["multiple", "unique"]
    decision = decided(grid, {(2, 2): {"#": 0.6, "0": 0.4}})
    assert (list(decision.puzzle.rows), decision.corrections) == (grid, ())


def test_a_digit_on_which_tesseract_overrules_the_network_is_a_doubt():
    decision = decided(cells={(2, 5): {"2": 1}}, tesseract={(2, 5): "3"})
    assert (list(decision.puzzle.rows), decision.sure) == (GRID, False)
    assert [(doubt.read, doubt.other) for doubt in decision.doubts] == [("3", "2")]


def test_a_clear_outer_row_is_kept_although_it_spoils_the_puzzle():
    assert decided([*GRID, "4.4.4.4"]).puzzle.height == 8


def test_numbers_without_a_plain_wall_or_a_single_solution_are_unsure():
    decision = decided([".332.", "2...2", "3...3", "4...1", ".124."])
    assert (decision.sure, decision.doubts) == (False, ())
