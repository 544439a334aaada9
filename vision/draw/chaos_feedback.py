"""What is drawn for a check or a hint on a Chaos Construction. It is never given the solution."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from akari.encode.board import Cell
from akari.encode.chaos.progress import Progress
from akari.vision.draw import chaos_glyphs, glyphs
from akari.vision.draw.canvas import Canvas, OverReading
from akari.vision.draw.chaos import BORDER_CELLS, ChaosDrawing, digit_place, edge_of, join_of
from akari.vision.draw.pen import Colour, Point

MARKED_CELLS = 0.12
"""The width of a border that is wrong or new."""
BAR_CELLS = 0.15
"""How far to each side of a wrong border or join the bars reach that strike it out."""


@dataclass(frozen=True)
class ChaosFeedback(OverReading):
    reading: ChaosDrawing
    solved: bool = False
    wrong: Progress = field(default_factory=Progress)
    """The digits, borders and joins that fit no solution."""
    misshapen: Collection[Collection[Cell]] = ()
    """Regions of the wrong size."""
    step: Progress = field(default_factory=Progress)
    because: Collection[Cell] = ()

    def draw(self, canvas: Canvas) -> None:
        puzzle = self.reading.puzzle
        self.reading.draw(canvas)
        canvas.stamp(glyphs.tick, self.reading.progress.digits if self.solved else ())
        for cells in self.misshapen:
            canvas.stamp(chaos_glyphs.hatching, cells)
        canvas.stamp(glyphs.strike, self.wrong.digits)
        for line in (*map(edge_of, self.wrong.borders), *map(join_of, self.wrong.joins)):
            _cased(canvas, [line, *_bars(*line)], glyphs.RED, BORDER_CELLS)
        canvas.stamp(glyphs.reason, set(self.because) - self.step.digits.keys())
        lines = [*map(edge_of, self.step.borders), *map(join_of, self.step.joins)]
        _cased(canvas, lines, glyphs.GREEN, MARKED_CELLS)
        for cell, digit in self.step.digits.items():
            canvas.stamp(glyphs.target, [cell])
            place = digit_place(canvas, puzzle, cell)
            canvas.stamp(chaos_glyphs.digit(digit, glyphs.GREEN, place, glyphs.WHITE), [cell])


def _bars(start: Point, stop: Point) -> list[tuple[Point, Point]]:
    """Two strokes across a line, so that it shows as wrong without colour."""
    (x, y), across = start, start[1] == stop[1]
    length = stop[0] - x + stop[1] - y
    alongs = (length * share for share in (0.35, 0.65))
    if across:
        return [((x + along, y - BAR_CELLS), (x + along, y + BAR_CELLS)) for along in alongs]
    return [((x - BAR_CELLS, y + along), (x + BAR_CELLS, y + along)) for along in alongs]


def _cased(canvas: Canvas, lines: list[tuple[Point, Point]], colour: Colour, width: float) -> None:
    for paint, thickness in ((glyphs.WHITE, width + glyphs.CASING), (colour, width)):
        for start, stop in lines:
            canvas.line(start, stop, paint, thickness)
