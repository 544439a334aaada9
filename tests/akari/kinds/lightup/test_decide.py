"""From probabilities to a board: doubts, corrections, and what is never changed."""

from dataclasses import replace

import numpy as np
import pytest

from akari import unsure
from akari.decide import decide
from akari.errors import NoBoardError
from akari.found import CellCorrection
from akari.options import Options
from akari.vision.cells.lightup import AkariCells
from akari.vision.lattice import Lattice, crossings
from akari.vision.outputs import SYMBOLS
from akari.vision.reading import Framing, Reading

GRID = ["#...2..", "...##..", "#.2#.3.", ".......", ".2.#0.#", "..11...", "..2...#"]
WHOLE = Framing(cell_px=30)


def reading(grid=GRID, cells=None, framing=WHOLE):
    """A reading that is certain of `grid`, but for `cells`: {cell: {symbol: probability}}."""
    chances = (np.array([list(row) for row in grid])[..., None] == list(SYMBOLS)).astype("f")
    for cell, shares in (cells or {}).items():
        chances[cell] = [shares.get(symbol, 0) for symbol in SYMBOLS]
    return Reading(
        "akari", Lattice(crossings(len(grid), len(grid[0]))), AkariCells(chances), framing, 1.0
    )


def decided(*arguments, **options):
    (decision,) = decide([reading(*arguments, **options)], 1, Options()).puzzles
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


def test_a_grid_without_clues_is_no_board():
    with pytest.raises(NoBoardError):
        decided(["....#", ".#...", ".....", "...#.", "#...."])


def test_the_one_improper_board_among_proper_ones_is_unsure():
    readings = [reading(), reading(), reading([GRID[0].replace("2", "4"), *GRID[1:]])]
    boards = decide(readings, 1, Options()).puzzles
    assert [board.sure for board in boards] == [True, True, False]


@pytest.mark.parametrize("turn", range(4))
def test_a_doubtful_outer_row_that_spoils_the_puzzle_is_left_out_unsurely(turn):
    whole = reading([*GRID, "4.4.4.4"], {(7, col): {"4": 0.6, "*": 0.4} for col in range(7)})
    cells = AkariCells(np.rot90(whole.cells.probabilities, turn))
    turned = replace(whole, lattice=whole.lattice.turned(turn), cells=cells)
    (decision,) = decide([turned], 1, Options()).puzzles
    rows = np.rot90([list(row) for row in decision.puzzle.rows], -turn)
    assert list(map("".join, rows)) == GRID
    assert decision.lattice.points.max() == 7
    assert decision.unsure == (unsure.EDGE,)


def test_a_clear_outer_row_is_kept_although_it_spoils_the_puzzle():
    assert decided([*GRID, "4.4.4.4"]).puzzle.height == 8


def test_numbers_without_a_plain_wall_or_a_single_solution_are_unsure():
    decision = decided([".332.", "2...2", "3...3", "4...1", ".124."])
    assert (decision.sure, decision.doubts) == (False, ())
