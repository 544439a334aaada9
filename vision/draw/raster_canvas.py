"""A canvas of pixels."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

import cv2
import numpy as np

from akari.encode.board import Cell
from akari.vision.draw.canvas import SHADOW, Canvas, Line, Mask
from akari.vision.draw.glyphs import Glyph
from akari.vision.draw.pen import Colour, Point, RasterPen
from akari.vision.page import Floats, Pixels

MARGINS_PER_CELL = 4  # the sheet reaches a quarter cell past the board, for frames and borders
SHADOW_OPACITY = 0.3
STAIN = (255, 222, 84)  # what full light makes of white paper
GLOW = (250, 196, 66)  # and of a black screen
DARK_GROUND, BRIGHT_GROUND = 70, 255  # grey levels between which glow gives way to stain
DARK_STAIN_CUT = 0.4  # stain darkens, which turns muddy on what is already dim


class RasterCanvas(Canvas):
    """What lies beneath shows as `beneath * keep / 255 + add`, in each of red, green and blue.

    One alpha would not do. Light has to stain paper yellow yet leave its print black (keep),
    and to glow on a dark screen (add).
    """

    def __init__(self, shape: tuple[int, int], side: int, ground: Floats | None = None) -> None:
        super().__init__(shape, ground)
        self.margin = -(-side // MARGINS_PER_CELL)
        self.side = self.margin * MARGINS_PER_CELL
        size = [cells * self.side + 2 * self.margin for cells in shape]
        self.keep: Pixels = np.full((*size, 3), 255, np.uint8)
        self.add: Pixels = np.zeros((*size, 3), np.uint8)

    def stamp(self, glyph: Glyph, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self._cover(cell, *_sprite(glyph, self.side))

    def fill(self, cells: Iterable[Cell], colour: Colour) -> None:
        for row, col in cells:
            self.line((col, row), (col + 1, row + 1), colour, 0)

    def line(self, start: Point, stop: Point, colour: Colour, width: float) -> None:
        thickness = max(1, round(width * self.side)) if width else 0
        before, after = self.margin - thickness // 2, self.margin + (thickness - 1) // 2
        first = round(start[0] * self.side) + before, round(start[1] * self.side) + before
        last = round(stop[0] * self.side) + after, round(stop[1] * self.side) + after
        cv2.rectangle(self.keep, first, last, (0, 0, 0), cv2.FILLED)
        cv2.rectangle(self.add, first, last, colour, cv2.FILLED)

    def shadow(self, cells: Iterable[Cell]) -> None:
        keep = np.full((self.side, self.side, 3), round(255 * (1 - SHADOW_OPACITY)), np.uint8)
        add = np.full(keep.shape, np.multiply(SHADOW, SHADOW_OPACITY).round(), np.uint8)
        for cell in cells:
            self._cover(cell, keep, add)

    def light(self, floor: Mask, glow: Callable[[], Floats], rays: Iterable[Line]) -> None:
        light = glow()
        glowing = light * cv2.resize(_darkness(self.ground, floor), light.shape[::-1])
        stain = _coloured(light - glowing * DARK_STAIN_CUT, (255, 255, 255), STAIN)
        add = _coloured(glowing, (0, 0, 0), GLOW)
        # Glow is screened over the stained picture, so that nothing burns out to white.
        keep = cv2.multiply(stain, 255 - add, scale=1 / 255)
        size = (self.cols * self.side, self.rows * self.side)
        self._cover((0, 0), *(np.asarray(cv2.resize(p, size), np.uint8) for p in (keep, add)))

    def _cover(self, cell: Cell, keep: Pixels, add: Pixels) -> None:
        """Lay a patch over what is drawn so far, from the cell's top left corner."""
        top, left = (index * self.side + self.margin for index in cell)
        area = np.s_[top : top + keep.shape[0], left : left + keep.shape[1]]
        cv2.multiply(self.keep[area], keep, self.keep[area], 1 / 255)
        blend(self.add[area], keep, add)


def blend(pixels: Pixels, keep: Pixels, add: Pixels) -> None:
    """Change the pixels to what shows through a patch of canvas."""
    cv2.multiply(pixels, keep, pixels, 1 / 255)
    cv2.add(pixels, add, pixels)


def _darkness(ground: Floats | None, floor: Mask) -> Floats:
    if ground is None:
        return np.zeros(floor.shape, np.float32)
    levels = np.where(floor, ground, np.median(ground[floor]))
    return np.asarray(np.interp(levels, (DARK_GROUND, BRIGHT_GROUND), (1, 0)), np.float32)


def _coloured(strength: Floats, none: tuple[int, ...], full: tuple[int, ...]) -> Pixels:
    ramp = np.linspace(none, full, 256).round().astype(np.uint8)[:, None]
    return np.asarray(cv2.applyColorMap(cv2.convertScaleAbs(strength, alpha=255), ramp), np.uint8)


@lru_cache(maxsize=128)
def _sprite(glyph: Glyph, side: int) -> tuple[Pixels, Pixels]:
    pen = RasterPen(side)
    glyph(pen)
    rgba = pen.finish()
    return np.repeat(255 - rgba[..., 3:], 3, axis=2), np.ascontiguousarray(rgba[..., :3])
