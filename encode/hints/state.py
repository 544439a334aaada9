"""A position as masks, and what plainly follows from it."""

from typing import NamedTuple

from akari.encode.solver.bits import BitBoard, Mask, Spot
from akari.encode.solver.propagate import Impossible, by_light, refuse, tally


class State(NamedTuple):
    bulbs: Mask
    free: Mask
    """The cells that may still take a bulb: neither lit nor marked."""
    dark: Mask

    @staticmethod
    def blank(board: BitBoard) -> "State":
        return State(0, board.floor, board.floor)

    def with_bulbs(self, board: BitBoard, bulbs: Mask) -> "State":
        """Raises Impossible if the new bulbs see each other."""
        lit = board.seen_from(bulbs)
        refuse(bulbs & lit)
        dark = self.dark & ~(lit | bulbs)
        return State(self.bulbs | bulbs, self.free & dark, dark)

    def without(self, cells: Mask) -> "State":
        return State(self.bulbs, self.free & ~cells, self.dark)

    def lamps(self, board: BitBoard, cells: Mask) -> Mask:
        """The free cells from which a bulb would light one of the cells."""
        return (cells | board.seen_from(cells)) & self.free


def forced(board: BitBoard, state: State) -> tuple[State, Mask]:
    """Close the sides of full clues, and find the bulbs that are then due. Raises Impossible."""
    full, starved, _ = tally(board, state.bulbs, state.free)
    if closed := board.beside(full) & state.free:
        state = state.without(closed)
        _, starved, _ = tally(board, state.bulbs, state.free)
    return state, board.beside(starved) & state.free | by_light(board, state.free, state.dark)


def settled(board: BitBoard, state: State) -> State:
    """The position once the easy rules have nothing more to say."""
    while True:
        state, bulbs = forced(board, state)
        if not bulbs:
            return state
        state = state.with_bulbs(board, bulbs)


def rounds_to_fail(board: BitBoard, state: State, bulb: Spot, most: int) -> int | None:
    """After how many rounds of forced bulbs a bulb here breaks a rule; None if not by `most`."""
    bulbs = 1 << bulb
    for rounds in range(most + 1):
        try:
            state, bulbs = forced(board, state.with_bulbs(board, bulbs))
        except Impossible:
            return rounds
        if not bulbs:
            break
    return None
