import pickle

from akari.encode.board import Board, cell_name, named_cell
from akari.errors import BadTextError

BOARD = Board(("1*.", "x.?"))


def test_cells_are_named_from_one() -> None:
    assert cell_name((0, 11)) == "r1c12"
    assert named_cell("r1c12") == (0, 11)


def test_the_puzzle_is_the_board_without_the_players_work() -> None:
    assert (BOARD.bulbs, BOARD.marks, BOARD.clues) == ({(0, 1)}, {(1, 0)}, {(0, 0): 1})
    assert BOARD.puzzle.rows == ("1..", "..?")


def test_light_stops_at_walls_but_not_at_marks() -> None:
    assert BOARD.lit_by([(1, 1)]) == {(1, 0), (1, 1), (0, 1)}


def test_an_error_can_cross_between_processes() -> None:
    error = pickle.loads(pickle.dumps(BadTextError("ragged")))
    assert (type(error), error.code, str(error)) == (BadTextError, "bad-text", "ragged")
