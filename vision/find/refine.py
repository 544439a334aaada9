"""Turn a patch of lattice into a whole grid: the network says where each cell is, and the edge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.vision import network, outputs
from akari.vision.find.mesh import Patch, cell_steps, with_ring
from akari.vision.lattice import Lattice
from akari.vision.outputs import Place
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid

ROUNDS = 12
NUDGES = 3
"""Rounds for mending a lattice that has stopped growing."""
SETTLED = 0.13
"""Cells; a lattice that is nowhere further off than this needs no other round."""
GOOD = 0.7
"""The quality from which no other lattice in a grid's place is worth trying."""
FINER = 0.7
"""A grid whose cells are under this share of a board's is another grid, and no miscount of it."""
OTHER_CELLS, UNLIKELY = 200, 0.15
"""A grid with more cells than this, and less chance of being a puzzle, stops growing."""
LEAST_CELL_PX = 6
LEAST_SIDE = 4
"""Cells; nothing narrower is cut off a grid, or has a side cut off it."""
LEAST_FIT = 0.3
"""The share of a lattice that must fit its grid for it to be worth mending."""
TOUCHING = 0.3
"""Cells from the picture's edge within which a board counts as lying on it."""


def solid(logits: Floats) -> Floats:
    """The probability that each cell is drawn, and not outside the shape of its board."""
    return network.sigmoid(-logits[..., outputs.VOID_CHANNEL])


@dataclass(frozen=True)
class Grid:
    """A grid of any kind, in the pixels of its page."""

    lattice: Lattice
    logits: Floats
    """The cell network's outputs for each cell."""
    edge_confidence: float
    """That no row or column is missing or extra, by the least clear line."""
    misfit: float
    """How far off the lattice lay when the cells were read, in cells."""
    centres: Floats
    """Where the network saw each cell, before the lattice smoothed that."""

    @property
    def quality(self) -> float:
        """From 0 to 1: how well the lattice fits, and how clear it is where the grid ends."""
        return float(self.edge_confidence * (1 - self.misfit) * (1 - self.kinds[Place.ASTRAY]))

    @property
    def puzzle(self) -> float:
        """The probability that it is a puzzle of a known kind."""
        return float(self.kinds[[Place.AKARI, Place.CHAOS]].sum())

    @property
    def is_strip(self) -> bool:
        """A toolbar is, and so are the panels of a page."""
        return min(self.lattice.rows, self.lattice.cols) < LEAST_SIDE

    @property
    def is_good_puzzle(self) -> bool:
        return self.quality > GOOD and self.puzzle > 0.5 and not self.is_strip

    @cached_property
    def kinds(self) -> Floats:
        """The probability of each Place, over the whole grid."""
        places = network.softmax(self.logits[..., outputs.PLACE_CHANNELS])
        return np.asarray(places.mean(axis=(0, 1)), np.float32)

    def overlaps(self, other: Grid) -> bool:
        hulls = [cv2.convexHull(grid.lattice.corners) for grid in (self, other)]
        shared, _ = cv2.intersectConvexConvex(hulls[0], hulls[1])
        return bool(shared > 0.25 * min(cv2.contourArea(hull) for hull in hulls))

    def lies_on(self, other: Grid) -> bool:
        """Whether this is a good puzzle in front of a strip, or a finer grid like a wallpaper."""
        is_finer = max(other.lattice.cell_sides) < FINER * min(self.lattice.cell_sides)
        return (is_finer or other.is_strip) and self.is_good_puzzle and self.overlaps(other)


