"""How well a board's lattice is known, and whether the whole board shows."""

from __future__ import annotations

import numpy as np

from akari.vision import network, outputs
from akari.vision.find.refine import TOUCHING, Grid, solid
from akari.vision.lattice import Lattice
from akari.vision.outputs import Place
from akari.vision.page import Floats
from akari.vision.reading import Framing
from akari.vision.straighten import Pyramid

FLAT = 0.08
"""Cells; the most by which a flat board's crossings stray from a parallelogram."""
EVEN = 0.04
"""The most by which a flat board's rows or columns differ in size, as a share of that size."""
MARGIN = 0.6
"""Cells from the picture's edge beyond which a side was not cropped close."""
CROPPED_CLOSE = 0.02
"""What is left of the chance that a side at the picture's edge is open, where the side opposite has
no margin either. The network takes the blank beyond a picture for a cover."""
SIDES: tuple[tuple[int | slice, int | slice], ...] = (
    np.s_[0, :],
    np.s_[:, -1],
    np.s_[-1, :],
    np.s_[:, 0],
)
"""The cells or crossings along the top, right, bottom and left."""


def framing_of(picture: Pyramid, grid: Grid, upright: Lattice) -> Framing:
    """`upright` is the grid's lattice, turned as its cells were read."""
    cell_px, points = min(grid.lattice.cell_sides), grid.lattice.points
    size = np.array([picture.width, picture.height])
    room = np.minimum(points, size - points).min(axis=2) / cell_px
    opens, on_board = network.sigmoid(grid.logits[..., outputs.OPEN_CHANNELS]), solid(grid.logits)
    open_sides, cut = [], False
    for number, side in enumerate(SIDES):
        least_room = np.minimum(room[side][1:], room[side][:-1])[on_board[side] > 0.5].min(
            initial=1
        )
        chance = float(np.average(opens[side][:, number], weights=on_board[side] + 1e-3))
        if least_room < TOUCHING and np.median(room[SIDES[number - 2]]) < MARGIN:
            chance *= CROPPED_CLOSE
        open_sides.append(1.0 if least_room < -TOUCHING else chance)
        cut |= bool(least_room < TOUCHING) and open_sides[-1] > 0.5
    corners = grid.lattice.corners
    top = int(np.linalg.norm(corners - upright.corners[0], axis=1).argmin())
    skew = np.linalg.norm(corners[::2].sum(axis=0) - corners[1::2].sum(axis=0))
    return Framing(
        cut=cut,
        open_sides=tuple(open_sides),
        flat=bool(max(upright.bend, skew / cell_px / 2) < FLAT) and _is_even(grid.centres),
        edge_confidence=grid.edge_confidence,
        misfit=grid.misfit,
        astray=float(grid.kinds[Place.ASTRAY]),
        cell_px=cell_px,
    ).turned(top)


def _is_even(centres: Floats) -> bool:
    """An uneven step may hide a line: a table squeezes a column with nothing in it to a sliver."""
    for rows in (centres, centres.swapaxes(0, 1)):
        steps = np.median(np.linalg.norm(np.diff(rows, axis=1), axis=2), axis=0)
        if steps.size and np.ptp(steps) > EVEN * steps.mean():
            return False
    return True
