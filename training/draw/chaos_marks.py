"""What is in the cells of a Chaos Construction board: the print, and the player's work."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle
from training.draw.dice import Dice


@dataclass(frozen=True)
class ChaosMarks:
    digits: NDArray[np.int64]
    """The givens; 0 for none."""
    kings: NDArray[np.bool_]
    arrows: NDArray[np.bool_]
    """(rows, cols, 8): N, NE, E, SE, S, SW, W, NW."""
    borders: NDArray[np.bool_]
    """(rows, cols, 2): on the cell's right side, and below it."""
    own_digits: NDArray[np.int64]
    """The player's, where there is no given."""
    own_borders: NDArray[np.bool_]
    """The player's, where none is printed."""

    @property
    def played(self) -> bool:
        return bool(self.own_digits.any() or self.own_borders.any())


def random_marks(dice: Dice, rows: int, cols: int, played: float = 0.7) -> ChaosMarks:
    """With chance `played`, someone has filled in some of the board or all of it."""

    def some(share: float, *more: int) -> NDArray[np.bool_]:
        return dice.arrays.random((rows, cols, *more)) < share

    kings = some(dice.choice([0, 0.02, 0.06]))
    kings[dice.randrange(rows), dice.randrange(cols)] |= dice.chance(0.8)
    given = some(dice.choice([0, 0.08, 0.2, 0.35])) | (kings & some(0.97))
    arrows = some(dice.choice([0.06, 0.2]), 8) & (some(0.2, 8) | (np.arange(8) % 2 == 0))
    first = dice.arrays.choice(8, (rows, cols), p=[0.21, 0.04] * 4)
    arrows |= first[..., None] == np.arange(8)
    arrows |= kings[..., None] & some(0.3, 8)
    arrows &= (some(dice.uniform(0.12, 0.6)) | (kings & some(0.4)))[..., None]
    done = min(1, dice.uniform(0.1, 1.35)) * dice.chance(played)
    borders = some(dice.choice([0, 0, 0, 0.04, 0.12, 0.3]), 2)
    own_borders = some(done * dice.uniform(0.28, 0.6) * dice.chance(0.85), 2) & ~borders
    for sides in (borders, own_borders):
        sides[:, -1, 0] = sides[-1, :, 1] = False
    digits = dice.arrays.integers(1, 10, (rows, cols))
    own_digits = digits * (some(done) & ~given)
    return ChaosMarks(digits * given, kings, arrows, borders, own_digits, own_borders)


def marks_of(puzzle: Puzzle, progress: Progress | None = None) -> ChaosMarks:
    shape = (puzzle.size, puzzle.size)
    marks = ChaosMarks(
        np.zeros(shape, int),
        np.zeros(shape, bool),
        np.zeros((*shape, 8), bool),
        np.zeros((*shape, 2), bool),
        np.zeros(shape, int),
        np.zeros((*shape, 2), bool),
    )
    for cell in puzzle.cells:
        marks.digits[cell], marks.kings[cell] = puzzle.givens.get(cell, 0), cell in puzzle.kings
        marks.arrows[cell] = [name in puzzle.arrows.get(cell, ()) for name in DIRECTIONS]
    progress = progress or Progress()
    for cell, digit in progress.digits.items():
        marks.own_digits[cell] = digit
    for sides, pairs in ((marks.borders, puzzle.borders), (marks.own_borders, progress.borders)):
        for (row, col), (other_row, _) in pairs:
            sides[row, col, other_row - row] = True
    return marks
