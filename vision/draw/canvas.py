"""A transparent sheet over one board, addressed in cells. It knows no kind of puzzle."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

import cv2
import numpy as np

from akari.encode.board import Cell
from akari.vision.draw.glyphs import Glyph
from akari.vision.draw.pen import Colour, Pen, Point
from akari.vision.lattice import Lattice
from akari.vision.page import Floats, Pixels

MARGINS_PER_CELL = 4  # the sheet reaches a quarter cell past the board, for frames and borders


class Drawable(Protocol):
    """Anything that `render` can draw: a board of any kind, with what is to be said about it."""

    @property
    def lattice(self) -> Lattice | None: ...

    @property
    def page(self) -> int: ...

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""

    def draw(self, canvas: Canvas) -> None: ...


class Canvas:
    """What lies beneath shows as `beneath * keep / 255 + add`, in each of red, green and blue.

    One alpha would not do. Light has to stain paper yellow yet leave its print black (keep),
    and to glow on a dark screen (add).
    """

    def __init__(self, shape: tuple[int, int], side: int, ground: Floats | None = None) -> None:
        """`ground` is how bright each cell is in the picture, 0 to 255; None on blank paper."""
        self.rows, self.cols = shape
        self.margin = -(-side // MARGINS_PER_CELL)
        self.side = self.margin * MARGINS_PER_CELL
        self.ground = ground
        size = [cells * self.side + 2 * self.margin for cells in shape]
        self.keep: Pixels = np.full((*size, 3), 255, np.uint8)
        self.add: Pixels = np.zeros((*size, 3), np.uint8)

    @property
    def is_blank(self) -> bool:
        """Whether no picture lies beneath, so that the puzzle itself has to be drawn."""
        return self.ground is None

    def stamp(self, glyph: Glyph, cells: Iterable[Cell]) -> None:
        """Put a glyph in each of the cells."""
        for cell in cells:
            self.cover(cell, *_sprite(glyph, self.side))

    def fill(self, cells: Iterable[Cell], colour: Colour) -> None:
        """Paint whole cells."""
        for row, col in cells:
            self.line((col, row), (col + 1, row + 1), colour, 0)

    def line(self, start: Point, stop: Point, colour: Colour, width: float) -> None:
        """A line across or down, between crossings given as (x, y). Its width is in cells."""
        thickness = max(1, round(width * self.side)) if width else 0
        before, after = self.margin - thickness // 2, self.margin + (thickness - 1) // 2
        first = round(start[0] * self.side) + before, round(start[1] * self.side) + before
        last = round(stop[0] * self.side) + after, round(stop[1] * self.side) + after
        cv2.rectangle(self.keep, first, last, (0, 0, 0), cv2.FILLED)
        cv2.rectangle(self.add, first, last, colour, cv2.FILLED)

    def cover(self, cell: Cell, keep: Pixels, add: Pixels) -> None:
        """Lay a patch over what is drawn so far, from the cell's top left corner."""
        top, left = (index * self.side + self.margin for index in cell)
        area = np.s_[top : top + keep.shape[0], left : left + keep.shape[1]]
        cv2.multiply(self.keep[area], keep, self.keep[area], 1 / 255)
        blend(self.add[area], keep, add)


def blend(pixels: Pixels, keep: Pixels, add: Pixels) -> None:
    """Change the pixels to what shows through a patch of canvas."""
    cv2.multiply(pixels, keep, pixels, 1 / 255)
    cv2.add(pixels, add, pixels)


@lru_cache(maxsize=128)
def _sprite(glyph: Glyph, side: int) -> tuple[Pixels, Pixels]:
    pen = Pen(side)
    glyph(pen)
    rgba = pen.finish()
    return np.repeat(255 - rgba[..., 3:], 3, axis=2), np.ascontiguousarray(rgba[..., :3])
