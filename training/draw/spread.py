"""A board that is printed across two pages of a book, or across a newspaper's fold."""

from __future__ import annotations

import cv2
import numpy as np

from akari.vision.lattice import Lattice
from akari.vision.page import Pixels
from training.draw.dice import Dice
from training.draw.sheet import Sheet


def spread(
    dice: Dice, sheet: Sheet, axis: int = 1, gap: float | None = None, line: int | None = None
) -> tuple[Pixels, Lattice]:
    """The sheet cut after `line` columns (rows, with axis 0), and its halves `gap` cells apart.

    The pages sink into the gutter's shadow, and are bound a little out of line.
    """
    count, cell_px = (sheet.rows, sheet.cols)[axis], sheet.cell_px[1 - axis]
    line = line or (count + dice.choice([0, 0, 1, -2, 2] if count > 11 else [0, 1])) // 2
    gap_px = round((gap or dice.spread(0.4, 3.5)) * cell_px)
    pixels, mesh = np.array(sheet.image), sheet.mesh
    if not axis:
        pixels, mesh = pixels.swapaxes(0, 1), mesh.swapaxes(0, 1)[..., ::-1]
    cut, slip = round(float(mesh[0, line, 0])), round(dice.uniform(-0.2, 0.2) * cell_px)
    overlap = min(gap_px // 2, dice.choice([0, 1, round(0.04 * cell_px)]))  # The line, on both.
    blank = np.full((len(pixels), gap_px - 2 * overlap, 3), sheet.ground, np.uint8)
    second = np.roll(pixels[:, cut - overlap :], slip, axis=0)
    pixels = np.hstack([pixels[:, : cut + overlap], blank, second])
    halves = [mesh[:, : line + 1].copy(), mesh[:, line:] + np.array([gap_px, slip], np.float32)]

    height, width = pixels.shape[:2]
    away = np.abs(np.arange(width) - cut - gap_px / 2) / cell_px
    sag = dice.uniform(-0.5, 0.5) * cell_px * np.exp(-away / dice.uniform(1.5, 4))
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    y -= sag.astype(np.float32)
    bent = cv2.remap(pixels, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    shade = 1 - dice.uniform(0, 0.3) * np.exp(-away / dice.uniform(0.5, 2))
    shade *= 1 - dice.uniform(0.1, 0.7) * np.exp(-((away / dice.uniform(0.03, 0.2)) ** 2))
    pixels = (bent * shade[:, None]).astype(np.uint8)
    for half in halves:
        half[..., 1] += np.interp(half[..., 0], np.arange(width), sag)
    if not axis:
        pixels, halves = pixels.swapaxes(0, 1), [half.swapaxes(0, 1)[..., ::-1] for half in halves]
    return np.ascontiguousarray(pixels), Lattice.joined(
        Lattice(halves[0]), Lattice(halves[1]), axis
    )
