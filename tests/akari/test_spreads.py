"""Two parts across a gutter are one board, but only when they are no puzzles of their own."""

import json

import numpy as np
import pytest

import akari
from akari.results.board import with_mesh
from training.draw.dice import Dice
from training.draw.spread import spread
from training.plain import plain_sheet

WHOLE = [
    "..2....###..",
    "...........3",
    "............",
    "............",
    "2...........",
    "..1#1....#..",
]
LEFT = ["...3..", "....#.", ".....3", "#.....", ".2....", "..#..."]
RIGHT = ["..#...", "...#..", ".....2", "1.....", "..3...", "...3.."]


def across(grid, axis=1):
    return spread(Dice(1), plain_sheet(grid, 36), axis, gap=1.5, line=6)


@pytest.mark.parametrize(("axis", "quarters"), [(1, 0), (1, 1), (0, 2)])
def test_a_spread_is_solved_as_one_board(axis, quarters):
    grid = WHOLE if axis else ["".join(column) for column in zip(*WHOLE, strict=True)]
    (board,) = akari.solve(np.rot90(across(grid, axis)[0], quarters), mesh=True).boards
    assert (board.grid, board.status, board.sure) == (grid, "unique", True)
    assert np.shape(board.mesh) == (len(grid) + 1, len(grid[0]) + 1, 2)
    assert (board.gutter.between, board.gutter.after) == (("rows", "columns")[axis], 6)


def test_two_whole_puzzles_stay_two_though_they_would_be_one_as_well():
    together = [left + right for left, right in zip(LEFT, RIGHT, strict=True)]
    assert akari.solve("\n".join(together)).boards[0].status == "unique"
    pixels = np.hstack([plain_sheet(grid, 36).image for grid in (LEFT, RIGHT)])
    assert [(b.grid, b.sure) for b in akari.solve(pixels).boards] == [(LEFT, True), (RIGHT, True)]


def test_halves_that_mirror_each_other_are_one_though_each_is_proper():
    grid = [
        "#.#....2....",
        "...#.......#",
        "#.3#.2......",
        "......2.##.2",
        "1.......#...",
        "....1....#.0",
    ]
    for half in (slice(6), slice(6, None)):
        assert akari.solve("\n".join(row[half] for row in grid)).boards[0].status == "unique"
    assert [board.grid for board in akari.solve(across(grid)[0]).boards] == [grid]


def test_parts_that_make_no_proper_puzzle_together_are_neither_whole_nor_sure():
    loose = ["1....#...#..", "..#........1", *["." * 12] * 2, ".1...#..#...", "...#......1."]
    boards = akari.solve(across(loose)[0]).boards
    assert [(b.status, b.whole, b.sure) for b in boards] == [("multiple", False, False)] * 2


def test_a_stored_reading_keeps_the_gutter():
    pixels, truth = across(WHOLE)
    read = akari.solve(pixels, mesh=True)
    again = akari.solve(pixels, reading=json.dumps(read.to_dict()))
    assert np.abs(np.subtract(read.boards[0].gutter.edges, truth.gutter.edges)).max() < 6
    assert with_mesh(again.boards[0]).gutter == read.boards[0].gutter


@pytest.mark.parametrize("fault", [{"after": 0}, {"after": 12}, {"edges": [[[1, 2]]]}])
def test_a_gutter_that_does_not_fit_its_mesh_is_refused(fault):
    pixels, _ = across(WHOLE)
    reading = akari.read(pixels, mesh=True).to_dict()
    reading["boards"][0]["gutter"] |= fault
    with pytest.raises(akari.UsageError, match="gutter"):
        akari.solve(pixels, reading=reading)
