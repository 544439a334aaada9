"""How the player's bulbs and marks fit the solutions of the printed puzzle."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from akari.encode.board import BULB, MARK, Board, Cell
from akari.encode.sat import Deadline, Solver
from akari.encode.solver.bits import BitBoard, Spot, spots
from akari.encode.solver.propagate import Impossible, propagate
from akari.encode.solver.regions import Region, split
from akari.encode.solver.rules import encode


@dataclass(frozen=True)
class Misfits:
    alone: list[Cell]
    """The bulbs and marks that fit no solution."""
    together: list[list[Cell]]
    """Minimal sets of the others that no one solution has. No two sets share a cell."""


def misfits(board: Board, deadline: Deadline) -> Misfits:
    """Raises Impossible if nothing solves it."""
    bits = BitBoard(board)
    position = propagate(bits, deadline)
    barred = ~(position.bulbs | position.free)
    alone = spots(bits.holding(BULB) & barred | bits.holding(MARK) & position.bulbs)
    together: list[list[Spot]] = []
    for region in split(bits, position):
        played = played_literals(bits, region)
        with Solver(encode(region), deadline) as solver:
            if solver.solve(played):
                continue
            if not solver.solve():
                raise Impossible((region.dark or region.clues)[0][0])
            wrong = _in_no_model(solver, played, len(region.free))
            rest = [literal for literal in played if literal not in wrong]
            alone += _spots_of(region, wrong)
            together += [_spots_of(region, core) for core in _cores(solver, rest, deadline)]
    return Misfits(bits.cells(sorted(alone)), sorted(bits.cells(sorted(s)) for s in together))


def played_literals(board: BitBoard, region: Region) -> list[int]:
    """What the player's bulbs, and then their marks, say of the region's variables."""
    symbols = list(enumerate((board.text[spot] for spot in region.free), 1))
    return [v for v, s in symbols if s == BULB] + [-v for v, s in symbols if s == MARK]


def model_keeping(solver: Solver, wanted: list[int], count: int) -> set[int]:
    """A model with all the wanted literals if there is one. Otherwise the last give way first."""
    kept = list(wanted)
    while not solver.solve(kept):
        core = solver.core()
        kept.remove(next(literal for literal in reversed(kept) if literal in core))
    return solver.true_among(count)


def _in_no_model(solver: Solver, literals: list[int], count: int) -> set[int]:
    wrong, untried = set(), list(literals)
    while untried:
        literal = untried.pop()
        if solver.solve([literal]):
            model = solver.true_among(count)
            untried = [other for other in untried if (abs(other) in model) != (other > 0)]
        else:
            wrong.add(literal)
    return wrong


def _cores(solver: Solver, literals: list[int], deadline: Deadline) -> Iterator[list[int]]:
    while not solver.solve(literals):
        core, _ = solver.shrink(literals)
        deadline.check()  # a core that was cut short may blame a cell that is right
        yield core
        literals = [literal for literal in literals if literal not in core]


def _spots_of(region: Region, literals: Collection[int]) -> list[Spot]:
    return [region.free[abs(literal) - 1] for literal in literals]
