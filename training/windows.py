"""Training examples: a window of cells cut from a drawing along a lattice that is a little off."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from akari.vision.find.mesh import cell_steps
from akari.vision.lattice import Lattice, crossings
from akari.vision.outputs import CELL_PX, SYMBOLS, UNREADABLE, Place
from akari.vision.page import Floats, Pixels
from akari.vision.straighten import Pyramid, straighten, straighten_bare
from training.draw import camera, colours, fonts, parts, scanner
from training.draw.contents import paint_contents
from training.draw.dice import Dice
from training.draw.paper import on_desk, wear
from training.draw.positions import VOID
from training.draw.sheet import Sheet
from training.draw.surroundings import repeat_beside, write_prose

IGNORE = -100
"""The label of a cell that has no right answer."""
SLACK = 0.8
"""Cells drawn beyond the window on each side, for the rim and the lattice's error."""
SHARES = {Place.AKARI: 85, Place.OTHER: 8.5, Place.CHAOS: 3.5, Place.OUTSIDE: 4}
TIGHT = {1: 6.5, 0: 2.5, 2: 1, 3: 0.25}
ROOMY = {1: 2.5, 0: 1, 2: 3, 3: 2, 4: 1, 6: 0.7}
"""How many cells of a window lie beyond each side of its grid. Tight windows teach the most
symbols, but alone they would teach that a grid ends where the window does."""
IN_PART = 0.3
"""The share of the hard windows in which a side of the grid is hidden."""
Labels = NDArray[np.int64]


@dataclass(frozen=True)
class Window:
    pixels: Pixels
    symbols: Labels
    places: Labels
    edges: Labels
    opens: Labels
    voids: Labels
    offsets: Floats
    """NaN where a cell has none."""


