"""The lattice: where every line crossing of a board lies in its picture."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from akari.vision.page import Floats


@dataclass(frozen=True)
class Lattice:
    """A mesh of shape (rows + 1, cols + 1, 2) holding x, y. Pixel edges are at whole numbers."""

    points: Floats

    @classmethod
    def from_corners(cls, corners: ArrayLike, rows: int, cols: int) -> Lattice:
        """A flat board seen in perspective, from its TL, TR, BR and BL corners."""
        flat = np.array([[0, 0], [cols, 0], [cols, rows], [0, rows]], np.float32)
        view = cv2.getPerspectiveTransform(flat, np.array(corners, np.float32).reshape(4, 2))
        return cls(np.asarray(cv2.perspectiveTransform(crossings(rows, cols), view), np.float32))

    @property
    def rows(self) -> int:
        return int(self.points.shape[0]) - 1

    @property
    def cols(self) -> int:
        return int(self.points.shape[1]) - 1

    @property
    def corners(self) -> Floats:
        """TL, TR, BR, BL."""
        return self.points[[0, 0, -1, -1], [0, -1, -1, 0]]

    @cached_property
    def outline(self) -> Floats:
        """The crossings of the board's edge, clockwise from the top left."""
        p = self.points
        return np.concatenate([p[0, :-1], p[:-1, -1], p[-1, :0:-1], p[:0:-1, 0]])

    @property
    def centres(self) -> Floats:
        p = self.points
        return np.asarray((p[:-1, :-1] + p[:-1, 1:] + p[1:, :-1] + p[1:, 1:]) / 4, np.float32)

    @property
    def cell_sides(self) -> tuple[float, float]:
        """The typical width and height of a cell."""
        across, down = (np.linalg.norm(np.diff(self.points, axis=a), axis=2) for a in (1, 0))
        return float(np.median(across)), float(np.median(down))

    @property
    def bend(self) -> float:
        """How far, in cells, the mesh departs from a flat board with the same corners."""
        flat = Lattice.from_corners(self.corners, self.rows, self.cols)
        return float(np.linalg.norm(self.points - flat.points, axis=2).max()) / max(self.cell_sides)

    def scaled(self, factor: float) -> Lattice:
        return Lattice(self.points * np.float32(factor))

    def turned(self, quarters: int) -> Lattice:
        """The same mesh, its cells numbered as `np.rot90(cells, quarters)` would have them."""
        return Lattice(np.ascontiguousarray(np.rot90(self.points, quarters)))


def crossings(rows: int, cols: int) -> Floats:
    """The mesh of a flat board with cells of side 1."""
    mesh = np.empty((rows + 1, cols + 1, 2), np.float32)
    mesh[..., 0], mesh[..., 1] = np.arange(cols + 1), np.arange(rows + 1)[:, None]
    return mesh
