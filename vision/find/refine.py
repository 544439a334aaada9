"""Turn a patch of lattice into a whole grid: the network says where each cell is, and the edge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.vision import network, outputs
from akari.vision.find import seams
from akari.vision.find.mesh import Patch, cell_steps
from akari.vision.lattice import Lattice
from akari.vision.outputs import Place
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid

ROUNDS = 14
NUDGES = 4
"""Rounds for mending a lattice that has stopped growing."""
SETTLED = 0.13
"""Cells; a lattice that is nowhere further off than this needs no other round."""
EXACT = 0.03
"""Cells; a lattice that fits this well, and is still growing, may grow in long strides."""
LEAST_CELL_PX = 6
LEAST_FIT = 0.3
"""The share of a lattice that must fit its grid for it to be worth mending."""
IN_VIEW = 0.3
"""Cells; a cell counts as seen when its centre is at most this far beyond the picture's edge."""


@dataclass(frozen=True)
class Look:
    """One pass of the network over a lattice."""

    lattice: Lattice
    said: Floats
    seen: NDArray[np.bool_]

    @classmethod
    def at(cls, picture: Pyramid, lattice: Lattice) -> Look:
        said = network.run("cells", picture, lattice, outputs.CELL_PX)
        slack = IN_VIEW * min(lattice.cell_sides)
        centres, size = lattice.centres, np.array([picture.width, picture.height])
        return cls(lattice, said, ((centres > -slack) & (centres < size + slack)).all(axis=2))

    @cached_property
    def places(self) -> Floats:
        places = network.softmax(self.said[..., outputs.PLACE_CHANNELS])
        return np.asarray(places * self.seen[..., None], np.float32)

    @property
    def inside(self) -> Floats:
        """The probability that each cell lies on a grid of any kind."""
        return np.asarray(self.seen - self.places[..., Place.OUTSIDE], np.float32)

    @property
    def fitting(self) -> Floats:
        """The probability that each cell is a cell of that grid."""
        return np.asarray(np.maximum(self.inside - self.places[..., Place.ASTRAY], 0), np.float32)

    @property
    def offsets(self) -> Floats:
        return self.said[..., outputs.OFFSET_CHANNELS]

    def grid(self, rows: slice, cols: slice, lattice: Lattice) -> Grid:
        """What was seen of these rows and columns, which `lattice` now follows."""
        errors = (np.abs(self.offsets).max(axis=2) * self.fitting)[rows, cols]
        astray = (self.seen - self.fitting)[rows, cols].max()
        misfit = max(float(np.quantile(errors, 0.99)), 0.3 * float(astray))
        return Grid(lattice, self.said[rows, cols], self.edge_confidence(rows, cols), misfit)

    def edge_confidence(self, rows: slice, cols: slice) -> float:
        """That these rows and columns are all grid, and those just beyond them are not."""
        inside, seen, margins = self.inside, self.seen, []
        for cells, in_view, run in (
            (inside[:, cols], seen[:, cols], rows),
            (inside[rows].T, seen[rows].T, cols),
        ):
            shares = cells.sum(axis=1) / np.maximum(in_view.sum(axis=1), 1)
            beyond = [shares[k] if 0 <= k < len(shares) else 1 for k in (run.start - 1, run.stop)]
            margins += [shares[run].min(), 1 - max(beyond)]
        return float(min(margins))

    def corrected(self) -> Patch:
        steps = cell_steps(self.lattice)
        centres = self.lattice.centres + (self.offsets[..., None, :] @ steps)[..., 0, :]
        return Patch(centres, self.fitting**2 + np.float32(1e-4), steps.mean(axis=(0, 1)))


@dataclass(frozen=True)
class Grid:
    """A grid of any kind, in the pixels of its page."""

    lattice: Lattice
    said: Floats
    """The network's outputs for each cell."""
    edge_confidence: float
    """That no row or column is missing or extra, by the least clear of the four sides."""
    misfit: float
    """How far off the lattice lay when the cells were read, in cells."""
    blocks: Sequence[tuple[slice, slice]] = ()
    """The rows and columns of its parts: more than one if it runs across several boards."""

    def scaled(self, factor: float) -> Grid:
        return replace(self, lattice=self.lattice.scaled(factor))

    @cached_property
    def clarity(self) -> Floats:
        """For each cell, the probability that the lattice fits it and that its symbol is known."""
        places = network.softmax(self.said[..., outputs.PLACE_CHANNELS])
        symbols = network.softmax(self.said[..., outputs.SYMBOL_CHANNELS])
        known = symbols[..., : outputs.SYMBOLS.index(outputs.UNREADABLE)].max(axis=2)
        others = places[..., Place.OTHER] + places[..., Place.CHAOS]
        return np.asarray(places[..., Place.AKARI] * known + others, np.float32)

    @cached_property
    def kinds(self) -> Floats:
        """The probability of each Place, over the whole grid."""
        places = network.softmax(self.said[..., outputs.PLACE_CHANNELS])
        return np.asarray(places.mean(axis=(0, 1)), np.float32)