def sheet_for(
    dice: Dice, side: int, paper: bool, cell_px: tuple[int, int] = (13, 40), roomy: bool = False
) -> tuple[Sheet, int, int]:
    """A blank sheet that just covers a window, and the grid's row and column at its top left."""
    spans = []
    for _ in range(2):
        before, after = (dice.pick(ROOMY if roomy else TIGHT) for _ in range(2))
        if side - before - after < 3:
            before = after = 1
        hidden = [0 if ring else dice.choice([0, 1, 1, 1]) for ring in (before, after)]
        spans.append((before - hidden[0], side - before - after + sum(hidden), after - hidden[1]))
    (top, rows, bottom), (left, cols, right) = spans
    least, most = cell_px
    px = dice.randint(most * 2 // 3, most) if paper else round(dice.spread(least - 0.5, most))
    if not paper and dice.hard(0.35):  # Small digits and icons need large cells.
        px = dice.randint(28, 46)
    tall = round(px * dice.uniform(1, 1.5)) if dice.chance(0.08) else px
    if not paper and dice.hard(0.06):
        tall = round(px * dice.uniform(1.2, 1.9))
    margins = (left + SLACK, top + SLACK, right + SLACK, bottom + SLACK)
    return (
        Sheet.blank(rows, cols, (px, tall) if dice.chance(0.7) else (tall, px), margins, paper),
        -top,
        -left,
    )


def lattice_error(dice: Dice, side: int) -> Floats:
    """How far each crossing is off, in cells: mostly a little, sometimes growing to one side."""
    size = dice.pick({0.015: 5, 0.04: 3, 0.09: 1.5, 0.17: 1})
    knots = dice.arrays.normal(0, size, (dice.randint(2, 3), dice.randint(2, 3), 2))
    error = cv2.resize(knots, (side + 1, side + 1), interpolation=cv2.INTER_CUBIC).astype(float)
    error += dice.arrays.normal(0, size / 2, 2) + dice.arrays.normal(0, 0.008, error.shape)
    return np.asarray(np.clip(error, -0.42, 0.42), np.float32)


def shoot(
    dice: Dice, sheet: Sheet, pixels: Pixels, mesh: Floats, least_px: float, blur: float
) -> tuple[Pixels, Floats]:
    """The sheet as a screenshot, scan or photo, and where `mesh` lies in that."""
    way = dice.pick(
        {"photo": 80, "scan": 12, "file": 8} if sheet.paper else {"file": 70, "photo": 30}
    )
    if sheet.firm:
        way, pixels = "filtered", scanner.black_and_white(dice, pixels, sheet.unit_px)
    elif way == "photo":
        if sheet.paper and dice.chance(0.15):
            camera.stain(dice, pixels, sheet.unit_px)
        if sheet.paper and dice.chance(0.15):
            pixels = camera.dust(dice, pixels, dice.randint(1, 20))
        pixels = camera.photograph(dice, pixels, not sheet.paper, sheet.unit_px, blur)
    elif sheet.paper and way == "file" and sheet.unit_px > 30 and dice.chance(0.2):
        pixels = camera.e_ink(dice, pixels)
    if dice.chance(0.55 if way == "photo" else 0.3):
        least = min(1, least_px / sheet.unit_px)
        zoom = dice.uniform(least, 1 if sheet.unit_px > 24 else 1.4)
        squash = dice.uniform(min(1, max(0.55, least / zoom)), 1) if way == "photo" else 1
        height, width = pixels.shape[:2]
        size = (round(width * zoom), round(height * zoom * squash))
        method = (
            cv2.INTER_AREA
            if zoom * squash < 0.6
            else dice.choice([cv2.INTER_LINEAR, cv2.INTER_CUBIC])
        )
        pixels = np.asarray(cv2.resize(pixels, size, interpolation=method), np.uint8)
        mesh = mesh * np.array([size[0] / width, size[1] / height], np.float32)
    if way == "photo":
        pixels = camera.noise(dice, pixels)
        if sheet.paper and dice.hard(0.12):
            pixels = scanner.enhance(dice, pixels, float(np.linalg.norm(mesh[1, 0] - mesh[0, 0])))
    elif way == "scan":
        pixels = camera.scan(dice, pixels)
        if not sheet.cells("*x") and sheet.place == Place.AKARI and dice.chance(0.3):
            pixels = camera.bilevel(dice, pixels)
    if way == "file" and dice.chance(0.12):
        return camera.smear(dice, pixels), mesh
    if dice.chance(0.8 if way == "photo" else 0.3):
        pixels = camera.compress(dice, pixels)
    return pixels, mesh


def recoloured(dice: Dice, pixels: Pixels) -> Pixels:
    """With another gamma, and sometimes with the colours swapped."""
    curve = 255 * np.linspace(0, 1, 256) ** dice.spread(0.75, 1.33)
    pixels = np.asarray(cv2.LUT(pixels, curve.round().astype(np.uint8)), np.uint8)
    return pixels[..., dice.sample(range(3), 3)] if dice.chance(0.2) else pixels


def cover(dice: Dice, sheet: Sheet, pixels: Pixels) -> Pixels:
    """Lay a thumb, a pencil, a caption or blinding glare over the sheet, and return its mask."""
    mask = np.zeros(pixels.shape[:2], np.uint8)
    start = np.array(sheet.px(dice.uniform(0, sheet.cols), dice.uniform(0, sheet.rows)))
    angle = dice.uniform(0, 2 * math.pi)
    thing = dice.pick(
        {"thumb": 2, "pencil": 2, "glare": 1, "sticker": 1, "caption": 0 if sheet.paper else 6}
    )
    length, width = {
        "thumb": (9, 1.8),
        "pencil": (12, 0.7),
        "glare": (1, 1.8),
        "sticker": (0.8, 1.6),
        "caption": (dice.uniform(1, 4), 0.8),
    }[thing]
    angle *= thing != "caption"
    end = start + np.array([math.cos(angle), math.sin(angle)]) * length * sheet.unit_px
    cv2.line(
        mask,
        start.tolist(),
        end.astype(int).tolist(),
        255,
        round(width * dice.uniform(0.6, 1.4) * sheet.unit_px),
    )
    mask = np.asarray(
        cv2.GaussianBlur(mask, (0, 0), sheet.unit_px * (0.15 if thing == "glare" else 0.03)),
        np.uint8,
    )
    skin = colours.mix((245, 200, 175), (95, 60, 40), dice.random())
    colour = {"thumb": skin, "glare": colours.WHITE}.get(thing) or colours.anything(dice)
    shading = 1 + dice.clouds(*sheet.image.size, sheet.unit_px) * (0 if thing == "glare" else 0.07)
    alpha = mask[..., None] / np.float32(255)
    pixels[:] = np.clip(pixels * (1 - alpha) + shading[..., None] * colour * alpha, 0, 255)
    if thing == "caption":
        ink = colours.against(dice, [colour], 120)
        words = " ".join(fonts.word(dice) for _ in range(3))[: round(length * 4)]
        at = (round(start[0]), round(start[1] + 0.15 * sheet.unit_px))
        cv2.putText(pixels, words, at, cv2.FONT_HERSHEY_SIMPLEX, sheet.unit_px / 75, ink)
    return mask


def _cover_corner(dice: Dice, sheet: Sheet, pixels: Pixels) -> Pixels:
    """Lay a dialog or a note over some cells, which must not pass for the outside of a shape."""
    wide, tall = (dice.uniform(1, max(1.2, 0.6 * count)) for count in (sheet.cols, sheet.rows))
    x, y = dice.uniform(-1, sheet.cols - wide + 1), dice.uniform(-1, sheet.rows - tall + 1)
    box = (x - 2 * (x < 0), y - 2 * (y < 0), x + wide, y + tall)
    over, mask = replace(sheet, image=Image.fromarray(pixels)), Image.new("L", sheet.image.size)
    ImageDraw.Draw(mask).rounded_rectangle(sheet.box_px(box), dice.choice([0, 8]), 255)
    colour = colours.against(dice, [sheet.ground], dice.choice([0, 25, 25]))
    parts.lay(dice, over, mask, colour)
    if dice.chance(0.5):
        inner = (box[0] + 0.3, box[1] + 0.3, box[2] - 0.3, box[3] - 0.3)
        write_prose(dice, over, inner, colours.against(dice, [colour], 100), dice.spread(0.3, 1))
    pixels[:] = np.asarray(over.image)
    return np.array(mask)


def _cut(dice: Dice, sheet: Sheet, pixels: Pixels) -> Pixels:
    """End the picture at or across the grid's sides, and return the mask of what is lost."""
    through = dice.chance(0.35)
    gaps = [dice.choice([dice.uniform(-0.02, 0.1), dice.uniform(0, 1), 9]) for _ in range(4)]
    if dice.hard(0.3):  # A board nearly as wide as a phone's screen.
        gaps = [dice.uniform(0, 0.8), 9] * 2
    if through:
        gaps[dice.randrange(4)] = -dice.uniform(0.1, 1.9)
    left, top, right, bottom = sheet.box_px(
        (-gaps[0], -gaps[1], sheet.cols + gaps[2], sheet.rows + gaps[3])
    )
    kept = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    if through and sheet.paper:
        kept += dice.arrays.normal(0, sheet.unit_px, (4, 2)).astype(int)
    mask = np.full(pixels.shape[:2], 255, np.uint8)
    cv2.fillPoly(mask, [kept], 0)
    pixels[mask > 0] = cv2.mean(pixels, 255 - mask)[:3]
    return mask


def _sides_at_edge(sheet: Sheet, lost: Pixels) -> list[bool]:
    """Top, right, bottom, left. The blank beyond a picture looks like a cover, but need not be."""
    strips = (np.maximum(sheet.box_px(sheet.beside(k, 0, 0.25, 0)), 0) for k in (1, 2, 3, 0))
    areas = (lost[top:bottom, left:right] for left, top, right, bottom in strips)
    return [bool(area.sum() > 0.2 * 255 * area.size) for area in areas]


def shares(sheet: Sheet, mask: Pixels, top: int, left: int, side: int) -> Floats:
    """How much of each cell of the window the mask covers."""
    x0, y0, x1, y1 = sheet.box_px((left, top, left + side, top + side))
    return np.asarray(
        cv2.resize(mask[y0:y1, x0:x1], (side, side), interpolation=cv2.INTER_AREA) / 255, np.float32
    )


def _wrong_lattice(dice: Dice, side: int) -> Floats:
    """A mesh that a finder could mistake for the board's: squeezed, stretched or turned."""
    off = dice.choice([dice.uniform(0.3, 0.62), dice.uniform(1.4, 1.7), 0.5, 2])
    step = dice.choice([
        [[off, 0], [0, 1]], [[1, 0], [0, off]], [[off, 0], [0, 1]], [[1, 0], [0, off]],
        [[off, 0], [0, off]], [[off, 0], [0, off]], [[0.5, 0], [0, 0.5]],
        [[1, 1], [-1, 1]], [[1, 0], [1, 1]], [[0.5, 0.5], [-0.5, 0.5]],
    ])  # fmt: skip
    mesh = (crossings(side, side) - side // 2) @ np.array(step) + side // 2
    return np.asarray(mesh + dice.choice([0, 0, 0.5]), np.float32)


def _slip(dice: Dice, side: int) -> Floats:
    """The error of a lattice that loses the lines beyond a fold, or gains or drops a whole one."""
    angle = dice.choice([dice.uniform(0, 2 * math.pi), dice.randrange(4) * math.pi / 2])
    way = np.array([math.cos(angle), math.sin(angle)])
    beyond = ((crossings(side, side) - side / 2) @ way - dice.uniform(-1, side / 3)).clip(0)
    if dice.chance(0.5):
        return np.asarray(beyond[..., None] * dice.arrays.normal(0, 0.2, 2), np.float32)
    line = np.round(way * 0.7 / np.abs(way).max()) * dice.choice([1, 1, -1])
    return np.asarray((beyond / dice.uniform(1, 3)).clip(0, 1)[..., None] * line, np.float32)


def _mesh(dice: Dice, sheet: Sheet, side: int) -> Floats:
    """The lattice along which a window is cut, in true cells from the window's top left."""
    mesh = _wrong_lattice(dice, side) if dice.chance(0.035) else crossings(side, side)
    mesh += lattice_error(dice, side)
    if sheet.by_hand and not sheet.ruled:  # Lines drawn freehand are unevenly spaced.
        uneven = dice.arrays.normal(0, dice.uniform(0, 0.07), (2, side + 1))
        mesh += np.dstack(np.meshgrid(*uneven))
    elif not sheet.paper and dice.hard(0.08):  # A table's columns are as wide as their contents.
        mesh[..., 0] += dice.arrays.normal(0, dice.uniform(0.03, 0.13), side + 1)
    return mesh + _slip(dice, side) if dice.chance(0.11) else mesh


def _truth(sheet: Sheet, lattice: Lattice, pixels: Pixels) -> Window:
    """The labels of the cells of `lattice`, which is in cells from the grid's top left."""
    centres, (width, height) = lattice.centres, sheet.image.size
    (x, y), (cols, rows) = (
        centres.transpose(2, 0, 1),
        np.floor(centres).astype(int).transpose(2, 0, 1),
    )
    offsets = np.asarray(np.floor(centres) + 0.5 - centres, np.float32)
    warped = np.abs(cell_steps(lattice) - np.eye(2)).max(axis=(2, 3))
    off = np.maximum(np.abs(offsets).max(axis=2), warped * 1.05)
    on_grid = (rows >= 0) & (rows < sheet.rows) & (cols >= 0) & (cols < sheet.cols)
    places = np.where(on_grid, sheet.place, Place.OUTSIDE)
    if sheet.place != Place.OUTSIDE:
        places[on_grid & (off > 0.38)] = Place.ASTRAY
    drawn = ((sheet.to_px(centres) > 0) & (sheet.to_px(centres) < (width, height))).all(axis=2)
    for x0, y0, x1, y1 in sheet.neighbours:  # As much a grid as this one, but none of its cells.
        drawn &= on_grid | (x < x0 - 0.3) | (x > x1 + 0.3) | (y < y0 - 0.3) | (y > y1 + 0.3)
    places[~drawn] = IGNORE
    fitted = (places > Place.OUTSIDE) & (places != Place.ASTRAY)
    symbols, legible = np.full(places.shape, IGNORE), (places == Place.AKARI) & (off < 0.26)
    known = np.array([[SYMBOLS.index(s) for s in row.replace(VOID, "#")] for row in sheet.grid])
    symbols[legible] = known[rows[legible], cols[legible]]
    void = np.zeros(places.shape, bool)
    void[on_grid] = (
        np.array([list(row) for row in sheet.grid])[rows[on_grid], cols[on_grid]] == VOID
    )
    places[void & (places == Place.ASTRAY)] = IGNORE
    depths = np.dstack([rows, sheet.cols - 1 - cols, sheet.rows - 1 - rows, cols])
    edges = np.where(fitted[..., None], depths == 0, IGNORE)
    # The lines before and beyond the last are taught too: one that is half hidden may be either.
    is_open = [side == sheet.open_side for side in (1, 2, 3, 0)]
    opens = np.full(depths.shape, IGNORE)
    if sheet.place != Place.OUTSIDE:
        alongside = np.minimum(np.roll(depths, 1, 2), np.roll(depths, -1, 2)) >= 0
        taught = (drawn & (off <= 0.38) & ~void)[..., None] & alongside & (np.abs(depths) <= 1)
        opens = np.where(taught, is_open, IGNORE)
    offsets[~fitted | void] = np.nan
    return Window(pixels, symbols, places, edges, opens, np.where(fitted, void, IGNORE), offsets)


def _painted(dice: Dice, sheet: Sheet, in_view: list[int]) -> Sheet:
    """The sheet with a grid on it, of which one of the sides `in_view` may be hidden."""
    sheet.firm = sheet.paper and dice.hard(0.18)
    if in_view and dice.hard(IN_PART):
        side, lines = dice.choice(in_view), dice.randint(1, 3)
        whole = sheet.extended(side, lines)
        paint_contents(dice, whole, SHARES | {Place.OUTSIDE: 0})
        sheet = parts.hide(dice, whole, side, lines)
    else:
        paint_contents(dice, sheet, SHARES)
        if sheet.place != Place.OUTSIDE and not sheet.by_hand and dice.chance(0.09):
            repeat_beside(dice, sheet)
    if sheet.paper and not sheet.firm:
        wear(dice, sheet, 0.25)
    if sheet.paper and dice.hard(0.6 if sheet.by_hand else 0.1):
        on_desk(dice, sheet)
    return sheet


def draw_window(dice: Dice, side: int, roomy: bool = False) -> Window:
    sheet, top, left = sheet_for(dice, side, paper=dice.chance(0.42), roomy=roomy)
    rings = (-left, -top, left + side - sheet.cols, top + side - sheet.rows)
    sheet = _painted(dice, sheet, [k for k, ring in enumerate(rings) if ring > 0])
    lattice = Lattice(_mesh(dice, sheet, side) + np.array([left, top], np.float32))
    window = _truth(sheet, lattice, np.array(sheet.image))
    mesh_px = sheet.to_px(lattice.points)
    chances = {
        cover: 0.06 if sheet.paper else 0.025,
        _cover_corner: 0.035 * dice.advanced,
        _cut: 0.16 + 0.06 * dice.advanced,
    }
    for spoil, chance in chances.items():
        if dice.chance(chance):
            mask = spoil(dice, sheet, window.pixels)
            lost = straighten_bare(Pyramid(np.dstack([mask] * 3)), mesh_px, 6)[..., 0]
            lost, known = (
                lost.reshape(side, 6, side, 6).mean((1, 3)) / 255,
                window.symbols != IGNORE,
            )
            window.symbols[known & (lost > 0.3)] = IGNORE
            window.symbols[known & (lost > 0.55) & (window.voids != 1)] = SYMBOLS.index(UNREADABLE)
            if spoil is _cut:
                window.places[(lost > 0.8) & (window.places != Place.OUTSIDE)] = IGNORE
                window.edges[lost > 0.3], window.offsets[lost > 0.8] = IGNORE, np.nan
                window.opens[..., _sides_at_edge(sheet, mask)] = IGNORE
            else:
                window.opens[lost > 0.3] = IGNORE
            window.voids[(lost > 0.3) & (window.voids == 1)] = IGNORE
    # Pencil dots and a screen's fine detail must survive, or the labels would be lies.
    fine = sheet.by_hand or sheet.cells("x")
    least_px, blur = (14, 0.5) if not sheet.paper else (20, 0.65) if fine else (13, 1)
    pixels, mesh_px = shoot(dice, sheet, window.pixels, mesh_px, least_px, blur)
    return replace(window, pixels=straighten(Pyramid(pixels), mesh_px, CELL_PX))
