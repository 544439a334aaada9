"""Random colours with a chosen brightness or contrast."""

from __future__ import annotations

import colorsys
import math

from training.draw.dice import Dice

Colour = tuple[int, int, int]
BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (235, 30, 30)


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def distance(a: Colour, b: Colour) -> float:
    """Brightness counts most: compression and cameras blur hue away."""
    return abs(brightness(a) - brightness(b)) + 0.25 * math.dist(a, b)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def vivid(dice: Dice, hue: float | None = None) -> Colour:
    hue = dice.random() if hue is None else hue
    red, green, blue = colorsys.hsv_to_rgb(hue, dice.uniform(0.45, 1), dice.uniform(0.45, 1))
    return int(255 * red), int(255 * green), int(255 * blue)


def shade(dice: Dice, low: float, high: float, tinted: float = 0.4) -> Colour:
    """A grey or, with chance `tinted`, a colour, of brightness between `low` and `high`."""
    level = round(min(255, max(0, dice.uniform(low, high))))
    if not dice.chance(tinted):
        return level, level, level
    return at_level(mix(vivid(dice), (level, level, level), dice.random()), level)


def at_level(colour: Colour, level: float) -> Colour:
    """The colour, made darker or lighter until it has that brightness."""
    now, level = brightness(colour), min(255, max(0, level))
    if now > level:
        return mix(colour, BLACK, 1 - level / now)
    return mix(colour, WHITE, (level - now) / max(1, 255 - now))


def anything(dice: Dice) -> Colour:
    return dice.choice([WHITE, BLACK, vivid(dice), shade(dice, 0, 255), shade(dice, 0, 255)])


def against(dice: Dice, grounds: list[Colour], least: float) -> Colour:
    """Any colour that stands out from all of `grounds`, or the best of many tries."""
    best, best_gap = BLACK, -1.0
    for _ in range(20):
        colour = anything(dice)
        gap = min(distance(colour, ground) for ground in grounds)
        if gap >= least:
            return colour
        if gap > best_gap:
            best, best_gap = colour, gap
    return best


def yellow(dice: Dice) -> Colour:
    return dice.choice(
        [(255, 255, 0), (255, dice.randint(190, 255), dice.randint(0, 120)),
         (255, dice.randint(230, 255), dice.randint(120, 225))]
    )  # fmt: skip
