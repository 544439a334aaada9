"""Fit a smooth mesh through known cell centres: a perspective view, plus the page's bends."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from akari.vision.lattice import Lattice, crossings
from akari.vision.page import Floats

BEND_REACH = 0.75
"""Cells over which a centre's pull on the mesh falls to 1/e."""
STIFF_REACH, STRAY = 2.0, 0.22
"""The same for a mesh that follows only a page's curl, and the cells by which a centre may stray
from that before it is taken to have slipped onto something else."""
STIFFNESS = 0.06
"""Holds the slope of a bend towards none where few centres speak for it."""
FLAT = 0.08
"""Cells; how far from a flat view a centre may lie and still be taken to agree with it."""
LEAST_FOR_PERSPECTIVE = 10
"""With fewer centres, their errors would tilt the board more than the camera did."""
Doubles = NDArray[np.float64]
Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Patch:
    """A block of cells, some of whose centres are known."""

    centres: Floats
    weights: Floats
    """How far each centre is trusted, from 0 (unknown) to 1."""
    pitch: Floats
    """A rough step to the next column and to the next row, for when the centres lie in a line."""

    @classmethod
    def of(cls, lattice: Lattice) -> Patch:
        known = np.ones((lattice.rows, lattice.cols), np.float32)
        return cls(lattice.centres, known, cell_steps(lattice).mean(axis=(0, 1)))

    @classmethod
    def of_cells(
        cls, rows: Indices, cols: Indices, centres: Floats, weights: Floats, pitch: Floats
    ) -> Patch:
        """From the known cells, numbered from anywhere."""
        cells = rows - rows.min(), cols - cols.min()
        shape = cells[0].max() + 1, cells[1].max() + 1
        patch = cls(np.zeros((*shape, 2), np.float32), np.zeros(shape, np.float32), pitch)
        patch.centres[cells], patch.weights[cells] = centres, weights
        return patch

    def padded(self, top: int, bottom: int, left: int, right: int) -> Patch:
        rows, cols = self.weights.shape
        shape = (top + rows + bottom, left + cols + right)
        wider = Patch(np.zeros((*shape, 2), np.float32), np.zeros(shape, np.float32), self.pitch)
        wider.centres[top : top + rows, left : left + cols] = self.centres
        wider.weights[top : top + rows, left : left + cols] = self.weights
        return wider

    def cropped(self, rows: slice, cols: slice) -> Patch:
        return Patch(self.centres[rows, cols], self.weights[rows, cols], self.pitch)

    def trimmed(self) -> Patch:
        """Without the outer rows and columns in which nothing is known."""
        rows, cols = np.nonzero(self.weights)
        return self.cropped(slice(rows.min(), rows.max() + 1), slice(cols.min(), cols.max() + 1))

    def scaled(self, factor: float) -> Patch:
        return Patch(
            self.centres * np.float32(factor), self.weights, self.pitch * np.float32(factor)
        )

    def steadied(self) -> Patch:
        """With the centres that stray from the smooth course of the others put back on it."""
        pitch, trust = np.sqrt(abs(np.linalg.det(self.pitch))), np.ones_like(self.weights)
        for _ in range(3):
            course = replace(self, weights=self.weights * trust).lattice(STIFF_REACH).centres
            trust = 1 / (1 + (np.linalg.norm(self.centres - course, axis=2) / pitch / STRAY) ** 4)
            if trust[self.weights > 0].min() > 0.5:
                break
        return replace(self, centres=course + (self.centres - course) * trust[..., None])

    def lattice(self, reach: float = BEND_REACH) -> Lattice:
        rows, cols = self.weights.shape
        corners = crossings(rows, cols)
        middles = corners[:-1, :-1] + np.float32(0.5)
        view = self._view(middles, corners)
        misses = self.centres - cv2.perspectiveTransform(middles, view)
        # Bends no larger than the errors of the centres are those errors: carried on outwards
        # they would lose the lines of a board that is flat.
        size = np.linalg.norm(misses[self.weights > 0.5 * self.weights.max()], axis=1)
        largest = np.sort(size)[-1 - len(size) // 30]
        evidence = (largest / FLAT) ** 4 / np.linalg.det(self.pitch) ** 2
        bends = _smooth(misses, self.weights, reach) * evidence / (1 + evidence)
        return Lattice(np.asarray(cv2.perspectiveTransform(corners, view) + bends, np.float32))

    def _view(self, middles: Floats, corners: Floats) -> Doubles:
        known = self.weights > 0.5 * self.weights.max()
        flat, seen = middles[known], self.centres[known]
        spread = flat - flat.mean(axis=0)
        scatter = spread.T @ spread
        if len(flat) >= LEAST_FOR_PERSPECTIVE and np.linalg.eigvalsh(scatter)[0] > 0.6 * len(flat):
            view = cv2.findHomography(flat, seen)[0]
            if view is not None:
                depths = corners @ view[2, :2] + view[2, 2]
                if 0 < depths.max() < 6 * depths.min():  # Else the horizon would cross the mesh.
                    return np.asarray(view, np.float64)
        prior = 0.05
        steps = np.linalg.solve(scatter + prior * np.eye(2), spread.T @ seen + prior * self.pitch)
        shift = seen.mean(axis=0) - flat.mean(axis=0) @ steps
        return np.vstack([np.column_stack([steps.T, shift]), [0, 0, 1]])


@lru_cache(maxsize=64)
def _kernels(count: int, reach: float) -> Doubles:
    """Along one axis, the pull of each centre on each crossing: times 1, d and d squared."""
    away = np.arange(count) + 0.5 - np.arange(count + 1)[:, None]
    pull = np.exp(-np.abs(away) / reach)
    return np.stack([pull, pull * away, pull * away**2])


def _smooth(values: NDArray[np.floating], weights: Floats, reach: float) -> Doubles:
    """Local linear regression from the centres to the crossings; it carries a bend on outwards."""
    rows, cols = weights.shape
    down, across = _kernels(rows, reach), _kernels(cols, reach).transpose(0, 2, 1)
    layers = np.stack([weights, weights * values[..., 0], weights * values[..., 1]])
    total = down[0] @ weights @ across[0]

    def mean(i: int, j: int, of: Floats = layers) -> Doubles:
        return np.asarray(down[i] @ of @ across[j] / total)

    level, by_row, by_col = mean(0, 0), mean(1, 0), mean(0, 1)
    y, x = by_row[0], by_col[0]
    yy, xx = mean(2, 0, weights) - y * y + STIFFNESS, mean(0, 2, weights) - x * x + STIFFNESS
    xy = mean(1, 1, weights) - x * y
    with_y, with_x = by_row[1:] - y * level[1:], by_col[1:] - x * level[1:]
    slope_y, slope_x = xx * with_y - xy * with_x, yy * with_x - xy * with_y
    fitted = level[1:] - (slope_y * y + slope_x * x) / (xx * yy - xy * xy)
    return np.asarray(fitted.transpose(1, 2, 0))


def cell_steps(lattice: Lattice) -> Floats:
    """(rows, cols, 2, 2): in each cell, the step to the next column and to the next row."""
    across, down = np.diff(lattice.points, axis=1), np.diff(lattice.points, axis=0)
    steps = np.stack([across[1:] + across[:-1], down[:, 1:] + down[:, :-1]], axis=2) / 2
    return np.asarray(steps, np.float32)


def with_ring(lattice: Lattice) -> Lattice:
    """The lattice and one more cell all round, as the networks are used to seeing a board."""
    return Patch.of(lattice).padded(1, 1, 1, 1).lattice()


def shifted(lattice: Lattice, cells: float) -> Lattice:
    """Moved right and down by a share of a cell."""
    return Lattice(lattice.points + cells * cell_steps(lattice).mean(axis=(0, 1)).sum(axis=0))
