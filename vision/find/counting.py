"""Count the rows and columns between four corners, by how regularly edges recur."""

from __future__ import annotations

import cv2
import numpy as np

from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.vision.lattice import Lattice
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid, straighten_bare

BLOCKS, BLOCK_PX = 16, 48
"""The area is straightened as if it had so many cells a side, whatever it has."""
HARMONICS = (1.0, 0.9, 0.8, 0.7)
"""Thin lines are strong at every multiple of their frequency; the lowest is the count."""
FINE = 8
"""Frequencies tried for each whole count, since the corners may be a little off."""


def _best_count(profile: Floats) -> int:
    trend = cv2.GaussianBlur(profile[:, None], (1, 0), 0, sigmaY=len(profile) / 30)[:, 0]
    spectrum = np.abs(np.fft.rfft(profile - trend, FINE * len(profile)))
    tried = np.arange(2 * FINE, MAX_PICTURE_SIDE_CELLS * FINE + 1)
    scores = sum(
        weight * spectrum[np.minimum(multiple * tried, len(spectrum) - 1)]
        for multiple, weight in enumerate(HARMONICS, 1)
    )
    return round(int(tried[np.argmax(scores)]) / FINE)


def count_cells(picture: Pyramid, corners: Floats) -> tuple[int, int]:
    mesh = Lattice.from_corners(corners, BLOCKS, BLOCKS).points
    grey = cv2.cvtColor(straighten_bare(picture, mesh, BLOCK_PX), cv2.COLOR_RGB2GRAY)
    grey = cv2.GaussianBlur(grey, (0, 0), 1.5)
    # The root lets a faint line that runs all the way outweigh a few bold digits.
    down, across = (np.sqrt(np.abs(cv2.Sobel(grey, cv2.CV_32F, x, 1 - x))) for x in (0, 1))
    return _best_count(down.mean(axis=1)), _best_count(across.mean(axis=0))
