"""A program paints walls, floor and light in a few flat colours, and a reading must fit them.

Where it does not, the colours win, but never surely. A photo has no flat colours and is left alone.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from akari.encode.board import BULB, DIGITS, MARK, OPEN, UNKNOWN_CLUE, WALL, Board
from akari.vision.lattice import Lattice
from akari.vision.outputs import SYMBOLS
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid, straighten_bare

Mask = NDArray[np.bool_]

CELL_PX = 12
SAME, DISTINCT = 3, 12
"""Levels in any channel. Colours with a gap between these two are shades, and not flat."""
INK = 24
"""Levels by which a stroke stands out, and the ripples of a JPEG do not."""
MOST_COLOURS = 5
LEAST_GROUND = 0.2
"""The share of a cell that must show a colour beside what is written on it."""
MOST_WALLS = 0.4
OVERRULED = 0.8
"""The probability of a symbol that rests on its colour alone: too low ever to be sure."""
NO_COLOUR = -1


@dataclass(frozen=True)
class Painted:
    """The cells of a board in flat colours, with their reading."""

    probabilities: Floats
    grounds: NDArray[np.int64]
    """Which of the blank cells' colours each cell has, or NO_COLOUR."""
    bare: Mask
    """Nothing is drawn on the ground, unless at the cell's very rim."""
    inked: Mask
    """Something stands out in the middle."""

    @property
    def lone(self) -> Mask:
        """The cells with a ground of their own, as the one under the pointer has."""
        grounds, counts = np.unique(self.grounds, return_counts=True)
        return np.isin(self.grounds, grounds[(counts == 1) & (grounds != NO_COLOUR)])

    def read_as(self, symbols: str) -> Mask:
        return _read_as(self.probabilities, symbols)

    def like(self, cells: Mask) -> Mask:
        """The cells that have the ground of any of these."""
        return np.isin(self.grounds, self.grounds[cells & (self.grounds != NO_COLOUR)])

    def lean(self, cells: Mask, symbol: str, share: float = OVERRULED) -> None:
        self.probabilities[cells] *= 1 - share
        self.probabilities[cells, SYMBOLS.index(symbol)] += share


def ask_colours(picture: Pyramid, lattice: Lattice, probabilities: Floats) -> None:
    """Overrule, in place, the cells whose symbol their colour belies."""
    if board := _painted(picture, lattice, probabilities):
        _bare_floor_is_empty(board)
        _noughts_on_the_floor_are_bulbs(board)
        _plain_walls_match_numbered_ones(board)
        _ink_on_a_wall_may_be_a_clue(board)
        _marks_that_shine_are_bulbs(board)


def _bare_floor_is_empty(board: Painted) -> None:
    """A mark is left as read, since it may be a dot in a corner."""
    empty = board.read_as(OPEN) & board.bare
    for ground in np.unique(board.grounds[empty]):
        alike = board.bare & (board.grounds == ground)
        if empty[alike].mean() > 0.5:  # Else this may be the colour that stands for a bulb.
            board.lean(alike & board.read_as(BULB), OPEN)


def _noughts_on_the_floor_are_bulbs(board: Painted) -> None:
    if board.read_as(DIGITS[1:]).any():
        floor = board.like(board.read_as(OPEN)) & ~board.like(board.read_as(WALL + DIGITS[1:]))
        board.lean(board.read_as(DIGITS[0]) & floor, BULB)


def _plain_walls_match_numbered_ones(board: Painted) -> None:
    """Some programs colour the two differently, but then no blank cell has a clue's colour."""
    matching = board.like(board.read_as(DIGITS)) & board.read_as(OPEN + WALL)
    walls = board.read_as(WALL)
    if (matching & walls & board.bare).any() and len(np.unique(board.grounds[matching])) == 1:
        board.lean(walls & ~matching & ~board.lone, OPEN)
    elif (walls & ~matching).any():
        return
    inside = matching[1:-1, 1:-1]  # Some boards are ringed with walls.
    if matching.mean() < MOST_WALLS or inside.sum() < MOST_WALLS * inside.size:
        played = board.like(board.read_as(BULB + MARK))
        board.lean(matching & ~walls & ~played, WALL)


def _ink_on_a_wall_may_be_a_clue(board: Painted) -> None:
    """Unless the program writes on all its plain walls."""
    walls = board.read_as(WALL)
    if (walls & board.bare).any():
        board.lean(walls & board.inked, UNKNOWN_CLUE, 1 - OVERRULED)


def _marks_that_shine_are_bulbs(board: Painted) -> None:
    if not board.read_as(MARK).any():
        return
    seen = Board(tuple(map("".join, np.array(list(SYMBOLS))[board.probabilities.argmax(axis=2)])))
    played = seen.bulbs | seen.marks
    crowded = {cell for run in seen.runs if len(played.intersection(run)) > 1 for cell in run}
    if len(seen.marks & crowded) > len(seen.marks) / 2:
        return
    lone = board.lone
    blank, reached = {cell for cell in seen.find(OPEN) if not lone[cell]}, seen.lit_by(played)
    lit, dark = (
        {board.grounds[cell] for cell in cells} for cells in (blank & reached, blank - reached)
    )
    by_marks = (blank & reached) - seen.lit_by(seen.bulbs)
    if len(by_marks) >= 2 and dark and lit & dark <= {NO_COLOUR}:
        board.lean(board.read_as(MARK), BULB)


def _read_as(probabilities: Floats, symbols: str) -> Mask:
    wanted = np.array([symbol in symbols for symbol in SYMBOLS])
    return np.asarray(wanted[probabilities.argmax(axis=2)])


def _painted(picture: Pyramid, lattice: Lattice, probabilities: Floats) -> Painted | None:
    flat = straighten_bare(picture, lattice.points, CELL_PX)
    cells = flat.reshape(lattice.rows, CELL_PX, lattice.cols, CELL_PX, 3).transpose(0, 2, 1, 3, 4)
    blank = cells[:, :, 3:-2:3, 3:-2:3][_read_as(probabilities, OPEN + WALL)]
    left, colours = np.sort(blank.reshape(-1, 9, 3), axis=1)[:, 4].astype(float), []
    while len(left):
        colours.append(left[0])
        gaps = np.abs(left - left[0]).max(axis=1)
        if len(colours) > MOST_COLOURS or ((gaps > SAME) & (gaps < DISTINCT)).any():
            return None
        left = left[gaps > SAME]
    if len(colours) < 2:
        return None
    masks = np.array([cv2.inRange(flat, colour - SAME, colour + SAME) for colour in colours])
    inner = masks.reshape(-1, lattice.rows, CELL_PX, lattice.cols, CELL_PX)[:, :, 2:-2, :, 2:-2]
    shares = inner.sum(axis=2, dtype=np.uint16).mean(axis=3) / (255 * (CELL_PX - 4))
    grounds = np.where(shares.max(axis=0) >= LEAST_GROUND, shares.argmax(axis=0), NO_COLOUR)
    inked = np.ptp(cells[:, :, 4:-4, 4:-4], axis=(2, 3)).max(axis=2) > INK
    return Painted(probabilities, grounds, shares.max(axis=0) == 1, inked)
