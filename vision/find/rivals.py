"""Try the lattices that an imperfect grid could have been, had it grown from another seed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from akari.vision.find.refine import Grid, nudge
from akari.vision.lattice import Lattice
from akari.vision.outputs import Place
from akari.vision.straighten import Pyramid

BEYOND_RIVALS = 0.85
"""The quality from which a grid is not worth challenging."""
LEAST_SIDE = 4


def best_of_rivals(picture: Pyramid, grid: Grid) -> Grid:
    """The grid itself, unless a line more or fewer fits the picture better."""
    lattice = grid.lattice
    is_puzzle = grid.kinds[[Place.AKARI, Place.CHAOS]].sum() > 0.5
    if (
        grid.quality > BEYOND_RIVALS
        or not is_puzzle
        or min(lattice.rows, lattice.cols) < LEAST_SIDE
    ):
        return grid
    best = grid
    for rivals, disputed in ((_respaced(lattice), False), (_trimmed(lattice), True)):
        glance = max((nudge(picture, rival, rounds=1) for rival in rivals), key=_quality)
        rival = nudge(picture, glance.lattice)
        if rival.quality > best.quality:
            best = _against(rival, grid) if disputed else rival
    return best


def _quality(grid: Grid) -> float:
    return grid.quality


def _respaced(lattice: Lattice) -> Iterator[Lattice]:
    """Even lattices between the same corners: a pencilled ray is easily taken for a line."""
    for rows, cols in ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)):
        yield Lattice.from_corners(lattice.corners, lattice.rows + rows, lattice.cols + cols)


def _trimmed(lattice: Lattice) -> Iterator[Lattice]:
    """Without one side: a margin or a toolbar is easily taken for a row."""
    for rest in (np.s_[1:], np.s_[:-1], np.s_[:, 1:], np.s_[:, :-1]):
        yield Lattice(lattice.points[rest])


def _against(winner: Grid, loser: Grid) -> Grid:
    """Two views of one line disagree, so the winner's confidence is their mean in log odds."""
    ours, theirs = winner.edge_confidence, loser.edge_confidence
    won, lost = np.sqrt(ours * (1 - theirs)), np.sqrt(theirs * (1 - ours))
    return replace(winner, edge_confidence=min(ours, float(won / (won + lost + 1e-9))))
