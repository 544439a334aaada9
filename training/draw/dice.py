"""The one source of chance behind a drawing, so that a seed names a picture."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping
from typing import TypeVar

import cv2
import numpy as np

from akari.vision.page import Floats

T = TypeVar("T")


class Dice(random.Random):
    """With `held_out`, the fonts and styles that training never sees come up instead.

    With `advanced`, so do the hard cases, which are for a network that knows the plain ones.
    """

    def __init__(self, seed: int | str, held_out: bool = False, advanced: bool = False) -> None:
        super().__init__(seed)
        self.held_out, self.advanced = held_out, advanced
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def hard(self, probability: float) -> bool:
        """The chance of a hard case."""
        return self.advanced and self.chance(probability)

    def pick(self, weights: Mapping[T, float], unseen: T | None = None) -> T:
        """A weighted choice. `unseen` is a family that comes up only in held-out drawings."""
        if unseen is not None and self.held_out and self.chance(0.4):
            return unseen
        return self.choices(list(weights), list(weights.values()))[0]

    def spread(self, low: float, high: float) -> float:
        """Uniform on a logarithmic scale."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def clouds(self, width: int, height: int, grain_px: float) -> Floats:
        """Smooth noise of about unit strength, with features about `grain_px` across."""
        shape = (int(height / grain_px) + 2, int(width / grain_px) + 2)
        coarse = self.arrays.standard_normal(shape, np.float32)
        smooth = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
        return np.asarray(smooth, np.float32)
