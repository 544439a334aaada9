"""Bulbs, marks and clues as programs and printers draw them."""

from __future__ import annotations

import math
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFilter

from training.draw import colours, fonts
from training.draw.colours import BLACK, RED, WHITE, Colour
from training.draw.dice import Dice

SIDE = 96
"""Sprites are drawn this large, then shrunk for smooth edges."""
ICON_FONTS = [
    ("font-awesome", "\uf0eb\uf0eb\uf185\uf005"),
    ("materialdesignicons-webfont", "\uf335\uf336\uf335\uf336\uf5a8"),
    ("ancient-scripts", "\U0001f4a1\U0001f4a1\u2600\u263c\u2605\u2606\u2739"),
]
TYPED_BULBS = "●●●○○◉☀☼★✦✹"
"""Characters that a program sets in a cell, at the size of its text."""
BULB_EMOJI = "💡💡💡💡💡💡💡🌞⭐🌟🔆🔥🕯🏮🔦🪔🟡"
ANY_EMOJI = "🐱🐝🎃👻💎🍄🌻🌼🌙🍋🔮🤖🐥🧨⚡✨🍩🐸🎈👑🦊🍀🔔🗼🐙🎄"
"""Any picture can be a bulb, where light spreads from it."""
MARK_EMOJI = "❌🚫✖⛔🚩"


def _around(radius: float, y: float = 0.5, x: float = 0.5) -> list[float]:
    return [SIDE * v for v in (x - radius, y - radius, x + radius, y + radius)]


def _spoke(angle: float, radius: float, y: float = 0.5) -> tuple[float, float]:
    return SIDE * (0.5 + radius * math.sin(angle)), SIDE * (y - radius * math.cos(angle))


def _pear(
    dice: Dice, pen: ImageDraw.ImageDraw, fill: Colour | None, edge: Colour, width: int
) -> None:
    rays = dice.chance(0.25)
    radius = dice.uniform(0.2, 0.26) if rays else dice.uniform(0.26, 0.37)
    y, neck = (0.42 if rays else radius + 0.02), radius * dice.uniform(0.35, 0.55)
    base = dice.uniform(0.72, 0.82)
    glass = [_spoke(a / 10 * 2.2, radius, y) for a in range(-10, 11)]
    glass += [(SIDE * (0.5 + neck), SIDE * base), (SIDE * (0.5 - neck), SIDE * base)]
    pen.polygon(glass, fill)
    pen.line([*glass, glass[0]], edge, width, "curve")
    metal = dice.choice([edge, colours.shade(dice, 30, 190, 0.2)])
    if dice.chance(0.5):
        screw = [SIDE * v for v in (0.5 - neck, base, 0.5 + neck, 0.97)]
        pen.rounded_rectangle(screw, 6, metal)
    else:
        for level in (base + 0.07, base + 0.15):
            pen.line([SIDE * v for v in (0.5 - neck, level, 0.5 + neck, level)], metal, width + 1)
    if dice.chance(0.4):
        wire = (0.46, base, 0.4, y, 0.5, y + 0.06, 0.6, y, 0.54, base)
        pen.line([SIDE * v for v in wire], dice.choice([edge, (230, 140, 20)]), 3)
    for step in range(-3, 4) if rays else ():
        pen.line([_spoke(step * 0.65, radius + 0.07, y), _spoke(step * 0.65, 0.42, y)], edge, width)


