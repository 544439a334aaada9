"""Soft light: a halo round each bulb, and beams along its runs that stop at walls."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

from akari.encode.board import SIDES, Cell
from akari.vision.draw.canvas import Canvas, Line, Mask
from akari.vision.page import Floats

SAMPLES_PER_CELL = 12  # light is smooth, so it is worked out small and then enlarged
MOST_SAMPLES = 4_000_000
WASH = 0.14  # strengths run from 0 to 1; this one fills every lit cell
BEAM_NEAR, BEAM_FAR = 0.62, 0.17
BEAM_FADE_CELLS = 1.7
BEAM_SPREAD_CELLS = 0.33
HALO = 0.9
HALO_SPREAD_CELLS = 0.56
FAR_CELLS = 10_000
RAY_START_CELLS, RAY_STOP_CELLS = 0.5, 0.3  # past the centres of the bulb and of the last cell


def shine(canvas: Canvas, bulbs: Mask, floor: Mask) -> None:
    """Light the floor cells that the bulbs see."""
    if bulbs.any():
        canvas.light(floor, partial(_strength, bulbs, floor), _rays(bulbs, floor))


def _rays(bulbs: Mask, floor: Mask) -> Iterator[Line]:
    """From each bulb to the next wall or bulb."""
    clear = np.pad(floor & ~bulbs, 1)
    for row, col in np.argwhere(bulbs).tolist():
        for down, right in SIDES:
            line, at = (clear[:, col + 1], row + 1) if down else (clear[row + 1], col + 1)
            if cells := int(line[at + down + right :: down + right].argmin()):
                yield ray((row, col), (down, right), cells)


def ray(bulb: Cell, way: tuple[int, int], cells: int) -> Line:
    """A line that leaves the bulb's own cell clear, and crosses so many more."""
    start, stop = (
        (bulb[1] + 0.5 + way[1] * reach, bulb[0] + 0.5 + way[0] * reach)
        for reach in (RAY_START_CELLS, cells + RAY_STOP_CELLS)
    )
    return start, stop


def _strength(bulbs: Mask, floor: Mask) -> Floats:
    samples = int(min(SAMPLES_PER_CELL, max(1, (MOST_SAMPLES / floor.size) ** 0.5)))
    across, down = _beams(bulbs, floor), _beams(bulbs.T, floor.T).T
    lit = _enlarged((across + down > 0).astype(np.float32), samples, cv2.INTER_NEAREST_EXACT)
    shadow = (1 - _spread(across, floor, samples)) * (1 - _spread(down.T, floor.T, samples).T)
    shadow *= 1 - _halos(bulbs, samples)
    return np.asarray(lit * (1 - (1 - WASH) * shadow), np.float32)


def _beams(bulbs: Mask, floor: Mask) -> Floats:
    """How strongly each cell is lit from within its own row."""
    from_right = _cells_since_bulb(bulbs[:, ::-1], floor[:, ::-1])[:, ::-1]
    distance = np.minimum(_cells_since_bulb(bulbs, floor), from_right)
    strength = BEAM_FAR + (BEAM_NEAR - BEAM_FAR) * np.exp(-distance / BEAM_FADE_CELLS)
    return np.asarray(strength * (distance < FAR_CELLS), np.float32)


def _cells_since_bulb(bulbs: Mask, floor: Mask) -> NDArray[np.int64]:
    cols = np.arange(bulbs.shape[1])
    last_bulb = np.maximum.accumulate(np.where(bulbs, cols, -1), axis=1)
    last_wall = np.maximum.accumulate(np.where(floor, -1, cols), axis=1)
    return np.where(last_bulb > last_wall, cols - last_bulb, FAR_CELLS)


def _spread(beams: Floats, floor: Mask, samples: int) -> Floats:
    """Beams along rows: even along their length right up to the wall, and soft at their sides."""
    size = (beams.shape[1] * samples, beams.shape[0])
    share_of_floor = cv2.resize(floor.astype(np.float32), size)
    along = cv2.resize(beams, size) / np.maximum(share_of_floor, 1e-3)
    offsets = (np.arange(samples, dtype=np.float32) + 0.5) / samples - 0.5
    profile = np.exp(-((offsets / BEAM_SPREAD_CELLS) ** 2))
    return np.asarray((along[:, None] * profile[:, None]).reshape(-1, size[0]), np.float32)


def _halos(bulbs: Mask, samples: int) -> Floats:
    offsets = (np.arange(3 * samples, dtype=np.float32) + 0.5) / samples - 1.5
    profile = np.exp(-((offsets / HALO_SPREAD_CELLS) ** 2)).reshape(3, samples)
    halos = bulbs.astype(np.float32)
    for _ in range(2):  # a round halo is the same profile across and then down
        padded = np.pad(halos, ((0, 0), (1, 1)))
        near = np.stack([padded[:, 2:], halos, padded[:, :-2]], -1)
        halos = np.einsum("rck,ks->rcs", near, profile).reshape(len(halos), -1).T
    return np.asarray(np.minimum(halos, 1) * HALO, np.float32)


def _enlarged(cells: Floats, samples: int, how: int) -> Floats:
    return np.asarray(cv2.resize(cells, None, None, samples, samples, how), np.float32)
