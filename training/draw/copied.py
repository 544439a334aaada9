"""An Akari copied out by hand: its lines, its walls and its clues."""

from __future__ import annotations

import cv2
import numpy as np

from training.draw import colours, strokes
from training.draw.dice import Dice
from training.draw.digits import Writer
from training.draw.handwriting import ROUND, Hand, write_position
from training.draw.pen import Pen
from training.draw.positions import Cell
from training.draw.sheet import Sheet
from training.draw.strokes import Stroke

FILLS = {
    "scribbled": 5,
    "hatched": 3,
    "crossed": 2,
    "shaded": 3,
    "marker": 2.5,
    "inked": 1.5,
    "x": 1,
}
CLUES: dict[str, dict[str, float]] = {
    "scribbled": {"halo": 5, "boxed": 2, "bare": 1, "ringed": 0.5},
    "hatched": {"halo": 4, "over": 2, "boxed": 2, "bare": 0.7, "ringed": 0.5},
    "crossed": {"halo": 3, "boxed": 3, "bare": 1, "ringed": 0.5},
    "shaded": {"over": 6, "halo": 1, "boxed": 1},
    "marker": {"over": 1},
    "inked": {"halo": 3, "white": 1.5, "boxed": 2},
    "x": {"boxed": 1},
    "spiral": {"halo": 1, "boxed": 1},
}
"""By the fill of the walls, the ways in which a clue can be made to show."""


def copy_by_hand(dice: Dice, sheet: Sheet) -> None:
    sheet.grid = [row.replace("?", "#") for row in sheet.grid]
    pen = Pen(dice, sheet)
    pen.pressure, pen.thickness = dice.uniform(0.7, 1.1), dice.pick({1: 4, 2: 4, 3: 0.7})
    _rule(pen)
    fill = dice.pick(FILLS, unseen="spiral")
    way, clues = dice.pick(CLUES[fill]), sheet.cells("01234")
    walls = sheet.cells("#") + (clues if way in ("halo", "over", "white") else [])
    filler = _fill(pen, fill, walls, faint=way == "over")
    size = dice.uniform(0.4, 0.58 if way in ("halo", "ringed") else 0.7)
    if way == "halo":
        for row, col in clues:
            axes = [
                round(size * dice.uniform(low, low + 0.18) * sheet.unit_px) for low in (0.5, 0.62)
            ]
            cv2.ellipse(filler.ink, sheet.px(col + 0.5, row + 0.5), axes, 0, 0, 360, [0], -1)
    filler.finish()
    boxed = clues if way == "boxed" else []
    if fill == "x" or dice.chance(0.3):
        boxed = boxed + sheet.cells("#") + (clues if way in ("halo", "over") else [])
    _box(pen, boxed)
    scribe = Pen.marker(dice, sheet, (240, 240, 235), 0.06, 1) if way == "white" else pen
    writer, scribe.aim, scribe.sloppy = Writer(dice), dice.uniform(0.015, 0.05), 0.05
    bold = int(way == "over" and pen.thickness == 1 and dice.chance(0.5))
    scribe.thickness += bold
    many_hands = dice.hard(0.3)  # No real board, but more digits to learn from.
    for row, col in clues:
        writer = Writer(dice) if many_hands else writer
        tall = size * dice.uniform(0.9, 1.1)
        at = np.array([col, row]) + 0.5 + dice.arrays.normal(0, scribe.aim, 2)
        scribe.trace([part * tall + at for part in writer.path(int(sheet.grid[row][col]))], 1.3)
        if way == "ringed":
            scribe.put(strokes.circle(dice, 0.05), col + 0.5, row + 0.5, 0.42)
    pen.finish()
    if scribe is not pen:
        scribe.finish()
    hand = Hand(dice, sheet)
    same_ink = colours.distance(hand.colour, pen.colour) < 50
    if way in ("bare", "ringed") and hand.bulb in ROUND and same_ink:  # It would pass for a 0.
        hand.bulb = dice.choice(["star", "sun", "lamp"])
    hand.pressure = max(hand.pressure, 0.65)
    write_position(hand)