def drawn_bulb(dice: Dice, shape: str, fill: Colour | None, edge: Colour) -> Image.Image:
    sprite = Image.new("RGBA", (SIDE, SIDE))
    pen = ImageDraw.Draw(sprite)
    width = round(dice.spread(2.2, 10))
    if shape == "disc":
        pen.ellipse(_around(0.49), fill, edge, width)
        if dice.chance(0.15):
            pen.ellipse(_around(dice.uniform(0.1, 0.25), *[dice.uniform(0.35, 0.5)] * 2), WHITE)
    elif shape == "sun":
        core, count = dice.uniform(0.17, 0.33), dice.choice([8, 8, 8, 6, 12, 16])
        gap = dice.choice([0, 0.07])
        for angle in (2 * math.pi * k / count for k in range(count)):
            pen.line([_spoke(angle, core + gap), _spoke(angle, 0.49)], edge, width)
        pen.ellipse(_around(core), fill, edge, width)
    elif shape == "star":
        count, inner = dice.choice([4, 5, 5, 6, 8, 12]), dice.uniform(0.2, 0.33)
        tips = [_spoke(math.pi * k / count, inner if k % 2 else 0.49) for k in range(2 * count)]
        pen.polygon(tips, fill, edge, min(width, 5))
    elif shape == "square":
        pen.rounded_rectangle(_around(0.49), dice.choice([0, 18]), fill or edge, edge, width)
    elif shape == "gem":
        count = dice.choice([3, 4, 4, 6])
        corners = [_spoke(2 * math.pi * k / count, 0.49) for k in range(count)]
        pen.polygon(corners, fill, edge, width)
    elif shape == "orb":
        fade = dice.uniform(1.5, 5)
        shape_mask = Image.radial_gradient("L").resize((SIDE, SIDE))
        sprite = _tinted(shape_mask.point(lambda v: min(255, max(0, (181 - v) * fade))), edge)
        middle = shape_mask.point(lambda v: min(255, max(0, (110 - v) * 5)))
        sprite.alpha_composite(_tinted(middle, fill or edge))
    elif shape == "flame":
        drop = [_spoke(1 + a / 10 * 4.28, 0.3, 0.68) for a in range(11)]
        pen.polygon([(SIDE / 2, 0), *drop], fill, edge, width)
    else:
        _pear(dice, pen, fill, edge, min(width, 7))
    return sprite


def _tinted(mask: Image.Image, colour: Colour) -> Image.Image:
    sprite = Image.new("RGBA", mask.size, colour)
    sprite.putalpha(mask)
    return sprite


def fitted(sprite: Image.Image, px: float, wide: float = 1) -> Image.Image:
    scale = px / max(sprite.size)
    size = (max(1, round(sprite.width * scale * wide)), max(1, round(sprite.height * scale)))
    return sprite.resize(size, Image.Resampling.HAMMING)


