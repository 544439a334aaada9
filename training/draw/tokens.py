"""A table whose cells all look alike, and hold a small token each: an emoji, a key or a badge."""

from __future__ import annotations

from training.draw import colours, fonts, icons
from training.draw.colours import BLACK, WHITE, Colour, mix
from training.draw.dice import Dice
from training.draw.palette import Palette
from training.draw.positions import Cell
from training.draw.ruling import random_ruling, rule
from training.draw.sheet import Sheet
from training.draw.skins import OBSTACLES, Sprite


def paint_tokens(
    dice: Dice,
    sheet: Sheet,
    palette: Palette,
    floors: dict[Cell, Colour],
    walls: dict[Cell, Colour],
) -> float:
    """Returns the share of a cell's side that a token takes. `floors` becomes what a bulb is on."""
    gap = dice.uniform(0.08, 0.27 if sheet.unit_px > 22 else 0.18)
    radius = dice.choice([0, dice.uniform(0, 0.12), dice.uniform(0, 0.12), dice.uniform(0, 0.6)])
    token, key = (Sprite(dice, sheet.cell_px, gap, radius) for _ in range(2))
    away = WHITE if colours.brightness(palette.floor) < dice.uniform(60, 330) else BLACK
    cell = mix(palette.floor, away, dice.choice([dice.uniform(0.05, 0.25), dice.random()]))
    floor_tokens, replaced = dice.chance(0.55), dice.chance(0.8)
    if not floor_tokens or colours.distance(cell, palette.wall) < 40:
        cell = palette.floor
    sheet.fill((0, 0, sheet.cols, sheet.rows), cell)
    disabled = mix(cell, dice.choice([WHITE, BLACK]), dice.choice([0, dice.uniform(0, 0.5)]) ** 2)
    for (row, col), colour in floors.items():
        if not floor_tokens:
            sheet.fill((col, row, col + 1, row + 1), colour)
        elif replaced and sheet.grid[row][col] != ".":
            floors[row, col] = cell
        else:
            sheet.image.paste(token.tile(colour), sheet.px(col, row), token.mask)
    picture = fonts.emoji(dice.choice(OBSTACLES + "⬛⬛🔳🟫")) if dice.chance(0.35) else None
    obstacle = picture and icons.fitted(picture, sheet.unit_px * (1.05 - 2 * gap))
    for (row, col), colour in walls.items():
        sheet.fill((col, row, col + 1, row + 1), disabled)
        plain = sheet.grid[row][col] == "#"
        if plain and obstacle:
            sheet.stamp(col + 0.5, row + 0.5, obstacle)
        else:
            tile = (token if plain else key).tile(colour)
            sheet.image.paste(tile, sheet.px(col, row), token.mask)
    if dice.chance(0.75 if floor_tokens else 1):
        rule(sheet, random_ruling(dice, sheet, palette.line))
    return 1 - 2 * gap
