"""What shows in the paper itself: the print on its other side, a fold, and the spine."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageStat

from akari.vision.outputs import Place
from training.draw import colours, fonts, icons
from training.draw.colours import BLACK, WHITE
from training.draw.dice import Dice
from training.draw.positions import WALLS, random_position
from training.draw.ruling import Ruling, rule
from training.draw.sheet import FAR, Sheet, mask_of
from training.draw.surroundings import show_through

MOST_SHOWN = 0.38
"""How dark the other side may be, as a share of how dark this side's walls are."""


def wear(dice: Dice, sheet: Sheet, thin: float) -> None:
    """`thin` is the chance that the other side shows faintly."""
    if dice.hard(0.6 if sheet.place == Place.OUTSIDE else 0.25):
        _show_board_behind(dice, sheet)
    elif dice.chance(thin):
        show_through(dice, sheet)
    if dice.hard(0.06):
        _fold(dice, sheet)
    if dice.hard(0.4):
        side, gap = dice.randrange(4), dice.spread(0.2, 1.5)
        spine(dice, sheet, side, gap)
        if side != sheet.open_side and dice.chance(0.3):  # The page ends there.
            sheet.fill(sheet.beside(side, gap, FAR), colours.shade(dice, 20, 200))


def on_desk(dice: Dice, sheet: Sheet) -> None:
    """The page ends on some sides. Squared paper that ends there must not pass for the board."""
    desk = dice.choice([colours.shade(dice, 20, 200), colours.anything(dice)])
    for side in dice.sample(range(4), dice.choice([2, 3, 4, 4])):
        if side != sheet.open_side:
            sheet.fill(sheet.beside(side, dice.spread(0.5, 3.5), FAR), desk)


def spine(dice: Dice, sheet: Sheet, side: int, gap: float) -> None:
    """The shadow of a book's spine, `gap` cells beyond that side of the grid."""
    at = sheet.box_px(sheet.beside(side, gap, 0))[side % 2]
    away = np.abs(np.arange(sheet.image.size[side % 2], dtype=np.float32) - at) / sheet.unit_px
    shadow = dice.uniform(0, 0.85) * np.exp(-away / dice.spread(0.05, 1.5))
    mask = mask_of(np.asarray(shadow[:, None] if side % 2 else shadow[None], np.float32))
    sheet.image.paste(BLACK, (0, 0), mask.resize(sheet.image.size))


def _show_board_behind(dice: Dice, sheet: Sheet) -> None:
    """Thin paper shows the next puzzle or its answer, mirrored, and often cell behind cell."""
    zoom = 1 if dice.chance(0.6) else dice.spread(0.5, 1.5)
    slip = dice.choice([0.04, 0.15, 1])
    back = replace(
        sheet,
        image=Image.new("RGB", sheet.image.size, WHITE),
        origin_px=sheet.px(*(dice.choice([0, 0, -1, -2, 1]) + dice.gauss(0, slip) for _ in "xy")),
        cell_px=(round(sheet.cell_px[0] * zoom), round(sheet.cell_px[1] * zoom)),
        rows=round(sheet.rows / zoom) + dice.choice([0, 0, 2]),
        cols=round(sheet.cols / zoom) + dice.choice([0, 0, 2]),
    )
    back.grid, font = random_position(dice, back.rows, back.cols, 0.9), fonts.any_font(dice)
    if dice.chance(0.4):  # As many bulbs as an answer has.
        back.grid = [row.replace("x", "*") for row in back.grid]
    rule(back, Ruling(BLACK, dice.spread(0.3, 1.5)))
    for row, col in back.cells(WALLS):
        back.fill((col, row, col + 1, row + 1), BLACK)
    for row, col in back.cells("01234"):
        digit = fonts.lettering(font, back.grid[row][col], back.unit_px * 0.55)
        back.stamp(col + 0.5, row + 0.5, digit.transpose(Image.Transpose.FLIP_LEFT_RIGHT), WHITE)
    disc = icons.drawn_bulb(dice, "disc", dice.choice([BLACK, BLACK, None]), BLACK)
    disc = icons.fitted(disc, back.unit_px * dice.uniform(0.45, 0.8))
    for row, col in back.cells("*"):
        back.stamp(col + 0.5, row + 0.5, disc)
    for row, col in back.cells("x") if dice.chance(0.3) else ():
        back.fill((col + 0.41, row + 0.41, col + 0.59, row + 0.59), BLACK)
    ink = ImageChops.invert(back.image.convert("L"))
    ink = ink.filter(ImageFilter.BoxBlur(dice.spread(0.01, 0.07) * sheet.unit_px))
    strength = _wall_darkness(sheet) * MOST_SHOWN * dice.uniform(0.05, 1) ** 0.6
    sheet.image.paste(BLACK, (0, 0), ink.point(lambda level: level * strength))


def _wall_darkness(sheet: Sheet) -> float:
    grey = sheet.image.convert("L")
    walls = (sheet.box_px((col, row, col + 1, row + 1)) for row, col in sheet.cells(WALLS))
    levels = [ImageStat.Stat(grey.crop(box)).median[0] for box in walls]
    return 1 - float(np.median(levels or [128])) / 255


def _fold(dice: Dice, sheet: Sheet) -> None:
    """A deep crease along or through a row or column: dark, or with its ink worn off."""
    width, height = sheet.image.size
    y, x = (np.arange(side, dtype=np.float32) / sheet.unit_px for side in (height, width))
    across, along = dice.sample([x[None], y[:, None]], 2)
    away = across - dice.uniform(0.2, 0.8) * across.max() + along * dice.gauss(0, 0.03)
    reach = np.where(away > 0, dice.spread(0.04, 0.3), dice.spread(0.08, 1.2))
    shadow = dice.uniform(0.25, 0.75) * np.exp(-np.abs(away) / reach)
    sheet.image.paste(BLACK, (0, 0), mask_of(shadow))
    if dice.chance(0.5):
        worn = np.exp(-((away / dice.spread(0.02, 0.07)) ** 2)) * dice.uniform(0.4, 1)
        sheet.image.paste(WHITE, (0, 0), mask_of(worn * (1 + 0.4 * dice.clouds(width, height, 3))))