def bulb_sprites(
    dice: Dice, px: int, grounds: list[Colour], shines: bool = False
) -> tuple[Image.Image, Image.Image]:
    """A bulb that shows on `grounds`, and the same bulb as it looks when it clashes.

    One that `shines` on its row and column may be as small as a mark: the light tells them apart.
    """
    shapes = {
        "disc": 32,
        "pear": 24,
        "sun": 13,
        "star": 5,
        "icon": 12,
        "emoji": 15,
        "orb": 7,
        "gem": 3,
        "letter": 5,
        "typed": 14,
        "square": 2,
    }
    shape = dice.pick(shapes, unseen="flame")
    if dice.hard(0.2):  # What games have far more often than books.
        shape = dice.choice(["emoji", "emoji", "pear"])
    strong = colours.against(dice, grounds, dice.choice([45, 90, 140]))
    for favourite in (BLACK, (255, dice.randint(140, 200), 0), colours.yellow(dice)):
        if dice.chance(0.3) and min(colours.distance(favourite, g) for g in grounds) > 35:
            strong = favourite
    fill = dice.choice([strong, strong, None, WHITE, colours.yellow(dice), colours.yellow(dice)])
    if dice.chance(0.2):
        tint = dice.choice([strong, (255, 150, 0), (255, 150, 0)])
        gap = colours.distance(grounds[0], tint)
        if gap > 40:
            strong = colours.mix(grounds[0], tint, min(1, dice.uniform(42, 75) / gap))
            fill = dice.choice([strong, None])
    if shines and shape == "pear" and dice.hard(0.2):  # Its glass all but melts into its light.
        fill = colours.mix(grounds[0], WHITE, dice.uniform(0.4, 1))
        strong = colours.mix(grounds[0], (230, 140, 20), dice.uniform(0.2, 0.6))
    size = px * (
        dice.uniform(0.5, 0.92) if shape in ("disc", "letter") else dice.uniform(0.55, 0.98)
    )
    if shape not in ("disc", "square") and px > 26 and (dice.chance(0.15) or dice.hard(0.15)):
        size = px * dice.uniform(0.3, 0.55)
    if shape in ("typed", "letter") and dice.chance(0.7):
        size = max(7, px * dice.uniform(0.24 if shines else 0.35, 0.55))
        strong = BLACK if min(map(colours.brightness, grounds)) > 110 else strong
    pictures = ANY_EMOJI if shines and dice.chance(0.35) else BULB_EMOJI
    picture = fonts.emoji(dice.choice(pictures)) if shape == "emoji" else None
    folder, characters = dice.choice(ICON_FONTS)
    if shape == "typed":
        folder, characters = "ancient-scripts", TYPED_BULBS
    if shape == "letter" or (shape in ("icon", "typed") and fonts.family(folder)):
        font = fonts.any_font(dice, None if shape == "letter" else [folder])
        mask = fonts.glyph(font, dice.choice("LLBOO*@" if shape == "letter" else characters))
        pair = [_tinted(mask, strong), _tinted(mask, RED)]
    elif picture:
        pair = [picture, Image.blend(picture, _tinted(picture.getchannel("A"), RED), 0.6)]
    else:
        seed, alarm = dice.random(), dice.choice([RED, RED, (255, 0, 255), (255, 110, 110)])
        clash = dice.choice([(alarm, strong), (fill, alarm), (alarm, alarm)])
        pair = [drawn_bulb(Dice(str(seed)), shape, *c) for c in ((fill, strong), clash)]
    if shape != "disc" and dice.chance(0.08):
        backing = dice.choice([WHITE, WHITE, colours.yellow(dice)])
        if colours.distance(backing, strong) > 60:
            pair = [Image.alpha_composite(Image.new("RGBA", s.size, backing), s) for s in pair]
    elif shines and dice.hard(0.05):  # A picture with its own background, as large as the cell.
        backing, size = colours.against(dice, [strong], 80), px * dice.uniform(0.85, 1)
        pair = [Image.alpha_composite(Image.new("RGBA", s.size, backing), s) for s in pair]
    wide = dice.uniform(0.8, 1.15) if dice.chance(0.2) else 1
    return fitted(pair[0], size, wide), fitted(pair[1], size, wide)


def halo(px: int, strength: float) -> Image.Image:
    glow = Image.radial_gradient("L").point(lambda v: max(0, round((180 - v) * strength)))
    return glow.resize((px, px))


def mark_sprite(dice: Dice, px: int, grounds: list[Colour]) -> Image.Image:
    if dice.hard(0.1) and (picture := fonts.emoji(dice.choice(MARK_EMOJI + "❌❎❎"))):
        return fitted(picture, max(8, px * dice.uniform(0.35, 0.75)))
    if dice.chance(0.04) and (picture := fonts.emoji(dice.choice(MARK_EMOJI))):
        return fitted(picture, max(8, px * dice.uniform(0.35, 0.7)))
    mask = Image.new("L", (SIDE, SIDE))
    pen = ImageDraw.Draw(mask)
    shape = dice.pick({"dot": 4, "square": 2, "cross": 4, "ring": 0.3, "barred": 0.6})
    size = max(2.6, px * dice.uniform(0.1, 0.3))
    if shape == "cross":
        width, size = round(dice.spread(7, 24)), max(5, px * dice.uniform(0.22, 0.75))
        pen.line([4, 4, SIDE - 4, SIDE - 4], 255, width)
        pen.line([4, SIDE - 4, SIDE - 4, 4], 255, width)
    elif shape == "barred":
        width, size = dice.randint(8, 14), max(8, px * dice.uniform(0.4, 0.7))
        pen.ellipse(_around(0.5), 0, 255, width)
        pen.line(_around(0.33), 255, width)
    elif shape == "square":
        pen.rectangle([0, 0, SIDE, SIDE], 255)
    else:
        pen.ellipse(_around(0.5), 255 if shape == "dot" else 0, 255, 22)
    colour = colours.against(dice, grounds, dice.choice([80, 140]))
    if dice.chance(0.15):
        gap = colours.distance(colour, grounds[0])
        colour = colours.mix(grounds[0], colour, min(1, dice.uniform(55, 90) / max(gap, 1)))
    if dice.chance(0.15) and min(colours.distance(RED, ground) for ground in grounds) > 80:
        colour = RED
    return fitted(_tinted(mask, colour), size)


