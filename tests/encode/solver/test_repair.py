"""The changes offered for a broken puzzle."""

import math
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from akari.encode.board import Board
from akari.encode.generate import generate
from akari.encode.sat import Deadline
from akari.encode.solver.repair import MAX_REPAIRS, find_repairs
from akari.encode.solver.solve import solve
from akari.encode.solver.verify import broken_rule


def repairs_of(puzzle, seconds=math.inf):
    return find_repairs(puzzle, solve(puzzle), Deadline(seconds))


def count_solutions(puzzle):
    """By trying every set of bulbs, with no solver."""
    cells = list(puzzle.find("."))
    fillings = (dict(zip(cells, s, strict=True)) for s in product(".*", repeat=len(cells)))
    return sum(broken_rule(puzzle.with_cells(filling).rows) is None for filling in fillings)


@settings(max_examples=60)
@given(st.lists(st.text("....#012", min_size=3, max_size=3), min_size=2, max_size=2))
def test_every_repair_gives_one_solution_and_none_is_missed(rows):
    puzzle = Board(tuple(rows))
    if count_solutions(puzzle) == 1:
        return
    changes = product(product(range(2), range(3)), ".#01234")
    mending = {c for c in changes if count_solutions(puzzle.with_cells(dict([c]))) == 1}

    offered = repairs_of(puzzle)

    assert set(offered.changes) <= mending
    assert len(set(offered.changes)) == min(len(mending), MAX_REPAIRS)
    assert offered.complete


@settings(max_examples=40)
@given(st.integers(0, 20), st.integers(0, 7), st.integers(0, 7), st.sampled_from(".#01234"))
def test_any_one_misprint_is_mended(seed, row, col, symbol):
    broken = generate(8, 8, "medium", seed).with_cells({(row, col): symbol})
    if solve(broken).status == "unique":
        return
    changes = repairs_of(broken).changes
    assert changes
    assert all(solve(broken.with_cells({cell: to})).status == "unique" for cell, to in changes)


@pytest.mark.parametrize("misprint", ["4", "#"])
def test_a_misprinted_clue_is_offered_back_before_any_wall(misprint):
    puzzle = generate(25, 25, "medium", 1)
    broken = ((cell, puzzle.with_cells({cell: misprint})) for cell in puzzle.clues)
    cell, board = next(pair for pair in broken if solve(pair[1]).status != "unique")
    assert (cell, puzzle[cell]) in repairs_of(board).changes


def test_running_out_of_time_is_not_taken_for_having_no_repair():
    assert not repairs_of(Board(("4.", "..")), seconds=0).complete
