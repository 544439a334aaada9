"""What the solver of any kind says of a puzzle, beside its solution."""

from dataclasses import replace
from typing import Protocol

from akari.encode.board import Cell
from akari.encode.solver.solve import Status
from akari.results.board import BoardResult, names_of, noted
from akari.results.notes import Note

_CUT_SHORT = {
    "multiple": "Time ran out: solutions may differ on more cells than those listed.",
    "none": "Time ran out before the conflict was narrowed down.",
}


class Solved(Protocol):
    @property
    def status(self) -> Status: ...
    @property
    def ambiguous(self) -> tuple[Cell, ...]: ...
    @property
    def conflict(self) -> tuple[Cell, ...]: ...
    @property
    def complete(self) -> bool: ...


def with_status(board: BoardResult, solved: Solved) -> BoardResult:
    ambiguous, conflict = names_of(solved.ambiguous), names_of(solved.conflict)
    board = replace(board, status=solved.status, ambiguous=ambiguous, conflict=conflict)
    if solved.complete or solved.status not in _CUT_SHORT:
        return board
    return noted(board, Note("out-of-time", _CUT_SHORT[solved.status]))


def no_forced_step(board: BoardResult, why: str) -> BoardResult:
    start = "After that, there" if board.steps else "There"
    return noted(board, Note("no-forced-step", f"{start} is no forced step: {why}"))
