"""The lattice: where every line crossing of a board lies in its picture."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from akari.vision.page import Floats


@dataclass(frozen=True)
class Gutter:
    """The gap in a board that is printed across two pages."""

    axis: int
    """0 if it lies between two rows, 1 if between two columns."""
    line: int
    """How many rows or columns come before it."""
    edges: Floats
    """(2, crossings, 2): that line's crossings as the first half has them, and the second."""


@dataclass(frozen=True)
class Lattice:
    """A mesh of shape (rows + 1, cols + 1, 2) holding x, y. Pixel edges are at whole numbers."""

    points: Floats
    gutter: Gutter | None = None
    """With one, `points` has that line in the middle of the gap. `parts` and `quads` are exact."""

    @classmethod
    def from_corners(cls, corners: ArrayLike, rows: int, cols: int) -> Lattice:
        """A flat board seen in perspective, from its TL, TR, BR and BL corners."""
        flat = np.array([[0, 0], [cols, 0], [cols, rows], [0, rows]], np.float32)
        view = cv2.getPerspectiveTransform(flat, np.array(corners, np.float32).reshape(4, 2))
        return cls(np.asarray(cv2.perspectiveTransform(crossings(rows, cols), view), np.float32))

    @classmethod
    def joined(cls, first: Lattice, second: Lattice, axis: int) -> Lattice:
        """With `second` below `first` (axis 0) or on its right (axis 1), across a gutter."""
        before, after = (half.points.swapaxes(0, axis) for half in (first, second))
        edges = np.stack([before[-1], after[0]])
        lines = np.concatenate([before[:-1], edges.mean(axis=0, keepdims=True), after[1:]])
        points = np.ascontiguousarray(lines.swapaxes(0, axis))
        return cls(points, Gutter(axis, len(before) - 1, edges))

    @property
    def parts(self) -> list[tuple[int, int, Lattice]]:
        """The whole, or else the two halves; each after the row and column of its first cell."""
        if not self.gutter:
            return [(0, 0, self)]
        axis, line = self.gutter.axis, self.gutter.line
        lines = self.points.swapaxes(0, axis)
        before, after = lines[: line + 1].copy(), lines[line:].copy()
        before[-1], after[0] = self.gutter.edges
        first, second = (Lattice(half.swapaxes(0, axis).copy()) for half in (before, after))
        return [(0, 0, first), (line * (1 - axis), line * axis, second)]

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

    @cached_property
    def quads(self) -> Floats:
        """(rows, cols, 4, 2): the TL, TR, BR and BL corners of each cell."""
        meshes = (part.points for _, _, part in self.parts)
        quads = [np.stack([p[:-1, :-1], p[:-1, 1:], p[1:, 1:], p[1:, :-1]], 2) for p in meshes]
        return np.concatenate(quads, self.gutter.axis if self.gutter else 0)

    def at(self, places: ArrayLike) -> Floats:
        """Where places lie that are given as x and y in cells, from the board's top left."""
        cells = np.asarray(places).astype(int).clip(0, (self.cols - 1, self.rows - 1))
        x, y = np.moveaxis(places - cells, -1, 0)
        shares = np.stack([(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y], axis=-1)
        corners = self.quads[cells[..., 1], cells[..., 0]]
        return np.asarray((shares[..., None] * corners).sum(axis=-2), np.float32)

    @property
    def centres(self) -> Floats:
        p = self.points
        return np.asarray((p[:-1, :-1] + p[:-1, 1:] + p[1:, :-1] + p[1:, 1:]) / 4, np.float32)

    @cached_property
    def cell_sides(self) -> tuple[float, float]:
        """The typical width and height of a cell."""
        across, down = (np.linalg.norm(np.diff(self.points, axis=a), axis=2) for a in (1, 0))
        return float(np.median(across)), float(np.median(down))

    @property
    def bend(self) -> float:
        """How far, in cells, the mesh departs from a flat board with the same corners."""
        flat = Lattice.from_corners(self.corners, self.rows, self.cols)
        return float(np.linalg.norm(self.points - flat.points, axis=2).max()) / max(self.cell_sides)

    def cropped(self, rows: slice, cols: slice) -> Lattice:
        """That of some cells, which have no gutter among them."""
        return Lattice(self.points[rows.start : rows.stop + 1, cols.start : cols.stop + 1])

    def scaled(self, factor: float) -> Lattice:
        gutter = self.gutter and replace(self.gutter, edges=self.gutter.edges * np.float32(factor))
        return Lattice(self.points * np.float32(factor), gutter)

    def turned(self, quarters: int) -> Lattice:
        """The same mesh, its cells numbered as `np.rot90(cells, quarters)` would have them."""
        if self.gutter and quarters % 4:
            axis, halves = self.gutter.axis, [part.turned(1) for _, _, part in self.parts]
            first, second = halves[::-1] if axis else halves
            return Lattice.joined(first, second, 1 - axis).turned(quarters - 1)
        return replace(self, points=np.ascontiguousarray(np.rot90(self.points, quarters)))


def crossings(rows: int, cols: int) -> Floats:
    """The mesh of a flat board with cells of side 1."""
    mesh = np.empty((rows + 1, cols + 1, 2), np.float32)
    mesh[..., 0], mesh[..., 1] = np.arange(cols + 1), np.arange(rows + 1)[:, None]
    return mesh
