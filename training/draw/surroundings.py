"""What lies around a board: margins, text, buttons, labels, frames and other boards."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np
from PIL import Image, ImageChops, ImageDraw

from training.draw import colours, fonts
from training.draw.akari_board import paint_akari
from training.draw.colours import Colour
from training.draw.dice import Dice
from training.draw.notepaper import paint_notepaper
from training.draw.other_grids import paint_other_grid
from training.draw.patterns import random_pattern
from training.draw.positions import random_position
from training.draw.sheet import FAR, Box, Sheet, mask_of, round_box


def write_prose(dice: Dice, sheet: Sheet, box: Box, ink: Colour, line_height: float) -> None:
    left, top, right, bottom = sheet.box_px(box)
    left, top = max(0, left), max(0, top)
    width, height = min(right, sheet.image.width) - left, min(bottom, sheet.image.height) - top
    if width > 0 and height > 0:
        block = fonts.prose(dice.randrange(16))
        zoom = max(line_height * sheet.unit_px / 24, width / block.width, height / block.height)
        part = (0, 0, min(block.width, width / zoom), min(block.height, height / zoom))
        sheet.image.paste(
            ink, (left, top), block.resize((width, height), Image.Resampling.BILINEAR, part)
        )


def draw_buttons(dice: Dice, sheet: Sheet, side: int, gap: float) -> None:
    left, top, right, bottom = sheet.beside(side, gap, dice.uniform(0.5, 1.3), 0)
    face, font = colours.anything(dice), fonts.any_font(dice)
    ink, length, space = (
        colours.against(dice, [face], 100),
        dice.uniform(0.7, 3),
        dice.uniform(0.05, 0.4),
    )
    at, radius = dice.uniform(-0.5, 1), dice.choice([0, dice.uniform(0, 0.6)]) * sheet.unit_px
    while at < (sheet.cols if side % 2 else sheet.rows):
        box = (at, top, at + length, bottom) if side % 2 else (left, at, right, at + length / 2)
        round_box(sheet.image, sheet.box_px(box), radius, face, colours.mix(face, ink, 0.4), 1)
        label = fonts.lettering(
            font, dice.choice(["New", "Undo", "1", "3", "?", "OK", "+"]), sheet.unit_px * 0.3
        )
        sheet.stamp((box[0] + box[2]) / 2, (box[1] + box[3]) / 2, label, ink)
        at += space + (length if side % 2 else length / 2)


def _toolbar(dice: Dice, sheet: Sheet, side: int) -> None:
    """Wide buttons or a title, flush with the board and about as deep as a row."""
    _, top, _, bottom = sheet.beside(side, dice.choice([0, 0.05]), dice.uniform(0.7, 1.35))
    face, font, count = colours.anything(dice), fonts.any_font(dice), dice.randint(1, 4)
    ink, height = colours.against(dice, [face], 110), dice.uniform(0.25, 0.55)
    width = sheet.cols / count
    for left in (k * width for k in range(count)):
        sheet.fill((left, top, left + width, bottom), face)
        if dice.chance(0.6):
            sheet.outline((left, top, left + width, bottom), ink, 0.02)
        word = dice.choice(
            ["SOLVE", "Check", "RESET", "New game", "Level 3", "Undo", "01:24", "HINT?"]
        )
        sheet.stamp(
            left + width / 2,
            (top + bottom) / 2,
            fonts.lettering(font, word, height * sheet.unit_px),
            ink,
        )


def _status_line(dice: Dice, sheet: Sheet, side: int, ink: Colour) -> None:
    """Small words and ringed icons straight on the ground, close enough to pass for a row."""
    _, top, _, bottom = sheet.beside(side, dice.uniform(0.05, 0.3), dice.uniform(0.5, 1), 0)
    font, y, ringed = fonts.any_font(dice), (top + bottom) / 2, dice.uniform(0, 1.4)
    x, radius = dice.uniform(0.2, 0.8), (bottom - top) * dice.uniform(0.3, 0.45)
    while x < sheet.cols:
        if dice.chance(ringed):
            ring = sheet.box_px((x - radius, y - radius, x + radius, y + radius))
            ImageDraw.Draw(sheet.image).ellipse(ring, None, ink, 1 + sheet.unit_px // 40)
            word = dice.choice("?<>=+iC")
        else:
            word = dice.choice(["Moves: 3", "Time", "Hints 2", "Menu", "Best 0:41"])
        sheet.stamp(x, y, fonts.lettering(font, word, radius * sheet.unit_px * 0.8), ink)
        x += dice.uniform(0.9, 1.9)


def _labels(dice: Dice, sheet: Sheet, side: int, ink: Colour) -> None:
    """A number or letter by each row or column."""
    font, away, first = fonts.any_font(dice), dice.uniform(0.35, 0.7), dice.choice("01Aa")
    height = sheet.unit_px * dice.uniform(0.25, 0.55)
    for k in range(sheet.cols if side % 2 else sheet.rows):
        x, y = [
            (-away, k + 0.5),
            (k + 0.5, -away),
            (sheet.cols + away, k + 0.5),
            (k + 0.5, sheet.rows + away),
        ][side]
        sheet.stamp(x, y, fonts.lettering(font, chr(ord(first) + k % 9), height), ink)


def _headers(dice: Dice, sheet: Sheet) -> None:
    """A spreadsheet's labels: in cells of their own, along the top and the left."""
    face = dice.choice([colours.shade(dice, 195, 250), sheet.ground, colours.anything(dice)])
    ink, gap = colours.against(dice, [face], 80), dice.choice([0, 0, dice.uniform(0.02, 0.07)])
    line, width = colours.mix(face, ink, dice.uniform(0.15, 1)), dice.spread(0.015, 0.05)
    font, height = fonts.any_font(dice), max(5, sheet.unit_px * dice.uniform(0.18, 0.45))
    first, letters = dice.choice([0, 1, 1]), dice.chance(0.6)
    labels = {(-1, row): str(first + row) for row in range(sheet.rows)} | {(-1, -1): ""}
    for col in range(sheet.cols):
        labels[col, -1] = chr(ord("A") + col % 26) if letters else str(first + col)
    for (x, y), label in labels.items():
        box = (x + gap, y + gap, x + 1 - gap, y + 1 - gap)
        sheet.fill(box, face)
        sheet.outline(box, line, width)
        if label:
            sheet.stamp(x + 0.5, y + 0.5, fonts.lettering(font, label, height), ink)


