"""Paint a player's work on a Chaos Construction board: typed in a program, or by hand."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from training.draw import colours, fonts, strokes
from training.draw.chaos_candidates import Candidates
from training.draw.chaos_marks import ChaosMarks
from training.draw.colours import Colour
from training.draw.dice import Dice
from training.draw.digits import Writer
from training.draw.handwriting import Hand
from training.draw.sheet import Sheet

PLACES = np.array([(x, y) for x in np.linspace(-1, 1, 7) for y in np.linspace(-1, 1, 5)])
"""Where in a cell a person may write, as shares of the room that the digit leaves."""


def paint_borders(sheet: Sheet, borders: NDArray[np.bool_], width: float, ink: Colour) -> None:
    half = width / 2
    for row, col, below in np.argwhere(borders):
        x, y = (col, row + 1) if below else (col + 1, row)
        sheet.fill((x - half, y - half, col + 1 + half, row + 1 + half), ink)


def shade_cells(dice: Dice, sheet: Sheet, marks: ChaosMarks, floor: Colour, grey: bool) -> None:
    """Players tint the lights, what is lit, or each region. Grey would pass for a shaded king."""
    tints = [
        colours.mix(floor, colours.vivid(dice), dice.uniform(0.25, 0.55))
        for _ in range(dice.choice([1, 1, 4]))
    ]
    tints += [colours.mix(floor, colours.yellow(dice), 0.6)] * dice.chance(0.3)
    tints += [colours.mix(floor, (128, 128, 128), 0.4)] * (grey and dice.chance(0.15))
    tints = [tint for tint in tints if grey or max(tint) - min(tint) > 40]
    share = dice.uniform(0.2, 0.5 if len(tints) < 3 else 1)
    for row, col in np.ndindex(marks.digits.shape):
        if tints and dice.chance(share):
            sheet.fill((col, row, col + 1, row + 1), dice.choice(tints))


def _some(dice: Dice, cells: NDArray[np.bool_], least: float, most: float) -> NDArray[np.int64]:
    """The rows and columns of a share of `cells`."""
    return np.argwhere(cells & (dice.arrays.random(cells.shape) < dice.uniform(least, most)))


def _own_colour(dice: Dice, floor: Colour, ink: Colour) -> Colour:
    for _ in range(20):
        hue = dice.choice([0.33, 0.3, 0.6, 0.66, dice.random()])
        colour = dice.choice(
            [colours.vivid(dice, hue)] * 3 + [(0, 0, 255), (dice.randint(0, 90), 140, 10)]
        )
        if colours.distance(colour, floor) > 110 and colours.distance(colour, ink) > 65:
            break
    return colour


def type_progress(
    dice: Dice, sheet: Sheet, marks: ChaosMarks, floor: Colour, ink: Colour, font: str, tall: float
) -> None:
    """As a program shows it: like the print, whose digits are `tall` cells, but in colour."""
    colour = _own_colour(dice, floor, ink)
    edge = dice.choice([colour, _own_colour(dice, floor, ink)])
    width = max(dice.uniform(0.045, 0.12), 2 / sheet.unit_px)
    paint_borders(sheet, marks.own_borders, width, edge)
    font, drop = font if dice.chance(0.8) else fonts.any_font(dice), dice.uniform(-0.02, 0.05)

    def put(text: str, x: float, y: float, height: float) -> None:
        sheet.stamp(x, y, fonts.lettering(font, text, height * sheet.unit_px), colour)

    for row, col in np.argwhere(marks.own_digits):
        put(str(marks.own_digits[row, col]), col + 0.5, row + 0.5 + drop, tall)
    if dice.chance(0.75):
        candidates = Candidates(dice, tall)
        for row, col in _some(dice, marks.digits + marks.own_digits == 0, 0.2, 0.9):
            for digit, x, y, height in candidates.note(marks.arrows[row, col].any()):
                put(str(digit), col + 0.5 + x, row + 0.5 + y, height * 0.85)
    if dice.chance(0.12):
        joins = dice.arrays.random(marks.borders.shape) < 0.2
        joins &= ~(marks.borders | marks.own_borders)
        for row, col, below in np.argwhere(joins):
            put("x", col + 1 - below / 2, row + 0.5 + below / 2, 0.22)


def _runs(borders: NDArray[np.bool_]) -> Iterator[tuple[strokes.Stroke, strokes.Stroke]]:
    """The two ends of each straight stretch of border."""
    for below, lines in enumerate((borders[..., 0].T, borders[..., 1])):
        for number, line in enumerate(lines, 1):
            for drawn, run in groupby(range(len(line)), line.__getitem__):
                if drawn:
                    along = list(run)
                    ends = np.array([[number, along[0]], [number, along[-1] + 1]], float)
                    start, end = ends[:, ::-1] if below else ends
                    yield start, end


def _draw_borders(hand: Hand, borders: NDArray[np.bool_], line_px: float) -> None:
    """People go over a border until it stands out from the printed line."""
    dice, unit_px = hand.dice, hand.sheet.unit_px
    width_px = max(line_px * 1.3 + 0.6, dice.spread(0.03, 0.1) * unit_px)
    passes, aim = dice.choice([1, 1, 2, 2, 3]), dice.uniform(0.008, 0.042)
    thicker = max(1, round(width_px - 0.7)) - hand.thickness
    for start, end in _runs(borders):
        way = np.sign(end - start)
        for _ in range(passes):
            ends = [start - way * dice.gauss(0, 0.06), end + way * dice.gauss(0, 0.06)]
            line = np.linspace(ends[0], ends[1], 2 * round(np.abs(end - start).sum()) + 1)
            line += dice.arrays.normal(0, aim, 2) + dice.arrays.normal(0, aim * 0.45, line.shape)
            hand.trace([line], 1.15, thicker)


def _clear_of(dice: Dice, arrows: NDArray[np.int64], height: float) -> tuple[float, float]:
    """Where, from a cell's middle, a digit so tall keeps clear of the cell's arrows."""
    sums = cv2.integral(arrows.astype(np.float32) / 255 / arrows.size)
    half = np.array([0.3, 0.48]) * height
    places = PLACES * (0.46 - half)
    (left, top), (right, bottom) = (
        np.round((0.5 + places + side * half) * arrows.shape[::-1]).astype(int).T
        for side in (-1, 1)
    )
    covered = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    straying = np.hypot(*places.T) * dice.uniform(0, 0.04) + dice.arrays.normal(
        0, 0.002, len(places)
    )
    x, y = places[(covered + straying).argmin()]
    return x, y


def write_progress(
    dice: Dice, sheet: Sheet, marks: ChaosMarks, line_px: float, arrows: list[Image.Image],
    writer: Writer,
) -> None:  # fmt: skip
    """In pen or pencil. `arrows` are the masks of a cell's eight arrows."""
    hand, layer = Hand(dice, sheet), Image.new("L", sheet.image.size)
    tall, aim = dice.uniform(0.42, 0.84), dice.uniform(0.02, 0.06)
    pen_px = max(0.9, dice.spread(0.028, 0.07) * sheet.unit_px)
    hand.pressure = max(hand.pressure, 0.6)

    def put(
        digit: int, x: float, y: float, height: float, stray: float = 1, force: float = 1
    ) -> None:
        pen = min(pen_px, height * sheet.unit_px / 6.5)
        mask = writer.mask(digit, height * dice.uniform(0.88, 1.12) * sheet.unit_px, pen)
        left, top = sheet.px(x + dice.gauss(0, aim * stray), y + dice.gauss(0, aim * stray))
        level = round(255 * min(1, hand.pressure * force * dice.uniform(0.85, 1.15)))
        layer.paste(level, (left - mask.width // 2, top - mask.height // 2), mask)

    candidates, force = Candidates(dice, tall), dice.choice([1, 1, dice.uniform(0.6, 1)])

    def note(row: int, col: int, force: float, clear: float = 0) -> None:
        """Only those that are at least `clear` of the cell's middle."""
        for digit, x, y, height in candidates.note(marks.arrows[row, col].any()):
            if np.hypot(x, y) - height / 2 >= clear or not clear:
                put(digit, col + 0.5 + x, row + 0.5 + y, height, 0.3, force)

    if hand.pencil and dice.chance(0.45):  # What was rubbed out.
        for row, col in _some(dice, marks.digits == 0, 0.1, 0.35):
            if dice.chance(0.5):
                put(dice.randint(1, 9), col + 0.5, row + 0.5, tall, force=dice.uniform(0.08, 0.25))
            else:
                note(row, col, dice.uniform(0.08, 0.35))
        layer = Image.fromarray(cv2.GaussianBlur(np.array(layer), (0, 0), dice.uniform(0.5, 1.5)))
    if dice.chance(0.8):
        for row, col in _some(dice, marks.digits + marks.own_digits == 0, 0.15, 1):
            note(row, col, force)
    if dice.chance(0.3):  # Candidates that still stand beside the decided digit.
        for row, col in _some(dice, (marks.own_digits > 0) & ~marks.arrows.any(axis=2), 0.1, 0.7):
            note(row, col, force, clear=0.17)
    for row, col in np.argwhere(marks.own_digits):
        x, y, height = 0.0, 0.0, tall
        if marks.arrows[row, col].any() and dice.chance(0.93):
            height = max(0.38, min(tall, 0.72) * dice.uniform(0.62, 1))
            printed = [np.array(arrows[way]) for way in np.flatnonzero(marks.arrows[row, col])]
            x, y = _clear_of(dice, np.max(printed, axis=0), height)
        put(marks.own_digits[row, col], col + 0.5 + x, row + 0.5 + y, height, 0.5 if x or y else 1)
    hand.ink = np.array(layer)
    _draw_borders(hand, marks.own_borders, line_px)
    if dice.chance(0.04):  # Some ring their lights, which makes no kings of them.
        for row, col in np.argwhere(marks.own_digits > 6):
            hand.put(strokes.circle(dice, hand.sloppy * 0.6), col + 0.5, row + 0.5, 0.39)
    if hand.pencil or dice.chance(0.5):
        hand.finish()
    else:
        dark = colours.mix(
            colours.vivid(dice, dice.gauss(0.63, 0.03)), colours.BLACK, dice.random()
        )
        sheet.image.paste(dark, (0, 0), Image.fromarray(hand.ink))
