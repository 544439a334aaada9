"""What lies over a board and means nothing: pointers, arrows, selections and watermarks."""

from __future__ import annotations

import math

import cv2
import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from training.draw import colours, fonts, icons
from training.draw.colours import BLACK, RED, WHITE
from training.draw.dice import Dice
from training.draw.sheet import Sheet

POINTERS = {
    "arrow": [(0, 0), (0, 80), (19, 62), (32, 93), (45, 87), (32, 58), (57, 58)],
    "dart": [(0, 0), (8, 90), (32, 60), (68, 56)],
    "hand": [
        (22, 4), (29, 0), (36, 4), (36, 30), (49, 30), (51, 36), (62, 35), (64, 41), (76, 42),
        (78, 68), (68, 94), (28, 94), (18, 74), (0, 52), (8, 44), (22, 54),
    ],
    "beam": [
        (0, 0), (40, 0), (40, 9), (25, 9), (25, 84), (40, 84), (40, 93), (0, 93), (0, 84),
        (15, 84), (15, 9), (0, 9),
    ],
}  # fmt: skip
SIDE = 128
"""A focus ring is drawn on a square of so many pixels, two cells wide."""
MOST_HIDDEN = 0.3
"""The share of the middle of a written cell that clutter may cover and leave it readable."""


def add_clutter(dice: Dice, sheet: Sheet) -> None:
    if not sheet.paper and dice.chance(0.17):
        _select(dice, sheet)
    if not sheet.paper and dice.hard(0.2):
        for _ in range(dice.choice([1, 1, 2])):
            _focus(dice, sheet)
    if dice.hard(0.06):
        _afterimage(dice, sheet)
    if (not sheet.paper and dice.chance(0.33)) or dice.hard(0.08 if sheet.paper else 0.6):
        # Several, or they would be too rare to learn.
        for _ in range(dice.choice([1, 1, 2, 4]) + 4 * dice.hard(0.6)):
            _lay(dice, sheet, _pointer(dice, sheet.unit_px))
    if dice.chance(0.02 if sheet.paper else 0.07):
        _lay(dice, sheet, _arrow(dice, sheet.unit_px))
    if dice.chance(0.025):
        text = " ".join(fonts.word(dice) for _ in range(2))
        mask = fonts.lettering(fonts.any_font(dice), text, sheet.unit_px * dice.uniform(0.4, 1.6))
        strength = dice.uniform(0.08, 0.25)
        mask = mask.rotate(dice.choice([0, 30]), expand=True).point(lambda v: v * strength)
        x, y = dice.uniform(0, sheet.cols), dice.uniform(0, sheet.rows)
        sheet.stamp(x, y, mask, colours.anything(dice))


def _select(dice: Dice, sheet: Sheet) -> None:
    """A frame round a cell or a few, or a tint on one, or on its row and column."""
    row, col = dice.choice(sheet.cells())
    colour = dice.choice([RED, (60, 130, 240), colours.vivid(dice)])
    box = (col, row, min(sheet.cols, col + dice.choice([1, 1, 1, 3])), row + 1)
    if dice.chance(0.75):
        sheet.outline(box, colour, dice.uniform(0.03, 0.1), dice.choice([0, 0, 0.2]))
    tinted = [(0, row, sheet.cols, row + 1), (col, 0, col + 1, sheet.rows)]
    for part in dice.choice([[], [box], [box], tinted]):
        left, top, right, bottom = sheet.box_px(part)
        veil = Image.new("L", (right - left, bottom - top), dice.randint(15, 60))
        sheet.image.paste(colour, (left, top), veil)


