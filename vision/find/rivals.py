"""Try the lattices that an imperfect grid could have been, had it grown from another seed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

import cv2
import numpy as np

from akari.vision.find.mesh import Patch
from akari.vision.find.refine import LEAST_SIDE, NUDGES, SETTLED, Grid, Prediction, nudge, refine
from akari.vision.lattice import Lattice, crossings
from akari.vision.outputs import Place
from akari.vision.straighten import Pyramid

CLEAR = 0.99
"""A grid with a less clear edge, or a smaller share of cells that fit, is worth challenging."""


def best_of_rivals(picture: Pyramid, grid: Grid) -> Grid:
    """The grid itself, unless a flatter one, or a line more or fewer, fits the picture better."""
    if grid.puzzle < 0.5 or grid.is_strip:
        return grid
    for _ in range(NUDGES):
        if grid.misfit < SETTLED and grid.kinds[Place.ASTRAY] < 1 - CLEAR:
            break
        respaced = _likeliest(picture, _respaced(grid.lattice))
        last, grid = grid, max(grid, respaced, _flattened(picture, grid) or grid, key=_quality)
        if grid.centres.shape == last.centres.shape or grid.is_strip:
            break
    if grid.edge_confidence < CLEAR and (smaller := _trimmed(grid)):
        trimmed = _likeliest(picture, smaller)
        if _quality(trimmed) > _quality(grid):
            return _against(trimmed, grid)
    return grid


def _quality(grid: Grid) -> float:
    """A mesh that bends enough can fit the wrong count of lines, so bending counts against it."""
    return grid.quality / (1 + grid.lattice.bend**2)


def _likeliest(picture: Pyramid, lattices: Iterable[Lattice]) -> Grid:
    glance = max((nudge(picture, lattice, rounds=1) for lattice in lattices), key=_quality)
    return glance if glance.misfit < SETTLED else nudge(picture, glance.lattice)


def _respaced(lattice: Lattice) -> Iterator[Lattice]:
    """Even lattices between the same corners: a pencilled ray is easily taken for a line."""
    for rows, cols in ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1)):
        yield Lattice.from_corners(lattice.corners, lattice.rows + rows, lattice.cols + cols)


def _flattened(picture: Pyramid, grid: Grid) -> Grid | None:
    """Grown again from the flat view that most cells agree on, where the rest have slipped."""
    flat = Lattice(crossings(grid.lattice.rows, grid.lattice.cols))
    pairs = flat.centres.reshape(-1, 2), grid.centres.reshape(-1, 2)
    view = cv2.findHomography(*pairs, cv2.RANSAC, SETTLED * min(grid.lattice.cell_sides))[0]
    if view is None:
        return None
    seed = Lattice(np.asarray(cv2.perspectiveTransform(flat.points, view), np.float32))
    rival = refine(picture, Patch.of(seed))
    return rival if rival and rival.centres.size > grid.centres.size / 2 else None


def _trimmed(grid: Grid) -> list[Lattice]:
    """Cut at the lines where it might end: a margin, a toolbar or squared paper pass for rows."""
    everywhere = np.ones(grid.centres.shape[:2], np.float32)
    prediction = Prediction(grid.lattice, grid.logits, everywhere > 0)
    bounds = set()
    for least_join in ((1 + grid.edge_confidence) / 2, (3 + grid.edge_confidence) / 4, CLEAR):
        rows, cols = prediction.extent(everywhere, least_join)
        bounds.add((rows.start, rows.stop + 1, cols.start, cols.stop + 1))
    meshes = (grid.lattice.points[a:b, c:d] for a, b, c, d in sorted(bounds))
    whole = grid.lattice.points.size
    return [Lattice(m) for m in meshes if min(m.shape[:2]) > LEAST_SIDE and m.size < whole]


def _against(winner: Grid, loser: Grid) -> Grid:
    """Two views of one line disagree, so the winner's confidence is their mean in log odds."""
    ours, theirs = winner.edge_confidence, loser.edge_confidence
    won, lost = np.sqrt(ours * (1 - theirs)), np.sqrt(theirs * (1 - ours))
    return replace(winner, edge_confidence=min(ours, float(won / (won + lost + 1e-9))))
