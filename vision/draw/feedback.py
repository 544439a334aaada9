"""What is drawn for a check or a hint. It is never given the solution."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from akari.encode.board import Cell
from akari.vision.draw import glyphs
from akari.vision.draw.canvas import Canvas, OverReading
from akari.vision.draw.lightup import Drawing, draw_light, draw_play, draw_puzzle, repaint

BEAM_CELLS = 0.035


class DrawnLink(NamedTuple):
    """A link of a chain: what it is about, the bulbs that it forces, and the cells it rules out."""

    because: Collection[Cell]
    bulbs: Collection[Cell]
    empty: Collection[Cell]


@dataclass(frozen=True)
class Feedback(OverReading):
    reading: Drawing
    solved: bool = False
    wrong: Collection[Cell] = ()
    """Bulbs and marks that are wrong on their own."""
    together: Collection[Cell] = ()
    """Those that cannot all be right."""
    involved: Collection[Cell] = ()
    """The cells of the rules that these break."""
    clashes: Collection[tuple[Cell, Cell]] = ()
    chain: Sequence[DrawnLink] = ()
    unlit: Collection[Cell] = ()
    bulbs: Collection[Cell] = ()
    """With `empty`, one step."""
    empty: Collection[Cell] = ()
    because: Collection[Cell] = ()
    """What the step, or the reason for a wrong move, rests on."""

    def draw(self, canvas: Canvas) -> None:
        board = self.reading.board
        draw_light(canvas, board, board.bulbs)
        canvas.shadow(self.unlit)
        if canvas.is_blank:
            draw_puzzle(canvas, board)
            draw_play(canvas, board, None)
        else:
            repaint(canvas, board, self.reading.edited, board.bulbs)
        for first, last in self.clashes:
            _draw_beam(canvas, first, last)
        canvas.stamp(glyphs.tick, board.bulbs if self.solved else ())
        causes = {*self.wrong, *self.together}
        canvas.stamp(glyphs.consequence, set(self.involved) - causes)
        because = set(self.because).union(*(link.because for link in self.chain))
        canvas.stamp(glyphs.reason, because - causes - set(self.involved))
        canvas.stamp(glyphs.conflict, self.together)
        canvas.stamp(glyphs.culprit, self.wrong)
        _draw_chain(canvas, self.chain)
        canvas.stamp(glyphs.target, [*self.bulbs, *self.empty])
        canvas.stamp(glyphs.bulb, self.bulbs)
        canvas.stamp(glyphs.new_mark, self.empty)
        canvas.stamp(glyphs.doubt, self.reading.doubts)


def _draw_chain(canvas: Canvas, chain: Sequence[DrawnLink]) -> None:
    """Its bulbs are only supposed, so they give no light. The last link is the broken rule."""
    for link in chain:
        canvas.stamp(glyphs.cold_bulb, link.bulbs)
        canvas.stamp(glyphs.ruled_out, link.empty)
    for number, link in enumerate(chain, 1):
        colour = glyphs.RED if number == len(chain) else glyphs.BLUE
        canvas.stamp(glyphs.link(number, colour), link.because)


def _draw_beam(canvas: Canvas, first: Cell, last: Cell) -> None:
    """A line from the frame of one bulb to that of the other."""
    across, down = (glyphs.FRAME, 0.0) if first[0] == last[0] else (0.0, glyphs.FRAME)
    start = (first[1] + 0.5 + across, first[0] + 0.5 + down)
    stop = (last[1] + 0.5 - across, last[0] + 0.5 - down)
    canvas.line(start, stop, glyphs.WHITE, BEAM_CELLS + glyphs.CASING)
    canvas.line(start, stop, glyphs.RED, BEAM_CELLS)
