"""A game's skin: any sprites for wall and floor, so that only the board can tell which is which."""

from __future__ import annotations

from collections import Counter

import cv2
import numpy as np
from PIL import Image

from akari.vision.page import Floats
from training.draw import colours, fonts, icons
from training.draw.colours import BLACK, WHITE, Colour, mix
from training.draw.dice import Dice
from training.draw.palette import Palette
from training.draw.patterns import random_pattern
from training.draw.positions import OPEN, Cell
from training.draw.sheet import Sheet, mask_of

VARIANTS = 3
OBSTACLES = "🧱📦🪨🌳🌲🗿🪵🧊🛢"


class Sprite:
    """How one kind of cell is drawn, in whichever colour it is asked for."""

    def __init__(self, dice: Dice, size: tuple[int, int], gap: float, radius: float) -> None:
        self.dice, self.size = dice, size
        width, height = size
        y, x = np.ogrid[-0.5 : 0.5 : (2 * height + 1) * 1j, -0.5 : 0.5 : (2 * width + 1) * 1j]
        y, x = y[1::2], x[:, 1::2]
        radius = min(radius, 0.5 - gap)
        u, v = np.abs(x) - 0.5 + gap + radius, np.abs(y) - 0.5 + gap + radius
        depth = radius - np.hypot(u.clip(0), v.clip(0)) - np.minimum(np.maximum(u, v), 0)
        self.mask = mask_of(depth * width + 0.5) if gap or radius else None
        shading, edge = np.zeros_like(depth), dice.spread(0.025, 0.16)
        rim = np.clip((edge - depth) * width + 0.5, 0, 1)
        finish = dice.pick(
            {
                "flat": 4,
                "bevel": 2,
                "outline": 2.5,
                "glow": 1.5,
                "gloss": 1.5,
                "dome": 1,
                "lip": 1.5,
            }
        )
        strength = dice.spread(12, 70)
        if finish == "bevel":
            shading = rim * np.sign(x + y) * strength * dice.choice([-1, -1, 1])
        elif finish == "outline":
            shading = (
                np.clip((edge / 2 - depth) * width + 1, 0, 1) * strength * dice.choice([-1, 1])
            )
        elif finish == "glow":
            shading = np.exp(-depth.clip(0) / edge) * strength * dice.choice([-1, 1.5])
        elif finish == "gloss":
            shading += -y * strength * 1.3 + (y < -0.1) * dice.choice([0, strength / 3])
        elif finish == "dome":
            shading = (0.4 - np.hypot(x + 0.15, y + 0.2)) * strength * 1.6
        elif finish == "lip":
            shading += (y > 0.5 - gap - edge) * -strength
        self.shadings: list[Floats] = [shading.astype(np.float32)]
        self._tiles: dict[tuple[Colour, int], Image.Image] = {}

    def roughen(self, most: float) -> None:
        """Add a texture: the same on every cell, or a different piece of it on each."""
        dice, (width, height) = self.dice, self.size
        pattern = random_pattern(dice, width * VARIANTS, height, width) * dice.uniform(3, most)
        pieces = np.split(pattern, VARIANTS, axis=1)[: dice.choice([1, VARIANTS, VARIANTS])]
        tone = dice.choice([0, most / 4])
        self.shadings = [self.shadings[0] + piece + dice.gauss(0, tone) for piece in pieces]

    def tile(self, colour: Colour) -> Image.Image:
        key = colour, self.dice.randrange(len(self.shadings))
        if key not in self._tiles:
            pixels = self.shadings[key[1]][..., None] + np.array(colour, np.float32)
            self._tiles[key] = Image.fromarray(cv2.convertScaleAbs(pixels.clip(0)))
        return self._tiles[key]


def paint_skin(
    dice: Dice,
    sheet: Sheet,
    palette: Palette,
    walls: dict[Cell, Colour],
    light: Counter[Cell],
    tints: dict[Cell, Colour],
) -> None:
    gap = dice.choice([0.012, dice.spread(0.015, 0.11), dice.spread(0.015, 0.11)])
    radius = dice.choice([0, dice.uniform(0, 0.25), dice.uniform(0, 0.25)])
    floor = Sprite(dice, sheet.cell_px, gap, radius)
    on_floor = dice.chance(0.3)  # Walls are then things that stand on the floor's tiles.
    if on_floor:
        gap, radius = dice.uniform(0.02, 0.13), dice.choice([0, dice.uniform(0, 0.3), 0.5])
    wall = Sprite(dice, sheet.cell_px, gap * dice.choice([1, 1, 1, on_floor]), radius)
    contrast = colours.distance(palette.wall, palette.floor)
    if dice.chance(0.4):
        floor.roughen(min(32 if dice.hard(0.5) else 20, 4 + contrast / 5))
    if dice.chance(0.58):
        wall.roughen(55 if dice.hard(0.25) else 30)
    gutter = dice.choice([sheet.ground, palette.line, mix(palette.floor, BLACK, dice.random())])
    if colours.distance(gutter, palette.floor) < 9:
        away = BLACK if colours.brightness(palette.floor) > 70 else WHITE
        gutter = mix(palette.floor, away, dice.uniform(0.06, 0.3))
    margin = dice.choice([gap, dice.uniform(0, 0.3)])
    sheet.fill((-margin, -margin, sheet.cols + margin, sheet.rows + margin), gutter)
    check = dice.choice([0, 0, 0, 0, dice.uniform(0.02, 0.1)])
    floors = [palette.floor, mix(palette.floor, palette.wall, check)]
    lits = [palette.lit, mix(palette.lit, palette.wall, check)]
    for row, col in sheet.cells(None if on_floor else OPEN):
        colour = tints.get((row, col), (lits if light[row, col] else floors)[(row + col) % 2])
        sheet.image.paste(floor.tile(colour), sheet.px(col, row), floor.mask)
    for (row, col), colour in walls.items():
        sheet.image.paste(wall.tile(colour), sheet.px(col, row), wall.mask)
    if (dice.chance(0.06) or dice.hard(0.06)) and (picture := fonts.emoji(dice.choice(OBSTACLES))):
        obstacle = icons.fitted(picture, sheet.unit_px * dice.uniform(0.8, 1))
        for row, col in sheet.cells("#"):
            sheet.stamp(col + 0.5, row + 0.5, obstacle)
    if dice.chance(0.15):  # Tiles of tinted glass over a coloured backdrop, or a vignette.
        wash = dice.clouds(*sheet.image.size, sheet.unit_px * 9) * 0.13 + 0.17
        sheet.image.paste(colours.anything(dice), (0, 0), mask_of(wash))
