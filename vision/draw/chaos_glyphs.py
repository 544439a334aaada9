"""The pictures that go in a Chaos Construction cell. Lengths are in cells."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from akari.encode.chaos.puzzle import DIRECTIONS
from akari.vision.draw.glyphs import CASING, CORNERS, FRAME, INK, OUTLINE, RED, WHITE, Glyph
from akari.vision.draw.pen import Colour, Pen, Point, arc
from akari.vision.page import Floats

Directions = tuple[str, ...]

ORANGE = (226, 120, 8)
GOLD = (255, 200, 40)
DIGIT_SIZE = 0.66
SMALLEST_DIGIT_SIZE = 0.4
DIGIT_INK = np.array([0.31, 0.39])  # half the width and height of a digit of size 1
DIGIT_ROOM = 0.42  # from the centre: a digit stays clear of the borders
DIGIT_CASING = 0.02
GIVEN_WEIGHT = 0.008  # in bold, a 5 or 6 beside an arrow closes up and is misread
ARROW_TAIL, ARROW_TIP = 0.235, 0.455  # from the centre
DIAGONAL_SHIFT = 0.09  # a corner has more room
ARROW_HEAD, ARROW_HALF_WIDTH, ARROW_SHAFT = 0.14, 0.105, 0.06
RING_RADIUS = 0.41
LAMP_GAP_DEGREES = 22  # to each side of an arrow
CROWN = np.array([(-1, 0.7), (-1.2, -0.6), (-0.5, 0), (0, -0.9), (0.5, 0), (1.2, -0.6), (1, 0.7)])
CROWN_SCALE = 0.115
CROWN_REACH = (0.34, 0.375)  # across and down, from the centre
CROWN_SIDES = ("N", "NW", "NE", "SW", "SE", "S", "W", "E")  # the best first


class DigitSpot(NamedTuple):
    """Where a digit goes in its cell, and how large it is."""

    centre: Point
    size: float


def amid(directions: Directions) -> DigitSpot:
    """In the middle, inside arrows that keep to the cell's edge."""
    return DigitSpot((0, 0), 0.52 if {"N", "S"} & set(directions) else DIGIT_SIZE)


@cache
def beside(directions: Directions) -> DigitSpot:
    """The largest place, and of those the most central, that no arrow from the centre crosses."""
    if not directions:
        return amid(directions)
    shafts = np.concatenate([np.outer(np.linspace(0, 0.5, 11), _unit(name)) for name in directions])
    steps = np.linspace(-0.3, 0.3, 25)
    centres = np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    centres = centres[np.argsort(np.hypot(*centres.T), kind="stable")]
    for size in np.linspace(0.58, SMALLEST_DIGIT_SIZE, 7):
        half = DIGIT_INK * size
        crossed = (np.abs(shafts - centres[:, None]) < half + ARROW_SHAFT / 2).all(2).any(1)
        if len(free := centres[~crossed & (np.abs(centres) + half <= DIGIT_ROOM).all(1)]):
            return DigitSpot((float(free[0, 0]), float(free[0, 1])), float(size))
    return DigitSpot((0, 0), SMALLEST_DIGIT_SIZE)


@cache
def given(value: int, place: DigitSpot) -> Glyph:
    """A digit of the setter's."""
    return lambda pen: pen.write(str(value), place.centre, place.size, INK, GIVEN_WEIGHT)


@cache
def digit(value: int, colour: Colour, place: DigitSpot, casing: Colour | None) -> Glyph:
    """A digit of the solution."""

    def draw(pen: Pen) -> None:
        if casing:
            for name in DIRECTIONS:
                x, y = place.centre + _unit(name) * DIGIT_CASING
                pen.write(str(value), (x, y), place.size, casing)
        pen.write(str(value), place.centre, place.size, colour)

    return draw


@cache
def arrows(directions: Directions) -> Glyph:
    """Short arrows by the cell's edge, which leave its middle for a digit."""

    def draw(pen: Pen) -> None:
        for name in directions:
            shift = DIAGONAL_SHIFT if all(DIRECTIONS[name]) else 0
            neck, shaft = ARROW_TIP - ARROW_HEAD, ARROW_SHAFT / 2
            side = [(ARROW_TAIL, shaft), (neck, shaft), (neck, ARROW_HALF_WIDTH), (ARROW_TIP, 0)]
            outline = np.concatenate([side, np.multiply(side[::-1], (1, -1))]) + np.array(
                [shift, 0]
            )
            x, y = _unit(name)
            pen.fill(outline @ [(x, y), (-y, x)], INK)

    return draw


@cache
def patch(colour: Colour) -> Glyph:
    """Hides a digit of the player's."""
    return lambda pen: pen.fill(arc((0, 0), 0.4), colour)


def wrong_digit(pen: Pen) -> None:
    """A heavy frame and one stroke, under which the digit can still be read."""
    pen.stroke(CORNERS * FRAME, WHITE, 0.1 + CASING, closed=True)
    pen.stroke(CORNERS * FRAME, RED, 0.1, closed=True)
    pen.stroke([(-FRAME, FRAME), (FRAME, -FRAME)], RED, 0.055)


def hatching(pen: Pen) -> None:
    """A cell of a region that has the wrong size. The strokes keep clear of its digit."""
    for side in (-1, 1):
        for start in (0.06, 0.2):
            pen.stroke(np.multiply([(start, 0.42), (0.42, start)], side), RED, 0.022)


def king_ring(pen: Pen) -> None:
    """The setter's mark for a king."""
    pen.stroke(arc((0, 0), RING_RADIUS), INK, 0.028)


@cache
def crown(directions: Directions) -> Glyph:
    """A king that shines. It sits at the cell's edge, where there is no arrow."""
    side = next((name for name in CROWN_SIDES if name not in directions), CROWN_SIDES[0])
    outline = CROWN * CROWN_SCALE + np.multiply(DIRECTIONS[side][::-1], CROWN_REACH)

    def draw(pen: Pen) -> None:
        pen.fill(outline, GOLD)
        pen.stroke(outline, OUTLINE, 0.022, closed=True)

    return draw


@cache
def lamp(directions: Directions) -> Glyph:
    """A ring round a light, so that it shows without colour. It parts for the cell's arrows."""
    gaps = sorted(np.degrees(np.arctan2(*DIRECTIONS[name])) for name in directions)
    spans = [
        (start + LAMP_GAP_DEGREES, stop - LAMP_GAP_DEGREES)
        for start, stop in zip(gaps, [*gaps[1:], *np.add(gaps[:1], 360)], strict=True)
    ]

    def draw(pen: Pen) -> None:
        for start, stop in spans or [(0, 360)]:
            pen.stroke(arc((0, 0), 0.385, start, stop), ORANGE, 0.04)

    return draw


def _unit(direction: str) -> Floats:
    """One step that way, as (x, y)."""
    step = np.array(DIRECTIONS[direction][::-1], np.float32)
    return np.asarray(step / np.hypot(*step), np.float32)
