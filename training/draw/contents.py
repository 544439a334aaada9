"""Fill a sheet with a grid of some kind and all that surrounds it."""

from __future__ import annotations

from collections.abc import Mapping

from akari.vision.outputs import Place
from training.draw.akari_board import paint_akari
from training.draw.chaos_board import paint_chaos
from training.draw.chaos_marks import random_marks
from training.draw.clutter import add_clutter
from training.draw.dice import Dice
from training.draw.other_grids import paint_other_grid
from training.draw.positions import random_position
from training.draw.shapes import random_shape, shaped
from training.draw.sheet import Sheet
from training.draw.surroundings import paint_no_grid, paint_surroundings

SHAPED = 0.1
BY_HAND = 0.42
"""The share of paper that is a notebook's, with whatever is on it drawn by hand."""


def paint_contents(dice: Dice, sheet: Sheet, shares: Mapping[Place, float]) -> None:
    """`shares` weighs the kinds of grid; OUTSIDE stands for none."""
    place = dice.pick(shares)
    by_hand = BY_HAND / 4 if sheet.firm else BY_HAND  # A filter leaves few hand copies legible.
    sheet.by_hand = sheet.paper and place in (Place.AKARI, Place.OUTSIDE) and dice.chance(by_hand)
    paint_surroundings(dice, sheet)
    if place == Place.AKARI:
        played = 0.55 if sheet.by_hand or dice.hard(0.2) else 0.85 if sheet.paper else 0.75
        grid = random_position(dice, sheet.rows, sheet.cols, played)
        if min(sheet.rows, sheet.cols) >= 5 and dice.hard(SHAPED):
            grid = shaped(grid, random_shape(dice, sheet.rows, sheet.cols))
        paint_akari(dice, sheet, grid, assorted=dice.chance(0.15))
    elif place == Place.OTHER:
        paint_other_grid(dice, sheet)
    elif place == Place.CHAOS:
        paint_chaos(dice, sheet, random_marks(dice, sheet.rows, sheet.cols))
    else:
        sheet.place, sheet.grid = Place.OUTSIDE, ["." * sheet.cols] * sheet.rows
        if not sheet.by_hand:
            paint_no_grid(dice, sheet)
    add_clutter(dice, sheet)
