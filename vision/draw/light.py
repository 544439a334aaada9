"""Soft light: a halo round each bulb, and beams along its runs that stop at walls."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from akari.vision.draw.canvas import Canvas
from akari.vision.page import Floats, Pixels

Mask = NDArray[np.bool_]

SAMPLES_PER_CELL = 12  # light is smooth, so it is worked out small and then enlarged
MOST_SAMPLES = 4_000_000
WASH = 0.14  # strengths run from 0 to 1; this one fills every lit cell
BEAM_NEAR, BEAM_FAR = 0.62, 0.17
BEAM_FADE_CELLS = 1.7
BEAM_SPREAD_CELLS = 0.33
HALO = 0.9
HALO_SPREAD_CELLS = 0.56
STAIN = (255, 222, 84)  # what full light makes of white paper
GLOW = (250, 196, 66)  # and of a black screen
DARK_GROUND, BRIGHT_GROUND = 70, 255  # grey levels between which glow gives way to stain
DARK_STAIN_CUT = 0.4  # stain darkens, which turns muddy on what is already dim
FAR_CELLS = 10_000


def shine(canvas: Canvas, bulbs: Mask, floor: Mask) -> None:
    """Light the floor cells that the bulbs see."""
    if not bulbs.any():
        return
    samples = int(min(SAMPLES_PER_CELL, canvas.side, max(1, (MOST_SAMPLES / floor.size) ** 0.5)))
    cast(canvas, _strength(bulbs, floor, samples), floor)


def cast(canvas: Canvas, light: Floats, floor: Mask) -> None:
    """Lay light on the board, given its strength at a whole number of samples a cell."""
    samples = len(light) // canvas.rows
    glow = light * _enlarged(_darkness(canvas.ground, floor), samples, cv2.INTER_LINEAR)
    stain = _coloured(light - glow * DARK_STAIN_CUT, (255, 255, 255), STAIN)
    glowing = _coloured(glow, (0, 0, 0), GLOW)
    # Glow is screened over the stained picture, so that nothing burns out to white.
    keep = cv2.multiply(stain, 255 - glowing, scale=1 / 255)
    size = (canvas.cols * canvas.side, canvas.rows * canvas.side)
    canvas.cover((0, 0), *(np.asarray(cv2.resize(p, size), np.uint8) for p in (keep, glowing)))


def _strength(bulbs: Mask, floor: Mask, samples: int) -> Floats:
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


def _darkness(ground: Floats | None, floor: Mask) -> Floats:
    if ground is None:
        return np.zeros(floor.shape, np.float32)
    levels = np.where(floor, ground, np.median(ground[floor]))
    return np.asarray(np.interp(levels, (DARK_GROUND, BRIGHT_GROUND), (1, 0)), np.float32)


def _enlarged(cells: Floats, samples: int, how: int) -> Floats:
    return np.asarray(cv2.resize(cells, None, None, samples, samples, how), np.float32)


def _coloured(strength: Floats, none: tuple[int, ...], full: tuple[int, ...]) -> Pixels:
    ramp = np.linspace(none, full, 256).round().astype(np.uint8)[:, None]
    return np.asarray(cv2.applyColorMap(cv2.convertScaleAbs(strength, alpha=255), ramp), np.uint8)
