"""Textures of about unit strength: wood, stone, bricks, cloth and the like."""

from __future__ import annotations

import math

import cv2
import numpy as np

from akari.vision.page import Floats
from training.draw.dice import Dice

KINDS = {
    "clouds": 4, "stone": 4, "wood": 4, "bricks": 2, "blocks": 2, "stripes": 1.5, "dots": 1,
    "lattice": 1.5, "slope": 3,
}  # fmt: skip


def random_pattern(dice: Dice, width: int, height: int, unit_px: float) -> Floats:
    """One texture, whose features are a fraction of `unit_px` across."""
    kind = dice.pick(KINDS, unseen="waves")
    if dice.hard(0.4):  # Thin, regular lines hide a digit best.
        kind = dice.choice(["stripes", "stripes", "lattice", "bricks"])
    if kind == "clouds":
        return dice.clouds(width, height, max(1.2, unit_px * dice.spread(0.04, 0.7)))
    if kind == "stone":
        octaves = [dice.clouds(width, height, max(1.2, unit_px / k)) for k in (2, 6, 16)]
        veins = -2 * np.exp(-np.abs(octaves[0]) * 12) * dice.choice([0, 1])
        return np.asarray(0.6 * (octaves[0] + octaves[1] + octaves[2]) + veins, np.float32)
    if kind in ("wood", "blocks"):
        if kind == "blocks":
            grains, way = [max(1.5, unit_px / dice.choice([4, 8, 16]))] * 2, cv2.INTER_NEAREST
        else:
            grains = dice.sample([max(1.2, unit_px * dice.spread(0.03, 0.15)), unit_px * 1.5], 2)
            way = cv2.INTER_CUBIC
        shape = (int(height / grains[0]) + 2, int(width / grains[1]) + 2)
        noise = dice.arrays.standard_normal(shape, np.float32)
        return np.asarray(cv2.resize(noise, (width, height), interpolation=way), np.float32)
    y, x = (np.arange(side, dtype=np.float32) / unit_px for side in (height, width))
    y, count = y[:, None], dice.randint(2, 6)
    if kind == "bricks":
        mortar = (y * count % 1 < 0.18) | ((x * count + np.floor(y * count)) / 2 % 1 < 0.09)
        return np.asarray((mortar * 2.5 - 0.5) * dice.choice([1, -1]), np.float32)
    if kind == "slope":
        angle = dice.uniform(0, 2 * math.pi)
        along = x / x[-1] * math.cos(angle) + y / y[-1] * math.sin(angle)
        return np.asarray((along - along.mean()) * 3, np.float32)
    turn = 2 * math.pi * count * (dice.uniform(1, 1.8) if dice.hard(0.3) else 1)
    if kind == "waves":
        return np.asarray(1.3 * np.sin(y * turn + 2 * np.sin(x * turn / 2)), np.float32)
    if kind == "stripes":
        a, b = dice.choice([(1.0, 0.0), (0, 1), (1, 1), (1, -1)])
        if dice.hard(0.5):
            a, b = dice.gauss(a, 0.3), dice.gauss(b, 0.3)
        return np.asarray(np.clip(3 * np.sin((a * x + b * y) * turn), -1, 1), np.float32)
    if kind == "dots":
        return np.asarray((np.cos(x * turn) + np.cos(y * turn) < -1) * 2.5 - 0.5, np.float32)
    u, v = (x + y, x - y) if dice.chance(0.6) else (x + 0 * y, y + 0 * x)
    bars = np.maximum(np.cos(u * turn / 2), np.cos(v * turn / 2)) > 0.8
    return np.asarray((bars * 2.2 - 0.8) * dice.choice([1, -1]), np.float32)
