"""The order in which a person would read the boards of a page."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from akari.vision.lattice import Lattice

SAME_ROW = 0.6
"""A board is in the row of the topmost if it starts within this share of that one's height."""


def reading_order(lattices: Sequence[Lattice]) -> list[int]:
    """The indices of upright lattices, row by row and left to right, as the page would be held."""
    right = sum((one.corners[1] - one.corners[0] for one in lattices), np.full(2, 1e-6))
    axes = np.array([right, [-right[1], right[0]]]).T
    corners = np.reshape([lattice.corners for lattice in lattices], (-1, 4, 2)) @ axes
    (lefts, tops), bottoms = corners.min(axis=1).T, corners[..., 1].max(axis=1)
    waiting, ordered = np.argsort(tops), []
    while len(waiting):
        first = waiting[0]
        in_row = tops[waiting] <= tops[first] + SAME_ROW * (bottoms[first] - tops[first])
        ordered += sorted(waiting[in_row].tolist(), key=lambda index: lefts[index])
        waiting = waiting[~in_row]
    return ordered
