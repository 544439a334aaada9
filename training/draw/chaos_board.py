"""Paint a Chaos Construction board: digits, small arrows, a king and given borders."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle
from akari.vision.outputs import Place
from training.draw import colours, fonts
from training.draw.colours import Colour
from training.draw.dice import Dice
from training.draw.ruling import frame, random_ruling, rule
from training.draw.sheet import Sheet

SIDE = 96
"""Sprites are drawn this large, then shrunk for smooth edges."""


@dataclass(frozen=True)
class ChaosMarks:
    """What is printed in each cell."""

    digits: NDArray[np.int64]
    """0 for none."""
    kings: NDArray[np.bool_]
    arrows: NDArray[np.bool_]
    """(rows, cols, 8): N, NE, E, SE, S, SW, W, NW."""
    borders: NDArray[np.bool_]
    """(rows, cols, 2): on the cell's right side, and below it."""


def random_marks(dice: Dice, rows: int, cols: int) -> ChaosMarks:
    def some(share: float, *more: int) -> NDArray[np.bool_]:
        return dice.arrays.random((rows, cols, *more)) < share

    kings = some(dice.choice([0, 0.02, 0.1]))
    kings[dice.randrange(rows), dice.randrange(cols)] |= dice.chance(0.8)
    given = some(dice.choice([0, 0.08, 0.3])) | (kings & some(0.95))
    arrows = some(0.2, 8) & (some(0.25, 8) | (np.arange(8) % 2 == 0))
    first = dice.arrays.choice(8, (rows, cols), p=[0.21, 0.04] * 4)
    arrows |= first[..., None] == np.arange(8)
    arrows |= kings[..., None] & some(0.3, 8)
    arrows &= (some(dice.uniform(0.12, 0.5)) | (kings & some(0.5)))[..., None]
    borders = some(dice.choice([0, 0.03, 0.12]), 2)
    borders[:, -1, 0] = borders[-1, :, 1] = False
    return ChaosMarks(given * dice.arrays.integers(1, 10, (rows, cols)), kings, arrows, borders)


def marks_of(puzzle: Puzzle) -> ChaosMarks:
    shape = (puzzle.size, puzzle.size)
    marks = ChaosMarks(
        np.zeros(shape, int),
        np.zeros(shape, bool),
        np.zeros((*shape, 8), bool),
        np.zeros((*shape, 2), bool),
    )
    for cell in puzzle.cells:
        marks.digits[cell], marks.kings[cell] = puzzle.givens.get(cell, 0), cell in puzzle.kings
        marks.arrows[cell] = [name in puzzle.arrows.get(cell, ()) for name in DIRECTIONS]
    for (row, col), (other_row, _) in puzzle.borders:
        marks.borders[row, col, other_row - row] = True
    return marks


def _arrow_masks(dice: Dice, sheet: Sheet, from_centre: bool) -> list[Image.Image]:
    tip = dice.uniform(0.39, 0.48)
    tail = -0.02 if from_centre else tip - dice.uniform(0.2, 0.34)
    head, spread = dice.uniform(0.11, 0.2), dice.uniform(0.07, 0.125)
    width, filled = round(SIDE * dice.uniform(0.03, 0.08)), dice.chance(0.8)
    diagonal, masks = dice.uniform(0, 0.15), []
    for way in range(8):
        along = np.array([math.sin(way * math.pi / 4), -math.cos(way * math.pi / 4)])
        across, out = np.array([-along[1], along[0]]), diagonal * (way % 2)
        end, start = tip + out, tail + out * (not from_centre)
        a, b, left, point, right = (
            tuple(SIDE * (0.5 + along * t + across * s))
            for t, s in (
                (start, 0),
                (end - head / 2, 0),
                (end - head, spread),
                (end, 0),
                (end - head, -spread),
            )
        )
        mask = Image.new("L", (SIDE, SIDE))
        pen = ImageDraw.Draw(mask)
        pen.line([a, b if filled else point], 255, width)
        if filled:
            pen.polygon([left, point, right], 255)
        else:
            pen.line([left, point, right], 255, width)
        masks.append(mask.resize(sheet.cell_px, Image.Resampling.HAMMING))
    return masks


def _paint_borders(
    dice: Dice, sheet: Sheet, marks: ChaosMarks, line_px: float, dashed: bool, ink: Colour
) -> None:
    half = (
        max(
            line_px * (1 if dashed else 2.2),
            dice.uniform(0.035 if dashed else 0.06, 0.13) * sheet.unit_px,
            2,
        )
        / sheet.unit_px
        / 2
    )
    for row, col, below in np.argwhere(marks.borders):
        x, y = (col, row + 1) if below else (col + 1, row)
        sheet.fill((x - half, y - half, col + 1 + half, row + 1 + half), ink)


def paint_chaos(dice: Dice, sheet: Sheet, marks: ChaosMarks) -> None:
    sheet.place, sheet.grid = Place.CHAOS, ["." * sheet.cols] * sheet.rows
    dark = not sheet.paper and dice.chance(0.12)
    floor = colours.shade(dice, 10, 60) if dark else colours.shade(dice, 230, 330, 0.2)
    ink = colours.shade(dice, 200, 280, 0.1) if dark else colours.shade(dice, -60, 60, 0.15)
    sheet.fill((0, 0, sheet.cols, sheet.rows), floor)
    circled, tint = (
        dice.chance(0.5),
        colours.mix(floor, dice.choice([ink, ink, colours.vivid(dice)]), dice.uniform(0.15, 0.42)),
    )
    ring = Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(ring).ellipse(
        [dice.uniform(4, 12)] * 2 + [SIDE - 8.0] * 2, None, 255, dice.randint(2, 5)
    )
    for row, col in np.argwhere(marks.kings):
        if circled:
            sheet.stamp(
                col + 0.5, row + 0.5, ring.resize(sheet.cell_px, Image.Resampling.HAMMING), ink
            )
        else:
            sheet.fill((col, row, col + 1, row + 1), tint)
    ruling = replace(
        random_ruling(dice, sheet, colours.mix(floor, ink, min(1, dice.uniform(0.45, 1.5)))),
        width_px=dice.spread(0.012, 0.04) * sheet.unit_px, heavy_every=0,
        pattern=dice.choice(["solid", "dashed"]),
    )  # fmt: skip
    rule(sheet, ruling)
    frame(dice, sheet, ink)
    _paint_borders(dice, sheet, marks, ruling.width_px, ruling.pattern == "dashed", ink)
    font, height = fonts.any_font(dice), dice.uniform(0.38, 0.62) * sheet.unit_px
    drop = dice.uniform(-0.02, 0.05)
    for row, col in np.argwhere(marks.digits):
        sheet.stamp(
            col + 0.5,
            row + 0.5 + drop,
            fonts.lettering(font, str(marks.digits[row, col]), height),
            ink,
        )
    short = _arrow_masks(dice, sheet, from_centre=False)
    usual = _arrow_masks(dice, sheet, from_centre=True) if dice.chance(0.5) else short
    colour = ink if dice.chance(0.8) else colours.against(dice, [floor], 110)
    for row, col, way in np.argwhere(marks.arrows):
        sheet.stamp(col + 0.5, row + 0.5, (short if marks.digits[row, col] else usual)[way], colour)
