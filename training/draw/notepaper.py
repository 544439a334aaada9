"""The paper onto which a puzzle is copied: plain, lined, dotted or squared, with some writing."""

from __future__ import annotations

import numpy as np

from akari.vision.page import Floats
from training.draw import colours, strokes
from training.draw.dice import Dice
from training.draw.digits import Writer
from training.draw.pen import Pen
from training.draw.sheet import Sheet, mask_of


def _lines(count: int, origin: float, pitch: float, width: float) -> Floats:
    away = np.abs((np.arange(count) + 0.5 - origin + pitch / 2) % pitch - pitch / 2)
    return np.asarray(np.clip(width / 2 + 0.5 - away, 0, 1), np.float32)


def paint_notepaper(dice: Dice, sheet: Sheet) -> None:
    sheet.ground = colours.shade(dice, 215, 290, 0.6)
    sheet.image.paste(sheet.ground, (0, 0, *sheet.image.size))
    kind = dice.pick({"plain": 3, "lined": 1.5, "dotted": 1.2, "squared": 5})
    per_cell = dice.pick({1: 6, 2: 3, 3: 0.5, dice.uniform(0.7, 2.6): 3 if kind == "lined" else 1})
    sheet.ruled = kind in ("squared", "dotted") and per_cell == 1
    if kind != "plain":
        width = sheet.unit_px * (
            dice.uniform(0.05, 0.1) if kind == "dotted" else dice.spread(0.02, 0.05)
        )
        across, down = (
            _lines(count, origin, px / per_cell, width)
            for count, origin, px in zip(
                sheet.image.size, sheet.origin_px, sheet.cell_px, strict=True
            )
        )
        join = np.minimum if kind == "dotted" else np.maximum
        ruling = join(down[:, None], across * (kind != "lined"))
        colour = dice.choice([(90, 130, 200), (110, 170, 190), colours.shade(dice, 80, 160, 0.7)])
        strength = np.asarray(ruling * dice.uniform(0.3, 0.95), np.float32)
        sheet.image.paste(colour, (0, 0), mask_of(strength))
    pen, writer = Pen(dice, sheet), Writer(dice)
    for y in (-dice.uniform(0.5, 1.3), sheet.rows + dice.uniform(0.5, 1.3)):
        if dice.chance(0.4):  # Digits at any turn make scrawl enough to stand for a title.
            x, size = dice.uniform(-0.5, sheet.cols / 2), dice.uniform(0.3, 0.8)
            for _ in range(dice.randint(2, 14)):
                turn = strokes.rotation(dice.choice([0, 0, 1.57, 3.14]))
                pen.put([part @ turn for part in writer.path(dice.randrange(10))], x, y, size)
                x += size * dice.choice([0.7, 0.7, 0.7, 1.4])
    if dice.chance(0.08):
        for col in range(sheet.cols):
            pen.put(writer.path((col + 1) % 10), col + 0.5, -0.5, 0.4)
        for row in range(sheet.rows):
            pen.put(writer.path((row + 1) % 10), -0.5, row + 0.5, 0.4)
    pen.finish()
