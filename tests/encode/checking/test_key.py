"""Matching a sheet with the puzzles that were set."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from akari.encode.board import Board
from akari.encode.checking.key import match, quarter_turns
from akari.encode.generate import generate

SET = [generate(6, 8, "easy", seed) for seed in range(4)]


def test_a_quarter_turn_is_clockwise():
    turns = [board.rows for board in quarter_turns(Board(("1..", "..#")))]
    assert turns == [("1..", "..#"), (".1", "..", "#."), ("#..", "..1"), (".#", "..", "1.")]


@given(st.integers(0, 3), st.integers(0, 3), st.integers(0, 5), st.sampled_from(".#01234"))
def test_a_misread_cell_is_excused_only_if_it_is_in_doubt(index, turns, place, symbol):
    puzzle = list(quarter_turns(SET[index]))[turns]
    cell = (place, 5 - place)
    sheet = puzzle.with_cells({next(puzzle.find(".")): "*", cell: symbol})

    found = match(sheet, {cell}, SET)

    assert (found.index, found.puzzle, found.unsettled) == (index, puzzle, frozenset())
    assert (match(sheet, (), SET) is not None) == (symbol == puzzle[cell])


def test_a_mirror_image_is_another_puzzle():
    assert match(Board(("..1", "#..")), (), [Board(("1..", "..#"))]) is None


def test_a_sheet_that_is_all_in_doubt_matches_nothing():
    assert match(Board(("......",) * 8), set(product(range(8), range(6))), SET) is None


def test_a_doubt_that_tells_two_puzzles_apart_is_not_settled():
    puzzles = [Board(("1..", "..#")), Board(("2..", "..#"))]
    found = match(puzzles[1], {(0, 0), (0, 1)}, puzzles)
    assert (found.index, found.unsettled) == (1, {(0, 0)})
