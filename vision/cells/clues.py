"""A closer look at a board's walls, for clues that are small, faint or written by hand."""

from __future__ import annotations

import cv2
import numpy as np

from akari.vision import network
from akari.vision.cells.upright import quarters_to_upright
from akari.vision.find.mesh import Indices
from akari.vision.lattice import Lattice
from akari.vision.outputs import LOPSIDED, WALL_CHANNELS, WALL_SYMBOLS
from akari.vision.page import Floats, Pixels
from akari.vision.straighten import LEAST_CONTRAST, RIM, Pyramid, straighten

CELL_PX, CROP_PX = 36, 40
"""A crop reaches a little beyond its cell, as a written digit may."""
MIDDLE = slice(8, -8)
"""The part of a crop that sets its contrast, so that a bright neighbour does not dim its clue."""
SYMBOL_CHANNELS = slice(0, len(WALL_SYMBOLS))
TURN_CHANNELS = slice(SYMBOL_CHANNELS.stop, SYMBOL_CHANNELS.stop + 4)
CHANNELS = TURN_CHANNELS.stop
MOST_AT_ONCE = 48
"""Walls; each is compared with all the others that are read with it."""
LEAST_WALL = 0.03
"""A cell that is less likely to be a wall is not looked at."""
CLEAR = 0.99
"""Where every wall's symbol is this likely at first sight, none is looked at."""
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
    measures = np.array([cv2.meanStdDev(wall[MIDDLE, MIDDLE]) for wall in walls], np.float32)
    means, spreads = measures.transpose(1, 0, 3, 2)
    levels = (_LEVELS - means) / (spreads.mean(axis=2, keepdims=True) + np.float32(LEAST_CONTRAST))
    tables = levels / np.sqrt(1 + np.abs(levels))
    row = np.hstack([cv2.LUT(wall, table[None]) for wall, table in zip(walls, tables, strict=True)])
    return network.in_blocks(np.asarray(row, np.float32))


def read(picture: Pyramid, lattice: Lattice, seen: Floats) -> tuple[Floats, int]:
    """The chances of each cell's WALL_SYMBOLS, were it a wall, given the cell network's `seen`.

    With them, by how many more quarters the clues say that the lattice is to be turned.
    """
    first = np.log(seen[..., WALL_CHANNELS] + np.float32(1e-9))
    chances, is_wall = network.softmax(first), seen[..., WALL_CHANNELS].sum(axis=2) > LEAST_WALL
    if chances[is_wall].max(axis=1).min(initial=1) >= CLEAR:
        return chances, 0
    cells = np.argwhere(is_wall)
    groups = (cells[start:stop] for start, stop in network.tiles(len(cells), MOST_AT_ONCE))
    rows = (prepare(crops(picture, lattice, group)) for group in groups)
    logits = np.concatenate([network.forward("clues", row)[0] for row in rows])
    pooled = FIRST_SIGHT * first[is_wall] + CLOSE_LOOK * logits[:, SYMBOL_CHANNELS]
    chances[is_wall] = network.softmax(pooled)
    voters = chances[is_wall] @ np.isin(list(WALL_SYMBOLS), list(LOPSIDED))
    return chances, quarters_to_upright(logits[None, :, TURN_CHANNELS], voters[None])
