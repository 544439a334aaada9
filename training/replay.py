"""Examples kept for reuse, since drawing costs as much as learning. Hard ones come back more."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import numpy as np

from training.draw.dice import Dice

Example = TypeVar("Example")

WEARING = 0.8
"""Each showing leaves this share of an example's priority, so that none is learned by heart."""


class Replay(Generic[Example]):
    def __init__(self, draw: Callable[[Dice], Example], capacity: int, uses: int = 4) -> None:
        """An example is shown `uses` times, on average."""
        self._draw, self._uses = draw, uses
        self._kept: dict[int, Example] = {}
        self._losses, self._shown = np.zeros(capacity), np.zeros(capacity)
        self._drawn = 0
        self._last: list[int] = []

    def batch(self, dice: Dice, count: int) -> list[Example]:
        """Some newly drawn examples and some old ones. Call `report` with their losses."""
        old = count - count // self._uses if len(self._kept) > 20 * count else 0
        fresh = [(self._drawn + k) % len(self._losses) for k in range(count - old)]
        for slot in fresh:
            self._kept[slot], self._losses[slot], self._shown[slot] = self._draw(dice), 0, 0
        self._drawn += len(fresh)
        self._last = fresh
        if old:
            odds = self._losses**0.7 * WEARING**self._shown
            self._last += dice.arrays.choice(len(odds), old, False, odds / odds.sum()).tolist()
        return [self._kept[slot] for slot in self._last]

    def report(self, losses: Sequence[float]) -> None:
        """How badly the network did on each example of the last batch."""
        self._losses[self._last] = np.maximum(losses, 1e-6)
        self._shown[self._last] += 1
