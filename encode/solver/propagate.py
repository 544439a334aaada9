"""The pre-pass: plain deductions, made on all cells at once. The SAT solver gets what is left."""

from dataclasses import dataclass

from akari.encode.sat import Deadline
from akari.encode.solver.bits import BitBoard, Mask, Spot, first_spot

# A round costs the whole board however little it finds. Past this, search is the faster way.
MAX_ROUNDS = 200


class Impossible(Exception):
    """The puzzle has no solution, and the trouble shows at `spot`."""

    def __init__(self, spot: Spot) -> None:
        super().__init__(spot)
        self.spot = spot


@dataclass(frozen=True)
class Position:
    """What is known to hold in every solution."""

    bulbs: Mask
    free: Mask
    """The cells that may still take a bulb. All of them are dark."""
    dark: Mask
    """The cells that still need light."""
    clues: Mask
    """The clues that are still to be met."""


def propagate(board: BitBoard, deadline: Deadline) -> Position:
    """Apply the deductions until they find nothing new. Raises Impossible."""
    bulbs, free, dark = 0, board.floor, board.floor
    for _ in range(MAX_ROUNDS):
        deadline.check()
        placed, barred = _by_clues(board, bulbs, free)
        free &= ~barred | placed
        if not (placed or barred):
            placed = by_light(board, free, dark)
            if not placed:
                return Position(bulbs, free, dark, board.clues & board.beside(free))
        if placed:
            lit = board.seen_from(placed)
            refuse(placed & lit)
            bulbs |= placed
            dark &= ~(lit | placed)
            free &= dark
    return Position(bulbs, free, dark, board.clues)


def _by_clues(board: BitBoard, bulbs: Mask, free: Mask) -> tuple[Mask, Mask]:
    """The free cells that the clues fill, and those that they keep empty."""
    full, starved, one_to_spare = tally(board, bulbs, free)
    barred = board.beside(full) | diagonals(board, one_to_spare, free)
    return board.beside(starved) & free, barred & free


def tally(board: BitBoard, bulbs: Mask, free: Mask) -> tuple[Mask, Mask, Mask]:
    """The clues that are full, that can spare no free neighbour, and that can spare at most one."""
    has = board.neighbours_at_least(bulbs)
    could_have = (*board.neighbours_at_least(bulbs | free), 0)
    broken = full = starved = one_to_spare = 0
    for number, clues in enumerate(board.clues_of):
        broken |= clues & (has[number + 1] | ~could_have[number])
        full |= clues & has[number]
        starved |= clues & ~could_have[number + 1]
        one_to_spare |= clues & ~could_have[number + 2]
    refuse(broken)
    return full, starved, one_to_spare


def diagonals(board: BitBoard, clues: Mask, free: Mask) -> Mask:
    """The cells whose bulb would light two free neighbours of a clue that can spare only one."""
    stride = board.stride
    left, right = clues >> 1 & free, clues << 1 & free
    up, down = clues >> stride & free, clues << stride & free
    above = left >> stride & up >> 1 | right >> stride & up << 1
    below = left << stride & down >> 1 | right << stride & down << 1
    return above | below


def by_light(board: BitBoard, free: Mask, dark: Mask) -> Mask:
    """The free cells that are some dark cell's only hope of light."""
    help_across, help_down = board.across.seen_from(free), board.down.seen_from(free)
    refuse(dark & ~(free | help_across | help_down))
    barred = dark & ~free
    alone_across, alone_down = free & ~help_across, free & ~help_down
    return (
        alone_across & alone_down
        | alone_across & board.across.seen_from(barred & ~help_down)
        | alone_down & board.down.seen_from(barred & ~help_across)
    )


def refuse(broken: Mask) -> None:
    if broken:
        raise Impossible(first_spot(broken))
