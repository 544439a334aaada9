"""The pictures that go in a cell. Each has its own shape, so none depends on colour.

A glyph is a function of a pen. Lengths are in cells. Flags have a white casing, which sets
them off from any background.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from akari.vision.draw.pen import Colour, Pen, Point, arc, curve

Glyph = Callable[[Pen], None]

WHITE = (255, 255, 255)
LIT_PAPER = (255, 240, 176)
INK = (30, 32, 40)
OUTLINE = (66, 42, 14)
STEEL = (128, 136, 150)
RED = (208, 28, 44)
GREEN = (16, 128, 68)
VIOLET = (126, 44, 204)
BLUE = (12, 98, 208)

LIT_GLASS = (
    (0.03, (255, 255, 244)),
    (0.13, (255, 243, 150)),
    (0.24, (255, 214, 56)),
    (0.38, (250, 170, 20)),
)
COLD_GLASS = ((0.0, (250, 251, 253)), (0.36, (196, 203, 214)))
METAL = ((0.0, (238, 241, 246)), (0.2, (132, 140, 154)))
GLOBE = (0.0, -0.115)
GLOBE_RADIUS = 0.262
NECK = (0.112, 0.205)
DETAIL_SIDE_PX = 32  # below this a filament is only a smudge
BADGE = (0.315, -0.315)
BADGE_RADIUS = 0.155
NUMBER_BADGE = (-0.3, -0.3)
NUMBER_BADGE_RADIUS = 0.175
FRAME = 0.42  # from the centre to a flag's frame
CASING = 0.05
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def bulb(pen: Pen) -> None:
    """A shining light bulb."""
    _bulb(pen, LIT_GLASS, (214, 108, 8))


def cold_bulb(pen: Pen) -> None:
    """A bulb that gives no light."""
    _bulb(pen, COLD_GLASS, STEEL)


def mark(pen: Pen) -> None:
    """The player's note that a cell holds no bulb."""
    for line in _cross(0.11):
        pen.stroke(line, (92, 98, 112), 0.06)


def tick(pen: Pen) -> None:
    """A bulb of the player's that is right. It keeps to a corner, so theirs stays in view."""
    _badge(pen, arc(BADGE, BADGE_RADIUS), GREEN)
    pen.stroke(np.add([(-0.08, 0.005), (-0.025, 0.062), (0.08, -0.06)], BADGE), WHITE, 0.048)


def strike(pen: Pen) -> None:
    """A cross through something wrong."""
    _cased(pen, _cross(0.29), RED, 0.1)


def culprit(pen: Pen) -> None:
    """A wrong move, which stands out from all that follows from it: a cross in a heavy frame."""
    _cased(pen, [CORNERS[[0, 1, 2, 3, 0]] * FRAME, *_cross(0.25)], RED, 0.1)


def consequence(pen: Pen) -> None:
    """A cell of a rule that a wrong move breaks: a thin frame."""
    pen.stroke(CORNERS * FRAME, WHITE, 0.065, closed=True)
    pen.stroke(CORNERS * FRAME, RED, 0.03, closed=True)


def doubt(pen: Pen) -> None:
    """A cell that may have been misread: a dashed frame and a question mark."""
    corners = CORNERS * FRAME
    dashes = []
    for before, corner in zip(np.roll(corners, 1, axis=0), corners, strict=True):
        edge = corner - before
        spans = ((0, 0.15), (0.39, 0.61), (0.85, 1))
        dashes += [(before + edge * start, before + edge * stop) for start, stop in spans]
    _cased(pen, dashes, VIOLET, 0.06)
    _badge(pen, arc(BADGE, BADGE_RADIUS), VIOLET)
    pen.write("?", BADGE, 0.28, WHITE)


def conflict(pen: Pen) -> None:
    """One of the cells that cannot all hold: a solid frame and a warning triangle."""
    _cased(pen, [CORNERS[[0, 1, 2, 3, 0]] * FRAME], RED, 0.06)
    _badge(pen, [(-0.305, -0.47), (-0.14, -0.18), (-0.47, -0.18)], RED)
    pen.write("!", (-0.305, -0.29), 0.22, WHITE)


def ambiguous(pen: Pen) -> None:
    """A cell on which solutions differ: a half-filled diamond, for one way or the other."""
    diamond = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) * 0.17 + (0.3, 0.3)
    _cased(pen, [CORNERS[[0, 1, 2, 3, 0]] * FRAME], BLUE, 0.03)
    _badge(pen, diamond, BLUE)
    pen.fill((diamond[:3] - 0.3) * 0.66 + 0.3, WHITE)


