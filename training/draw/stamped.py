"""A player's bulbs and marks, as a program or a printer stamps them."""

from __future__ import annotations

from collections import Counter

from PIL import Image

from training.draw import colours, fonts, icons
from training.draw.colours import Colour
from training.draw.dice import Dice
from training.draw.lighting import paint_beams
from training.draw.palette import Palette
from training.draw.positions import Cell, in_a_corner
from training.draw.sheet import Sheet


def stamp_position(
    dice: Dice, sheet: Sheet, palette: Palette, light: Counter[Cell], unusual: dict[Cell, Colour]
) -> None:
    """`unusual` has the cells whose colour is not the palette's."""
    under = {
        symbol: [unusual[cell] for cell in sheet.cells(symbol) if cell in unusual]
        for symbol in "*x"
    }
    if sheet.cells("*"):
        bulb, clashing = icons.bulb_sprites(
            dice,
            sheet.unit_px,
            [palette.lit, *under["*"][:1]],
            colours.distance(palette.lit, palette.floor) > 20,
        )
        if not sheet.paper and dice.chance(0.12):
            paint_beams(dice, sheet)
        glow = _glow(dice, sheet.unit_px) if dice.chance(0.2) else None
        # Some programs draw no icon: the bulb is a cell of strong colour among pale lit ones.
        pale = palette.lit != palette.floor and min(palette.lit) > 110 and sum(palette.wall) < 330
        filled = (255, dice.randint(140, 255), 0) if pale and dice.chance(0.07) else None
        warm, warns = colours.yellow(dice), dice.chance(0.7) and not under["*"]
        x, y = (0.5 + dice.gauss(0, 0.02) for _ in range(2))
        if glow:
            for row, col in sheet.cells("*"):
                sheet.stamp(col + x, row + y, glow, warm)
        for row, col in sheet.cells("*"):
            if filled:
                sheet.fill((col + 0.04, row + 0.04, col + 0.96, row + 0.96), filled)
                continue
            sheet.stamp(col + x, row + y, clashing if warns and light[row, col] > 1 else bulb)
        if not filled and dice.hard(0.07):
            _number_bulbs(dice, sheet)
    if sheet.cells("x"):
        mark = icons.mark_sprite(dice, sheet.unit_px, [palette.floor, palette.lit, *under["x"][:1]])
        radius = mark.width / sheet.unit_px / 2
        x, y = in_a_corner(dice, radius) if radius < 0.18 and dice.chance(0.15) else (0.5, 0.5)
        for row, col in sheet.cells("x"):
            sheet.stamp(col + x, row + y, mark)


def _glow(dice: Dice, px: int) -> Image.Image:
    """It may spill over the cells around, and is then fainter."""
    reach = dice.choice([1, dice.uniform(1, 2.6)])
    return icons.halo(round(px * reach), dice.uniform(0.5, 1.4) / reach**0.7)


def _number_bulbs(dice: Dice, sheet: Sheet) -> None:
    """Each bulb bears the number of its move, on its face or in a corner."""
    font, cells = fonts.any_font(dice), sheet.cells("*")
    x, y = (0.5, 0.47) if dice.chance(0.65) else in_a_corner(dice, 0.14)
    height = max(5, sheet.unit_px * dice.uniform(0.16, 0.36 if x == 0.5 else 0.24))
    for number, (row, col) in enumerate(dice.sample(cells, len(cells)), 1):
        under = sheet.colour_at(col + x, row + y)
        ink = colours.BLACK if sum(under) > 330 else colours.WHITE
        sheet.stamp(col + x, row + y, fonts.lettering(font, str(number), height), ink)
