"""A closer look at a board's walls, for clues that are small, faint or written by hand."""

from __future__ import annotations

from itertools import product

import cv2
import numpy as np

from akari.vision import network
from akari.vision.find.mesh import Indices
from akari.vision.lattice import Lattice
from akari.vision.outputs import WALL_SYMBOLS
from akari.vision.page import Floats, Pixels
from akari.vision.straighten import LEAST_CONTRAST, RIM, Pyramid, straighten

CELL_PX, CROP_PX = 36, 40
"""A crop reaches a little beyond its cell, as a written digit may."""
MIDDLE_PX = slice(8, -8)
"""The part of a crop that sets its contrast, so that a bright neighbour does not dim its clue."""
SYMBOL_CHANNELS = slice(0, len(WALL_SYMBOLS))
TURN_CHANNELS = slice(SYMBOL_CHANNELS.stop, SYMBOL_CHANNELS.stop + 4)
CHANNELS = TURN_CHANNELS.stop
TILE = 16
"""Cells; the walls of a tile are read together, each compared with the others."""
LEAST_WALL = 0.03
"""A cell that is less likely to be a wall is not looked at."""
CLEAR = 0.99
"""Where every wall's symbol is this likely at first sight, none of a tile is looked at."""
FIRST_SIGHT, CLOSE_LOOK = 0.3, 0.8
"""The weights of the two networks' log odds."""

_LEVELS = np.arange(256, dtype=np.float32)[:, None]


def crops(picture: Pyramid, lattice: Lattice, cells: Indices) -> Pixels:
    """(len(cells), CROP_PX, CROP_PX, 3), for a row and a column each."""
    (top, left), (bottom, right) = cells.min(axis=0), cells.max(axis=0)
    flat = straighten(picture, lattice.points[top : bottom + 2, left : right + 2], CELL_PX)
    starts = (cells - (top, left)) * CELL_PX + round(RIM * CELL_PX) - (CROP_PX - CELL_PX) // 2
    return np.stack([flat[y : y + CROP_PX, x : x + CROP_PX] for y, x in starts.tolist()])


def prepare(walls: Pixels) -> Floats:
    """The network's input: the crops in a row, each with its faint contrasts strengthened."""
    measures = np.array([cv2.meanStdDev(wall[MIDDLE_PX, MIDDLE_PX]) for wall in walls], np.float32)
    means, spreads = measures.transpose(1, 0, 3, 2)
    levels = (_LEVELS - means) / (spreads.mean(axis=2, keepdims=True) + np.float32(LEAST_CONTRAST))
    tables = levels / np.sqrt(1 + np.abs(levels))
    row = np.hstack([cv2.LUT(wall, table[None]) for wall, table in zip(walls, tables, strict=True)])
    return network.in_blocks(np.asarray(row, np.float32))


def read(picture: Pyramid, lattice: Lattice, walls: Floats, drawn: Floats) -> tuple[Floats, Floats]:
    """For each cell, the chances of the WALL_SYMBOLS were it a wall, and the logits of its turn.

    `walls` has the cell network's probabilities of those symbols, and `drawn` that the cell is
    within its board's shape: whatever is written outside that is no clue.
    """
    logits, is_wall = np.log(walls + np.float32(1e-9)), walls.sum(axis=2) * drawn > LEAST_WALL
    is_unclear = is_wall & (network.softmax(logits).max(axis=2) < CLEAR)
    turns = np.zeros((*is_wall.shape, 4), np.float32)
    for spans in product(*(network.tiles(count, TILE) for count in is_wall.shape)):
        tile = tuple(slice(*span) for span in spans)
        if is_unclear[tile].any():
            cells = np.argwhere(is_wall[tile]) + np.array(spans, np.int64)[:, 0]
            closer, at = _logits(crops(picture, lattice, cells)), tuple(cells.T)
            logits[at] = FIRST_SIGHT * logits[at] + CLOSE_LOOK * closer[:, SYMBOL_CHANNELS]
            turns[at] = closer[:, TURN_CHANNELS]
    return network.softmax(logits), turns


def _logits(walls: Pixels) -> Floats:
    """A lone wall is shown twice: OpenCV 4 drops a mean over one value, and never restores it."""
    row = prepare(walls if len(walls) > 1 else walls.repeat(2, axis=0))
    return network.forward("clues", row)[0, : len(walls)]