def _focus(dice: Dice, sheet: Sheet) -> None:
    """A ring of any shape, weight and colour on the cell that has the focus. It may glow."""
    rim = [(r, c) for r, c in sheet.cells() if r in (0, sheet.rows - 1) or c in (0, sheet.cols - 1)]
    row, col = dice.choice(dice.choice([rim, sheet.cells()]))
    side = round(sheet.unit_px * dice.uniform(0.86, 1.12))
    ring = Image.new("L", (SIDE, SIDE))
    radius, width = dice.choice([0, dice.uniform(0.05, 0.3)]), dice.spread(0.035, 0.13)
    box = (SIDE // 4, SIDE // 4, SIDE * 3 // 4, SIDE * 3 // 4)
    ImageDraw.Draw(ring).rounded_rectangle(box, radius * SIDE / 2, 0, 255, round(width * SIDE / 2))
    if dice.chance(0.3):
        ring = ImageChops.screen(ring, ring.filter(ImageFilter.GaussianBlur(SIDE / 25)))
    colour = dice.choice([colours.vivid(dice), colours.yellow(dice), colours.anything(dice)])
    sheet.stamp(col + 0.5, row + 0.5, ring.resize((2 * side, 2 * side)), colour)


def _afterimage(dice: Dice, sheet: Sheet) -> None:
    """What e-ink or a reflection adds: a faint copy of another board, in or out of register."""
    step_x, step_y = sheet.cell_px if dice.chance(0.6) else (1, 1)
    width, height = sheet.image.size
    other = sheet.image.transpose(dice.choice(list(Image.Transpose)[:2]))
    other = ImageChops.offset(
        dice.choice([sheet.image, other]),
        dice.randrange(0, width, step_x),
        dice.randrange(0, height, step_y),
    )
    sheet.image.paste(Image.blend(sheet.image, other, dice.uniform(0.03, 0.13)))


def _pointer(dice: Dice, px: int) -> Image.Image:
    shape = dice.pick({"arrow": 6, "dart": 1.5, "hand": 3, "beam": 0.7})
    shape = "hand" if dice.hard(0.35) else shape  # It is the most like a bulb.
    points = [(x + 8 + dice.gauss(0, 1.2), y + 8 + dice.gauss(0, 1.2)) for x, y in POINTERS[shape]]
    fill, edge = dice.choice(
        [
            (WHITE, BLACK),
            (WHITE, BLACK),
            (BLACK, WHITE),
            (BLACK, WHITE),
            (colours.vivid(dice), BLACK),
        ]
    )
    sprite = Image.new("RGBA", (96, 112))
    pen = ImageDraw.Draw(sprite)
    pen.polygon(points, fill)
    pen.line([*points, points[0]], edge, dice.randint(4, 9), "curve")
    if dice.hard(0.3):
        shadow = Image.new("RGBA", sprite.size)
        soft = ImageChops.offset(sprite.getchannel("A"), 3, 5).filter(ImageFilter.GaussianBlur(3))
        shadow.putalpha(soft.point(lambda v: v // 2))
        sprite = Image.alpha_composite(shadow, sprite)
    return icons.fitted(sprite, max(9, px * dice.spread(0.28, 1.25)))


def _arrow(dice: Dice, px: int) -> Image.Image:
    """One that somebody drew on the picture, to point at a cell."""
    length, angle = px * dice.uniform(1.2, 4), dice.uniform(0, 2 * math.pi)
    width, head = max(1, round(px * dice.spread(0.05, 0.2))), px * dice.uniform(0.3, 0.7)
    side = round(length + 2 * head)
    mask = np.zeros((side, side), np.uint8)
    way = np.array([math.cos(angle), math.sin(angle)])
    tip, tail = side / 2 + way * length / 2, side / 2 - way * length / 2
    barbs = [tip - way * head + sign * way[::-1] * (1, -1) * head * 0.5 for sign in (1, -1)]
    point = np.array([barbs[0], tip, barbs[1]], np.int32)
    cv2.polylines(mask, [np.array([tail, tip], np.int32), point], False, [255], width, cv2.LINE_AA)
    if dice.chance(0.6):
        cv2.fillPoly(mask, [point], [255], cv2.LINE_AA)
    sprite = Image.new("RGBA", (side, side), dice.choice([RED, RED, colours.vivid(dice)]))
    sprite.putalpha(Image.fromarray(mask))
    return sprite


def _lay(dice: Dice, sheet: Sheet, sprite: Image.Image) -> None:
    """Put the sprite somewhere that leaves every clue, bulb and mark readable."""
    alpha = sprite.getchannel("A")
    for _ in range(6):
        x, y = (dice.randrange(count) + dice.gauss(0.5, 0.2) for count in (sheet.cols, sheet.rows))
        left, top = sheet.px(x, y)
        left, top = left - sprite.width // 2, top - sprite.height // 2
        for row, col in sheet.cells("01234?*x"):
            half = 0.12 if sheet.grid[row][col] == "x" else 0.25
            x0, y0, x1, y1 = sheet.box_px(
                (col + 0.5 - half, row + 0.5 - half, col + 0.5 + half, row + 0.5 + half)
            )
            if x1 > left and y1 > top and x0 < left + sprite.width and y0 < top + sprite.height:
                covered = alpha.crop((x0 - left, y0 - top, x1 - left, y1 - top))
                if np.mean(np.array(covered)) > 255 * MOST_HIDDEN:
                    break
        else:
            sheet.image.paste(sprite, (left, top), sprite)
            return
