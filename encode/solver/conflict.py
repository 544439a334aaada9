"""Why a puzzle has no solution: a minimal set of clues and cells that cannot all hold.

A clue holds when it has its bulbs, and an open cell when it is lit. That no two bulbs see each
other is taken as given.
"""

from akari.encode.sat import Deadline, OutOfTime, Solver
from akari.encode.solver.bits import BitBoard, Mask, Spot
from akari.encode.solver.propagate import Position
from akari.encode.solver.regions import Region, whole
from akari.encode.solver.rules import encode
from akari.errors import TooLargeError

FIRST_RADIUS_CELLS = 4


def find_conflict(board: BitBoard, trouble: Spot, deadline: Deadline) -> tuple[list[Spot], bool]:
    """A conflict near the trouble, and whether time and memory sufficed to make it minimal.

    The search looks at ever wider squares, which keeps the answer local and a huge board cheap.
    """
    radius = FIRST_RADIUS_CELLS
    try:
        while radius < 2 * max(board.height, board.width, FIRST_RADIUS_CELLS):
            found = _conflict_in(_demands_within(board, board.around(trouble, radius)), deadline)
            if found:
                return found
            radius *= 2
    except (OutOfTime, TooLargeError):
        return [], False
    raise AssertionError("a puzzle that was refuted has a solution")


def _demands_within(board: BitBoard, square: Mask) -> Region:
    """The square's clues and cells, with every cell that could serve one of them."""
    dark, clues = board.floor & square, board.clues & square
    free = dark | board.seen_from(dark) | board.beside(clues) & board.floor
    return whole(board, Position(bulbs=0, free=free, dark=dark, clues=clues))


def _conflict_in(region: Region, deadline: Deadline) -> tuple[list[Spot], bool] | None:
    formula = encode(region, switchable=True)
    spot_of = {switch: spot for spot, switch in formula.switches.items()}
    clues = [formula.switches[spot] for spot, _, _ in region.clues]
    with Solver(formula, deadline) as solver:
        # Clues that clash among themselves are the plainest reason, so they are tried alone first.
        for switches in (clues, list(spot_of)):
            if not solver.solve(switches):
                core, minimal = solver.shrink(switches)
                return sorted(spot_of[switch] for switch in core), minimal
    return None
