"""Paint an Akari position on a sheet, in a random style of print or screen."""

from __future__ import annotations

from collections import Counter

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from training.draw import colours, fonts, icons
from training.draw.colours import BLACK, RED, WHITE, Colour, mix
from training.draw.copied import copy_by_hand
from training.draw.dice import Dice
from training.draw.handwriting import Hand, write_position
from training.draw.lighting import glow, tinted_cells
from training.draw.palette import Palette, print_palette, screen_palette
from training.draw.patterns import random_pattern
from training.draw.positions import OPEN, VOID, WALLS, Cell, sight
from training.draw.ruling import frame, random_ruling, rule
from training.draw.shapes import cut_out
from training.draw.sheet import Sheet, mask_of, round_box
from training.draw.skins import paint_skin
from training.draw.stamped import stamp_position
from training.draw.tokens import paint_tokens

WALL_SIGNS = "BBBBB###XW"
"""What some programs write on a wall that has no clue."""


def paint_akari(dice: Dice, sheet: Sheet, grid: list[str], assorted: bool = False) -> None:
    sheet.grid = grid
    ground = sheet.image.copy() if sheet.cells(VOID) else None
    if sheet.by_hand:
        copy_by_hand(dice, sheet)
        if ground:
            cut_out(dice, sheet, ground, None)
        return
    palette = print_palette(dice, sheet.firm) if sheet.paper else screen_palette(dice)
    styles = {"lines": 46, "tiles": 13, "checks": 6, "skin": 35, "tokens": 13 * dice.advanced}
    build = dice.pick({"lines": 96, "tiles": 4} if sheet.paper else styles)
    build = "lines" if sheet.patterned else build
    written = dice.chance(0.88 if sheet.paper else 0.12) or dice.hard(0.1)
    bulbs = [] if written else sheet.cells("*")
    light = Counter(cell for bulb in bulbs for cell in sight(grid, *bulb))
    clues = {cell: dice.choice(palette.clues) for cell in sheet.cells("01234?")}
    floors = _floor_colours(dice, sheet, palette, light, checked=build == "checks")
    tints = tinted_cells(dice, sheet, palette) if not sheet.paper and dice.hard(0.4) else {}
    floors |= tints
    walls = {cell: clues.get(cell, (palette.wall,))[0] for cell in sheet.cells(WALLS)}
    if walls and not sheet.paper and dice.chance(0.06):
        hover = dice.choice(list(walls))
        walls[hover] = mix(walls[hover], palette.floor, dice.uniform(0.05, 0.22))
    face = 1.0
    if build == "skin":
        paint_skin(dice, sheet, palette, walls, light, tints)
    elif build == "tokens":
        face, tints = paint_tokens(dice, sheet, palette, floors, walls), floors
    elif build == "tiles":
        paint_tiles(dice, sheet, floors | walls, palette)
    else:
        _paint_ruled(dice, sheet, floors, walls, palette, lines=build == "lines")
    if light and palette.lit != palette.floor and dice.hard(0.22):
        glow(dice, sheet, list(light), palette.lit)
    edge = None
    if dice.chance(0.7 if sheet.paper else 0.4):
        edge = dice.choice([palette.wall, palette.line, colours.anything(dice)])
        edge = palette.wall if sheet.paper else edge
    if ground:
        cut_out(dice, sheet, ground, edge)
    elif edge:
        frame(dice, sheet, edge)
    if assorted and face == 1:
        _write_assorted_clues(dice, sheet, palette, clues)
    else:
        _write_clues(dice, sheet, palette, clues, face)
    if written and sheet.paper and dice.chance(0.9):
        write_position(Hand(dice, sheet))
    elif written:
        write_position(Hand.on_glass(dice, sheet, [palette.floor]))
    else:
        stamp_position(dice, sheet, palette, light, tints)


