"""Follow a supposed move, link by link, to the clue or cell that it breaks.

A *demand* is a clue to meet or a dark cell to light. Each link is what one demand then forces.
"""

from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from akari.encode.hints.state import State
from akari.encode.hints.step import lacking
from akari.encode.solver.bits import BitBoard, Mask, Spot, mask_of, spots

EVERY_DEMAND = -1


@dataclass(frozen=True)
class Link:
    """It forces bulbs, or empty cells; or neither, when its demand can no longer hold."""

    demand: Spot
    rests_on: Mask
    bulbs: Mask = 0
    empty: Mask = 0
    closes: Mask = 0
    """The cells that were free before it, and are not after; in a chain that fails, those that
    later links rest on."""

    @property
    def is_broken(self) -> bool:
        return not (self.bulbs or self.empty)


@dataclass(frozen=True)
class Chain:
    links: list[Link]
    end: State

    @property
    def fails(self) -> bool:
        return bool(self.links) and self.links[-1].is_broken

    @property
    def rests_on(self) -> Mask:
        return reduce(or_, (link.rests_on for link in self.links), 0)

    @property
    def demands(self) -> Mask:
        return mask_of(link.demand for link in self.links)


def follow(board: BitBoard, state: State, demands: Mask = EVERY_DEMAND) -> Chain:
    """What the demands force, round by round. A chain that fails has only the links that matter."""
    links: list[Link] = []
    while True:
        due = _due(board, state, demands)
        if broken := [link for link in due if link.is_broken]:
            broken.sort(key=lambda link: board.floor >> link.demand & 1)  # a clue is plainer to see
            return Chain(min((_leading_to(link, links) for link in broken), key=len), state)
        if not due:
            return Chain(links, state)
        # Full clues go first, so that a chain forces no bulb unless it has to.
        for demand in [link.demand for link in due if link.empty] or [link.demand for link in due]:
            link = _link(board, state, demand)
            if link and not link.is_broken:
                after = state.with_bulbs(board, link.bulbs).without(link.empty)
                links.append(replace(link, closes=state.free & ~after.free))
                state = after


def shortened(board: BitBoard, state: State, chain: Chain) -> Chain:
    """A chain that fails, from which no demand can be left out."""
    demands = chain.demands
    for demand in spots(demands):
        if follow(board, state, fewer := demands & ~(1 << demand)).fails:
            demands = fewer
    return follow(board, state, demands)


def ways_to_meet(board: BitBoard, state: State, demand: Spot) -> Mask:
    """Free cells of which the demand needs at least one to take a bulb; 0 if it is met."""
    if board.clues >> demand & 1:
        return board.beside(1 << demand) & state.free if lacking(board, state.bulbs, demand) else 0
    return state.lamps(board, 1 << demand & state.dark)


def _due(board: BitBoard, state: State, demands: Mask) -> list[Link]:
    """A link for each of the demands that forces something now, or is broken."""
    has = board.neighbours_at_least(state.bulbs)
    could_have = board.neighbours_at_least(state.bulbs | state.free)
    across, down = board.across.seen_from(state.free), board.down.seen_from(state.free)
    tight = state.dark & ~(across & down | state.free & (across | down))
    for number, clues in enumerate(board.clues_of):
        decided = board.beside(state.free) & (has[number] | ~could_have[number + 1])
        tight |= clues & (decided | has[number + 1] | ~could_have[number])
    return [link for spot in spots(tight & demands) if (link := _link(board, state, spot))]


def _link(board: BitBoard, state: State, demand: Spot) -> Link | None:
    cell = 1 << demand
    if board.clues & cell:
        sides = board.beside(cell) & board.floor
        free, needed = sides & state.free, lacking(board, state.bulbs, demand)
        if needed < 0 or (needed == 0 and free):
            return Link(demand, sides & state.bulbs, empty=0 if needed else free)
        if needed and needed >= free.bit_count():
            enough = needed == free.bit_count()
            return Link(demand, sides & ~free & ~state.bulbs, bulbs=free if enough else 0)
    elif state.dark & cell:
        sight = cell | board.seen_from(cell)
        if (sight & state.free).bit_count() <= 1:
            return Link(demand, sight & ~state.free, bulbs=sight & state.free)
    return None


def _leading_to(broken: Link, links: list[Link]) -> list[Link]:
    kept, needed = [broken], broken.rests_on
    for link in reversed(links):
        if link.closes & needed:
            kept.append(replace(link, empty=link.empty & needed, closes=link.closes & needed))
            needed |= link.rests_on
    return kept[::-1]
