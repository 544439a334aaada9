"""The hardest kind of step that a puzzle needs, found without putting any step into words."""

from akari.encode.board import Board
from akari.encode.hints.state import State, rounds_to_fail, settled
from akari.encode.hints.step import Grade
from akari.encode.sat import Deadline
from akari.encode.solver.bits import BitBoard, Mask, spots


def grade(puzzle: Board, deadline: Deadline) -> Grade:
    """Of a puzzle with one solution, from its blank grid."""
    board = BitBoard(puzzle)
    state = settled(board, State.blank(board))
    if not state.dark:
        return "easy"
    return "hard" if looked_ahead(board, state, 0, deadline).dark else "medium"


def looked_ahead(
    board: BitBoard, state: State, rounds: int, deadline: Deadline, known_bulbs: Mask = 0
) -> State:
    """A settled position, taken as far as lookahead of so many rounds of forced bulbs goes.

    No time is spent on supposing `known_bulbs`, which are those of a solution.
    """
    before = None
    while state != before:
        before = state
        for spot in spots(state.free & ~known_bulbs):
            deadline.check()
            if state.free >> spot & 1 and rounds_to_fail(board, state, spot, rounds) is not None:
                state = settled(board, state.without(1 << spot))
    return state
