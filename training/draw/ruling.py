"""The lines of a grid, and its frame."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageChops

from akari.vision.page import Floats
from training.draw.colours import Colour
from training.draw.dice import Dice
from training.draw.sheet import Sheet, mask_of


@dataclass(frozen=True)
class Ruling:
    colour: Colour
    width_px: float
    pattern: str = "solid"
    heavy_every: int = 0
    """Every so many lines one is heavier, as in a sudoku; 0 for none."""
    dashes: int = 5
    """Dashes in a cell's side."""


def random_ruling(dice: Dice, sheet: Sheet, colour: Colour) -> Ruling:
    width = dice.spread(0.012, 0.1) * sheet.unit_px
    if not sheet.paper and dice.chance(0.7):
        width = max(1, round(width * 0.8))
    pattern = dice.pick({"solid": 10, "dashed": 1.5 if sheet.paper else 0.8}, unseen="double")
    heavy = (
        dice.choice([3, 3, 5])
        if dice.chance(0.15 if sheet.paper else 0.04) or dice.hard(0.1 * sheet.paper)
        else 0
    )
    return Ruling(colour, width, pattern, heavy, dice.randint(3, 9))


def _profile(count: int, cell_px: int, ruling: Ruling) -> Floats:
    """How much of each pixel along one axis the lines cover, from one cell before the grid."""
    at = np.arange(-cell_px, (count + 1) * cell_px) + 0.5
    if ruling.width_px % 2 == 1:
        at -= 0.5  # Programs put a line of odd width on whole pixels.
    line = np.clip(np.round(at / cell_px), 0, count)
    width = np.full(at.shape, float(ruling.width_px))
    if ruling.heavy_every:
        width[line % ruling.heavy_every == 0] = min(ruling.width_px * 2.5, cell_px * 0.13)
    away = np.abs(at - line * cell_px)
    if ruling.pattern == "double":
        away, width = np.abs(away - cell_px * 0.04), width / 2
    cover = np.clip(width / 2 + 0.5 - away, 0, np.minimum(1, width))
    return np.asarray(cover, np.float32)


def _extent(count: int, cell_px: int, ruling: Ruling) -> Floats:
    at = np.arange(-cell_px, (count + 1) * cell_px) + 0.5
    inked = np.abs(at - count * cell_px / 2) <= (count * cell_px + ruling.width_px) / 2
    if ruling.pattern == "dashed":
        inked &= (at * ruling.dashes / cell_px + 0.27) % 1 < 0.55
    return np.asarray(inked, np.float32)


def rule(sheet: Sheet, ruling: Ruling) -> None:
    across, down = (sheet.cols, sheet.cell_px[0]), (sheet.rows, sheet.cell_px[1])
    upright = mask_of(np.outer(_extent(*down, ruling), _profile(*across, ruling)))
    level = mask_of(np.outer(_profile(*down, ruling), _extent(*across, ruling)))
    lines: Image.Image = ImageChops.lighter(upright, level)
    sheet.image.paste(ruling.colour, sheet.px(-1, -1), lines)


def frame(dice: Dice, sheet: Sheet, colour: Colour) -> None:
    """A border that lies across the outer line, or wholly outside it."""
    width = dice.choice([dice.spread(0.03, 0.14), dice.spread(0.05, 0.14), dice.spread(0.1, 0.45)])
    out = width - min(0.07, width * dice.choice([0, 0.5]))
    radius = dice.choice([0, 0, 0, 0, 0.2])
    sheet.outline((-out, -out, sheet.cols + out, sheet.rows + out), colour, width, radius)
