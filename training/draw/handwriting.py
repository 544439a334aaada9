"""One person's play on a board, by pencil, pen or stylus, with one habit throughout."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np

from training.draw import colours, strokes
from training.draw.colours import Colour
from training.draw.dice import Dice
from training.draw.pen import Pen
from training.draw.positions import in_a_corner, sight
from training.draw.sheet import Sheet
from training.draw.strokes import Stroke

BULBS: dict[str, Callable[[Dice, float], list[Stroke]]] = {
    "circle": strokes.circle,
    "loop": lambda dice, sloppy: strokes.circle(dice, sloppy, dice.uniform(1.2, 2.1)),
    "coil": lambda dice, sloppy: strokes.circle(dice, sloppy * 1.5, 3),
    "blob": strokes.blob,
    "sun": strokes.sun,
    "star": strokes.star,
    "asterisk": strokes.asterisk,
    "lamp": strokes.lamp,
    "tick": strokes.check_mark,
    "triangle": lambda dice, sloppy: strokes.polygon(dice, sloppy, 3),
    "square": lambda dice, sloppy: strokes.polygon(dice, sloppy, 4),
    "letter": strokes.letter_l,
    "scribbled star": strokes.scribbled_star,
    "hexagram": strokes.hexagram,
    "lamp sign": strokes.lamp_sign,
}
HABITS = {
    "circle": 36, "loop": 9, "blob": 14, "sun": 13, "star": 14, "lamp": 12, "asterisk": 11,
    "tick": 7, "triangle": 1.5, "square": 1, "letter": 1.5,
}  # fmt: skip
HASTY = {"scribbled star": 6, "star": 4, "asterisk": 3, "hexagram": 0.7, "lamp sign": 1, "sun": 1}
"""Habits that are also drawn as small as a cross."""
ROUND = ("circle", "loop", "coil")


class Hand(Pen):
    """A pen, and the way in which its owner draws a bulb."""

    def __init__(self, dice: Dice, sheet: Sheet, colour: Colour | None = None) -> None:
        super().__init__(dice, sheet, colour)
        self.floors = [colours.WHITE]
        self.bulb = dice.pick(HABITS, unseen="coil")
        self.bulb_radius = dice.uniform(0.19 if self.bulb in ("blob", "circle") else 0.24, 0.4)
        if dice.hard(0.22):
            self.bulb, self.bulb_radius = dice.pick(HASTY), dice.uniform(0.16, 0.34)

    @classmethod
    def on_glass(cls, dice: Dice, sheet: Sheet, floors: list[Colour]) -> Hand:
        """A finger or stylus: even ink of any colour, often thick and wide of the mark."""
        hand = cls(dice, sheet, colours.against(dice, floors, 90))
        if dice.chance(0.6):
            bright = colours.vivid(dice)
            if min(colours.distance(bright, floor) for floor in floors) > 70:
                hand.colour = bright
        hand.thickness = max(1, round(dice.spread(0.025, 0.1) * sheet.unit_px))
        if dice.hard(0.3):
            hand.thickness = max(2, round(dice.uniform(0.08, 0.16) * sheet.unit_px))
        hand.pressure, hand.aim, hand.floors = 1.25, dice.uniform(0.03, 0.115), floors
        hand.bulb_radius = dice.uniform(0.26, 0.5)
        return hand

    def put_bulb(self, row: int, col: int, force: float = 1) -> None:
        shape = BULBS[self.bulb](self.dice, self.sloppy)
        self.put(shape, col + 0.5, row + 0.5, self.bulb_radius, force)


def write_position(hand: Hand) -> None:
    dice, sheet = hand.dice, hand.sheet
    if not sheet.cells("*x"):
        return
    if hand.bulb == "tick" and dice.chance(0.7):
        sheet.grid = [row.replace("x", ".") for row in sheet.grid]
    if sheet.paper and not sheet.firm and hand.pressure <= 1 and dice.chance(0.45):
        _leave_ghosts(hand)
    if dice.chance(0.07) and not sheet.firm:
        _shade_lit_cells(hand)
    if dice.chance(0.48) or dice.hard(0.2):
        draw_rays(hand)
    if dice.chance(0.2):
        for row, col in sheet.cells("01234"):
            if dice.chance(0.6):
                hand.put(strokes.tick(dice), col + 0.55, row + 0.45, dice.uniform(0.3, 0.55))
    for row, col in sheet.cells("*"):
        hand.put_bulb(row, col)
    if hand.bulb in ROUND and len(sheet.cells("*")) > 3 and dice.chance(0.04):
        for row, col in sheet.cells("."):  # Beside real bulbs, a tick only says "lit".
            if dice.chance(0.25):
                hand.put(strokes.check_mark(dice, hand.sloppy), col + 0.5, row + 0.5, 0.22)
    if hand.bulb not in ("blob", "scribbled star") and dice.chance(0.15):
        for row, col in sheet.cells("."):
            if dice.chance(0.05):
                hand.put_bulb(row, col)
                hand.put(strokes.scribble(dice), col + 0.5, row + 0.5, max(0.27, hand.bulb_radius))
    on_glass = hand.pressure > 1
    if dice.chance(0.12) or dice.hard(0.4 * on_glass):  # The marks are in an ink of their own.
        hand.finish()
        if dice.hard(0.5):
            hand.thickness = (hand.thickness + 1) // 2
        hand.ink[:] = 0
        hand.colour = colours.against(dice, [hand.colour, *hand.floors], 80)
    _draw_marks(hand)
    hand.finish()


def _draw_marks(hand: Hand) -> None:
    dice = hand.dice
    dots = dice.chance(0.55) or dice.hard(0.15)
    radius = (
        dice.spread(0.04, min(0.11, hand.bulb_radius * 0.36)) if dots else dice.uniform(0.13, 0.36)
    )
    x = y = 0.5
    if (dots or radius < 0.18) and dice.chance(0.27):
        x, y = in_a_corner(dice, radius)
        # Near a line people aim better, or the mark would be in the next cell.
        hand.aim = min(hand.aim, (min(x, 1 - x) - radius) / 3)
    if dots and dice.advanced:  # A dot no wider than a ray is not there to be read.
        radius = max(radius, (hand.thickness / 2 + dice.uniform(0.5, 1.3)) / hand.sheet.unit_px)
    elif dice.hard(0.25):
        radius = max(dice.uniform(0.09, 0.16), 1.6 * hand.thickness / hand.sheet.unit_px)
    slim, astray = dice.hard(0.25), 0.0
    if x == 0.5 and dice.hard(0.35):
        astray, hand.aim = min(0.3, 0.45 - 0.7 * radius), 0.02
    cells = hand.sheet.cells("x")
    if dots and dice.chance(0.2):
        cells += [cell for cell in hand.sheet.cells("*") if dice.chance(0.25)]
    for row, col in cells:
        shape = (strokes.dot if dots else strokes.cross)(dice, hand.sloppy)
        if not dots and dice.chance(0.15):
            tilt = strokes.rotation(dice.uniform(-0.65, 0.65))
            shape = [stroke @ tilt for stroke in shape]
        if slim and not dots:
            shape = [stroke * (dice.uniform(0.35, 1), 1) for stroke in shape]
        right, down = dice.arrays.uniform(-astray, astray, 2) if astray else (0, 0)
        hand.put(shape, col + x + right, row + y + down, radius, 1.6 if dots else 1)


def _leave_ghosts(hand: Hand) -> None:
    """What an eraser leaves: the shape, much fainter and smeared."""
    dice = hand.dice
    share, left = dice.uniform(0.04, 0.25), dice.uniform(0.12, 0.45)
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


def draw_rays(hand: Hand) -> None:
    """From each bulb outwards, or through whole runs; in the same ink, another, or highlighter."""
    dice, sheet = hand.dice, hand.sheet
    force, share = dice.uniform(0.45, 1.05), dice.choice([1, 1, 0.6])
    start = dice.uniform(0.25, 0.55) if dice.chance(0.7) else -0.05
    shaky, drift = dice.uniform(0, 0.06), dice.uniform(0.04, 0.12)
    tool = dice.pick({"same": 8 if sheet.paper else 2, "other": 1, "highlighter": 1.4})
    if dice.hard(0.25):
        force, drift = 1, dice.uniform(0.05, 0.17)
    if tool == "highlighter":
        colour = dice.choice(
            [colours.yellow(dice), (255, 220, 0), colours.shade(dice, 150, 220, 1)]
        )
        pen = Pen.marker(dice, sheet, colour, dice.uniform(0.2, 0.7), dice.uniform(0.22, 0.6))
    else:
        pen = hand if tool == "same" else Pen(dice, sheet, colours.vivid(dice))
    for row, col in sheet.cells("*"):
        for end_row, end_col in _reach(sheet, row, col) if dice.chance(share) else []:
            way = np.sign([end_col - col, end_row - row])
            a = np.array([col, row]) + 0.5 + way * start + dice.arrays.normal(0, 0.05, 2)
            b = np.array([end_col, end_row]) + 0.5 + way * dice.uniform(0.05, 0.55)
            b += dice.arrays.normal(0, drift, 2)
            ray = strokes.line(dice, (a[0], a[1]), (b[0], b[1]), 0.05)
            pen.trace([ray + dice.arrays.normal(0, shaky, ray.shape)], force)
    if pen is not hand:
        pen.finish()


def _shade_lit_cells(hand: Hand) -> None:
    dice, sheet = hand.dice, hand.sheet
    force, slant = (
        dice.uniform(0.15, 0.5) / max(1, hand.pressure**3),
        strokes.rotation(dice.uniform(0.4, 1.1)),
    )
    count = dice.randint(5, 14)
    for row, col in sorted(
        {cell for bulb in sheet.cells("*") for cell in sight(sheet.grid, *bulb)}
    ):
        y = np.linspace(-0.55, 0.55, count)
        zigzag = np.stack([(0.68 - np.abs(y)) * (-1.0) ** np.arange(count), y], 1) @ slant
        zigzag += dice.arrays.normal(0, 0.04, zigzag.shape) + np.array([col + 0.5, row + 0.5])
        hand.trace([zigzag], force, thicker=1)
