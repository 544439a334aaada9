"""Paint a Chaos Construction board: digits, small arrows, a king, borders and progress."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from akari.vision.outputs import Place
from training.draw import colours, fonts
from training.draw.chaos_marks import ChaosMarks
from training.draw.chaos_progress import paint_borders, shade_cells, type_progress, write_progress
from training.draw.colours import Colour
from training.draw.dice import Dice
from training.draw.digits import Writer
from training.draw.ruling import Ruling, frame, random_ruling, rule
from training.draw.sheet import Sheet

SIDE = 96
"""Sprites are drawn this large, then shrunk for smooth edges."""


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


def _paint_kings(dice: Dice, sheet: Sheet, marks: ChaosMarks, floor: Colour, ink: Colour) -> None:
    """A king is ringed or shaded, above whatever the player has tinted."""
    circled = dice.chance(0.5)
    if marks.played and dice.chance(0.1 if sheet.paper else 0.4):
        shade_cells(dice, sheet, marks, floor, grey=circled)
    hue = ink if marks.played or dice.chance(0.67) else colours.vivid(dice)
    tint = colours.mix(floor, hue, dice.uniform(0.15, 0.42))
    ring = Image.new("L", (SIDE, SIDE))
    inset, inside = dice.uniform(4, 12), dice.chance(0.5)
    box = [inset] * 2 + [SIDE - dice.choice([8.0, inset])] * 2
    disc = ring.copy()
    ImageDraw.Draw(disc).ellipse(box, 255 * inside)
    ImageDraw.Draw(ring).ellipse(box, None, 255, dice.randint(2, 5))
    for row, col in np.argwhere(marks.kings):
        if not circled:
            sheet.fill((col, row, col + 1, row + 1), tint)
            continue
        for mask, colour in ((disc, floor), (ring, ink)):
            small = mask.resize(sheet.cell_px, Image.Resampling.HAMMING)
            sheet.stamp(col + 0.5, row + 0.5, small, colour)


def _paint_lines(dice: Dice, sheet: Sheet, floor: Colour, ink: Colour) -> Ruling:
    ruling = replace(
        random_ruling(dice, sheet, colours.mix(floor, ink, min(1, dice.uniform(0.45, 1.5)))),
        width_px=dice.spread(0.012, 0.034) * sheet.unit_px, heavy_every=0,
        pattern=dice.choice(["solid", "dashed"]),
    )  # fmt: skip
    rule(sheet, ruling)
    return ruling


def _border_width(dice: Dice, sheet: Sheet, ruling: Ruling) -> float:
    dashed = ruling.pattern == "dashed"
    least_px = max(2, ruling.width_px * (1 if dashed else 2.2))
    return max(least_px / sheet.unit_px, dice.spread(0.04 if dashed else 0.06, 0.13))


def paint_chaos(dice: Dice, sheet: Sheet, marks: ChaosMarks, writer: Writer | None = None) -> None:
    """The player's work is mostly handwritten on paper and typed on a screen, or by `writer`."""
    sheet.place, sheet.grid = Place.CHAOS, ["." * sheet.cols] * sheet.rows
    by_hand = writer is not None or dice.chance(0.96 if sheet.paper else 0.1)
    dark = not sheet.paper and not by_hand and dice.chance(0.12)
    floor = colours.shade(dice, 10, 60) if dark else colours.shade(dice, 230, 330, 0.2)
    ink = colours.shade(dice, 200, 280, 0.1) if dark else colours.shade(dice, -60, 50, 0.05)
    font, tall = fonts.any_font(dice), dice.uniform(0.38, 0.66)
    short = _arrow_masks(dice, sheet, from_centre=False)
    usual = _arrow_masks(dice, sheet, from_centre=True) if dice.chance(0.5) else short
    arrow_ink = ink if dice.chance(0.75) else colours.against(dice, [floor], 110)

    def paint_arrows() -> None:
        for row, col, way in np.argwhere(marks.arrows):
            mask = (short if marks.digits[row, col] else usual)[way]
            sheet.stamp(col + 0.5, row + 0.5, mask, arrow_ink)

    sheet.fill((0, 0, sheet.cols, sheet.rows), floor)
    _paint_kings(dice, sheet, marks, floor, ink)
    ruling = _paint_lines(dice, sheet, floor, ink)
    arrows_on_top = by_hand or dice.chance(0.5)
    if not arrows_on_top:
        paint_arrows()
    if marks.played and by_hand:
        before = sheet.image.copy()
        write_progress(dice, sheet, marks, ruling.width_px, usual, writer or Writer(dice))
        sheet.image.paste(ImageChops.darker(before, sheet.image))  # Pencil lightens no print.
    elif marks.played:
        type_progress(dice, sheet, marks, floor, ink, font, tall)
    width = _border_width(dice, sheet, ruling)
    if dice.chance(0.35):
        frame(dice, sheet, ink)
    else:
        heavy = width * dice.choice([1, dice.uniform(0.55, 1)])
        sheet.outline(
            (-heavy / 2, -heavy / 2, sheet.cols + heavy / 2, sheet.rows + heavy / 2), ink, heavy
        )
    paint_borders(sheet, marks.borders, width, ink)
    drop = dice.uniform(-0.02, 0.05)
    for row, col in np.argwhere(marks.digits):
        digit = fonts.lettering(font, str(marks.digits[row, col]), tall * sheet.unit_px)
        sheet.stamp(col + 0.5, row + 0.5 + drop, digit, ink)
    if arrows_on_top:
        paint_arrows()
