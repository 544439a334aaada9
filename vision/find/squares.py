"""Find the four-sided patches of a picture that could be cells."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from akari.vision.page import Floats, Pixels

LEAST_AREA_PX = 42
LONGEST_ASPECT = 2.6
LEAST_SINE = 0.55
"""Of the angle between a square's sides, however steep the view."""


def dark_lines(grey: Pixels) -> Pixels:
    """Pixels darker than their surroundings by a share, which holds in shadow as in light."""
    level = cv2.convertScaleAbs(cv2.blur(grey, (11, 11)), alpha=0.97, beta=-1)
    return np.asarray(cv2.compare(grey, level, cv2.CMP_LT), np.uint8)


def any_edges(grey: Pixels) -> Pixels:
    """Every step in brightness above the noise: light lines, gutters, a checkerboard."""
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    noise = float(np.median(steps[::9, ::9]))
    return np.asarray(cv2.threshold(steps, 3 + 2 * noise, 255, cv2.THRESH_BINARY)[1], np.uint8)


def around_walls(grey: Pixels) -> Pixels:
    """All but solid dark patches, for boards whose lines are lost in blur or under pencil."""
    solid = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    level = cv2.convertScaleAbs(cv2.blur(solid, (61, 61)), alpha=0.75)
    return np.asarray(cv2.compare(solid, level, cv2.CMP_GE), np.uint8)


def dashed_lines(grey: Pixels) -> Pixels:
    """Dark lines, thickened until the gaps between their dashes close."""
    return np.asarray(cv2.dilate(dark_lines(grey), np.ones((5, 5), np.uint8)), np.uint8)


Tracer = Callable[[Pixels], Pixels]
TRACERS: tuple[Tracer, ...] = (dark_lines, any_edges, around_walls)


@dataclass(frozen=True)
class Squares:
    centres: Floats
    sides: Floats
    """(n, 2, 2): each square's side that points right, then the one that points down."""
    owners: NDArray[np.int32]
    """A picture at half size, of the index of the square that covers each pixel, or -1."""

    @property
    def areas(self) -> Floats:
        return np.asarray(np.linalg.det(self.sides), np.float32)

    def at(self, points: Floats) -> NDArray[np.int32]:
        height, width = self.owners.shape
        halved = np.clip(points / 2, 0, (width - 1, height - 1)).astype(int)
        return np.asarray(self.owners[halved[..., 1], halved[..., 0]], np.int32)


def find_squares(lines: Pixels, rounded: bool = False) -> Squares:
    """The squares that `lines` encloses; the picture's edge counts as a line.

    Tiles that are `rounded` have no corners to go by, so each is taken as its upright box.
    """
    closed = cv2.copyMakeBorder(_unspecked(lines), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=[255])
    contours, _ = cv2.findContours(closed, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE, offset=(-1, -1))
    found = []
    for contour in (contour for contour in contours if len(contour) >= 4):
        area = cv2.contourArea(contour, oriented=True)  # Positive for a hole.
        if LEAST_AREA_PX <= area <= lines.size / 6:
            quad = _box(contour) if rounded else _corners(contour)
            if len(quad) == 4 and 0.6 < area / (cv2.contourArea(quad) + 1) < 1.25:
                found.append(quad)
    quads = np.array(found, np.int32).reshape(-1, 4, 2)
    quads, sides = _parallelograms(quads)
    owners = np.full((lines.shape[0] // 2 + 1, lines.shape[1] // 2 + 1), -1, np.int32)
    for index in np.argsort(-np.linalg.det(sides)).tolist():
        cv2.fillConvexPoly(owners, quads[index] // 2, [index])
    return Squares(np.asarray(quads.mean(axis=1) + 0.5, np.float32), sides, owners)


def _unspecked(lines: Pixels) -> MatLike:
    """Noise makes specks by the ten thousand. Any line has 5 pixels in a 5x5 box; they have not."""
    crowded = cv2.threshold(cv2.blur(lines, (5, 5)), 255 * 4.5 / 25, 255, cv2.THRESH_BINARY)[1]
    return cv2.bitwise_and(lines, crowded)


def _corners(contour: MatLike) -> MatLike:
    hull = cv2.convexHull(contour)
    return cv2.approxPolyDP(hull, 0.045 * cv2.arcLength(hull, True), True)


def _box(contour: MatLike) -> MatLike:
    x, y, width, height = cv2.boundingRect(contour)
    return np.array([[x, y], [x + width, y], [x + width, y + height], [x, y + height]], np.int32)


def _parallelograms(quads: NDArray[np.int32]) -> tuple[NDArray[np.int32], Floats]:
    """The quads that a square could look like, and their sides."""
    a, b, c, d = quads.transpose(1, 0, 2).astype(np.float32)
    sides = np.stack([b - a + c - d, d - a + c - b], axis=1) / 2
    lengths = np.linalg.norm(sides, axis=2)
    short, long = lengths.min(axis=1), lengths.max(axis=1)
    keep = (
        (np.linalg.norm(a + c - b - d, axis=1) < 0.3 * short + 1.5)
        & (long < LONGEST_ASPECT * short)
        & (np.abs(np.linalg.det(sides)) > LEAST_SINE * short * long)
    )
    sides, lengths = sides[keep], lengths[keep]
    level = np.abs(sides[..., 0]) / lengths
    sides = np.where((level[:, 0] < level[:, 1])[:, None, None], sides[:, ::-1], sides)
    sides[:, 0] *= np.where(sides[:, 0, :1] < 0, -1, 1)
    sides[:, 1] *= np.sign(np.linalg.det(sides))[:, None]
    return quads[keep], sides.astype(np.float32)
