"""Draw one cell's picture, anti-aliased, in units of the cell: (0, 0) is its centre, y is down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from akari.vision.page import Floats, Pixels

Colour = tuple[int, int, int]
Point = tuple[float, float]

FINE_SIDE_PX = 384  # shapes are drawn at about this size or more, then averaged down
SUBPIXEL_BITS = 4
ARC_POINTS = 48
BOLD = 0.022  # how far a letter's outline is thickened, as a share of its size


class Pen(Protocol):
    """Paints opaque shapes, each over the last, on a transparent square."""

    @property
    def side(self) -> int:
        """The square's side in pixels, by which a glyph may choose its detail."""

    def fill(self, points: ArrayLike, colour: Colour) -> None:
        """Fill a polygon."""

    def stroke(self, points: ArrayLike, colour: Colour, width: float, closed: bool = False) -> None:
        """Draw a line through the points, with round ends and corners."""

    def shade(
        self, points: ArrayLike, centre: Point, stops: Sequence[tuple[float, Colour]]
    ) -> None:
        """Fill a polygon with a colour that changes by distance from the centre."""

    def write(
        self, text: str, centre: Point, size: float, colour: Colour, weight: float = BOLD
    ) -> None:
        """Digits or signs, centred by their ink."""


class RasterPen:
    """A Pen that paints pixels."""

    def __init__(self, side: int) -> None:
        self.side = side
        self._fine = side * max(2, round(FINE_SIDE_PX / side))
        self._rgba = np.zeros((self._fine, self._fine, 4), np.uint8)

    def fill(self, points: ArrayLike, colour: Colour) -> None:
        cv2.fillPoly(self._rgba, [self._fixed(points)], (*colour, 255), shift=SUBPIXEL_BITS)

    def stroke(self, points: ArrayLike, colour: Colour, width: float, closed: bool = False) -> None:
        thickness = max(1, round(width * self._fine))
        path = [self._fixed(points)]
        cv2.polylines(self._rgba, path, closed, (*colour, 255), thickness, shift=SUBPIXEL_BITS)

    def shade(
        self, points: ArrayLike, centre: Point, stops: Sequence[tuple[float, Colour]]
    ) -> None:
        inside = np.zeros(self._rgba.shape[:2], np.uint8)
        cv2.fillPoly(inside, [self._fixed(points)], (255,), shift=SUBPIXEL_BITS)
        axis = (np.arange(self._fine, dtype=np.float32) + 0.5) / self._fine - 0.5
        distance = np.hypot(axis - centre[0], axis[:, None] - centre[1])
        radii, colours = zip(*stops, strict=True)
        steps = np.linspace(0, 1, 256)
        ramp = np.stack([np.interp(steps, radii, band) for band in np.transpose(colours)], -1)
        paint = cv2.applyColorMap(
            cv2.convertScaleAbs(distance, alpha=255), ramp.astype(np.uint8)[:, None]
        )
        cv2.copyTo(cv2.cvtColor(paint, cv2.COLOR_RGB2RGBA), inside, self._rgba)

    def write(
        self, text: str, centre: Point, size: float, colour: Colour, weight: float = BOLD
    ) -> None:
        """The font comes with Pillow, not from the system."""
        font = ImageFont.load_default(size * self._fine)
        spread = round(size * self._fine * weight)
        mask = Image.new("L", (self._fine, self._fine))
        ImageDraw.Draw(mask).text((spread, 0), text, 255, font, stroke_width=spread)
        ink = np.asarray(mask.crop(mask.getbbox())) > 127
        rows, cols = np.nonzero(ink)
        left, top = (np.add(centre, 0.5) * self._fine - np.divide(ink.shape[::-1], 2)).astype(int)
        last = self._fine - 1
        self._rgba[(rows + top).clip(0, last), (cols + left).clip(0, last)] = (*colour, 255)

    def finish(self) -> Pixels:
        """The picture as RGBA, its colours multiplied by alpha."""
        size = (self.side, self.side)
        return np.asarray(cv2.resize(self._rgba, size, interpolation=cv2.INTER_AREA), np.uint8)

    def _fixed(self, points: ArrayLike) -> np.ndarray:
        pixels = (np.asarray(points, np.float32) + 0.5) * self._fine - 0.5
        return np.asarray(np.round(pixels * 2**SUBPIXEL_BITS), np.int32)


def arc(centre: Point, radius: float, start: float = 0, stop: float = 360) -> Floats:
    """Points along a circle, in degrees clockwise from three o'clock."""
    angles = np.radians(np.linspace(start, stop, ARC_POINTS))
    return np.asarray(np.stack([np.cos(angles), np.sin(angles)], -1) * radius + centre, np.float32)


def curve(start: Point, pull: Point, stop: Point) -> Floats:
    """Points along a quadratic Bezier curve."""
    t = np.linspace(0, 1, ARC_POINTS // 4)[:, None]
    return np.asarray((1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * stop, np.float32)
