"""The shapes that a hand draws, as lists of strokes of radius about 1 around the origin."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from training.draw.dice import Dice

Stroke = NDArray[np.float64]


def _polar(angles: Stroke, radii: Stroke | float) -> Stroke:
    return np.stack([np.cos(angles) * radii, np.sin(angles) * radii], 1)


def line(dice: Dice, start: tuple[float, float], end: tuple[float, float], bow: float) -> Stroke:
    t = np.linspace(0, 1, 7)[:, None]
    bend = np.array([dice.gauss(0, bow), dice.gauss(0, bow)]) * 4 * t * (1 - t)
    return np.asarray(np.array(start) * (1 - t) + np.array(end) * t + bend)


def circle(dice: Dice, sloppy: float, turns: float | None = None) -> list[Stroke]:
    """Left open or overshot, and seldom round."""
    turns = turns or dice.choice([dice.uniform(0.78, 1.05), dice.uniform(0.95, 1.3)])
    t = np.linspace(0, 1, round(20 * turns))
    angles = dice.uniform(0, 6.3) + t * turns * 2 * math.pi
    radii = 1 + (t - 0.5) * dice.gauss(0, sloppy * 1.5)
    for lobes in (2, 3, 5):
        radii += dice.gauss(0, sloppy / lobes) * np.sin(lobes * angles + dice.uniform(0, 6.3))
    return [_polar(angles, radii)]


def blob(dice: Dice, sloppy: float) -> list[Stroke]:
    """A circle filled in, with a spiral or with strokes to and fro."""
    if dice.chance(0.5):
        t = np.linspace(0, 1, 80)
        filling = _polar(t * dice.uniform(25, 55), t * (1 + dice.arrays.normal(0, sloppy / 2, 80)))
    else:
        y = np.linspace(-0.9, 0.9, dice.randint(8, 20))
        filling = np.stack([np.sqrt(1 - y**2) * (-1) ** np.arange(len(y)), y], 1)
        filling = filling @ rotation(dice.uniform(0, 3))
    return [*circle(dice, sloppy), filling]


def sun(dice: Dice, sloppy: float) -> list[Stroke]:
    core, count = dice.uniform(0.4, 0.7), dice.randint(5, 10)
    start = core * dice.uniform(0.95, 1.35)
    strokes = [stroke * core for stroke in circle(dice, sloppy)]
    for k in range(count):
        angles = 2 * math.pi * (k + dice.gauss(0, sloppy)) / count + dice.arrays.normal(0, 0.08, 2)
        strokes.append(_polar(angles, np.array([start, start + dice.uniform(0.25, 0.65)])))
    return strokes


def star(dice: Dice, sloppy: float) -> list[Stroke]:
    if dice.chance(0.55):
        points = _polar(np.arange(6) * 4 * math.pi / 5 - math.pi / 2, 1.15)
    else:
        radii = np.where(np.arange(11) % 2, dice.uniform(0.35, 0.6), 1.15)
        points = _polar(np.arange(11) * math.pi / 5 - math.pi / 2, radii)
    return [points + dice.arrays.normal(0, sloppy * 0.9, points.shape)]


def scribbled_star(dice: Dice, sloppy: float) -> list[Stroke]:
    """In one hasty stroke that crosses itself: points are lost, doubled or gone over again."""
    count, turn = dice.randint(5, 11), dice.choice([0.4, 0.4, 3 / 7, 3 / 8]) * 2 * math.pi
    angles = (
        dice.uniform(0, 6.3) + np.arange(count + 1) * turn + dice.arrays.normal(0, 0.17, count + 1)
    )
    points = _polar(angles, dice.arrays.uniform(0.7, 1.25, count + 1))
    return [np.concatenate([line(dice, a, b, sloppy / 2) for a, b in pairwise(points.tolist())])]


def hexagram(dice: Dice, sloppy: float) -> list[Stroke]:
    return [*polygon(dice, sloppy, 3), -polygon(dice, sloppy, 3)[0]]


def lamp_sign(dice: Dice, sloppy: float) -> list[Stroke]:
    """A ring round a cross, as in a circuit diagram, or round a dot."""
    inner = [part * 0.75 for part in cross(dice, sloppy)]
    return [*circle(dice, sloppy), *dice.choice([inner, [dot(dice, sloppy)[0] * 0.2]])]


def asterisk(dice: Dice, sloppy: float) -> list[Stroke]:
    count = dice.choice([3, 3, 4, 4, 5])
    strokes = []
    for k in range(count):
        angle = math.pi * (k / count + 0.5 + dice.gauss(0, sloppy) / 4)
        ends = _polar(np.array([angle, angle + math.pi]), dice.arrays.uniform(0.8, 1.15, 2))
        strokes.append(ends + dice.arrays.normal(0, sloppy / 2, 2))
    return strokes


def lamp(dice: Dice, sloppy: float) -> list[Stroke]:
    radius, neck = dice.uniform(0.5, 0.8), dice.uniform(0.18, 0.38)
    glass = _polar(np.linspace(2.3, 7.1, 14), radius) + np.array([0, radius - 1.1])
    outline = np.concatenate([[[-neck, 1.05], [-neck, 0.6]], glass, [[neck, 0.6], [neck, 1.05]]])
    strokes = [outline + dice.arrays.normal(0, sloppy / 3, outline.shape)]
    for y in np.linspace(1.05, 0.6, dice.randint(1, 4)):
        strokes.append(line(dice, (-neck, y), (neck, y + dice.gauss(0, 0.08)), 0.03))
    if dice.chance(0.4):
        strokes.append(np.array([[-0.1, 0.6], [-0.25, -0.3], [0, -0.1], [0.25, -0.3], [0.1, 0.6]]))
    for angle in np.linspace(3, 6.4, dice.choice([0, 0, 3, 5])):
        ray = _polar(np.array([angle, angle]), np.array([radius + 0.15, radius + 0.45]))
        strokes.append(ray + np.array([0, radius - 1.1]))
    return strokes


def cross(dice: Dice, sloppy: float) -> list[Stroke]:
    def end(x: float, y: float) -> tuple[float, float]:
        return x * 0.8 + dice.gauss(0, sloppy * 1.3), y * 0.8 + dice.gauss(0, sloppy * 1.3)

    strokes = [
        line(dice, end(-1, -1), end(1, 1), sloppy),
        line(dice, end(1, -1), end(-1, 1), sloppy),
    ]
    return [np.concatenate([strokes[0], strokes[1][::-1]])] if dice.chance(0.03) else strokes


def dot(dice: Dice, sloppy: float) -> list[Stroke]:
    t = np.linspace(0, 1, 14)
    return [_polar(t * 15 + dice.uniform(0, 6), t * (1 + dice.gauss(0, sloppy)))]


def scribble(dice: Dice) -> list[Stroke]:
    """Strikes a bulb out: wider than the bulb, and with no care for its outline."""
    strokes = []
    for _ in range(dice.randint(1, 2)):
        y = np.linspace(-1.1, 1.1, dice.randint(6, 11))
        zigzag = np.stack([1.35 * (-1.0) ** np.arange(len(y)), y], 1)
        zigzag += dice.arrays.normal(0, 0.16, zigzag.shape)
        strokes.append(zigzag @ rotation(dice.uniform(0, 3.2)))
    return strokes


def check_mark(dice: Dice, sloppy: float) -> list[Stroke]:
    corners = np.array([[-0.8, dice.uniform(-0.2, 0.3)], [-0.25, 0.8], [1, -1]])
    start, turn, end = map(tuple, corners + dice.arrays.normal(0, sloppy * 0.8, (3, 2)))
    return [np.concatenate([line(dice, start, turn, 0.04), line(dice, turn, end, 0.1)])]


def polygon(dice: Dice, sloppy: float, sides: int) -> list[Stroke]:
    corners = _polar((np.arange(sides + 1) + 0.5) * 2 * math.pi / sides + math.pi / 2, 1.1)
    return [corners + dice.arrays.normal(0, sloppy * 0.7, corners.shape)]


def letter_l(dice: Dice, sloppy: float) -> list[Stroke]:
    return [
        np.array([[-0.5, -1], [-0.55, 0.9], [0.7, 0.9]]) + dice.arrays.normal(0, sloppy, (3, 2))
    ]


def zigzag(dice: Dice, count: int, angle: float, reach: float) -> Stroke:
    """To and fro across a square of half-side `reach`, as one fills it in."""
    across = np.linspace(-1.3, 1.3, count) + dice.arrays.normal(0, 0.6 / count, count)
    along, aside = rotation(angle)
    sides = (-1.0) ** np.arange(count)[:, None] * np.sign(along)
    lengths = ((sides - across[:, None] * aside) / along * (-1.0) ** np.arange(count)[:, None]).min(
        1
    )
    points = across[:, None] * aside + (lengths * (-1.0) ** np.arange(count))[:, None] * along
    return np.asarray((points.clip(-1, 1) + dice.arrays.normal(0, 0.07, (count, 2))) * reach)


def scrawl(dice: Dice, count: int, reach: float) -> Stroke:
    """Fills a square with no method: in little loops that wander, or this way and that."""
    corners = dice.arrays.uniform(-1, 1, (count + 6, 2))
    if dice.chance(0.4):
        return np.asarray(np.sign(corners) * np.abs(corners) ** 0.5 * reach)
    steps = np.linspace(0, 1, 9 * count)
    wander = np.stack([np.sin(steps * dice.uniform(9, 20)), 2 * steps - 1], 1) * 0.6
    loops = _polar(steps * count * 2 * math.pi, dice.arrays.uniform(0.3, 0.5, len(steps)))
    return np.asarray((wander + loops) * reach)


def doodle(dice: Dice, reach: float) -> Stroke:
    """Fills a cell round and round, in loops of changing size about a drifting centre."""
    turns = dice.uniform(3, 11)
    steps = np.linspace(0, 1, round(turns * dice.uniform(7, 16)))

    def drift(knots: int, low: float, high: float) -> Stroke:
        return np.interp(steps, np.linspace(0, 1, knots), dice.arrays.uniform(low, high, knots))

    radii, stray = drift(dice.randint(3, 9), 0.05, 1.1), dice.uniform(0.05, 0.5)
    centres = np.stack([drift(5, -stray, stray), drift(5, -stray, stray)], 1)
    path = centres + _polar(steps * turns * 2 * math.pi, radii)
    return np.asarray(path.clip(-1, 1) * reach)


def tick(dice: Dice) -> list[Stroke]:
    """What crosses off a clue that is met."""
    if dice.chance(0.5):
        return [line(dice, (-1, 1), (1, -1), 0.1)]
    return check_mark(dice, 0.15)


def rotation(angle: float) -> Stroke:
    return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