def _floor_colours(
    dice: Dice, sheet: Sheet, palette: Palette, light: Counter[Cell], checked: bool
) -> dict[Cell, Colour]:
    deeper = mix(palette.lit, (255, 190, 0), dice.uniform(0.1, 0.4))
    twice = deeper if palette.lit != palette.floor and dice.chance(0.1) else palette.lit
    own = dice.pick({"none": 8, "bulb": 1.2, "clash": 0.8}) if not sheet.paper else "none"
    away = WHITE if colours.brightness(palette.floor) < 40 else BLACK
    check = dice.uniform(0.035, 0.17) if checked or dice.chance(0.03) else 0
    floors = {}
    for row, col in sheet.cells(OPEN):
        colour = (palette.floor, palette.lit, twice)[min(2, light[row, col])]
        if sheet.grid[row][col] == "*" and own == "bulb":
            colour = deeper
        elif sheet.grid[row][col] == "*" and own == "clash" and light[row, col] > 1:
            colour = mix(colour, RED, 0.55)
        floors[row, col] = mix(colour, away, check) if (row + col) % 2 else colour
    if floors and not sheet.paper and dice.chance(0.15):
        hover = dice.choice(list(floors))
        tint = dice.choice([BLACK, WHITE, (80, 150, 255)])
        hovered = mix(floors[hover], tint, dice.uniform(0.08, 0.25))
        if colours.distance(hovered, palette.wall) > 2 * colours.distance(hovered, floors[hover]):
            floors[hover] = hovered
    return floors


def paint_tiles(dice: Dice, sheet: Sheet, fills: dict[Cell, Colour], palette: Palette) -> None:
    """Cells as separate tiles with gutters between: square or round; flat, outlined or bevelled."""
    outlined, bevel = dice.chance(0.35), dice.chance(0.2)
    gutter = sheet.ground if dice.chance(0.7) else palette.line
    if not outlined and colours.distance(gutter, palette.floor) < 14:
        gutter = colours.against(dice, [palette.floor], 30)
    gap, radius = dice.spread(0.02, 0.11), dice.choice([0, dice.uniform(0.03, 0.22)])
    if not bevel and dice.chance(0.17):
        radius = min(0.49 - gap, dice.uniform(0.22, 0.7))
    sheet.fill((-gap, -gap, sheet.cols + gap, sheet.rows + gap), gutter)
    width, height = (3 * side for side in sheet.cell_px)
    box = (gap * width, gap * height, (1 - gap) * width - 1, (1 - gap) * height - 1)
    edge_px, tiles = max(2, round(dice.spread(0.015, 0.06) * width)), {}
    glossy, shine = dice.chance(0.12), dice.uniform(0.1, 0.35)
    gloss = (
        Image.linear_gradient("L").point(lambda v: round((255 - v) * shine)).resize((width, height))
    )
    for colour in dict.fromkeys(fills.values()):
        tile = Image.new("RGB", (width, height), gutter)
        round_box(tile, box, radius * width, colour, palette.line, edge_px if outlined else 0)
        if bevel:
            pen = ImageDraw.Draw(tile)
            left, top, right, bottom = box
            pen.line([left, bottom, left, top, right, top], mix(colour, WHITE, 0.4), edge_px * 2)
            pen.line(
                [left, bottom, right, bottom, right, top], mix(colour, BLACK, 0.4), edge_px * 2
            )
        if glossy:
            tile.paste(WHITE, (0, 0), gloss)
        tiles[colour] = tile.reduce(3)
    for (row, col), colour in fills.items():
        sheet.image.paste(tiles[colour], sheet.px(col, row))


def _paint_ruled(
    dice: Dice,
    sheet: Sheet,
    floors: dict[Cell, Colour],
    walls: dict[Cell, Colour],
    palette: Palette,
    lines: bool,
) -> None:
    sheet.fill((0, 0, sheet.cols, sheet.rows), palette.floor)
    for (row, col), colour in floors.items():
        sheet.fill((col, row, col + 1, row + 1), colour)
    if not sheet.paper and dice.chance(0.06):
        _texture(dice, sheet, list(floors), "mottled", palette.wall, 0.25)
    if not sheet.paper and dice.hard(0.08):  # A picture behind the board shows through the floor.
        pattern = random_pattern(dice, *sheet.image.size, sheet.unit_px * dice.spread(0.7, 8))
        veil = mask_of((pattern * 0.4 + 0.5).clip(0, 1) * dice.uniform(0.1, 0.35))
        sheet.image.paste(colours.anything(dice), (0, 0), veil)
    ruling, lines_on_top = random_ruling(dice, sheet, palette.line), dice.chance(0.6)
    if lines and not lines_on_top:
        rule(sheet, ruling)
    raised = not sheet.paper and dice.chance(0.04 if lines else 0.5)
    _paint_walls(dice, sheet, walls, raised)
    rough = 1.5 if sheet.paper else 0.4
    finish = dice.pick(
        {"flat": 8, "mottled": rough, "halftone": rough / 2, "bricks": 0.4 * (not sheet.paper)},
        unseen="hatched",
    )
    if sheet.patterned or (finish == "flat" and dice.hard(0.2)):
        finish = "patterned"
    if finish != "flat":
        _texture(dice, sheet, list(walls), finish, palette.floor, dice.uniform(0.15, 0.55))
    if lines and lines_on_top:
        rule(sheet, ruling)


