"""Examples for the Chaos Construction network: small boards, with a label in every cell."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from akari.vision.cells.chaos import outputs
from akari.vision.lattice import crossings
from akari.vision.page import Floats, Pixels
from akari.vision.straighten import Pyramid, straighten
from training import windows
from training.draw.chaos_board import paint_chaos
from training.draw.chaos_marks import random_marks
from training.draw.dice import Dice
from training.draw.sheet import Sheet
from training.draw.surroundings import paint_surroundings, show_through

SIDE = 6
MARGIN = 0.55
"""Cells drawn around the board, for the rim and the lattice's error."""
LEAST_CELL_PX = {"played": 32, "blank": 24}
"""In a smaller cell the labels would be lies."""


@dataclass(frozen=True)
class ChaosWindow:
    pixels: Pixels
    digits: NDArray[np.int64]
    borders: NDArray[np.int64]
    flags: Floats


def draw_window(dice: Dice) -> ChaosWindow:
    marks, paper = random_marks(dice, SIDE, SIDE, played=0.75), dice.chance(0.65)
    marks.arrows[dice.arrays.random((SIDE, SIDE)) < dice.uniform(-2, 1)] = False
    least_px = LEAST_CELL_PX["played" if marks.played else "blank"]
    cell_px = dice.randint(38 if paper and marks.played else least_px + 2, 54)
    sheet = Sheet.blank(SIDE, SIDE, (cell_px, cell_px), (MARGIN,) * 4, paper)
    if dice.chance(0.3):
        paint_surroundings(dice, sheet)
    paint_chaos(dice, sheet, marks)
    if paper and dice.chance(0.2):
        show_through(dice, sheet)
    pixels, hidden = np.array(sheet.image), np.zeros((SIDE, SIDE), bool)
    digits = marks.digits + marks.own_digits
    borders = marks.borders * outputs.PRINTED + marks.own_borders * outputs.OWN
    if dice.chance(0.05):
        lost = windows.shares(sheet, windows.cover(dice, sheet, pixels), 0, 0, SIDE)
        hidden = lost > 0.3
        digits[hidden] = borders[hidden] = windows.IGNORE
    mesh = sheet.to_px(crossings(SIDE, SIDE) + windows.lattice_error(dice, SIDE) * 0.5)
    pixels, mesh = windows.shoot(dice, sheet, pixels, mesh, least_px, blur=0.36)
    flags = np.dstack([marks.arrows, marks.kings, marks.own_digits > 0, hidden])
    flat = straighten(Pyramid(pixels), mesh, outputs.CELL_PX)
    return ChaosWindow(flat, digits, borders, flags.astype(np.float32))
