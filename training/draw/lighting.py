"""How a game shows light, and the bulbs that clash."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image

from training.draw import colours, icons
from training.draw.colours import RED, WHITE, Colour, mix
from training.draw.dice import Dice
from training.draw.palette import Palette
from training.draw.positions import Cell, sight
from training.draw.sheet import Sheet, mask_of


def tinted_cells(dice: Dice, sheet: Sheet, palette: Palette) -> dict[Cell, Colour]:
    """Light that fades or has each bulb's own hue, and the cells under bulbs, right and wrong."""
    tints: dict[Cell, Colour] = {}
    beams = {bulb: list(sight(sheet.grid, *bulb)) for bulb in sheet.cells("*")}
    light = dice.pick({"even": 7, "fading": 2, "hues": 0.6})
    fade = dice.uniform(0.6, 0.9)
    for (row, col), seen in beams.items() if light != "even" else ():
        hue = mix(palette.lit, colours.vivid(dice), 0.5) if light == "hues" else palette.lit
        for r, c in seen:
            share = fade ** (abs(r - row) + abs(c - col)) if light == "fading" else 0.8
            tints[r, c] = mix(tints.get((r, c), palette.floor), hue, share)
    if dice.chance(0.3):
        own = dice.choice([colours.yellow(dice), (255, 165, 0), WHITE, palette.floor])
        tints |= dict.fromkeys(beams, colours.vivid(dice) if dice.chance(0.2) else own)
    if dice.chance(0.7):
        alarm = mix(dice.choice([RED, (255, 0, 0), (200, 0, 30)]), WHITE, dice.random() ** 3 * 0.7)
        whole_beam, wrong = dice.chance(0.12), dice.choice([0, 0.1, 0.3])
        for bulb, seen in beams.items():
            if any(cell in beams for cell in seen[1:]) or dice.chance(wrong):
                tints |= dict.fromkeys(seen if whole_beam else [bulb], alarm)
    return tints


def glow(dice: Dice, sheet: Sheet, lit: list[Cell], colour: Colour) -> None:
    """Each lit cell shines from its middle, or the light blooms over the lines and walls."""
    if dice.chance(0.55):
        core = dice.choice([WHITE, colours.yellow(dice), mix(colour, WHITE, 0.6)])
        halo = icons.halo(round(sheet.unit_px * dice.uniform(0.9, 1.5)), dice.uniform(0.5, 1.5))
        for row, col in lit:
            sheet.stamp(col + 0.5, row + 0.5, halo, core)
    if dice.chance(0.6):
        fine = 6
        cells = np.zeros((sheet.rows + 2, sheet.cols + 2), np.float32)
        for row, col in lit:
            cells[row + 1, col + 1] = dice.uniform(0.9, 1)
        sharp = cv2.resize(cells, None, None, fine, fine, cv2.INTER_NEAREST)
        soft = cv2.GaussianBlur(sharp, (0, 0), fine * dice.spread(0.1, 0.45))
        size = (cells.shape[1] * sheet.cell_px[0], cells.shape[0] * sheet.cell_px[1])
        bloom = mask_of(np.asarray(soft * dice.uniform(0.25, 0.85), np.float32))
        sheet.image.paste(colour, sheet.px(-1, -1), bloom.resize(size, Image.Resampling.BILINEAR))


def paint_beams(dice: Dice, sheet: Sheet) -> None:
    half = dice.spread(0.02, 0.25)
    colour = colours.yellow(dice) if dice.chance(0.8) else colours.vivid(dice)
    beams = np.zeros((sheet.image.height, sheet.image.width), np.uint8)
    for row, col in sheet.cells("*"):
        seen = list(sight(sheet.grid, row, col))
        rows, cols = [r for r, _ in seen], [c for _, c in seen]
        for box in (
            (min(cols), row + 0.5 - half, max(cols) + 1, row + 0.5 + half),
            (col + 0.5 - half, min(rows), col + 0.5 + half, max(rows) + 1),
        ):
            left, top, right, bottom = (max(0, side) for side in sheet.box_px(box))
            part = beams[top:bottom, left:right]
            part += (~part * 0.6).astype(np.uint8)
    soft = cv2.GaussianBlur(beams, (0, 0), dice.choice([0.3, half * sheet.unit_px * 0.6]))
    mask = cv2.convertScaleAbs(soft, alpha=dice.uniform(0.6, 1.7))
    sheet.image.paste(colour, (0, 0), Image.fromarray(mask))
