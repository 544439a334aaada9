"""Boards that are no rectangle: diamonds, crosses, rings, stairs and blots."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from training.draw.colours import Colour
from training.draw.dice import Dice
from training.draw.positions import VOID
from training.draw.sheet import Sheet

Shape = NDArray[np.bool_]


def random_shape(dice: Dice, rows: int, cols: int) -> Shape:
    """The cells of a shape that is in one piece and reaches all four sides."""
    while True:
        shape = _any_shape(dice, rows, cols)
        if dice.chance(0.15):
            shape &= _any_shape(dice, rows, cols)
        pieces = cv2.connectedComponents(shape.astype(np.uint8), connectivity=4)[0] - 1
        if pieces == 1 and shape.any(0).all() and shape.any(1).all() and shape.mean() > 0.45:
            return shape


def _any_shape(dice: Dice, rows: int, cols: int) -> Shape:
    y, x = np.meshgrid(*(np.linspace(-1, 1, count) for count in (rows, cols)), indexing="ij")
    across, down = x * dice.choice([1, -1]), y * dice.choice([1, -1])
    wide, tall = dice.uniform(0.15, 0.85), dice.uniform(0.15, 0.85)
    power, alike = dice.choice([1, 1, 2, dice.uniform(0.8, 3)]), dice.chance(0.6)
    tall = wide if alike else tall
    shapes = {
        "round": np.abs(x) ** power + np.abs(y) ** power < dice.uniform(1.02, 1.45),
        "cross": (np.abs(x) < wide) | (np.abs(y) < tall),
        "corner": (across < wide - 0.3) | (down < tall - 0.3),
        "opposite corners": (np.abs(x) < wide) | (np.abs(y) < tall) | (across * down < 0),
        "tee": (np.abs(x) < wide) | (down < tall - 0.4),
        "stairs": across + down < dice.uniform(0.1, 1.3),
        "peak": np.abs(across) * dice.uniform(1, 2) + down < dice.uniform(1.05, 1.5),
        "hole": (np.abs(x) > wide * 0.7) | (np.abs(y) > tall * 0.7),
        "notch": (np.abs(x) > wide * 0.7) | ((np.abs(down) if alike else down) < tall),
        "blot": np.hypot(x, y) + dice.clouds(cols, rows, 3) * 0.25 < dice.uniform(0.95, 1.3),
    }
    shape = shapes[dice.choice([*shapes, "round", "round", "cross"])]
    return np.asarray(shape.T if rows == cols and dice.chance(0.5) else shape)


def shaped(grid: list[str], shape: Shape) -> list[str]:
    cells = np.where(shape, [list(row) for row in grid], VOID)
    return ["".join(row) for row in cells]


def cut_out(dice: Dice, sheet: Sheet, ground: Image.Image, edge: Colour | None) -> None:
    """Put the `ground` back outside the shape, and draw a frame in `edge` along its steps."""
    inside = np.zeros(ground.size[::-1], np.uint8)
    for row, col in set(sheet.cells()) - set(sheet.cells(VOID)):
        left, top, right, bottom = np.maximum(sheet.box_px((col, row, col + 1, row + 1)), 0)
        inside[top:bottom, left:right] = 255

    def grown(cells: float) -> Image.Image:
        side = 2 * max(1, round(cells * sheet.unit_px)) + 1
        return Image.fromarray(cv2.dilate(inside, np.ones((side, side), np.uint8)))

    if edge:
        ground.paste(edge, (0, 0), grown(dice.spread(0.03, 0.16)))
    kept = Image.fromarray(inside) if edge else grown(0.12 if sheet.by_hand else 0.03)
    ground.paste(sheet.image, (0, 0), kept)
    sheet.image.paste(ground)
