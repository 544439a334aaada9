"""Blank cells of one colour are all walls or all floor, so the clear ones speak for the others."""

from __future__ import annotations

import numpy as np

from akari.encode.board import OPEN, WALL
from akari.vision.lattice import Lattice
from akari.vision.outputs import SYMBOLS
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid, straighten_bare

SAME_COLOUR = 0.03
"""The share of the board's range of brightness by which twins may differ in any channel."""
LEAST_TWINS = 3
AGREEMENT = 0.8
"""Twins that agree less than this are no guide: a shadow can make floor the colour of a wall."""
DOUBTFUL_ODDS = 4.0
"""The log odds between wall and floor below which a cell asks its twins."""
MOST_ASKED = 500
CELL_PX = 6


def _colours(picture: Pyramid, lattice: Lattice) -> Floats:
    flat = straighten_bare(picture, lattice.points, CELL_PX)
    cells = flat.reshape(lattice.rows, CELL_PX, lattice.cols, CELL_PX, 3)
    return np.asarray(cells[:, 2:-2, :, 2:-2].mean(axis=(1, 3)), np.float32)


def ask_twins(picture: Pyramid, lattice: Lattice, probabilities: Floats) -> None:
    """Reshare, in place, what floor and plain wall hold together in cells that are torn."""
    floor, wall = (probabilities[..., SYMBOLS.index(symbol)] for symbol in (OPEN, WALL))
    totals, odds = floor + wall, np.log((wall + 1e-6) / (floor + 1e-6))
    blank = totals > 0.9
    torn = np.argwhere(blank & (np.abs(odds) < DOUBTFUL_ODDS))[:MOST_ASKED].tolist()
    if not torn:
        return
    colours = _colours(picture, lattice)
    tolerance = SAME_COLOUR * np.ptp(colours)
    for row, col in torn:
        twins = odds[blank & (np.abs(colours - colours[row, col]).max(axis=2) <= tolerance)]
        if len(twins) >= LEAST_TWINS and abs(np.sign(twins).mean()) >= 2 * AGREEMENT - 1:
            share = 1 / (1 + np.exp(-np.median(twins)))
            wall[row, col], floor[row, col] = totals[row, col] * np.array([share, 1 - share])
