"""Solve a puzzle, prove that its digits and regions are the only ones, and verify them."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from akari.encode.board import Cell
from akari.encode.chaos.check import broken_rules
from akari.encode.chaos.puzzle import Puzzle, Solution
from akari.encode.chaos.rules import encode
from akari.encode.sat import Deadline, OutOfTime, Solver
from akari.encode.solver.solve import Status
from akari.errors import CrashedError
from akari.limits import DEFAULT_TIMEOUT_SECONDS

CODE_COLUMN = 6  # from 1, as the original asks


@dataclass(frozen=True)
class Solutions:
    status: Status
    solution: Solution | None = None
    ambiguous: tuple[Cell, ...] = ()
    """The cells whose digit or borders differ between solutions."""
    conflict: tuple[Cell, ...] = ()
    """Cells whose clues cannot all hold. A border counts with its upper or left cell."""
    complete: bool = True
    """False if time ran out with `ambiguous` still short, or `conflict` not yet minimal."""


def solve(
    puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT_SECONDS, explaining_share: float = 1
) -> Solutions:
    """Ambiguous cells and conflicts get `explaining_share` of the time left after the status.

    They are found by solving puzzles with fewer clues, which can take far longer than this one.
    """
    deadline = Deadline(timeout)
    try:
        solved = _search(puzzle, deadline, explaining_share)
        return solved or _why_none(puzzle, deadline.part(explaining_share))
    except OutOfTime:
        return Solutions("timeout")


def code_of(solution: Solution) -> str:
    """Column 6, or the last, from the top, with a dash at each border: 123-45-6-7-89."""
    size = len(solution.digits)
    column = [(row, min(size, CODE_COLUMN) - 1) for row in range(size)]
    parts = (map(solution.digit, cells) for _, cells in groupby(column, solution.region))
    return "-".join("".join(map(str, digits)) for digits in parts)


def _search(puzzle: Puzzle, deadline: Deadline, explaining_share: float) -> Solutions | None:
    cnf = encode(puzzle)
    with Solver(cnf, deadline) as solver:
        if not solver.solve():
            return None
        first = solver.true_among(cnf.unknowns)
        solution = _verified(puzzle, cnf.solution(first))
        # Regions cannot merge, so another solution lacks one of these digits or open edges.
        solver.add([-unknown for unknown in first])
        if not solver.solve():
            return Solutions("unique", solution)
        second = solver.true_among(cnf.unknowns)
        _verified(puzzle, cnf.solution(second))
        deadline.cut_to(explaining_share)
        varying, complete = solver.varying(cnf.unknowns, first, first ^ second)
    return Solutions("multiple", solution, cnf.cells_of(varying), complete=complete)


def _why_none(puzzle: Puzzle, deadline: Deadline) -> Solutions:
    cnf = encode(puzzle, switchable=True)
    clues = list(cnf.switches.values())
    conflict, needed = clues, set[int]()
    with Solver(cnf, deadline) as solver, suppress(OutOfTime):
        solver.solve(clues)
        conflict = sorted(solver.core())
        while untried := [clue for clue in conflict if clue not in needed]:
            rest = [clue for clue in conflict if clue != untried[-1]]
            if _satisfiable(solver, rest, [clue for clue in clues if clue not in conflict]):
                needed.add(untried[-1])
            else:
                conflict = sorted(solver.core())
    cells = sorted(cell for cell, switch in cnf.switches.items() if switch in conflict)
    return Solutions("none", conflict=tuple(cells), complete=needed.issuperset(conflict))


def _satisfiable(solver: Solver, clues: list[int], guides: list[int]) -> bool:
    """A grid is far easier to find with many clues than with few, so `guides` give way singly."""
    while not solver.solve(clues + guides):
        if not (blamed := solver.core().intersection(guides)):
            return False
        guides.remove(max(blamed))
    return True


def _verified(puzzle: Puzzle, solution: Solution) -> Solution:
    if broken := broken_rules(puzzle, solution):
        raise CrashedError(
            f"The solver's answer failed its check. {broken[0].message} Please report this."
        )
    return solution
