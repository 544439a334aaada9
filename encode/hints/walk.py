"""Step after step from the player's position, each the easiest that follows from the last."""

from collections.abc import Iterator
from dataclasses import dataclass

from akari.encode.board import BULB, MARK, Board, Cell
from akari.encode.hints.lookahead import lookahead_step
from akari.encode.hints.named import lit_step, named_step
from akari.encode.hints.state import State
from akari.encode.hints.step import Rule
from akari.encode.sat import Deadline
from akari.encode.solver.bits import BitBoard


@dataclass(frozen=True)
class Step:
    rule: Rule
    bulbs: tuple[Cell, ...]
    empty: tuple[Cell, ...]
    because: tuple[Cell, ...]
    message: str


def walk(position: Board, deadline: Deadline) -> Iterator[Step]:
    """Until every cell is lit or nothing is forced. The position must have no mistake."""
    board = BitBoard(position)
    marks = board.holding(MARK)
    state = State.blank(board).with_bulbs(board, board.holding(BULB)).without(marks)
    stuck = False
    while state.dark:
        deadline.check()
        step = None if stuck else named_step(board, state) or lookahead_step(board, state, deadline)
        # Marking cells that are lit brings a player no nearer, so it comes last.
        stuck = step is None
        step = step or lit_step(board, state, marks)
        if step is None:
            return
        bulbs, empty, because = map(board.cells_in, (step.bulbs, step.empty, step.because))
        yield Step(step.rule, bulbs, empty, because, step.message)
        marks |= step.empty
        state = state.with_bulbs(board, step.bulbs).without(step.empty)
