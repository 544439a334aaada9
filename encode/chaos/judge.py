"""Judge a position: the rules that it breaks, and what in it fits no solution."""

from collections.abc import Iterator
from dataclasses import dataclass

from akari.encode.chaos.breaches import breaches
from akari.encode.chaos.check import Breach, BreachKind
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress, filled_in
from akari.encode.chaos.rules import encode
from akari.encode.chaos.solve import Outcome
from akari.encode.checking.check import Verdict
from akari.encode.sat import Deadline, Solver
from akari.encode.words import clue_name, listed, named, sentence

_BLAME_DIGITS = ("given", "repeat", "king", "clash", "arrow")


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    mistakes: tuple[Breach, ...] = ()


def judge(position: Position, outcome: Outcome, deadline: Deadline) -> Judgement:
    """`outcome` is that of the puzzle, which has a solution. Raises OutOfTime."""
    broken = breaches(position)
    finished = not (position.empty or position.undecided)
    if finished and not broken:
        return Judgement("solved")
    blamed = {cell for breach in broken if breach.kind in _BLAME_DIGITS for cell in breach.cells}
    moves = [move for move in position.progress.moves() if blamed.isdisjoint(move.digits)]
    if outcome.status == "unique" and outcome.solution:
        whole = filled_in(position.puzzle, outcome.solution)
        misfits = [[move] for move in moves if not _fits(move, whole, position)]
    else:
        misfits = list(_misfits(position, moves, deadline, in_sets=not broken))
    mistakes = (*broken, *map(_misfit, misfits))
    return Judgement("mistakes" if mistakes else "incomplete", mistakes)


def move_name(move: Progress) -> str:
    for cell, digit in move.digits.items():
        return clue_name(digit, cell)
    return f"the {'border between' if move.borders else 'join of'} {named(move.cells)}"


def _fits(move: Progress, whole: Progress, position: Position) -> bool:
    digits, borders = {**whole.digits, **position.puzzle.givens}, position.puzzle.borders
    borders |= whole.borders
    written = move.digits.items() <= digits.items()
    return written and move.borders <= borders and move.joins.isdisjoint(borders)


def _misfits(
    position: Position, moves: list[Progress], deadline: Deadline, in_sets: bool
) -> Iterator[list[Progress]]:
    """Each move that fits no solution, then minimal sets of the others that no one solution has."""
    cnf = encode(position.puzzle)
    played = [(literal, move) for move in moves for literal in cnf.literals(move)]
    with Solver(cnf, deadline) as solver:
        rest, fitting = [literal for literal, _ in played], set[int]()
        if solver.solve(rest):
            return
        for literal, move in played:
            if literal not in fitting:
                if solver.solve([literal]):
                    model = solver.true_among(cnf.unknowns)
                    fitting |= {other for other in rest if (abs(other) in model) == (other > 0)}
                else:
                    yield [move]
        rest = [literal for literal in rest if literal in fitting]
        while in_sets and not solver.solve(rest):
            core, _ = solver.shrink(rest)
            deadline.check()  # a core that was cut short may blame a move that is right
            yield [move for literal, move in played if literal in core]
            rest = [literal for literal in rest if literal not in core]


def _misfit(moves: list[Progress]) -> Breach:
    work = Progress.of(moves)
    kind: BreachKind = "wrong-digit" if work.digits else "wrong-border"
    things = listed(map(move_name, moves))
    if len(moves) == 1:
        message = sentence(f"{things} is wrong: the puzzle cannot be finished with it there")
    else:
        together = f"{things} cannot {'both' if len(moves) == 2 else 'all'} be right"
        message = sentence(together) + " Each fits a solution, but not together."
    return Breach(kind, work.cells, message, work)
