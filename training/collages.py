"""Training examples for the proposer: small pictures of sheets at any size, angle and spacing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from akari.vision.find import heatmap
from akari.vision.lattice import crossings
from akari.vision.outputs import Place
from akari.vision.page import Floats, Pixels
from training.draw import camera, colours
from training.draw.contents import paint_contents
from training.draw.dice import Dice
from training.draw.handwriting import Hand, draw_rays, write_position
from training.draw.palette import print_palette, screen_palette
from training.draw.patterns import random_pattern
from training.draw.positions import VOID, random_position
from training.draw.sheet import Box, Sheet, mask_of
from training.draw.surroundings import show_through, slanted_prose, write_prose
from training.plain import Plain, plain_sheet

SIDE_PX = 160
POINTS = SIDE_PX // heatmap.HEAT_STRIDE_PX
SHARES = {Place.AKARI: 70, Place.OTHER: 14, Place.CHAOS: 8, Place.OUTSIDE: 8}
SPOT = 0.19
"""The radius, in cells, of the heat around a cell's centre."""


@dataclass(frozen=True)
class Collage:
    """The truth is given at every point of the heat map."""

    pixels: Pixels
    places: NDArray[np.int64]
    """What lies there; -1 on a grid whose cells are not known."""
    heat: Floats
    steps: NDArray[np.complex64]
    """(POINTS, POINTS, 2): to the next column and the next row, in pixels."""


def draw_sheet(dice: Dice) -> Sheet:
    rows = round(dice.spread(3.5, 15))
    cols = rows if dice.chance(0.6) else round(dice.spread(3.5, 15))
    left, top, right, bottom = (dice.spread(0.3, 4) for _ in range(4))
    paper = dice.chance(0.5)
    px = dice.randint(24, 34) if paper else dice.randint(16, 36)
    if dice.hard(0.12):
        return _with_bold_rays(dice, rows, cols, px, (left, top, right, bottom))
    sheet = Sheet.blank(rows, cols, (px, px), (left, top, right, bottom), paper)
    paint_contents(dice, sheet, SHARES)
    if paper and dice.chance(0.2):
        show_through(dice, sheet)
    return sheet


def _with_bold_rays(dice: Dice, rows: int, cols: int, px: int, margins: Box) -> Sheet:
    """At the proposer's size hairlines all but vanish, and a pen's rays make the plainer grid."""
    palette = dice.choice([print_palette(dice, False), screen_palette(dice)])
    line = colours.mix(palette.floor, palette.wall, dice.spread(0.04, 0.4))
    style = Plain(palette.floor, palette.floor, palette.wall, palette.floor, line)
    grid = random_position(dice, rows, cols, played=1)
    sheet = plain_sheet(grid, px, style, margins, played=False)
    sheet.place, sheet.paper = Place.AKARI, dice.chance(0.7)
    hand = Hand.on_glass(dice, sheet, [palette.floor])
    hand.thickness = max(1, round(dice.uniform(0.04, 0.13) * px))
    draw_rays(hand)
    write_position(hand)
    return sheet


