"""Join neighbouring squares into patches of lattice: the guesses that the network then judges."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from akari.encode.board import Cell
from akari.vision.find.mesh import Patch, cell_steps
from akari.vision.find.squares import Squares
from akari.vision.page import Floats

PITCH_RANGE = (0.9, 1.65)
"""From one centre to the next, in sides of a square: lines and gutters make it more than 1."""
ASTRAY = 0.22
"""How far from its expected place a square may lie, in cells."""
SAME_SIDE = 0.22
"""The log of the ratio by which the sides of neighbours may differ."""
AREA_RATIO = 1.5
JUMPS = 12
WIDEST_PATCH = 130
"""Cells; growth stops here, well past the largest board that is read."""


Taken = Callable[[Floats, Floats], bool]
"""Whether a square, given by its centre and pitch, is part of a grid that is already known."""


class Neighbourhood:
    """The squares of one picture, and which of them lie side by side."""

    def __init__(self, squares: Squares) -> None:
        self.squares, self.areas = squares, squares.areas
        ways = np.array([1, -1], np.float32)[:, None]
        centres = squares.centres[:, None, None]
        others = squares.at(centres + 1.25 * squares.sides[:, :, None] * ways)
        steps = (squares.centres[others] - centres) * ways  # By square, axis and way.
        in_sides = steps @ np.linalg.inv(squares.sides)[:, None]
        along = np.stack([in_sides[:, 0, :, 0], in_sides[:, 1, :, 1]], axis=1)
        aside = np.stack([in_sides[:, 0, :, 1], in_sides[:, 1, :, 0]], axis=1)
        spans = np.abs(squares.sides[others] @ np.linalg.inv(squares.sides)[:, None, None])
        linked = (others >= 0) & (np.abs(np.log(spans.max(axis=-1))) < SAME_SIDE).all(axis=-1)
        linked &= (along > PITCH_RANGE[0]) & (along < PITCH_RANGE[1]) & (np.abs(aside) < ASTRAY)
        counts = linked.sum(axis=2)
        measured = (steps * linked[..., None]).sum(axis=2) / np.maximum(counts, 1)[..., None]
        guessed = squares.sides * (1.04 + 1 / np.linalg.norm(squares.sides, axis=2, keepdims=True))
        self.pitches = np.where(counts[..., None] > 0, measured, guessed).astype(np.float32)
        self._neighbours = np.where(linked, others, -1).reshape(-1, 4)
        self._crossed = counts.all(axis=1)
        self._order = np.lexsort((-self._typicality(), -counts.sum(axis=1)))
        self._used = np.linalg.det(self.pitches) <= 0

    def _typicality(self) -> Floats:
        """Cells come in numbers, are about as wide as tall, and are larger than letters."""
        sizes = np.log(self.areas)
        ranked = np.sort(sizes)
        alike = np.searchsorted(ranked, sizes + 0.15) - np.searchsorted(ranked, sizes - 0.15)
        width, height = np.linalg.norm(self.squares.sides, axis=2).T
        oblong = np.abs(np.log(width / height))
        return np.asarray(np.log(alike) + 0.7 * sizes - 3 * oblong, np.float32)

    def patches(self, taken: Taken, crossed: bool) -> Iterator[Patch]:
        """Patches, best first, around squares with neighbours both ways, or around the rest."""
        for seed in self._order[self._crossed[self._order] == crossed].tolist():
            if not self._used[seed] and not taken(self.squares.centres[seed], self.pitches[seed]):
                yield self._grow(seed)

    def _flood(self, start: int, cell: Cell, pitch: Floats, placed: dict[int, Cell]) -> None:
        """Give a cell to `start` and to all that is joined to it; this follows any fold."""
        to_cells, centres = np.linalg.inv(pitch), self.squares.centres
        placed[start] = cell
        front = [start]
        while front:
            others = self._neighbours[front]
            steps = ((centres[others] - centres[front][:, None]) @ to_cells).tolist()
            reached = []
            for square, around, towards in zip(front, others.tolist(), steps, strict=True):
                row, col = placed[square]
                for other, (x, y) in zip(around, towards, strict=True):
                    if other >= 0 and other not in placed and 0.7 < max(abs(x), abs(y)) < 1.3:
                        way = 1 if (x if abs(x) > abs(y) else y) > 0 else -1
                        placed[other] = (row, col + way) if abs(x) > abs(y) else (row + way, col)
                        reached.append(other)
            front = reached

    def _patch(self, placed: dict[int, Cell], pitch: Floats) -> tuple[Patch, Cell]:
        """The patch of the squares placed so far, and the cell at its top left."""
        cells = np.array(list(placed.values()))
        top, left = cells.min(axis=0).tolist()
        rows, cols = (cells - (top, left)).T
        shape = (rows.max() + 1, cols.max() + 1)
        patch = Patch(np.zeros((*shape, 2), np.float32), np.zeros(shape, np.float32), pitch)
        patch.centres[rows, cols], patch.weights[rows, cols] = self.squares.centres[list(placed)], 1
        return patch, (top, left)

    def _grow(self, seed: int) -> Patch:
        """Flood, then jump across walls to the squares that lie where the mesh expects a cell."""
        pitch, placed = self.pitches[seed], dict[int, Cell]()
        fill = self.areas[seed] / np.linalg.det(pitch)
        self._flood(seed, (0, 0), pitch, placed)
        for _ in range(JUMPS):
            patch, (top, left) = self._patch(placed, pitch)
            count, reach = len(placed), 2 + int(np.sqrt(len(placed)) / 6)
            wider = patch.padded(reach, reach, reach, reach)
            lattice = wider.lattice()
            expected, steps = lattice.centres, cell_steps(lattice)
            areas, found = np.maximum(np.linalg.det(steps), 1), self.squares.at(expected)
            astray = np.linalg.norm(self.squares.centres[found] - expected, axis=2) / np.sqrt(areas)
            away = cv2.distanceTransform((wider.weights == 0).astype(np.uint8), cv2.DIST_C, 3)
            fresh = (found >= 0) & (astray < ASTRAY) & _alike(self.areas[found], areas * fill)
            fresh &= (away > 0) & (away <= reach) & (areas > 1)
            for row, col in np.argwhere(fresh)[np.argsort(away[fresh] + astray[fresh])].tolist():
                if (square := int(found[row, col])) not in placed:
                    self._flood(
                        square, (row + top - reach, col + left - reach), steps[row, col], placed
                    )
            if len(placed) == count or max(patch.weights.shape) > WIDEST_PATCH:
                break
        self._used[list(placed)] = True
        return self._patch(placed, pitch)[0]


def _alike(areas: Floats, others: Floats) -> NDArray[np.bool_]:
    return np.asarray((areas < AREA_RATIO * others) & (others < AREA_RATIO * areas))
