"""Which of an Akari's doubts matter to each task. `confidence` does the weighing."""

import time
from collections.abc import Callable, Hashable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from akari.confidence import THRESHOLDS, Chances, Changes, risks, weight_of
from akari.encode.board import BULB, FLOORS, MARK, OPEN, Board, Cell, named_cell
from akari.encode.solver.solve import Status, first_solution
from akari.limits import DECIDING_SECONDS
from akari.options import Options, Task
from akari.results.board import BoardResult, Doubt
from akari.results.puzzles import grid_of

MISSED_MARK = 0.35
"""Not fitted: a no-bulb mark that goes unseen, and is right, changes nothing and accuses nobody."""


class Trial(NamedTuple):
    """One reading of the print, solved."""

    puzzle: Board
    status: Status
    bulbs: frozenset[Cell]


def that_matter(board: BoardResult, task: Task, options: Options) -> set[str]:
    solved, played = solver_for(board, options), grid_of(board).bulbs
    keeps_print = task == "read" or options.vouch_for_puzzle or bool(options.to)

    def judge(changes: Changes) -> tuple[float, Hashable]:
        puzzle, status, bulbs = solved(changes)
        counted = frozenset(filter(puzzle.is_open, played if task != "solve" else ()))
        answer = puzzle if keeps_print or status != "unique" else (bulbs, counted)
        return weight_of(status, board.whole), answer

    limit = THRESHOLDS.print if keeps_print else THRESHOLDS.answer
    weighed = risks(print_chances(board), judge)
    cells = {cell for cell, risk in weighed.items() if risk > limit}
    # A doubt that names only two readings does not say what else the cell may be.
    cells |= {doubt.cell for doubt in board.doubts if not doubt.chances and doubt.cell in weighed}
    if task == "solve":
        return cells
    own = solved(())
    for doubt in (doubt for doubt in board.doubts if doubt.read in FLOORS):
        if task == "read":
            most_mark = THRESHOLDS.mark if doubt.read == MARK else MISSED_MARK
        else:  # only a mark where a bulb belongs is a wrong move
            is_harmless = own.status == "unique" and named_cell(doubt.cell) not in own.bulbs
            most_mark = 1 if is_harmless else THRESHOLDS.mark
        bulb, mark = _work_risks(doubt)
        if bulb > THRESHOLDS.bulb or mark > most_mark:
            cells.add(doubt.cell)
    return cells


def solver_for(board: BoardResult, options: Options) -> Callable[[Changes], Trial]:
    """Solves other readings of the board's print, within one short time for them all."""
    puzzle, seconds = grid_of(board).puzzle, min(options.timeout, DECIDING_SECONDS)
    end = time.monotonic() + seconds

    @cache
    def solved(changes: Changes) -> Trial:
        other = puzzle.with_cells({named_cell(cell): symbol for cell, symbol in changes})
        in_time = time.monotonic() < end
        return _trial(other, seconds) if in_time else Trial(other, "timeout", frozenset())

    return solved


@lru_cache(maxsize=256)  # reading, weighing and the last word all ask about the same puzzles
def _trial(puzzle: Board, seconds: float) -> Trial:
    return Trial(puzzle, *first_solution(puzzle, seconds))


def chances_of(doubt: Doubt) -> Mapping[str, float]:
    """With its own reading first. A doubt written by hand may give only two readings."""
    given = doubt.chances or {doubt.other: 1 - doubt.confidence, doubt.read: doubt.confidence}
    return {doubt.read: 0.0} | given


def doubt_of(cell: str, read: str, chances: Mapping[str, float]) -> Doubt | None:
    """None if there is no other reading."""
    others = sorted(chances.keys() - {read}, key=lambda symbol: (-chances[symbol], symbol))
    listed = {symbol: round(chances.get(symbol, 0), 4) for symbol in (read, *others)}
    return Doubt(cell, read, others[0], round(listed[read], 2), chances=listed) if others else None


def merged(doubt: Doubt, alike: str) -> dict[str, float]:
    """Its chances, with all these symbols counted as the first of them."""
    chances: dict[str, float] = {}
    for symbol, chance in chances_of(doubt).items():
        name = alike[0] if symbol in alike else symbol
        chances[name] = chances.get(name, 0) + chance
    return chances


def print_chances(board: BoardResult) -> Chances:
    """With every floor the same, whatever the player has put on it."""
    printed = {doubt.cell: merged(doubt, FLOORS) for doubt in board.doubts}
    return {cell: chances for cell, chances in printed.items() if len(chances) > 1}


def _work_risks(doubt: Doubt) -> tuple[float, float]:
    """Given that the cell is floor: that a bulb is misjudged, and that a mark is."""
    chances = {symbol: chances_of(doubt).get(symbol, 0.0) for symbol in FLOORS}
    floor = sum(chances.values()) or 1
    if doubt.read == BULB:
        return 1 - chances[BULB] / floor, 0
    return chances[BULB] / floor, chances[OPEN if doubt.read == MARK else MARK] / floor
