"""A pen, pencil, marker or stylus, and the layer of ink that it leaves on a sheet."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image

from training.draw import colours, strokes
from training.draw.colours import Colour
from training.draw.dice import Dice
from training.draw.sheet import Sheet
from training.draw.strokes import Stroke

SUBPIXEL_BITS = 3
INKS = {
    (25, 45, 160): 4, (50, 70, 190): 1, (15, 15, 25): 4, (190, 30, 40): 1.5, (20, 110, 60): 0.5,
    (110, 40, 150): 0.3,
}  # fmt: skip


class Pen:
    def __init__(self, dice: Dice, sheet: Sheet, colour: Colour | None = None) -> None:
        """Without a colour, it is a pencil or an everyday pen."""
        self.dice, self.sheet = dice, sheet
        self.ink = np.zeros((sheet.image.height, sheet.image.width), np.uint8)
        self.pencil = colour is None and dice.chance(0.55)
        self.colour = colour or (colours.shade(dice, 25, 85, 0) if self.pencil else dice.pick(INKS))
        width_px = dice.spread(0.022, 0.09) * sheet.unit_px
        self.thickness = 1 if width_px < 2 else 2 if width_px < 3.4 else 3
        self.pressure = min(1, 0.3 + width_px / 1.6) * dice.uniform(0.55 if self.pencil else 0.8, 1)
        if sheet.firm:
            self.pencil, self.pressure = False, 1
        self.sloppy = dice.uniform(0.04, 0.2)
        self.aim = dice.uniform(0.02, 0.075)

    @classmethod
    def marker(cls, dice: Dice, sheet: Sheet, colour: Colour, width: float, opacity: float) -> Pen:
        pen = cls(dice, sheet, colour)
        pen.thickness, pen.pressure = max(1, round(width * sheet.unit_px)), opacity
        return pen

    def trace(self, path: list[Stroke], force: float = 1, thicker: int = 0) -> None:
        """Ink adds up where strokes cross, so that a crossing of two rays looks like a dot."""
        level = 255 * min(1, self.pressure * force * self.dice.uniform(0.8, 1.1))
        width = self.thickness + thicker
        for stroke in path:
            points = stroke * self.sheet.cell_px + self.sheet.origin_px
            line = (points * 2**SUBPIXEL_BITS).astype(np.int32)
            x, y, across, down = cv2.boundingRect(line >> SUBPIXEL_BITS)
            left, top = max(0, x - width - 2), max(0, y - width - 2)
            before = self.ink[
                top : max(0, y + down + width + 2), left : max(0, x + across + width + 2)
            ]
            if before.size:
                fresh = np.zeros_like(before)
                line -= (left << SUBPIXEL_BITS, top << SUBPIXEL_BITS)
                cv2.polylines(fresh, [line], False, level, width, cv2.LINE_AA, SUBPIXEL_BITS)
                before += np.asarray(cv2.multiply(fresh, ~before, scale=1 / 255), np.uint8)

    def put(self, shape: list[Stroke], x: float, y: float, radius: float, force: float = 1) -> None:
        dice = self.dice
        size = radius * dice.uniform(0.85, 1.15)
        squash = np.diag([size * (1 + dice.gauss(0, self.sloppy * 0.7)) for _ in range(2)])
        pose = squash @ strokes.rotation(dice.gauss(0, 0.2))
        at = np.array([x + dice.gauss(0, self.aim), y + dice.gauss(0, self.aim)])
        self.trace([stroke @ pose + at for stroke in shape], force)

    def finish(self) -> None:
        """Lay the ink on the sheet."""
        if self.pencil:
            height, width = self.ink.shape
            grain = cv2.convertScaleAbs(self.dice.clouds(width, height, 2), alpha=45, beta=225)
            self.ink = np.asarray(cv2.multiply(self.ink, grain, scale=1 / 255), np.uint8)
        self.sheet.image.paste(self.colour, (0, 0), Image.fromarray(self.ink))
