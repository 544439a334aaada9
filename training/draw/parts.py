"""A board of which only a part shows: a keyboard, a banner, a card or a break hides the rest."""

from __future__ import annotations

from PIL import Image, ImageDraw, ImageFilter, ImageStat

from training.draw import colours, fonts
from training.draw.colours import BLACK, WHITE, Colour
from training.draw.dice import Dice
from training.draw.paper import spine
from training.draw.sheet import FAR, Sheet, round_box
from training.draw.surroundings import draw_buttons, write_prose

ON_SCREEN = {"panel": 8, "keyboard": 2, "break": 1.5, "damage": 1, "edge": 1}
ON_PAPER = {"card": 4, "break": 6, "gutter": 3, "damage": 0.4, "edge": 1.5}
UNDECODED = (128, 128, 128)
"""What a JPEG decoder leaves where the file ends early."""


def hide(dice: Dice, whole: Sheet, side: int, lines: int) -> Sheet:
    """Hide so many lines on the left, top, right or bottom, and return the part that shows."""
    part = whole.extended(side, -lines)
    part.open_side = side
    how = dice.pick(ON_PAPER if whole.paper else ON_SCREEN)
    reach = dice.pick({0.5: 1, 0.2: 1, 0.06: 4})  # A cut along a line is the hardest to see.
    gap = dice.uniform(-reach, reach)
    if how == "gutter":
        _gutter(dice, part, side, lines)
    elif how == "card":
        _card(dice, part, side, gap)
    elif how in ("panel", "keyboard"):
        _panel(dice, part, side, gap, keys=how == "keyboard" and side == 3)
    else:
        red, green, blue = (round(level) for level in ImageStat.Stat(part.image).mean)
        flat = {"break": part.ground, "damage": dice.choice([UNDECODED, UNDECODED, BLACK])}
        part.fill(part.beside(side, gap, FAR), flat.get(how, (red, green, blue)))
    return part


def lay(dice: Dice, sheet: Sheet, mask: Image.Image, colour: Colour) -> None:
    """Something flat that lies on the sheet, and may cast a shadow."""
    if dice.chance(0.4):
        soft = mask.filter(ImageFilter.BoxBlur(dice.spread(0.04, 0.4) * sheet.unit_px))
        depth = dice.uniform(0.2, 0.8)
        sheet.image.paste(BLACK, (0, 0), soft.point(lambda level: level * depth))
    sheet.image.paste(colour, (0, 0), mask)


def _panel(dice: Dice, sheet: Sheet, side: int, gap: float, keys: bool) -> None:
    face = dice.choice([WHITE, colours.shade(dice, 190, 255), colours.shade(dice, 10, 70)])
    face = colours.anything(dice) if dice.chance(0.3) else face
    ink, overhang = (
        colours.against(dice, [face], 100),
        dice.choice([FAR, FAR, dice.uniform(0.2, 2)]),
    )
    mask = Image.new("L", sheet.image.size)
    box = sheet.box_px(sheet.beside(side, gap, FAR, overhang))
    ImageDraw.Draw(mask).rounded_rectangle(box, dice.choice([0, 0.4]) * sheet.unit_px, 255)
    lay(dice, sheet, mask, face)
    if dice.chance(0.2):
        sheet.fill(sheet.beside(side, gap, 0.03, overhang), colours.mix(face, ink, 0.3))
    inset = gap + dice.spread(0.15, 2)
    if keys:
        _keys(dice, sheet, sheet.rows + min(inset, gap + 0.8), face)
    elif dice.chance(0.45):
        write_prose(dice, sheet, sheet.beside(side, inset, 2, 0), ink, dice.spread(0.3, 1))
    elif dice.chance(0.4):
        draw_buttons(dice, sheet, side, inset)


def _keys(dice: Dice, sheet: Sheet, top: float, face: Colour) -> None:
    key, font = colours.mix(face, WHITE, dice.uniform(0.2, 1)), fonts.any_font(dice)
    ink, width = colours.against(dice, [key], 120), sheet.cols * dice.uniform(0.09, 0.13)
    for row, letters in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm")):
        for col, letter in enumerate(letters):
            x, y = (col + row / 2) * width - 0.3, top + row * width * 1.5
            box = sheet.box_px((x, y, x + 0.87 * width, y + 1.25 * width))
            round_box(sheet.image, box, 0.12 * width * sheet.unit_px, key, key, 0)
            glyph = fonts.lettering(font, letter, 0.45 * width * sheet.unit_px)
            sheet.stamp(x + 0.43 * width, y + 0.6 * width, glyph, ink)


def _card(dice: Dice, sheet: Sheet, side: int, gap: float) -> None:
    """Another piece of paper, laid on by hand and so a little askew."""
    mask = Image.new("L", sheet.image.size)
    mask.paste(255, sheet.box_px(sheet.beside(side, gap, FAR, dice.choice([FAR, 0.5]))))
    left, top, right, bottom = sheet.box_px(sheet.beside(side, gap, 0, 0))
    middle = ((left + right) / 2, (top + bottom) / 2)
    mask = mask.rotate(dice.gauss(0, 1.2), Image.Resampling.BILINEAR, center=middle)
    colour = dice.choice([colours.shade(dice, 150, 250, 0.8), colours.anything(dice)])
    lay(dice, sheet, mask, colour)
    if dice.chance(0.3):
        ink = colours.against(dice, [colour], 100)
        write_prose(dice, sheet, sheet.beside(side, gap + 0.5, FAR, 0), ink, dice.spread(0.3, 1))


def _gutter(dice: Dice, sheet: Sheet, side: int, lines: int) -> None:
    """The rest of the board stands on the facing page, beyond the shadow of the spine."""
    cut, gap = dice.choice([dice.uniform(-0.08, 0.05), dice.uniform(0, 0.2)]), dice.spread(0.4, 3)
    rest = sheet.image.crop(sheet.box_px(sheet.beside(side, -cut, lines + 1, 1)))
    sheet.fill(sheet.beside(side, cut, FAR), sheet.ground)
    sheet.image.paste(rest, sheet.box_px(sheet.beside(side, gap - cut, lines + 1, 1))[:2])
    sheet.neighbours.append(sheet.beside(side, gap, lines, 0))
    spine(dice, sheet, side, gap / 2)
