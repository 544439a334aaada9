"""A board as big integers, one bit a cell, so that one operation covers every cell.

A cell's bit, its *spot*, is row * stride + column. A column of wall ends each row, so nothing
that is shifted sideways wraps into the next.
"""

import re
from collections.abc import Iterable

from akari.encode.board import DIGITS, FLOORS, SYMBOLS, WALL, Board, Cell

Spot = int
Mask = int

_SET_BIT = re.compile("1")


def _selector(symbols: str) -> bytes:
    return bytes.maketrans(SYMBOLS.encode(), bytes(b"01"[s in symbols] for s in SYMBOLS))


_FLOOR = _selector(FLOORS)
_CLUES = [_selector(digit) for digit in DIGITS]


def spots(mask: Mask) -> list[Spot]:
    """The set bits, in reading order."""
    return [match.start() for match in _SET_BIT.finditer(f"{mask:b}"[::-1])]


def first_spot(mask: Mask) -> Spot:
    return (mask & -mask).bit_length() - 1


def mask_of(places: Iterable[Spot]) -> Mask:
    return sum(1 << spot for spot in set(places))


class Axis:
    """Lines of sight across the board, or down it."""

    def __init__(self, floor: Mask, step: int) -> None:
        self._floor = floor
        self._step = step
        # Light goes 1, 2, 4, ... cells a leap, so a run of n cells takes log n operations.
        self._leaps: list[tuple[int, Mask]] = []
        clear = floor & floor >> step
        while clear:
            self._leaps.append((step, clear))
            clear &= clear >> step
            step *= 2

    def seen_from(self, cells: Mask) -> Mask:
        """The open cells that share a run with one of `cells` other than themselves."""
        forward = cells << self._step & self._floor
        back = cells >> self._step & self._floor
        for leap, clear in self._leaps:
            forward |= (forward & clear) << leap
            back |= back >> leap & clear
        return forward | back


class BitBoard:
    """The printed puzzle as masks. The player's bulbs and marks count as open cells."""

    def __init__(self, board: Board) -> None:
        self.height, self.width = board.height, board.width
        self.stride = board.width + 1
        self.text = WALL.join(board.rows) + WALL
        backwards = self.text[::-1].encode()
        self.floor = int(backwards.translate(_FLOOR), 2)
        self.clues_of = [int(backwards.translate(clue), 2) for clue in _CLUES]
        self.clues = sum(self.clues_of)
        self.across = Axis(self.floor, 1)
        self.down = Axis(self.floor, self.stride)

    def cells(self, places: Iterable[Spot]) -> list[Cell]:
        stride = self.stride
        return [divmod(spot, stride) for spot in places]

    def cells_in(self, mask: Mask) -> tuple[Cell, ...]:
        return tuple(self.cells(spots(mask)))

    def mask(self, cells: Iterable[Cell]) -> Mask:
        return mask_of(row * self.stride + col for row, col in cells)

    def holding(self, symbols: str) -> Mask:
        return int(self.text[::-1].encode().translate(_selector(symbols)), 2)

    def seen_from(self, cells: Mask) -> Mask:
        """The cells that bulbs here would shine on, across and down."""
        return self.across.seen_from(cells) | self.down.seen_from(cells)

    def beside(self, cells: Mask) -> Mask:
        """Whatever touches a side of one of the cells."""
        return cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride

    def neighbours_at_least(self, cells: Mask) -> tuple[Mask, ...]:
        """Item n holds the places with at least n of `cells` beside them, for n from 0 to 5."""
        left, right, up, down = cells << 1, cells >> 1, cells << self.stride, cells >> self.stride
        one_across, two_across = left | right, left & right
        one_down, two_down = up | down, up & down
        return (
            -1,
            one_across | one_down,
            two_across | two_down | one_across & one_down,
            two_across & one_down | two_down & one_across,
            two_across & two_down,
            0,
        )

    def around(self, spot: Spot, radius: int) -> Mask:
        """The square of cells within `radius` rows and columns of the spot."""
        row, col = divmod(spot, self.stride)
        left, right = max(col - radius, 0), min(col + radius + 1, self.width)
        rows = range(max(row - radius, 0), min(row + radius + 1, self.height))
        return sum((1 << right) - (1 << left) << line * self.stride for line in rows)
