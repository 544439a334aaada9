"""Candidates: the small digits that a player notes in a cell before deciding on one."""

from __future__ import annotations

import math

import numpy as np

from akari.vision.page import Floats
from training.draw.dice import Dice

LAYOUTS = {"lines": 6.0, "corners": 1.5, "keypad": 1.5, "scattered": 1.5, "column": 0.6}
ANCHORS = {(-1, -1): 3.0, (0, -1): 2, (0, 0): 2, (1, -1): 1, (-1, 1): 1, (0, 1): 1, (1, 1): 1,
           (-1, 0): 0.5}  # fmt: skip
CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)])
ROOM = 0.46
"""How far from a cell's middle the ink may reach."""


class Candidates:
    """One player's habit: how many they note, how large, and where in the cell."""

    def __init__(self, dice: Dice, tall: float) -> None:
        """`tall` is the height of the player's decided digits, in cells."""
        self.dice, self.tall = dice, tall
        self.layout, self.anchor = dice.pick(LAYOUTS), np.array(dice.pick(ANCHORS))
        self.height = min(0.5, max(0.16, tall * dice.uniform(0.27, 0.72)))
        self.pitch = dice.uniform(0.55, 0.95)
        self.counts = dice.choice([[2], [1, 2, 2, 2, 3], [1, 2, 2, 3, 3, 4, 5], range(2, 10)])

    def note(self, beside_print: bool) -> list[tuple[int, float, float, float]]:
        """One cell's candidates: each digit, its x and y from the cell's middle, and its height."""
        dice = self.dice
        digits = sorted(dice.sample(range(1, 10), dice.choice(self.counts)))
        anchor = self.anchor if dice.chance(0.75) else np.array(dice.pick(ANCHORS))
        height = self.height * dice.uniform(0.88, 1.1)
        if len(digits) == 1:  # Nothing but its size and place tells it from a decided digit.
            plain = beside_print or not anchor.all()
            height = min(height, 0.25 if plain else 0.36, self.tall * 0.52)
        if self.layout in ("lines", "column"):
            places, height = self._in_lines(len(digits), height, anchor)
        else:
            height = min(height, 0.34 if len(digits) < 5 and self.layout != "keypad" else 0.26)
            places = self._apart(digits) * (ROOM - np.array([0.45, 0.55]) * height)
        return [(digit, x, y, height) for digit, (x, y) in zip(digits, places, strict=True)]

    def _in_lines(self, count: int, height: float, anchor: Floats) -> tuple[Floats, float]:
        """Written like a number, in as many lines as it takes, and smaller where it must be."""
        fitting = max(2, round(2 * ROOM / (height * self.pitch) + 0.3), math.ceil(count / 3))
        across = math.ceil(count / 3) if self.layout == "column" else min(count, fitting)
        step = np.array([self.pitch, 1.1])
        extent = step * (across, math.ceil(count / across))
        height = min(height, 2 * ROOM / extent.max())
        places = np.array([(k % across, k // across) for k in range(count)]) + 0.5
        places = (places * step - extent / 2) * height
        places[:, 1] += places[:, 0] * self.dice.gauss(0, 0.12)
        return places + anchor * (ROOM - extent * height / 2) * self.dice.uniform(0.6, 1), height

    def _apart(self, digits: list[int]) -> Floats:
        """Each in a place of its own, from -1 to 1 across the cell."""
        if self.layout == "keypad":
            return np.array([((digit - 1) % 3 - 1, (digit - 1) // 3 - 1) for digit in digits])
        if self.layout == "corners":
            return CORNERS[: len(digits)]
        places = self.dice.arrays.permutation(CORNERS)[: len(digits)]
        return np.asarray(places * self.dice.arrays.uniform(0.7, 1, places.shape), np.float32)
