"""A grid whose corners the user has placed: trusted for its extent, and nudged onto the lines."""

from __future__ import annotations

import cv2
import numpy as np

from akari.errors import TooLargeError, UsageError
from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.vision.find.counting import count_cells
from akari.vision.find.detect import detect
from akari.vision.find.propose import propose
from akari.vision.find.refine import LEAST_CELL_PX, Grid, nudge
from akari.vision.lattice import Lattice
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid


def _size_of_grid_within(picture: Pyramid, corners: Floats) -> tuple[int, int]:
    """Rows and columns, from the pitch of whatever lattice lies between the corners."""
    to_unit = cv2.getPerspectiveTransform(
        corners, np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    )
    for grid in detect(picture, propose(picture).patches).grids:
        points = cv2.perspectiveTransform(grid.lattice.points, to_unit)
        if (np.abs(points.mean(axis=(0, 1)) - 0.5) < 0.5).all():
            width, height = np.max(
                [np.abs(np.diff(points, axis=a).mean(axis=(0, 1))) for a in (0, 1)], axis=0
            )
            return max(1, round(1 / height)), max(1, round(1 / width))
    return count_cells(picture, corners)


def too_many_cells() -> TooLargeError:
    side = MAX_PICTURE_SIDE_CELLS
    return TooLargeError(
        f"The board is over {side}x{side} cells, the limit for a picture. Give it as text."
    )


def place_grid(picture: Pyramid, corners: Floats, size: tuple[int, int] | None) -> Grid:
    rows, cols = size or _size_of_grid_within(picture, corners)
    if max(rows, cols) > MAX_PICTURE_SIDE_CELLS:
        raise too_many_cells()
    lattice = Lattice.from_corners(corners, rows, cols)
    if min(lattice.cell_sides) < LEAST_CELL_PX / 2:
        raise UsageError("With those corners and that size, the cells are too small to read.")
    return nudge(picture, lattice)