def _neighbour(dice: Dice, sheet: Sheet, side: int) -> None:
    zoom = dice.choice([1, dice.uniform(0.6, 1.3)])
    rows, cols = (2, sheet.cols) if side % 2 else (sheet.rows, 2)
    left, top, _, _ = sheet.beside(side, dice.uniform(0.45, 1.3), 2 * zoom, 0)
    cell_px = (round(sheet.cell_px[0] * zoom), round(sheet.cell_px[1] * zoom))
    other = replace(sheet, origin_px=sheet.px(left, top), cell_px=cell_px, rows=rows, cols=cols)
    sheet.neighbours.append((left, top, left + cols * zoom, top + rows * zoom))
    if dice.chance(0.5):
        paint_other_grid(dice, other)
    else:
        paint_akari(dice, other, random_position(dice, rows, cols, played=0))


def repeat_beside(dice: Dice, sheet: Sheet) -> None:
    """Copies of the painted board close beside it and in line with it, as on a sheet of many."""
    gap = dice.pick({1: 2, dice.uniform(0.12, 0.5): 2, dice.uniform(0.5, 2.1): 2})
    rim = min(0.1, gap / 2)
    board = sheet.image.crop(sheet.box_px((-rim, -rim, sheet.cols + rim, sheet.rows + rim)))
    width, height = sheet.image.size
    for (down, right), (x, y) in {
        (0, 1): (-rim, 0), (0, -1): (sheet.cols + rim, 0),
        (1, 0): (0, -rim), (-1, 0): (0, sheet.rows + rim),
    }.items():  # fmt: skip
        x_px, y_px = sheet.px(x, y)  # The side of the board that its copy turns to it.
        drawn = 0 <= x_px <= width if right else 0 <= y_px <= height
        if drawn and dice.chance(0.75):
            left, top = right * (sheet.cols + gap), down * (sheet.rows + gap)
            between = sheet.beside({-1: 0, 1: 2}[right] if right else 2 + down, rim, FAR, rim)
            sheet.fill(between, sheet.ground)
            sheet.image.paste(board, sheet.px(left - rim, top - rim))
            sheet.neighbours.append((left, top, left + sheet.cols, top + sheet.rows))