def _paint_walls(dice: Dice, sheet: Sheet, walls: dict[Cell, Colour], raised: bool) -> None:
    """Raised walls are blocks seen from above the middle of the board, with their sides showing."""
    inset = dice.uniform(0.03, 0.12) if dice.chance(0.06) else dice.choice([0, 0, -0.02])
    lean, side = dice.uniform(0.08, 0.2), dice.uniform(0.08, 0.25)
    for step in (0, 0.33, 0.66, 1) if raised else (1,):
        for (row, col), colour in walls.items():
            x = col + raised * step * lean * (2 * (col + 0.5) / sheet.cols - 1)
            y = row + raised * step * lean * (2 * (row + 0.5) / sheet.rows - 1)
            face = colour if step == 1 else mix(colour, (160, 160, 160), side)
            sheet.fill((x + inset, y + inset, x + 1 - inset, y + 1 - inset), face)


def _texture(
    dice: Dice, sheet: Sheet, cells: list[Cell], finish: str, colour: Colour, strength: float
) -> None:
    width, height = sheet.cell_px
    y, x = np.mgrid[:height, :width].astype(np.float32) * dice.uniform(4, 10) * 6.28 / width
    if finish == "halftone":
        alphas = [(np.sin(x + y) * np.sin(x - y) > 0.2).astype(np.float32) * 1.5]
    elif finish == "bricks":
        courses = dice.randint(3, 5)
        down, across = np.mgrid[:height, :width] * courses / np.array([[[height]], [[2 * width]]])
        mortar = (down % 1 < 0.16) | ((across + np.floor(down) / 2) % 1 < 0.08)
        alphas = [mortar.astype(np.float32) * 0.8]
    elif finish == "patterned":
        pattern = random_pattern(dice, width, height, width * dice.spread(0.6, 1.5))
        alphas = [(pattern * dice.spread(0.5, 8)).clip(0, 1)]
    elif finish == "hatched":
        alphas = [(np.sin((x + y) * 0.6) > 0.3).astype(np.float32)]
    else:
        grain = dice.spread(1, width / 4)
        alphas = [dice.clouds(width, height, grain) * 0.3 + 0.2 for _ in range(4)]
    masks = [mask_of(alpha * strength) for alpha in alphas]
    for row, col in cells:
        sheet.stamp(col + 0.5, row + 0.5, dice.choice(masks), colour)


