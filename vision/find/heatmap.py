"""The proposer network: what it takes and what it says. Training shares these definitions."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from akari.vision import network
from akari.vision.page import Floats, Pixels

PITCHES_PX = (7.0, 19.0)
"""The sizes of cell that it marks. They span over an octave, so some level of a pyramid fits."""
STRIDE_PX, HEAT_STRIDE_PX = 8, 2
BLOCK_PX = 16
"""The sides of its input are multiples of this."""

HEAT_CHANNELS = slice(0, (STRIDE_PX // HEAT_STRIDE_PX) ** 2)
"""That a cell's centre lies here, at a finer stride than the other outputs."""
FINER, BOARD, LOG_PITCH = range(HEAT_CHANNELS.stop, HEAT_CHANNELS.stop + 3)
SHAPE_CHANNELS = slice(LOG_PITCH + 1, LOG_PITCH + 5)
"""a²+b² and a²b², for the unit steps a and b to the next cells as complex numbers. Unlike the
steps themselves, these do not depend on which of the four ways is called right."""
CHANNELS = SHAPE_CHANNELS.stop

_AROUND_Y, _AROUND_X = 1 + np.array([(0, 0), (0, -1), (-1, 0), (0, 1), (1, 0)]).T[..., None]
"""In a bordered map: a point, then its neighbours to the left, above, to the right and below."""
_LEVELS = np.arange(256, dtype=np.float32) - 128
_COMPANDED = np.sign(_LEVELS) * (np.sqrt(np.abs(_LEVELS) + 2) - np.sqrt(np.float32(2))) / 3


def prepare(pixels: Pixels) -> Floats:
    """The network's input: differences from the local mean, with faint ones strengthened."""
    height, width = pixels.shape[:2]
    padded = cv2.copyMakeBorder(
        pixels, 0, -height % BLOCK_PX, 0, -width % BLOCK_PX, cv2.BORDER_REPLICATE
    )
    means = cv2.resize(padded, None, fx=1 / BLOCK_PX, fy=1 / BLOCK_PX, interpolation=cv2.INTER_AREA)
    detail = cv2.addWeighted(padded, 1, cv2.resize(means, padded.shape[1::-1]), -1, 128)
    detail[height:] = detail[:, width:] = 128
    return network.in_blocks(np.asarray(cv2.LUT(detail, _COMPANDED), np.float32))


@dataclass(frozen=True)
class Heatmap:
    logits: Floats
    """(height / STRIDE_PX, width / STRIDE_PX, CHANNELS)"""

    @classmethod
    def of(cls, pixels: Pixels) -> Heatmap:
        return cls(network.forward("proposer", prepare(pixels)))

    @property
    def finer(self) -> Floats:
        """The probability of a grid whose cells are too small to mark at this size."""
        return network.sigmoid(self.logits[..., FINER])

    def peaks(self, least: float) -> tuple[Floats, Floats]:
        """The x and y of each cell centre that is at least so likely, and how likely it is."""
        rows, cols, _ = self.logits.shape
        per = STRIDE_PX // HEAT_STRIDE_PX
        tiles = self.logits[..., HEAT_CHANNELS].reshape(rows, cols, per, per)
        heat = tiles.transpose(0, 2, 1, 3).reshape(rows * per, cols * per)
        highest = cv2.dilate(heat, np.ones((3, 3), np.uint8))
        is_peak = (heat > np.log(least / (1 - least))) & (heat == highest)
        y, x = np.divmod(np.flatnonzero(is_peak), cols * per)  # far faster than in two dimensions
        wider = cv2.copyMakeBorder(heat, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
        around = network.sigmoid(wider[y + _AROUND_Y, x + _AROUND_X])
        log = np.log(around + 1e-4)
        peak, before, after = log[0], log[1:3], log[3:]
        # The top of the parabola through each peak and its two neighbours.
        tops = (after - before) / (2 * (2 * peak - before - after) + 1e-6)
        points = (np.array([x, y]) + tops + 0.5).T * HEAT_STRIDE_PX
        return np.ascontiguousarray(points, np.float32), around[0]

    def at(self, points: Floats) -> tuple[Floats, Floats]:
        """At each point: the two steps to the next cells, and the probability of a puzzle."""
        x, y = (points // STRIDE_PX).astype(int).T
        logits = self.logits[y.clip(0, len(self.logits) - 1), x.clip(0, self.logits.shape[1] - 1)]
        total, product = np.ascontiguousarray(logits[:, SHAPE_CHANNELS]).view(np.complex64).T
        root = np.sqrt(total**2 - 4 * product)
        a, b = np.sqrt((total + root) / 2), np.sqrt((total - root) / 2)
        area = (a.conj() * b).imag
        b = np.where(area < 0, -b, b)
        scale = np.exp(logits[:, LOG_PITCH]) * PITCHES_PX[0] / np.sqrt(np.abs(area) + 1e-3)
        steps = np.column_stack([a, b]) * scale[:, None]
        return np.dstack([steps.real, steps.imag]), network.sigmoid(logits[:, BOARD])
