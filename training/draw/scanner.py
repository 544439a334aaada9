"""What scanner apps, fax machines and photocopiers make of a page."""

from __future__ import annotations

import cv2
import numpy as np

from akari.vision.page import Floats, Pixels
from training.draw import camera
from training.draw.dice import Dice


def black_and_white(dice: Dice, pixels: Pixels, cell_px: float) -> Pixels:
    """From a clean page, by an app's adaptive threshold or by a fax machine."""
    white = (_adaptive if dice.chance(0.6) else _fax)(dice, pixels, cell_px)
    grey = cv2.GaussianBlur(white.astype(np.uint8) * 255, (0, 0), dice.uniform(0.3, 0.7))
    return np.asarray(cv2.merge([grey] * 3), np.uint8)


def _grey(pixels: Pixels) -> Floats:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.float32)


def _local_mean(dice: Dice, levels: Floats, reach_px: float) -> Floats:
    side = 2 * max(2, round(reach_px / 2)) + 1
    blurred = cv2.blur(levels, (side, side))
    return np.asarray(cv2.blur(blurred, (side, side)) if dice.chance(0.4) else blurred, np.float32)


def _adaptive(dice: Dice, pixels: Pixels, cell_px: float) -> Floats:
    """Whatever is no darker than its surroundings turns white, and so does a wall's middle."""
    grey = _grey(camera.blur(dice, camera.light(dice, pixels, screen=True), cell_px * 0.35))
    grey += dice.clouds(grey.shape[1], grey.shape[0], 1.5) * dice.spread(0.5, 4)
    around = _local_mean(dice, grey, cell_px * dice.spread(0.22, 2.2))
    least = around - dice.uniform(5, 18) if dice.chance(0.75) else around * dice.uniform(0.8, 0.92)
    return np.asarray(grey > least, np.float32)


def _fax(dice: Dice, pixels: Pixels, cell_px: float) -> Floats:
    """One threshold for the page, with grain, streaks, coarse scan lines and toner that fails."""
    grey = cv2.GaussianBlur(_grey(pixels), (0, 0), dice.uniform(0.3, 0.8))
    height, width = grey.shape
    grain = dice.spread(4, 40)
    level = np.percentile(grey[::4, ::4], 80) * dice.uniform(0.62, 0.86)
    level += dice.clouds(width, height, cell_px * 6) * dice.uniform(0, 20)
    level += dice.clouds(width, height, dice.uniform(1, 1.8)) * grain
    across, down = dice.sample([max(width, height), 1], 2)
    streaks = dice.clouds(across, down, dice.spread(1, 5))
    level += streaks[:height, :width] * dice.choice([0, dice.uniform(3, 28)])
    white = (grey > level).astype(np.float32)
    if dice.chance(0.4):
        lines = cv2.resize(grey - level, (width, round(height / dice.uniform(1.2, 2))))
        white = cv2.resize((lines > 0).astype(np.float32), (width, height))
    for _ in range(dice.choice([0, 0, 1, 3])):
        (white if dice.chance(0.5) else white.T)[dice.randrange(min(height, width))] = dice.chance(
            0.5
        )
    return np.asarray(white > 0.5, np.float32)


def enhance(dice: Dice, pixels: Pixels, cell_px: float) -> Pixels:
    """A photo divided by its own blur to whiten the paper, which also pales the larger walls."""
    levels = pixels.astype(np.float32)
    if dice.chance(0.5):
        levels = np.dstack([_grey(pixels)] * 3)
    paper = _local_mean(dice, levels, cell_px * dice.spread(0.6, 5))
    black, gain = dice.uniform(0.05, 0.45), dice.uniform(0.9, 1.07)
    even = (levels / (paper + dice.uniform(1, 12)) * gain - black) / (1 - black)
    if dice.chance(0.5):
        even += (even - cv2.GaussianBlur(even, (0, 0), 1.2)) * dice.uniform(0.2, 1)
    return np.asarray(even.clip(0, 1) * 255, np.uint8)