@dataclass(frozen=True)
class Numerals:
    """How a board writes its clues."""

    font: str
    height_px: float
    wide: float = 1
    weight: int = 0
    script: str = "digits"
    clogged: bool = False
    slashed: bool = False
    pixel_rows: int = 0
    """The height of a digit in the coarse pixels of a pixel font; 0 for a smooth one."""

    def mask(self, clue: str) -> Image.Image:
        if self.script == "strokes" and clue in "0123":
            return fitted(_stroke_numeral(clue, self.wide, self.weight), self.height_px * 1.1)
        if self.script != "digits" and clue in "1234":
            kanji = fonts.glyph(
                fonts.any_font(Dice(self.font), fonts.JAPANESE), "一二三四"[int(clue) - 1]
            )
            return fitted(kanji, self.height_px * 1.1)
        mask = fonts.lettering(self.font, clue, self.height_px * 2, self.wide, self.weight)
        if self.slashed and clue == "0":
            slash = [mask.width * 0.2, mask.height * 0.8, mask.width * 0.8, mask.height * 0.2]
            ImageDraw.Draw(mask).line(slash, 255, max(1, mask.width // 7))
        if self.pixel_rows:
            cols = max(2, round(mask.width * self.pixel_rows / mask.height))
            coarse = mask.resize((cols, self.pixel_rows), Image.Resampling.BOX)
            least = 0.38 * max(coarse.tobytes())
            blocks = coarse.point(lambda v: 255 * (v > least))
            mask = blocks.resize(mask.size, Image.Resampling.NEAREST)
        if self.clogged:
            mask = mask.filter(ImageFilter.GaussianBlur(self.height_px * 0.06))
            top = max(mask.tobytes())
            mask = mask.point(lambda v: max(0, min(255, round((v / max(top, 1) - 0.35) * 520))))
        return mask.reduce(2)


def _stroke_numeral(clue: str, wide: float, weight: int) -> Image.Image:
    """One to three bars as in kanji, and a sleeping face for none."""
    mask = Image.new("L", (SIDE, SIDE))
    pen, width = ImageDraw.Draw(mask), 6 + 3 * weight
    bars = {"1": [(0.5, 0.48)], "2": [(0.25, 0.36), (0.75, 0.48)],
            "3": [(0.14, 0.42), (0.5, 0.33), (0.86, 0.48)]}  # fmt: skip
    for y, half in bars.get(clue, []):
        pen.line([SIDE * v for v in (0.5 - half * wide, y, 0.5 + half * wide, y)], 255, width)
    if clue == "0":
        start = 180 if wide > 0.9 else 0
        for x in (0.22, 0.78):
            pen.arc(_around(0.17, 0.42, x), start, start + 180, 255, width)
        pen.arc(_around(0.2 * wide, 0.58), 0, 180, 255, width)
    return mask


def random_numerals(dice: Dice, px: int, paper: bool) -> Numerals:
    height = dice.choice([dice.uniform(0.27, 0.8), dice.uniform(0.33, 0.64)]) * px
    if not paper and (dice.chance(0.1) or dice.hard(0.08)):
        height = dice.uniform(0.17, 0.3) * px  # A toolkit's default font on a large button.
    return Numerals(
        fonts.any_font(dice),
        max(6.5, height),
        dice.uniform(0.8, 1.2) if dice.chance(0.4) else 1,
        dice.pick({0: 8, 1: 1.5, 2: 0.5}),
        dice.pick({"digits": 1, "kanji": 0.02, "strokes": 0 if paper else 0.09}),
        paper and dice.chance(0.15),
        dice.chance(0.05),
        dice.randint(6, 9) if not paper and dice.chance(0.05) else 0,
    )