def _best_run(inside: Floats, seen: NDArray[np.bool_], before: Floats) -> slice | None:
    """The unbroken run of rows that are mostly grid and that holds most of what was known."""
    runs = seams.unbroken(inside.sum(axis=1) > 0.5 * np.maximum(seen.sum(axis=1), 1))
    return max(runs, key=lambda run: float((inside[run] * (before[run] + 0.1)).sum()), default=None)


def _extent(look: Look, before: Floats) -> tuple[slice, slice] | None:
    inside = look.inside
    likely = np.flatnonzero(inside.sum(axis=0) >= 0.5 * inside.sum(axis=0).max())
    span = slice(likely[0], likely[-1] + 1)
    for _ in range(2):
        rows = _best_run(inside[:, span], look.seen[:, span], before[:, span])
        cols = rows and _best_run(inside[rows].T, look.seen[rows].T, before[rows].T)
        if not rows or not cols:
            return None
        span = cols
    return (rows, span) if rows else None


def _is_sound(lattice: Lattice, picture: Pyramid) -> bool:
    steps = cell_steps(lattice)
    return bool(
        np.median(np.linalg.det(steps)) > LEAST_CELL_PX**2
        and np.abs(lattice.points).max() < 6 * max(picture.width, picture.height)
    )


def survey(picture: Pyramid, patch: Patch) -> Grid | None:
    """The grid that `patch` is part of, or None if it is part of none."""
    margins = [1 if min(patch.weights.shape) > 3 else 2] * 4
    grid, nudges = None, 0
    for number in range(ROUNDS):
        window = patch.padded(*margins)
        lattice = window.lattice()
        if not _is_sound(lattice, picture):
            break
        look = Look.at(picture, lattice)
        extent = _extent(look, window.weights)
        if extent is None:
            return None
        rows, cols = extent
        patch = look.corrected().cropped(rows, cols)
        if min(patch.weights.shape) < 2 or look.fitting[rows, cols].mean() < LEAST_FIT:
            return None
        open_sides = [
            rows.start == 0,
            rows.stop == lattice.rows,
            cols.start == 0,
            cols.stop == lattice.cols,
        ]
        grid = look.grid(rows, cols, patch.lattice())
        if max(patch.weights.shape) > MAX_PICTURE_SIDE_CELLS:
            break
        if not any(open_sides):
            nudges += 1
            # A wide look may have taken in a neighbouring grid, which colours the kind.
            plain = grid.edge_confidence > 0.85 and grid.kinds.max() > 0.9
            if nudges == NUDGES or (grid.misfit < SETTLED and (plain or nudges > 1)):
                break
        stride = 2 + max(patch.weights.shape) // (2 if number and grid.misfit < EXACT else 10)
        margins = [stride if is_open else 1 for is_open in open_sides]
    return replace(grid, blocks=seams.blocks(patch.centres)) if grid else None


def resurvey(picture: Pyramid, grid: Grid) -> Grid:
    """The same grid, looked at again in a sharper picture."""
    again = survey(picture, Patch.of(grid.lattice)) or grid
    return _refitted(picture, Patch.of(grid.lattice)) if len(again.blocks) > 1 else again


def parts_of(picture: Pyramid, grid: Grid) -> list[Grid]:
    """The grid, or each of the boards that it runs across."""
    if len(grid.blocks) < 2:
        return [grid]
    whole = Patch.of(grid.lattice)
    return [_refitted(picture, whole.cropped(*block).flattest_part()) for block in grid.blocks]


def _refitted(picture: Pyramid, patch: Patch) -> Grid:
    """The grid of just these cells, whatever lies beside them."""
    rows, cols = (slice(1, count + 1) for count in patch.weights.shape)
    for _ in range(2):
        look = Look.at(picture, patch.padded(1, 1, 1, 1).lattice())
        patch = look.corrected().cropped(rows, cols)
    return look.grid(rows, cols, patch.lattice())
