"""Mend a broken puzzle: changes of one cell, each of which alone leaves exactly one solution."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from akari.encode.board import DIGITS, OPEN, UNKNOWN_CLUE, WALL, Board, Cell
from akari.encode.sat import Deadline, OutOfTime
from akari.encode.solver.solve import Solutions, Status, status_of

MAX_REPAIRS = 3
TRIAL_SECONDS = 1.0  # one change that makes a hard puzzle must not use up all the time
NEAR_CELLS = 100  # further from the trouble, walls are moved only if nothing else helps

Change = tuple[Cell, str]


@dataclass(frozen=True)
class Repairs:
    changes: tuple[Change, ...]
    complete: bool
    """False if time ran out with changes still to try."""


def find_repairs(puzzle: Board, solutions: Solutions, deadline: Deadline) -> Repairs:
    """The likeliest misprints first: a clue before a wall, and near the trouble before far."""
    search = _Search(puzzle, deadline)
    cells = _nearest_first(puzzle, solutions.conflict or solutions.ambiguous)
    try:
        search.try_each(search.clue_changes(cells, solutions))
        search.try_each(search.wall_changes(cells[:NEAR_CELLS]))
        if not search.found:
            search.try_each(search.wall_changes(cells[NEAR_CELLS:]))
    except OutOfTime:
        search.complete = False
    return Repairs(tuple(search.found), search.complete or len(search.found) == MAX_REPAIRS)


class _Search:
    def __init__(self, puzzle: Board, deadline: Deadline) -> None:
        self._puzzle, self._deadline = puzzle, deadline
        self._statuses: dict[Change, Status] = {}
        self.found: list[Change] = []
        self.complete = True

    def try_each(self, changes: Iterator[Change]) -> None:
        while len(self.found) < MAX_REPAIRS and (change := next(changes, None)):
            if self._status_after(change) == "unique":
                self.found.append(change)

    def clue_changes(self, cells: Sequence[Cell], solutions: Solutions) -> Iterator[Change]:
        puzzle = self._puzzle
        clues = [cell for cell in cells if cell in puzzle.clues]
        if solutions.status == "multiple":
            # A new number picks among the solutions only where they differ.
            varying = set(solutions.ambiguous)
            for cell in cells:
                is_telling = not (
                    solutions.complete and varying.isdisjoint(puzzle.neighbours(cell))
                )
                if puzzle[cell] in WALL + UNKNOWN_CLUE and is_telling:
                    yield from self._numbers(cell)
            for cell in clues:
                yield from self._numbers(cell)
        else:
            # While the walls stand, a conflict goes only if one of its own clues changes.
            blamed = [
                cell for cell in clues if cell in solutions.conflict or not solutions.conflict
            ]
            for cell in blamed:
                yield from self._numbers(cell)
            yield from ((cell, WALL) for cell in blamed)

    def wall_changes(self, cells: Sequence[Cell]) -> Iterator[Change]:
        yield from ((cell, WALL if self._puzzle.is_open(cell) else OPEN) for cell in cells)
        for cell in filter(self._puzzle.is_open, cells):
            yield from self._numbers(cell)

    def _numbers(self, cell: Cell) -> Iterator[Change]:
        # A number only takes solutions away from a plain wall, so that must leave some.
        if self._status_after((cell, WALL)) != "none":
            possible = DIGITS[: len(self._puzzle.neighbours(cell)) + 1]
            yield from ((cell, digit) for digit in possible if digit != self._puzzle[cell])

    def _status_after(self, change: Change) -> Status:
        if change not in self._statuses:
            self._deadline.check()
            seconds = min(TRIAL_SECONDS, self._deadline.left())
            self._statuses[change] = status_of(self._puzzle.with_cells(dict([change])), seconds)
            self.complete &= self._statuses[change] != "timeout"
        return self._statuses[change]


def _nearest_first(puzzle: Board, trouble: Sequence[Cell]) -> list[Cell]:
    """Every cell, breadth first from the trouble."""
    queue = list(trouble) or [(0, 0)]
    seen = set(queue)
    for row, col in queue:
        for cell in ((row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)):
            if cell not in seen and 0 <= cell[0] < puzzle.height and 0 <= cell[1] < puzzle.width:
                seen.add(cell)
                queue.append(cell)
    return queue
