"""The step of last resort: a move that few clues force, found from an unsatisfiable core.

Efforts are counted in the solver's conflicts, so that a position always gets the same hint.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import count

from akari.encode.board import Cell
from akari.encode.chaos.hints.step import Step, step
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress, border, filled_in, join
from akari.encode.chaos.puzzle import Puzzle, Solution
from akari.encode.chaos.rules import encode
from akari.encode.sat import SLICE_CONFLICTS, Deadline, Solver
from akari.encode.words import listed, named

FIRST_CONFLICTS = 8
"""Spent on each move in the first round. Every further round spends four times as many."""
ENOUGH_CONFLICTS = 1500
"""Once a move is proved, so many more are spent on looking for one with a smaller core."""
SHRINKING_CONFLICTS = 4000
"""Shared among the members of a core. Showing that a clue is needed means finding a whole grid
without it, which can take minutes, so a clue stays if it cannot be dropped quickly."""


class Search(AbstractContextManager["Search"]):
    """One solver for all the steps of a walk, since what it learns keeps on serving."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self._cnf = encode(puzzle, switchable=True)
        self._solver = Solver(self._cnf, deadline)
        self._clues = {switch: cell for cell, switch in self._cnf.switches.items()}

    def __exit__(self, *exception: object) -> None:
        self._solver.__exit__(*exception)

    def step(self, position: Position, only: Solution | None) -> Step | None:
        """None if nothing is forced. `only` is the puzzle's solution, if it has just one."""
        played = dict(self._literals(position.progress))
        known = [*played, *self._clues]
        if only is None:
            self._solver.solve(known)
            only = self._cnf.solution(self._solver.true_among(self._cnf.unknowns))
        moves = dict(self._literals(_still_to_do(position, only)))
        if not (forced := self._easiest(known, list(moves))):
            return None
        core, minimal = self._shrunk(-forced[0], [one for one in known if one in forced[1]])
        clues = sorted(self._clues[one] for one in core if one in self._clues)
        work = Progress.of(played[one] for one in core if one in played)
        premises = _told(Position(position.puzzle, work), clues, minimal)
        return step("clues", moves[forced[0]], (*clues, *work.cells), *premises)

    def _literals(self, progress: Progress) -> list[tuple[int, Progress]]:
        return list(zip(self._cnf.literals(progress), progress.moves(), strict=True))

    def _easiest(self, known: list[int], moves: list[int]) -> tuple[int, set[int]] | None:
        """Of the moves that are proved soonest, the one with the smallest core, and that core."""
        solver, cores, spent = self._solver, dict[int, set[int]](), 0
        for round in count():
            conflicts, unsettled = min(FIRST_CONFLICTS * 4**round, SLICE_CONFLICTS), []
            while moves and spent < ENOUGH_CONFLICTS:
                move = moves.pop(0)
                answer = solver.solve_within(conflicts, [-move, *known])
                spent += conflicts * bool(cores)
                if answer is None:
                    unsettled.append(move)
                elif answer:
                    model = solver.true_among(self._cnf.unknowns)
                    moves = [other for other in moves if (abs(other) in model) == (other > 0)]
                else:
                    cores[move] = solver.core() - {-move}
            if cores or not (moves := unsettled):
                break
        return min(cores.items(), key=lambda proved: self._cost(proved[1]), default=None)

    def _cost(self, core: set[int]) -> tuple[int, int]:
        return len(core), len(core & self._clues.keys())

    def _shrunk(self, denial: int, untried: list[int]) -> tuple[list[int], bool]:
        """The core with all dropped that can be, clues first, and whether that is proved."""
        needed: list[int] = []
        minimal, conflicts = True, SHRINKING_CONFLICTS // max(2, len(untried))
        while untried:
            answer = self._solver.solve_within(conflicts, [denial, *needed, *untried[:-1]])
            if answer is False:
                core = self._solver.core()
                untried = [one for one in untried[:-1] if one in core]
            else:
                minimal &= answer is True
                needed.append(untried.pop())
        return needed, minimal


def _still_to_do(position: Position, solution: Solution) -> Progress:
    whole = filled_in(position.puzzle, solution)
    left = Progress({cell: whole.digits[cell] for cell in position.empty})
    for pair in position.undecided:
        left |= (border if pair in whole.borders else join)(*pair)
    return left


def _told(needed: Position, clues: list[Cell], minimal: bool) -> Iterator[str]:
    """`needed` holds only the work that the step rests on."""
    work = needed.progress
    yield "no named rule applies here"
    joined = {cell for pair in work.joins for cell in pair}
    for piece in needed.pieces:
        if cells := sorted(joined.intersection(piece)):
            yield f"{named(cells)} share a region"
    parts = ["that"] * bool(joined)
    parts += [f"the clue{'s' * (len(clues) > 1)} at {named(clues)}"] if clues else []
    parts += [move.name for move in Progress(work.digits, work.borders).moves()]
    grounds = listed(parts) if parts else "the rules alone"
    yield f"given {grounds}, a search finds that every other choice fails"
    if minimal and len(clues) + len(work) > 1:
        yield "none of those can be spared"