def paint_surroundings(dice: Dice, sheet: Sheet) -> None:
    """Call this before the board is painted."""
    if sheet.by_hand:
        paint_notepaper(dice, sheet)
        return
    screens = {
        colours.WHITE: 3,
        colours.shade(dice, 190, 255): 3,
        colours.shade(dice, -20, 70): 3,
        colours.anything(dice): 1,
    }
    sheet.ground = colours.WHITE if sheet.paper and dice.chance(0.9) else dice.pick(screens)
    sheet.image.paste(sheet.ground, (0, 0, *sheet.image.size))
    if not sheet.paper and dice.chance(0.2):
        pattern = random_pattern(dice, *sheet.image.size, sheet.unit_px * dice.spread(0.5, 6))
        sheet.image.paste(colours.anything(dice), (0, 0), mask_of(pattern * 0.3 + 0.3))
    ink = (
        colours.shade(dice, 0, 70, 0.1)
        if sheet.paper
        else colours.against(dice, [sheet.ground], 90)
    )
    for side in range(4):
        gap = dice.spread(0.1, 1.3)
        what = dice.pick(
            {
                "nothing": 9,
                "text": 4,
                "band": 2.5,
                "banner": 1,
                "rule": 1,
                "labels": 1,
                "toolbar": 2.5 * (side % 2 and not sheet.paper),
                "status": 1.5 * (side % 2 and not sheet.paper),
                "grid": 0.6,
                "buttons": 0.1 if sheet.paper else 1.5,
            }
        )
        if what == "text":
            write_prose(
                dice,
                sheet,
                sheet.beside(side, gap, FAR, dice.choice([0, FAR])),
                ink,
                dice.spread(0.3, 1.3),
            )
        elif what in ("band", "banner"):
            colour, depth = colours.anything(dice), dice.choice([FAR, dice.uniform(0.4, 2)])
            clear = 0.25 * dice.advanced  # One that touches the board is a cover.
            box = sheet.beside(
                side,
                clear + (gap if sheet.paper or dice.chance(0.7) else 0),
                depth,
                dice.choice([FAR, FAR, 0.3]),
            )
            sheet.fill(box, colour)
            if what == "banner":
                write_prose(
                    dice, sheet, box, colours.against(dice, [colour], 100), dice.spread(0.5, 1.3)
                )
        elif what == "rule":
            sheet.fill(sheet.beside(side, gap + 0.1, dice.spread(0.02, 0.15)), ink)
        elif what == "toolbar":
            _toolbar(dice, sheet, side)
        elif what == "status":
            _status_line(dice, sheet, side, ink)
        elif what == "labels":
            _labels(dice, sheet, side, ink)
        elif what == "grid":
            _neighbour(dice, sheet, side)
        elif what == "buttons":
            draw_buttons(dice, sheet, side, gap)
    for side in (1, 3):
        if dice.hard(0.35 if sheet.paper else 0.1):  # It ends where the board does, as if cut off.
            depth = dice.choice([dice.spread(0.03, 0.15), dice.spread(0.03, 0.8)])
            colour = dice.choice([ink, colours.vivid(dice)])
            sheet.fill(
                sheet.beside(side, dice.uniform(0.2, 0.8), depth, dice.gauss(0, 0.05)), colour
            )
    if dice.chance(0.25):
        _mount(dice, sheet)
    if dice.chance(0.015 if sheet.paper else 0.09):
        _headers(dice, sheet)


def paint_no_grid(dice: Dice, sheet: Sheet) -> None:
    """Where the grid would be: text at any size and angle, a texture, or nothing."""
    width, height = sheet.image.size
    what = dice.pick({"text": 7, "texture": 2, "nothing": 1})
    ink = colours.against(dice, [sheet.ground], 110)
    if what == "text":
        line_px = sheet.unit_px * dice.spread(0.35, 3)
        sheet.image.paste(sheet.ground, (0, 0, width, height))
        sheet.image.paste(ink, (0, 0), slanted_prose(dice, (width, height), line_px))
    elif what == "texture":
        pattern = random_pattern(dice, width, height, sheet.unit_px * dice.spread(0.5, 8))
        sheet.image.paste(ink, (0, 0), mask_of(pattern * 0.3 + 0.3))


def slanted_prose(dice: Dice, size: tuple[int, int], line_px: float) -> Image.Image:
    """The mask of a page of text, seen at any angle."""
    shrink = max(1, int(24 / line_px))
    block = np.asarray(fonts.prose(dice.randrange(16)).reduce(shrink))
    angle = dice.choice([dice.uniform(0, 360), 90 * dice.randrange(4) + dice.gauss(0, 8)])
    view = cv2.getRotationMatrix2D((dice.uniform(0, 300), 0), angle, line_px * shrink / 24)
    view[0] *= dice.uniform(0.6, 1.2)
    return Image.fromarray(cv2.warpAffine(block, view, size, borderMode=cv2.BORDER_WRAP))


def _mount(dice: Dice, sheet: Sheet) -> None:
    """A second frame or a panel, a little larger than the board."""
    gap = dice.choice([dice.uniform(0.12, 1.2), dice.uniform(0.4, 0.6)])
    box = (-gap, -gap, sheet.cols + gap, sheet.rows + gap)
    if not sheet.paper and dice.chance(0.6):
        sheet.ground = dice.choice([colours.shade(dice, 180, 280), colours.anything(dice)])
        sheet.fill(box, sheet.ground)
    if dice.chance(0.7):
        sheet.outline(box, colours.against(dice, [sheet.ground], 60), dice.spread(0.02, 0.1))


def show_through(dice: Dice, sheet: Sheet) -> None:
    """The other side of thin paper, mirrored and faint: text, or another puzzle."""
    if dice.chance(0.5):
        back = ImageChops.invert(sheet.image.convert("L"))
        back = ImageChops.offset(back, dice.randrange(back.width), dice.randrange(back.height))
    else:
        back = fonts.prose(dice.randrange(16))
        side = dice.uniform(180, back.width)
        back = back.resize(sheet.image.size, Image.Resampling.BILINEAR, (0, 0, side, side))
    strength = dice.uniform(0.03, 0.15)
    back = back.transpose(Image.Transpose.FLIP_LEFT_RIGHT).point(lambda v: round(v * strength))
    sheet.image.paste((30, 30, 30), (0, 0), back)
