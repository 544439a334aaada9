"""Make puzzles: lay out walls and bulbs, number every wall, then take away needless numbers."""

import math
import random
from collections.abc import Mapping

from akari.encode.board import OPEN, WALL, Board, Cell
from akari.encode.hints.grade import grade, looked_ahead
from akari.encode.hints.state import State, settled
from akari.encode.hints.step import Grade
from akari.encode.sat import Deadline
from akari.encode.solver.bits import BitBoard, Mask, Spot, spots
from akari.encode.solver.solve import status_of
from akari.errors import UsageError

FIRST_WALL_SHARE = 0.15
MAX_WALL_SHARE = 0.25
SMALL_BOARD_CELLS = 36  # below this, one pair of walls is a large share
SMALL_BOARD_WALL_SHARE = 0.4
STUCK_CELLS_PER_NEW_WALL = 150
MIN_ATTEMPTS = 50
ATTEMPTED_CELLS = 30_000  # a small board gets more attempts: they are cheap, and more often fail
LOOKAHEAD_CELLS = 250_000  # over all trials of one board; other clues go only if it stays easy

ROUNDS_OF_GRADE: Mapping[Grade, int | None] = {"easy": None, "medium": 0, "hard": 2}
"""How far a solver must look ahead at most. It keeps the chains of a hard puzzle short."""

_NO_HURRY = Deadline(math.inf)  # a clock would make the puzzle depend on the machine


def generate(width: int, height: int, wanted: Grade, seed: int) -> Board:
    """A puzzle with one solution, whose walls look the same upside down. Raises UsageError."""
    dice = random.Random(f"{width}x{height} {wanted} {seed}")
    for _ in range(max(MIN_ATTEMPTS, ATTEMPTED_CELLS // (width * height))):
        if numbered := _numbered_layout(width, height, dice):
            puzzle = _thinned(*numbered, ROUNDS_OF_GRADE[wanted], dice)
            if puzzle.clues and grade(puzzle, _NO_HURRY) == wanted:
                return puzzle
    advice = "a larger size" if wanted == "easy" else "a larger size or an easier grade"
    raise UsageError(
        f"A {width}x{height} board is too small or too narrow for {wanted} puzzles. "
        f"Try {advice}: every grade works from 5x5."
    )


def _numbered_layout(width: int, height: int, dice: random.Random) -> tuple[Board, Mask] | None:
    """An easy puzzle with every wall numbered, and its bulbs. None if it took too many walls."""
    cells = [(row, col) for row in range(height) for col in range(width)]
    share = MAX_WALL_SHARE if len(cells) >= SMALL_BOARD_CELLS else SMALL_BOARD_WALL_SHARE
    layout, bulbs = Board((OPEN * width,) * height), 0
    new = dice.sample(cells, max(1, round(len(cells) * FIRST_WALL_SHARE / 2)))
    while True:
        mirrored = [(height - 1 - row, width - 1 - col) for row, col in new]
        layout = layout.with_cells(dict.fromkeys(new + mirrored, WALL))
        if sum(row.count(WALL) for row in layout.rows) > share * len(cells):
            return None
        bare = BitBoard(layout)
        bulbs = _lighting(bare, bulbs & bare.floor, dice)
        puzzle = layout.with_cells(_numbers(bare, bulbs))
        board = BitBoard(puzzle)
        stuck = board.cells(spots(settled(board, State.blank(board)).free))
        if not stuck:
            return puzzle, bulbs
        new = dice.sample(stuck, 1 + len(stuck) // STUCK_CELLS_PER_NEW_WALL)


def _lighting(board: BitBoard, bulbs: Mask, dice: random.Random) -> Mask:
    """Add bulbs until all is lit. Those beside walls go first, since clues can pin them down."""
    state = State.blank(board).with_bulbs(board, bulbs)
    by_wall = board.beside(_walls(board))
    for places in (by_wall, board.floor):
        order: list[Spot] = spots(state.free & places)
        dice.shuffle(order)
        for spot in order:
            if state.free >> spot & 1:
                state = state.with_bulbs(board, 1 << spot)
    return state.bulbs


def _numbers(board: BitBoard, bulbs: Mask) -> dict[Cell, str]:
    walls = _walls(board)
    at_least = board.neighbours_at_least(bulbs)
    return {
        cell: str(number)
        for number in range(5)
        for cell in board.cells(spots(walls & at_least[number] & ~at_least[number + 1]))
    }


def _walls(board: BitBoard) -> Mask:
    """Without the column that pads each row."""
    return board.around(0, max(board.height, board.width)) & ~board.floor


def _thinned(puzzle: Board, bulbs: Mask, rounds: int | None, dice: random.Random) -> Board:
    """Blank each clue in turn if the puzzle can be finished without it."""
    clues = list(puzzle.clues)
    dice.shuffle(clues)
    trials = LOOKAHEAD_CELLS // (puzzle.width * puzzle.height)
    while clues:
        fewer = puzzle.with_cells({clues.pop(): WALL})
        if _can_be_finished(fewer, bulbs, rounds if len(clues) < trials else None):
            puzzle = fewer
    return puzzle


def _can_be_finished(puzzle: Board, bulbs: Mask, rounds: int | None) -> bool:
    """Every deduction holds in all solutions, so a puzzle that they finish has just one."""
    board = BitBoard(puzzle)
    state = settled(board, State.blank(board))
    if rounds is None or not state.dark:
        return not state.dark
    # The solver spots a second solution far sooner than lookahead runs dry.
    is_unique = status_of(puzzle, math.inf) == "unique"
    return is_unique and not looked_ahead(board, state, rounds, _NO_HURRY, bulbs).dark