def _rule(pen: Pen) -> None:
    """With a ruler or without; where the paper's own squares serve, perhaps only the frame."""
    dice, sheet = pen.dice, pen.sheet
    shaky = dice.choice([0.004, dice.uniform(0.01, 0.045), dice.uniform(0.01, 0.045)])
    overshoot, heavy = dice.choice([0.04, dice.uniform(0.05, 0.3)]), dice.choice([0, 0, 1])
    inner = 0 if sheet.ruled and dice.chance(0.55) else dice.uniform(0.55, 1)
    for count, length, axes in ((sheet.rows, sheet.cols, [0, 1]), (sheet.cols, sheet.rows, [1, 0])):
        for line in range(count + 1):
            outer = line in (0, count)
            if outer or inner:
                ends = [dice.gauss(overshoot / 2, overshoot / 2) for _ in range(2)]
                along = np.linspace(-ends[0], length + ends[1], 2 * length)
                noise = dice.arrays.normal(0, shaky * 1.5, 2 * length + 2)
                aside = line + np.convolve(noise, [0.3, 0.4, 0.3], "valid") + dice.gauss(0, shaky)
                path = [np.stack([along, aside], 1)[:, axes]]
                pen.trace(path, 1.1 if outer else inner, heavy * outer)


def _box(pen: Pen, cells: list[Cell]) -> None:
    dice = pen.dice
    half, passes = dice.uniform(0.38, 0.49), dice.randint(1, 2)
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]] * passes + [[-1, -1]]) * half
    for row, col in cells:
        path = square + dice.arrays.normal(0, 0.025, square.shape) + (col + 0.5, row + 0.5)
        pen.trace([path], 1.1, 1)


def _fill(pen: Pen, fill: str, cells: list[Cell], faint: bool) -> Pen:
    """The walls, on a layer of their own. `faint` leaves them light enough to write over."""
    dice, sheet = pen.dice, pen.sheet
    filler = Pen(dice, sheet, pen.colour)
    filler.pencil, filler.thickness, filler.pressure = pen.pencil, pen.thickness, pen.pressure
    count = {"scribbled": dice.randint(12, 30), "shaded": dice.randint(12, 26)}.get(
        fill, dice.randint(6, 13)
    )
    if fill == "marker":
        colour = colours.at_level(colours.vivid(dice), dice.uniform(140, 215))
        filler = Pen.marker(dice, sheet, colour, dice.uniform(0.18, 0.35), dice.uniform(0.55, 1))
    elif fill == "inked":
        filler = Pen.marker(dice, sheet, colours.shade(dice, 5, 50), dice.uniform(0.14, 0.25), 1.2)
    elif fill == "shaded":
        width, opacity = dice.uniform(0.05, 0.14), dice.uniform(0.25, 0.55 if faint else 0.8)
        filler = Pen.marker(dice, sheet, colours.shade(dice, 30, 90, 0.25), width, opacity)
        filler.pencil = True
    elif faint:
        filler.pressure *= 0.55
        filler.thickness = 1
    angle = dice.choice([dice.uniform(0.4, 1.2), -dice.uniform(0.4, 1.2), dice.uniform(0.05, 3)])
    reach = dice.uniform(0.42, 0.54) - filler.thickness / sheet.unit_px / 2.5
    lifted = fill in ("hatched", "crossed") and dice.chance(0.6)
    scrawled = fill in ("scribbled", "shaded", "inked") and dice.hard(0.3)
    doodled = fill in ("scribbled", "hatched", "crossed") and dice.hard(0.25)
    outlined = fill != "x" and dice.hard(0.15)
    furthest = reach * (dice.uniform(0.95, 1.3) if fill != "x" and dice.hard(0.3) else 2)
    for row, col in cells:
        path: list[Stroke] = []
        if doodled and dice.chance(0.8):
            path = [strokes.doodle(dice, reach) for _ in range(dice.randint(1, 2))]
        elif scrawled:
            path = [strokes.scrawl(dice, count, reach)]
        elif fill == "x":
            path = [part * reach * 1.15 for part in strokes.cross(dice, 0.04)]
        elif fill == "spiral":
            path = [part * reach * 1.1 for part in strokes.blob(dice, 0.15)]
        else:
            twice = fill == "crossed" or (fill in ("scribbled", "shaded") and dice.chance(0.3))
            for turn in (0, 1.5) if twice else (0,):
                slant = angle + turn + dice.gauss(0, 0.12)
                line = strokes.zigzag(dice, count // 2 * 2 + 2 * lifted, slant, reach)
                path += np.split(line, len(line) // 2) if lifted else [line]
        if outlined:
            path += [part * reach * 1.05 for part in strokes.circle(dice, 0.1)]
        # A hasty hand leaves the corners bare.
        path = [p / (np.linalg.norm(p, axis=1, keepdims=True) / furthest).clip(1) for p in path]
        filler.trace([part + np.array([col + 0.5, row + 0.5]) for part in path])
    return filler
