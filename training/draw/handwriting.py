"""One person's pencil or pen on a printed board, with one habit throughout."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np
from PIL import Image

from training.draw import colours, strokes
from training.draw.dice import Dice
from training.draw.positions import in_a_corner, sight
from training.draw.sheet import Sheet
from training.draw.strokes import Stroke

SUBPIXEL_BITS = 3
BULBS: dict[str, Callable[[Dice, float], list[Stroke]]] = {
    "circle": strokes.circle,
    "loop": lambda dice, sloppy: strokes.circle(dice, sloppy, dice.uniform(1.2, 2.1)),
    "coil": lambda dice, sloppy: strokes.circle(dice, sloppy * 1.5, 3),
    "blob": strokes.blob,
    "sun": strokes.sun,
    "star": strokes.star,
    "asterisk": strokes.asterisk,
    "lamp": strokes.lamp,
}


class Hand:
    """A pen, a habit and the layer of ink that they have left."""

    def __init__(self, dice: Dice, sheet: Sheet) -> None:
        self.dice, self.sheet = dice, sheet
        self.ink = np.zeros((sheet.image.height, sheet.image.width), np.uint8)
        self.pencil = dice.chance(0.55)
        width_px = dice.spread(0.018, 0.075) * sheet.unit_px
        self.thickness = 1 if width_px < 2 else 2 if width_px < 3.4 else 3
        self.pressure = min(1, 0.3 + width_px / 1.6) * dice.uniform(0.55 if self.pencil else 0.8, 1)
        self.sloppy = dice.uniform(0.04, 0.2)
        self.aim = dice.uniform(0.02, 0.075)
        shapes = {
            "circle": 34,
            "loop": 10,
            "blob": 15,
            "sun": 15,
            "star": 15,
            "lamp": 12,
            "asterisk": 14,
        }
        self.bulb = dice.pick(shapes, unseen="coil")
        self.bulb_radius = dice.uniform(0.19 if self.bulb in ("blob", "circle") else 0.24, 0.38)

    def trace(self, path: list[Stroke], force: float = 1, thicker: int = 0) -> None:
        """Ink adds up where strokes cross, so that a crossing of two rays looks like a dot."""
        level = 255 * min(1, self.pressure * force * self.dice.uniform(0.8, 1.1))
        for stroke in path:
            points = self.sheet.to_px(stroke.astype(np.float32))
            left, top = np.maximum(points.min(axis=0) - 4, 0).astype(int)
            right, bottom = np.maximum(points.max(axis=0) + 5, 0).astype(int)
            before = self.ink[top:bottom, left:right]
            if before.size:
                fresh = np.zeros_like(before)
                line = np.round((points - (left, top)) * 2**SUBPIXEL_BITS).astype(np.int32)
                width = self.thickness + thicker
                cv2.polylines(fresh, [line], False, level, width, cv2.LINE_AA, SUBPIXEL_BITS)
                before[:] = cv2.add(before, cv2.multiply(fresh, 255 - before, scale=1 / 255))

    def put(self, shape: list[Stroke], x: float, y: float, radius: float, force: float = 1) -> None:
        dice = self.dice
        size = radius * dice.uniform(0.85, 1.15)
        squash = np.diag([size * (1 + dice.gauss(0, self.sloppy * 0.7)) for _ in range(2)])
        pose = squash @ strokes.rotation(dice.gauss(0, 0.2))
        at = np.array([x + dice.gauss(0, self.aim), y + dice.gauss(0, self.aim)])
        self.trace([stroke @ pose + at for stroke in shape], force)

    def put_bulb(self, row: int, col: int, force: float = 1) -> None:
        shape = BULBS[self.bulb](self.dice, self.sloppy)
        self.put(shape, col + 0.5, row + 0.5, self.bulb_radius, force)

    def finish(self) -> None:
        dice = self.dice
        colour = colours.shade(dice, 25, 85, 0)
        if self.pencil:
            height, width = self.ink.shape
            grain = cv2.convertScaleAbs(dice.clouds(width, height, 2), alpha=45, beta=225)
            self.ink = np.asarray(cv2.multiply(self.ink, grain, scale=1 / 255), np.uint8)
        else:
            inks = {
                (25, 45, 160): 4,
                (50, 70, 190): 1,
                (15, 15, 25): 4,
                (190, 30, 40): 1,
                (20, 110, 60): 0.4,
            }
            colour = dice.pick(inks)
        self.sheet.image.paste(colour, (0, 0), Image.fromarray(self.ink))


def write_position(dice: Dice, sheet: Sheet) -> None:
    if not sheet.cells("*x"):
        return
    hand = Hand(dice, sheet)
    if dice.chance(0.45):
        _leave_ghosts(hand)
    if dice.chance(0.08):
        _shade_lit_cells(hand)
    if dice.chance(0.42):
        _draw_rays(hand)
    if dice.chance(0.15):
        for row, col in sheet.cells("01234"):
            if dice.chance(0.6):
                hand.put(strokes.tick(dice), col + 0.55, row + 0.45, dice.uniform(0.3, 0.55))
    for row, col in sheet.cells("*"):
        hand.put_bulb(row, col)
    if hand.bulb != "blob" and dice.chance(0.15):
        for row, col in sheet.cells("."):
            if dice.chance(0.05):
                hand.put_bulb(row, col)
                hand.put(strokes.scribble(dice), col + 0.5, row + 0.5, max(0.27, hand.bulb_radius))
    _draw_marks(hand)
    hand.finish()


def _draw_marks(hand: Hand) -> None:
    dice = hand.dice
    dots = dice.chance(0.55)
    radius = (
        dice.spread(0.04, min(0.11, hand.bulb_radius * 0.36)) if dots else dice.uniform(0.13, 0.36)
    )
    x = y = 0.5
    if (dots or radius < 0.18) and dice.chance(0.27):
        x, y = in_a_corner(dice, radius)
        # Near a line people aim better, or the mark would be in the next cell.
        hand.aim = min(hand.aim, (min(x, 1 - x) - radius) / 3)
    cells = hand.sheet.cells("x")
    if dots and dice.chance(0.2):
        cells += [cell for cell in hand.sheet.cells("*") if dice.chance(0.25)]
    for row, col in cells:
        shape = (strokes.dot if dots else strokes.cross)(dice, hand.sloppy)
        if not dots and dice.chance(0.15):
            tilt = strokes.rotation(dice.uniform(-0.65, 0.65))
            shape = [stroke @ tilt for stroke in shape]
        hand.put(shape, col + x, row + y, radius, 1.6 if dots else 1)


def _leave_ghosts(hand: Hand) -> None:
    """What an eraser leaves: the shape, much fainter and smeared."""
    dice = hand.dice
    share, left = dice.uniform(0.04, 0.25), dice.uniform(0.12, 0.42)
    for row, col in hand.sheet.cells(".x*"):
        if dice.chance(share) and dice.chance(0.8):
            hand.put_bulb(row, col)
        elif dice.chance(share / 4):
            hand.put(strokes.cross(dice, hand.sloppy), col + 0.5, row + 0.5, 0.25)
    rubbed = cv2.GaussianBlur(hand.ink, (0, 0), dice.spread(0.35, 1.8))
    smear = cv2.GaussianBlur(hand.ink, (0, 0), 3)
    hand.ink = np.asarray(
        cv2.addWeighted(rubbed, left, smear, dice.uniform(0, 0.5) * left, 0), np.uint8
    )


def _reach(sheet: Sheet, row: int, col: int) -> list[tuple[int, int]]:
    """The last lit cell in each direction in which a bulb lights any."""
    seen = list(sight(sheet.grid, row, col))
    rows, cols = [r for r, _ in seen], [c for _, c in seen]
    ends = [(row, min(cols)), (row, max(cols)), (min(rows), col), (max(rows), col)]
    return [end for end in ends if end != (row, col)]


def _draw_rays(hand: Hand) -> None:
    dice = hand.dice
    force, share, start = (
        dice.uniform(0.45, 1.05),
        dice.choice([1, 1, 0.6]),
        dice.uniform(0.25, 0.55),
    )
    shaky = dice.uniform(0, 0.06)
    for row, col in hand.sheet.cells("*"):
        for end_row, end_col in _reach(hand.sheet, row, col) if dice.chance(share) else []:
            way = np.sign([end_col - col, end_row - row])
            a = np.array([col, row]) + 0.5 + way * start + dice.arrays.normal(0, 0.05, 2)
            b = np.array([end_col, end_row]) + 0.5 + way * dice.uniform(0.05, 0.55)
            b += dice.arrays.normal(0, 0.07, 2)
            ray = strokes.line(dice, (a[0], a[1]), (b[0], b[1]), 0.05)
            hand.trace([ray + dice.arrays.normal(0, shaky, ray.shape)], force)


def _shade_lit_cells(hand: Hand) -> None:
    dice, sheet = hand.dice, hand.sheet
    force, slant = dice.uniform(0.15, 0.5), strokes.rotation(dice.uniform(0.4, 1.1))
    count = dice.randint(5, 14)
    for row, col in sorted(
        {cell for bulb in sheet.cells("*") for cell in sight(sheet.grid, *bulb)}
    ):
        y = np.linspace(-0.55, 0.55, count)
        zigzag = np.stack([(0.68 - np.abs(y)) * (-1.0) ** np.arange(count), y], 1) @ slant
        zigzag += dice.arrays.normal(0, 0.04, zigzag.shape) + np.array([col + 0.5, row + 0.5])
        hand.trace([zigzag], force, thicker=1)