@dataclass(frozen=True)
class Prediction:
    """One pass of the cell network over a lattice."""

    lattice: Lattice
    logits: Floats
    seen: NDArray[np.bool_]
    """The cells that are in the picture."""

    @classmethod
    def at(cls, picture: Pyramid, lattice: Lattice) -> Prediction:
        logits = network.run("cells", picture, lattice, outputs.CELL_PX)
        slack = TOUCHING * min(lattice.cell_sides)
        centres, size = lattice.centres, np.array([picture.width, picture.height])
        return cls(lattice, logits, ((centres > -slack) & (centres < size + slack)).all(axis=2))

    @cached_property
    def places(self) -> Floats:
        return network.softmax(self.logits[..., outputs.PLACE_CHANNELS])

    @cached_property
    def inside(self) -> Floats:
        """The probability that each cell lies on a grid of any kind."""
        return np.asarray(self.seen * (1 - self.places[..., Place.OUTSIDE]), np.float32)

    @cached_property
    def fitting(self) -> Floats:
        """The probability that each cell is a cell of that grid."""
        return np.asarray((self.inside - self.places[..., Place.ASTRAY]).clip(0), np.float32)

    def joins(self, axis: int, span: slice) -> Floats:
        """For each line between rows (axis 0) or columns, that one grid goes on across it."""
        ends = network.sigmoid(self.logits[..., outputs.EDGE_CHANNELS]) * self.fitting[..., None]
        goes_on, seen = (self.inside[..., None] - ends).clip(0).swapaxes(0, axis), self.seen
        forwards, backwards = ((2, 0), (1, 3))[axis]
        both = np.sqrt(goes_on[:-1, span, forwards] * goes_on[1:, span, backwards])
        seen = seen.swapaxes(0, axis)[:, span]
        return np.asarray(both.sum(axis=1) / (seen[:-1] & seen[1:]).sum(axis=1).clip(1), np.float32)

    def extent(self, known: Floats, least_join: float = 0.5) -> tuple[slice, slice]:
        """The rows and columns of the one grid that holds most of the `known` cells."""
        worth = self.inside**4 * (known + 0.05)
        likely = np.flatnonzero(worth.sum(axis=0) >= worth.sum(axis=0).max() / 2)
        spans = [slice(0), slice(likely[0], likely[-1] + 1)]
        for axis in (0, 1, 0, 1):
            across = spans[1 - axis]
            by_line = worth.swapaxes(0, axis)[:, across].sum(axis=1)
            cuts = (np.flatnonzero(self.joins(axis, across) < least_join) + 1).tolist()
            runs = [slice(*run) for run in pairwise([0, *cuts, len(by_line)])]
            spans[axis] = runs[np.argmax([by_line[run].sum() for run in runs])]
        return spans[0], spans[1]

    @cached_property
    def corrected(self) -> Patch:
        """The centres, moved to where the network sees them."""
        steps, offsets = cell_steps(self.lattice), self.logits[..., outputs.OFFSET_CHANNELS]
        centres = self.lattice.centres + (offsets[..., None, :] @ steps)[..., 0, :]
        weights = (self.fitting * solid(self.logits)) ** 2 + np.float32(1e-4)
        return Patch(centres, weights, steps.mean(axis=(0, 1)))

    def grid(self, rows: slice, cols: slice, lattice: Lattice) -> Grid:
        """What was seen of these rows and columns, which `lattice` now follows."""
        errors = np.abs(self.logits[..., outputs.OFFSET_CHANNELS]).max(axis=2) * self.fitting
        drawn = solid(self.logits)[rows, cols]
        astray = float(((self.seen - self.fitting)[rows, cols] * drawn).max())
        misfit = max(float(np.quantile(errors[rows, cols] * drawn, 0.99)), LEAST_FIT * astray)
        confidences = []
        for axis, (run, span) in enumerate(((rows, cols), (cols, rows))):
            joins = np.pad(self.joins(axis, span), 1, constant_values=1)
            confidences += [
                1 - joins[run.start],
                *joins[run.start + 1 : run.stop],
                1 - joins[run.stop],
            ]
        centres = self.corrected.centres[rows, cols]
        return Grid(lattice, self.logits[rows, cols], float(min(confidences)), misfit, centres)


def _is_sound(lattice: Lattice, picture: Pyramid) -> bool:
    return bool(
        np.median(np.linalg.det(cell_steps(lattice))) > LEAST_CELL_PX**2
        and np.abs(lattice.points).max() < 6 * max(picture.width, picture.height)
    )


def refine(
    picture: Pyramid, patch: Patch, found: Sequence[Grid] = (), any_kind: bool = False
) -> Grid | None:
    """The grid that `patch` is part of. None if there is none, or if it is behind a board `found`.

    With `any_kind`, even a large grid that seems no puzzle is followed to its edges.
    """
    margins, grid, nudges = [1] * 4, None, 0
    patch = patch.steadied()
    for _ in range(ROUNDS):
        window = patch.padded(*margins)
        lattice = window.lattice()
        if not _is_sound(lattice, picture):
            break
        prediction = Prediction.at(picture, lattice)
        rows, cols = prediction.extent(window.weights)
        patch = prediction.corrected.cropped(rows, cols)
        if min(patch.weights.shape) < 2 or prediction.fitting[rows, cols].mean() < LEAST_FIT:
            return None
        grid = prediction.grid(rows, cols, patch.lattice())
        if any(other.lies_on(grid) for other in found):
            return None
        beyond = [rows.start, lattice.rows - rows.stop, cols.start, lattice.cols - cols.stop]
        nudges += all(beyond)
        # With much more than a ring around it, a neighbour may have coloured what was read.
        settled = set(beyond) <= {1, 2} and grid.quality > 1 - SETTLED
        is_other = patch.weights.size > OTHER_CELLS and grid.puzzle < UNLIKELY
        too_large = max(patch.weights.shape) > MAX_PICTURE_SIDE_CELLS
        if settled or nudges == NUDGES or too_large or (is_other and not any_kind):
            break
        margins = [1 if room else 2 + max(patch.weights.shape) // 6 for room in beyond]
    return grid


def nudge(picture: Pyramid, lattice: Lattice, rounds: int = NUDGES) -> Grid:
    """The grid of just these cells, moved onto the lines, whatever lies beside them."""
    inner = slice(1, lattice.rows + 1), slice(1, lattice.cols + 1)
    for _ in range(rounds):
        prediction = Prediction.at(picture, with_ring(lattice))
        if prediction.fitting[inner].mean() >= LEAST_FIT:
            lattice = prediction.corrected.cropped(*inner).lattice()
        grid = prediction.grid(*inner, lattice)
        if grid.misfit < SETTLED:
            break
    return grid
