"""Count the rows and columns between four corners, by how regularly edges recur."""

from __future__ import annotations

import cv2
import numpy as np

from encode.limits import MAX_PICTURE_SIDE_CELLS
from vision.lattice import Lattice
from vision.page import Floats
from vision.straighten import RIM, Pyramid, straighten

BLOCKS, BLOCK_PX = 16, 48
"""The area is straightened as if it had so many cells a side, whatever it has."""
NEAR_LINE = 0.15
"""Cells; an edge this near to where a line should be counts as that line."""


def _best_count(profile: Floats) -> int:
    """The count that puts strong edges on its lines, and none between them."""
    scores = {}
    for count in range(2, min(MAX_PICTURE_SIDE_CELLS, len(profile) // 7) + 1):
        bounds = np.arange(count)[:, None] + np.array([NEAR_LINE, 1 - NEAR_LINE])
        peaks = np.maximum.reduceat(profile, (bounds.ravel() * len(profile) / count).astype(int))
        scores[count] = peaks[1:-1:2].mean() - peaks[::2].mean()
    return max(scores, key=scores.__getitem__)


def count_cells(picture: Pyramid, corners: Floats) -> tuple[int, int]:
    flat = straighten(picture, Lattice.from_corners(corners, BLOCKS, BLOCKS).points, BLOCK_PX)
    rim = round(RIM * BLOCK_PX)
    grey = cv2.cvtColor(flat[rim:-rim, rim:-rim], cv2.COLOR_RGB2GRAY)
    # The root lets a faint line that runs all the way outweigh a few bold digits.
    down, across = (np.sqrt(np.abs(cv2.Sobel(grey, cv2.CV_32F, x, 1 - x))) for x in (0, 1))
    return _best_count(down.mean(axis=1)), _best_count(across.mean(axis=0))