def _wallpaper(dice: Dice) -> Floats:
    """Squared paper, a tablecloth or dots: as regular as a board, but with nothing in any cell."""
    pitch, angle = dice.spread(3, 24), dice.choice([0, 0, 45, dice.uniform(0, 90)])
    view = cv2.getRotationMatrix2D((dice.uniform(0, SIDE_PX), 0), angle, 1 / pitch)
    cells = cv2.transform(crossings(2 * SIDE_PX - 1, 2 * SIDE_PX - 1) / 2, view)
    x, y = cells[..., 0], cells[..., 1]
    bands = x // 1 % 2 + y // 1 % 2
    lines = np.minimum(x % 1, y % 1) < dice.uniform(0.5 / pitch, 0.25)
    dots = np.hypot(x % 1 - 0.5, y % 1 - 0.5) < dice.uniform(0.1, 0.4)
    (ink,) = dice.choices([lines, bands % 2, bands / 2, dots], [3, 1.5, 1.5, 1])
    smooth = cv2.resize(ink.astype(np.float32), (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_AREA)
    return np.asarray(smooth * dice.spread(0.1, 1), np.float32)


def _backdrop(dice: Dice, straight: bool) -> Pixels:
    """A desk, a page of text, a wallpaper or the panels of a screen."""
    sheet = Sheet.blank(1, 1, (10, 10), (0, 0, SIDE_PX / 10 - 1, SIDE_PX / 10 - 1), paper=True)
    ground = dice.choice([colours.WHITE, colours.shade(dice, 200, 255), colours.anything(dice)])
    sheet.image.paste(ground, (0, 0, SIDE_PX, SIDE_PX))
    if dice.chance(0.3):
        pattern = dice.clouds(SIDE_PX, SIDE_PX, dice.spread(1.5, 60))
        if dice.chance(0.5):
            pattern = random_pattern(dice, SIDE_PX, SIDE_PX, dice.spread(10, 200))
        sheet.image.paste(colours.anything(dice), (0, 0), mask_of(pattern * 0.25 + 0.3))
    elif dice.chance(0.4):
        sheet.image.paste(colours.against(dice, [ground], 90), (0, 0), mask_of(_wallpaper(dice)))
    if not straight and dice.chance(0.45):
        text = slanted_prose(dice, sheet.image.size, dice.spread(3, 45))
        sheet.image.paste(colours.against(dice, [ground], 120), (0, 0), text)
    for _ in range(dice.randint(0, 5)):
        left, top = dice.uniform(-4, 14), dice.uniform(-4, 14)
        box = (left, top, left + dice.spread(1, 20), top + dice.spread(0.5, 20))
        if dice.chance(0.5):
            write_prose(dice, sheet, box, colours.against(dice, [ground], 90), dice.spread(0.3, 3))
        else:
            sheet.fill(box, colours.anything(dice))
    return np.array(sheet.image)


def _view(dice: Dice, pitch: float, straight: bool) -> Floats:
    """For each point of the heat map, its place in cells from the middle of a board."""
    points = (crossings(POINTS - 1, POINTS - 1) + 0.5) * heatmap.HEAT_STRIDE_PX
    points -= np.array([dice.uniform(0.15, 0.85) * SIDE_PX for _ in range(2)], np.float32)
    oblong = dice.spread(0.8, 1.25) if dice.chance(0.15) else 1
    view = np.diag([oblong, 1 / oblong, pitch])
    if not straight:
        roll = dice.choice([dice.gauss(0, 7), dice.uniform(0, 360)]) + 90 * dice.randrange(4)
        lean, squash = dice.uniform(0, 180), 1 + 0.62 * dice.random() ** 2
        turns = [
            np.vstack([cv2.getRotationMatrix2D((0, 0), a, 1), [0, 0, 1]])
            for a in (roll - lean, lean)
        ]
        tilt = np.diag([squash, 1 / squash, 1])
        tilt[2, 0] = dice.uniform(-1, 1) * min(0.72, 2.5 * (squash - 0.97)) / SIDE_PX
        view = view @ turns[0] @ tilt @ turns[1]
        knots = dice.arrays.normal(0, dice.choice([0, 0.12, 0.3]) * min(pitch, 14), (4, 4, 2))
        points += cv2.resize(knots, (POINTS, POINTS), interpolation=cv2.INTER_CUBIC)
    return np.asarray(cv2.perspectiveTransform(points, view), np.float32)


def _lay(dice: Dice, collage: Collage, sheet: Sheet, straight: bool) -> None:
    """Lay the sheet on the collage, or else copies of its board in rows and columns."""
    pitch = dice.pick({dice.spread(6, 22): 6, dice.spread(1.5, 6): 2.2, dice.spread(22, 60): 1.2})
    size = np.array([sheet.cols, sheet.rows], np.float32)
    cells = _view(dice, pitch, straight) + size / 2
    across, down = (np.gradient(cells, heatmap.HEAT_STRIDE_PX, axis=axis) for axis in (1, 0))
    area = across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0]
    steps = np.dstack([down[..., 1] - 1j * across[..., 1], 1j * across[..., 0] - down[..., 0]])
    dense = cv2.resize(cells, (SIDE_PX, SIDE_PX))
    low = -np.array(sheet.origin_px, np.float32) / sheet.unit_px
    high = low + np.array(sheet.image.size, np.float32) / sheet.unit_px
    if dice.chance(0.3):  # With no gap, the copies make one large board.
        gap = min(
            dice.choice([0, 0, 1, dice.uniform(0.15, 2)]), -2 * low.max(), 2 * (high - size).min()
        )
        low = -gap / 2 - np.array([dice.randint(0, 2), dice.randint(0, 2)]) * (size + gap)
        high = size + gap / 2 + np.array([dice.randint(0, 2), dice.randint(0, 2)]) * (size + gap)
        shown, covered = (((at > low) & (at < high)).all(axis=2) for at in (dense, cells))
        dense, cells = ((at + gap / 2) % (size + gap) - gap / 2 for at in (dense, cells))
    else:
        shown, covered = (((at > low) & (at < high)).all(axis=2) for at in (dense, cells))
    shrink = max(1, int(sheet.unit_px / pitch / dice.uniform(1, 1.4)))
    source = np.asarray(sheet.image.reduce(shrink))
    places = (sheet.to_px(np.asarray(dense, np.float32)) / shrink - 0.5).astype(np.float32)
    laid = cv2.remap(source, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    cv2.copyTo(laid, shown.astype(np.uint8), collage.pixels)
    collage.places[covered] = Place.OUTSIDE
    x, y = cells[..., 0], cells[..., 1]
    for left, top, right, bottom in sheet.neighbours:
        collage.places[covered & (x > left) & (x < right) & (y > top) & (y < bottom)] = -1
    inside = covered & (x > 0) & (x < sheet.cols) & (y > 0) & (y < sheet.rows)
    for row, col in sheet.cells(VOID):
        inside &= (x // 1 != col) | (y // 1 != row)
    collage.places[inside] = sheet.place
    heat = np.exp(((x % 1 - 0.5) ** 2 + (y % 1 - 0.5) ** 2) / (-2 * SPOT**2))
    np.copyto(collage.heat, heat, where=inside)
    np.copyto(collage.steps, steps / area[..., None], where=inside[..., None], casting="same_kind")


def draw_collage(dice: Dice, sheets: Sequence[Sheet]) -> Collage:
    shape, straight = (POINTS, POINTS), dice.chance(0.36)
    steps = np.broadcast_to(np.array([1, 1j], np.complex64), (*shape, 2)).copy()
    collage = Collage(
        _backdrop(dice, straight), np.zeros(shape, np.int64), np.zeros(shape, np.float32), steps
    )
    sheet = dice.choice(sheets)
    for _ in range(dice.pick({0: 0.6, 1: 6, 2: 3})):
        sheet = dice.choice(sheets)
        _lay(dice, collage, sheet, straight)
    pixels = collage.pixels
    if not straight and dice.chance(0.9):
        screen = not sheet.paper and dice.chance(0.5)
        pixels = camera.noise(
            dice, camera.photograph(dice, pixels, screen, math.sqrt(SIDE_PX), 0.9)
        )
    if dice.chance(0.15):
        pixels = camera.compress(dice, pixels)
    collage.pixels[:] = pixels
    return collage
