"""Solve a board: the pre-pass, then a SAT search in each region, then an independent check."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from akari.encode.board import BULB, Board, Cell
from akari.encode.checking.wrong_moves import model_keeping, played_literals
from akari.encode.sat import Deadline, OutOfTime, Solver
from akari.encode.solver.ambiguity import varying_bulbs
from akari.encode.solver.bits import BitBoard, Spot, spots
from akari.encode.solver.conflict import find_conflict
from akari.encode.solver.propagate import Impossible, propagate
from akari.encode.solver.regions import Region, split
from akari.encode.solver.rules import encode
from akari.encode.solver.verify import broken_rule
from akari.errors import CrashedError
from akari.limits import DEFAULT_TIMEOUT_SECONDS

Status = Literal["unique", "multiple", "none", "timeout"]


@dataclass(frozen=True)
class Solutions:
    """What holds of the printed puzzle, whatever the player has put in."""

    status: Status
    solution: Board | None = None
    """The puzzle with its bulbs; with `multiple`, a way that keeps the player's if any does."""
    ambiguous: tuple[Cell, ...] = ()
    conflict: tuple[Cell, ...] = ()
    complete: bool = True
    """False if time ran out with `ambiguous` still short, or `conflict` not yet minimal."""

    @cached_property
    def bulbs(self) -> frozenset[Cell] | None:
        return self.solution.bulbs if self.solution else None


@dataclass(frozen=True)
class _Choice:
    """A region with more than one solution, and two of them."""

    region: Region
    first: set[int]
    second: set[int]


def solve(
    board: Board, timeout: float = DEFAULT_TIMEOUT_SECONDS, *, ambiguity_share: float = 1.0
) -> Solutions:
    """Solve the puzzle and say whether that is the only way, or why there is none.

    Listing the ambiguous cells may take `ambiguity_share` of the time that solving leaves.
    """
    bits, deadline = BitBoard(board), Deadline(timeout)
    try:
        bulbs, choices = _search(bits, deadline)
    except OutOfTime:
        return Solutions("timeout")
    except Impossible as impossible:
        conflict, minimal = find_conflict(bits, impossible.spot, deadline)
        return Solutions("none", conflict=tuple(bits.cells(conflict)), complete=minimal)
    if not choices:
        return Solutions("unique", _verified(board, bulbs))
    solution = _verified(board, _nearest_to_play(bits, bulbs, choices, deadline))
    ambiguous, complete = _ambiguous(choices, deadline.part(ambiguity_share))
    return Solutions("multiple", solution, tuple(bits.cells(ambiguous)), complete=complete)


def first_solution(board: Board, timeout: float) -> tuple[Status, frozenset[Cell]]:
    """The status and some solution's bulbs, without the cost of explaining a broken puzzle."""
    bits = BitBoard(board)
    try:
        bulbs, choices = _search(bits, Deadline(timeout))
    except OutOfTime:
        return "timeout", frozenset()
    except Impossible:
        return "none", frozenset()
    return "multiple" if choices else "unique", frozenset(bits.cells(bulbs))


def status_of(board: Board, timeout: float = DEFAULT_TIMEOUT_SECONDS) -> Status:
    return first_solution(board, timeout)[0]


def _search(board: BitBoard, deadline: Deadline) -> tuple[list[Spot], list[_Choice]]:
    """The bulbs of one solution, and the regions that have another. Raises Impossible."""
    position = propagate(board, deadline)
    bulbs, choices = spots(position.bulbs), []
    for region in split(board, position):
        deadline.check()
        with Solver(encode(region), deadline) as solver:
            if not solver.solve():
                raise Impossible((region.dark or region.clues)[0][0])
            first = solver.true_among(len(region.free))
            bulbs += region.spots(first)
            # Every cell is lit, so no bulb can be added: another solution must lack one of these.
            solver.add([-bulb for bulb in first])
            if solver.solve():
                choices.append(_Choice(region, first, solver.true_among(len(region.free))))
    return bulbs, choices


def _nearest_to_play(
    board: BitBoard, bulbs: list[Spot], choices: list[_Choice], deadline: Deadline
) -> list[Spot]:
    """Trade the solution for one that keeps the player's bulbs, and then their marks."""
    nearest = set(bulbs)
    with suppress(OutOfTime):
        for choice in choices:
            region = choice.region
            if played := played_literals(board, region):
                with Solver(encode(region), deadline) as solver:
                    model = model_keeping(solver, played, len(region.free))
                nearest.symmetric_difference_update(region.spots(model ^ choice.first))
    return list(nearest)


def _ambiguous(choices: list[_Choice], deadline: Deadline) -> tuple[list[Spot], bool]:
    """The cells on which solutions differ, and whether there was time to find them all."""
    cells, complete = [], True
    for choice in choices:
        varying, in_time = varying_bulbs(choice.region, choice.first, choice.second, deadline)
        cells += choice.region.spots(varying)
        complete &= in_time
    return sorted(cells), complete


def _verified(board: Board, bulbs: list[Spot]) -> Board:
    puzzle = board.puzzle
    text, bulb = bytearray("\n".join(puzzle.rows).encode()), ord(BULB)
    for spot in bulbs:
        text[spot] = bulb
    solution = Board(tuple(text.decode().split("\n")))
    fault = "a bulb is on a wall" if solution.puzzle != puzzle else broken_rule(solution.rows)
    if fault:
        raise CrashedError(f"The solver's answer failed its check: {fault}. Please report this.")
    return solution
