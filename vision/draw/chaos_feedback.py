"""What is drawn for a check or a hint on a Chaos Construction. It is never given the solution."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from akari.encode.board import Cell
from akari.encode.chaos.progress import Progress
from akari.vision.draw import chaos_glyphs, glyphs
from akari.vision.draw.canvas import Canvas, OverReading
from akari.vision.draw.chaos import ChaosDrawing, digit_place, edge_of, join_of
from akari.vision.draw.pen import Colour, Point

MARKED_CELLS, WRONG_CELLS = 0.12, 0.1
"""The width of a border that is new, and of one that is wrong."""
BAR_CELLS = 0.15
"""How far to each side of a wrong border or join the bars reach that strike it out."""
WRONG_JOIN_REACH = 0.32
SUPPOSED = (120, 126, 140)


class DrawnLink(NamedTuple):
    """A link of a chain: the move that it supposes, if any, and the cells that it rests on."""

    supposed: Progress
    because: Sequence[Cell]


@dataclass(frozen=True)
class ChaosFeedback(OverReading):
    reading: ChaosDrawing
    solved: bool = False
    wrong: Progress = field(default_factory=Progress)
    """The digits, borders and joins that are wrong on their own."""
    involved: Collection[Cell] = ()
    """The cells of the rules that these break."""
    misshapen: Collection[Cell] = ()
    """The cells of regions of the wrong size."""
    chain: Sequence[DrawnLink] = ()
    step: Progress = field(default_factory=Progress)
    because: Collection[Cell] = ()
    """What the step, or the reason for a wrong move, rests on."""

    def draw(self, canvas: Canvas) -> None:
        self.reading.draw(canvas)
        canvas.stamp(glyphs.tick, self.reading.progress.digits if self.solved else ())
        canvas.stamp(chaos_glyphs.hatching, self.misshapen)
        framed = set(self.involved).difference(self.misshapen, self.wrong.digits)
        canvas.stamp(glyphs.consequence, framed)
        marked = {*self.involved, *self.misshapen, *self.wrong.digits, *self.step.digits}
        canvas.stamp(glyphs.reason, set(self.because) - marked)
        self._draw_chain(canvas)
        canvas.stamp(chaos_glyphs.wrong_digit, self.wrong.digits)
        crossings = (join_of(pair, WRONG_JOIN_REACH) for pair in self.wrong.joins)
        for line in (*map(edge_of, self.wrong.borders), *crossings):
            _cased(canvas, [line, *_bars(*line)], glyphs.RED, WRONG_CELLS)
        canvas.stamp(glyphs.target, self.step.digits)
        self._draw_move(canvas, self.step, glyphs.GREEN)

    def _draw_chain(self, canvas: Canvas) -> None:
        """Each link's number goes by its move. The last link is the broken rule."""
        taken = set(self.wrong.digits)
        for link in self.chain:
            self._draw_move(canvas, link.supposed, SUPPOSED)
        for number, link in reversed(list(enumerate(self.chain, 1))):
            colour = glyphs.RED if number == len(self.chain) else glyphs.BLUE
            free = [cell for cell in (*link.supposed.cells, *link.because) if cell not in taken][:1]
            canvas.stamp(glyphs.link(number, colour), free)
            taken.update(free)

    def _draw_move(self, canvas: Canvas, move: Progress, colour: Colour) -> None:
        lines = [*map(edge_of, move.borders), *map(join_of, move.joins)]
        _cased(canvas, lines, colour, MARKED_CELLS)
        for cell, digit in move.digits.items():
            place = digit_place(canvas, self.reading.puzzle, cell)
            canvas.stamp(chaos_glyphs.digit(digit, colour, place, glyphs.WHITE), [cell])


def _bars(start: Point, stop: Point) -> list[tuple[Point, Point]]:
    """Two strokes across a line, so that it shows as wrong without colour."""
    (x, y), across = start, start[1] == stop[1]
    length = stop[0] - x + stop[1] - y
    alongs = (length * share for share in (0.33, 0.67))
    if across:
        return [((x + along, y - BAR_CELLS), (x + along, y + BAR_CELLS)) for along in alongs]
    return [((x - BAR_CELLS, y + along), (x + BAR_CELLS, y + along)) for along in alongs]


def _cased(canvas: Canvas, lines: list[tuple[Point, Point]], colour: Colour, width: float) -> None:
    for paint, thickness in ((glyphs.WHITE, width + glyphs.CASING), (colour, width)):
        for start, stop in lines:
            canvas.line(start, stop, paint, thickness)