def _write_clues(
    dice: Dice,
    sheet: Sheet,
    palette: Palette,
    clues: dict[Cell, tuple[Colour, Colour]],
    face: float,
) -> None:
    """`face` is the share of a cell's side that a wall takes."""
    numerals = icons.random_numerals(dice, round(sheet.unit_px * face), sheet.paper)
    room = max(0.02, 0.45 * face - numerals.height_px / sheet.unit_px / 2)
    reach = room if dice.chance(0.2) else min(room, 0.05)
    x, y = (0.5 + dice.uniform(-reach, reach) for _ in range(2))
    if not sheet.paper and dice.chance(0.06):
        x = 0.5 - room  # A table's cells are aligned left unless the program says otherwise.
    signed = colours.distance(palette.wall, palette.floor) < 30 and dice.chance(0.25)
    masks = {clue: numerals.mask(clue) for clue in sorted({sheet.grid[r][c] for r, c in clues})}
    if not sheet.paper and dice.chance(0.15):
        _shadow_clues(dice, sheet, clues, masks, x, y)
    for (row, col), (_, digit) in clues.items():
        sheet.stamp(col + x, row + y, masks[sheet.grid[row][col]], digit)
    if dice.chance(0.02) and numerals.height_px < 0.5 * sheet.unit_px:
        for (row, col), (_, digit) in clues.items():
            sheet.outline((col + 0.1, row + 0.1, col + 0.9, row + 0.9), digit, 0.04, 0.4)
    elif dice.chance(0.025) and numerals.height_px < 0.55 * sheet.unit_px:
        badge = icons.fitted(icons.drawn_bulb(dice, "disc", WHITE, WHITE), 0.82 * sheet.unit_px)
        for (row, col), (wall, digit) in clues.items():
            sheet.stamp(col + 0.5, row + 0.5, badge.getchannel("A"), digit)
            sheet.stamp(col + 0.5, row + 0.5, masks[sheet.grid[row][col]], wall)
    if not sheet.paper and (palette.wall == palette.floor or dice.chance(0.1) or signed):
        sign = fonts.lettering(numerals.font, dice.choice(WALL_SIGNS), numerals.height_px)
        colour = _digit_colour(dice, palette)
        for row, col in sheet.cells("#"):
            sheet.stamp(col + x, row + y, sign, colour)
    elif sheet.cells("#") and not dice.held_out and dice.chance(0.04):
        row, col = dice.choice(sheet.cells("#"))
        strange = fonts.lettering(numerals.font, dice.choice("56789KFRa%&"), numerals.height_px)
        sheet.stamp(col + x, row + y, strange, _digit_colour(dice, palette))
        sheet.grid[row] = sheet.grid[row][:col] + "!" + sheet.grid[row][col + 1 :]


def _shadow_clues(
    dice: Dice,
    sheet: Sheet,
    clues: dict[Cell, tuple[Colour, Colour]],
    masks: dict[str, Image.Image],
    x: float,
    y: float,
) -> None:
    """What lies under fancy digits: a drop shadow, an outline or a glow."""
    effect, drop = dice.choice(["shadow", "outline", "glow"]), dice.uniform(0.02, 0.05)
    spread = {
        "shadow": ImageFilter.GaussianBlur(0.6),
        "outline": ImageFilter.MaxFilter(3),
        "glow": ImageFilter.GaussianBlur(sheet.unit_px * 0.07),
    }[effect]
    under = {clue: ImageOps.expand(mask, 6).filter(spread) for clue, mask in masks.items()}
    shift = drop if effect == "shadow" else 0
    for (row, col), (_, digit) in clues.items():
        colour = digit if effect == "glow" else BLACK if colours.brightness(digit) > 90 else WHITE
        sheet.stamp(col + x + shift, row + y + shift, under[sheet.grid[row][col]], colour)


def _write_assorted_clues(
    dice: Dice, sheet: Sheet, palette: Palette, clues: dict[Cell, tuple[Colour, Colour]]
) -> None:
    """Every wall in a font of its own: no real board, but ten times the glyphs to learn from."""
    lettered = dice.chance(0.65)
    for row, col in sheet.cells(WALLS):
        numerals = icons.random_numerals(dice, sheet.unit_px, sheet.paper)
        reach = max(0.03, 0.45 - numerals.height_px / sheet.unit_px / 2) * dice.choice([0.3, 1])
        x, y = (at + 0.5 + dice.uniform(-reach, reach) for at in (col, row))
        if (row, col) in clues:
            sheet.stamp(x, y, numerals.mask(sheet.grid[row][col]), clues[row, col][1])
        elif not sheet.paper and (palette.wall == palette.floor or lettered):
            sign = fonts.lettering(numerals.font, dice.choice(WALL_SIGNS), numerals.height_px)
            sheet.stamp(x, y, sign, _digit_colour(dice, palette))


def _digit_colour(dice: Dice, palette: Palette) -> Colour:
    """A colour for writing on a plain wall."""
    numbered, digit = palette.clues[0]
    return digit if numbered == palette.wall else colours.against(dice, [palette.wall], 110)