def reason(pen: Pen) -> None:
    """A cell that a step rests on: a bracket in each corner."""
    brackets = [corner * [(FRAME, 0.2), (FRAME, FRAME), (0.2, FRAME)] for corner in CORNERS]
    _cased(pen, brackets, BLUE, 0.075)


def target(pen: Pen) -> None:
    """A cell that a step settles: a ring."""
    _cased(pen, [arc((0, 0), 0.43)], GREEN, 0.06)


def new_mark(pen: Pen) -> None:
    """A no-bulb mark that a step adds."""
    _cased(pen, _cross(0.14), GREEN, 0.085)


def ruled_out(pen: Pen) -> None:
    """A cell that a chain keeps a bulb out of."""
    _cased(pen, _cross(0.12), BLUE, 0.07)


@cache
def link(number: int, colour: Colour = BLUE) -> Glyph:
    """The number of a link of a chain, on the clue or cell that it is about."""

    def draw(pen: Pen) -> None:
        _badge(pen, arc(NUMBER_BADGE, NUMBER_BADGE_RADIUS), colour)
        pen.write(str(number), NUMBER_BADGE, 0.3 if number < 10 else 0.24, WHITE)

    return draw


@cache
def digit(text: str, colour: Colour = WHITE) -> Glyph:
    """A number in the middle of its cell. Cached, so that a canvas knows it again."""
    return lambda pen: pen.write(text, (0, 0), 0.68, colour)


@cache
def patch(colour: Colour) -> Glyph:
    """Hides what the picture shows in a cell. Its blue rim says that the user changed it."""

    def draw(pen: Pen) -> None:
        pen.fill(CORNERS * 0.47, colour)
        pen.stroke(CORNERS * 0.47, BLUE, 0.05, closed=True)

    return draw


def _bulb(pen: Pen, shades: Sequence[tuple[float, Colour]], wire: Colour) -> None:
    outline = min(0.06, max(0.033, 1.5 / pen.side))
    _screw_base(pen, outline)
    shoulder = arc(GLOBE, GLOBE_RADIUS, -90, 42)
    x, y = shoulder[-1]
    right = np.concatenate([shoulder, curve((x, y), (0.122, 0.135), NECK)])
    glass = np.concatenate([right, right[::-1] * (-1, 1)])
    pen.shade(glass, (0, -0.105), shades)
    if pen.side >= DETAIL_SIDE_PX:
        _filament(pen, wire)
        pen.stroke(arc(GLOBE, 0.195, 198, 248), WHITE, 0.04)
    pen.stroke(glass, OUTLINE, outline, closed=True)


def _screw_base(pen: Pen, outline: float) -> None:
    pen.fill(arc((0, 0.345), 0.062, 0, 180), OUTLINE)
    right = np.array([(0.102, NECK[1]), *curve((0.102, 0.31), (0.102, 0.358), (0.055, 0.358))])
    base = np.concatenate([right, right[::-1] * (-1, 1)])
    pen.shade(base, (-0.04, 0.27), METAL)
    if pen.side >= DETAIL_SIDE_PX:
        for y in (0.258, 0.306):
            pen.stroke([(-0.1, y + 0.01), (0.1, y - 0.01)], (84, 76, 70), 0.017)
    pen.stroke(base, OUTLINE, outline, closed=True)


def _filament(pen: Pen, colour: Colour) -> None:
    turn = np.linspace(0, 1, 64)
    angle = 2 * np.pi * 3 * turn
    across = -0.085 + 0.17 * turn + 0.026 * np.sin(angle)
    coil = np.stack([across, -0.075 + 0.03 * np.cos(angle)], -1)
    left = curve((-0.036, NECK[1]), (-0.036, 0.05), (-0.085, -0.045))
    pen.stroke(np.concatenate([left, coil, left[::-1] * (-1, 1)]), colour, 0.016)


def _cross(reach: float) -> list[list[Point]]:
    return [[(-reach, -reach), (reach, reach)], [(-reach, reach), (reach, -reach)]]


def _cased(pen: Pen, lines: Sequence[ArrayLike], colour: Colour, width: float) -> None:
    for paint, thickness in ((WHITE, width + CASING), (colour, width)):
        for line in lines:
            pen.stroke(line, paint, thickness)


def _badge(pen: Pen, shape: ArrayLike, colour: Colour) -> None:
    pen.stroke(shape, WHITE, CASING, closed=True)
    pen.fill(shape, colour)
