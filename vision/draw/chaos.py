"""What is drawn for a Chaos Construction board."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from akari.encode.board import Cell
from akari.encode.chaos.puzzle import Border, Puzzle, Solution
from akari.vision.draw import chaos_glyphs, glyphs
from akari.vision.draw.canvas import Canvas
from akari.vision.draw.chaos_light import shine
from akari.vision.draw.lightup import FRAME_CELLS, LINE_CELLS, LINE_COLOUR
from akari.vision.draw.pen import Colour, Point
from akari.vision.lattice import Lattice

BORDER_CELLS = 0.085
DARK_GROUND = 90  # the grey level under which blue ink would be lost
INK_ON_LIGHT, INK_ON_DARK = (20, 72, 184), (150, 196, 255)
LIGHT_ON_DARK = 0.6  # any brighter, and pale print is lost in it


@dataclass(frozen=True)
class ChaosDrawing:
    """A puzzle and a filled grid. The lattice is in displayed units, and None for text."""

    puzzle: Puzzle
    lattice: Lattice | None
    page: int = 1
    solution: Solution | None = None
    doubts: Collection[Cell] = ()
    mistakes: Collection[Cell] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return self.puzzle.size, self.puzzle.size

    def draw(self, canvas: Canvas) -> None:
        """Light first, then lines, then what is in the cells, then flags."""
        puzzle, solution = self.puzzle, self.solution
        if solution:
            shine(canvas, puzzle, solution, LIGHT_ON_DARK if _is_dark(canvas) else 1)
        if canvas.is_blank:
            _draw_grid(canvas, puzzle)
        if solution:
            _draw_regions(canvas, puzzle, solution)
            _draw_lights(canvas, puzzle, solution)
        if canvas.is_blank:
            _draw_clues(canvas, puzzle)
        if solution:
            _draw_digits(canvas, puzzle, solution)
        canvas.stamp(glyphs.conflict, self.mistakes)
        canvas.stamp(glyphs.doubt, self.doubts)


def _draw_grid(canvas: Canvas, puzzle: Puzzle) -> None:
    _draw_lines(canvas, map(_edge, _neighbours(puzzle)), LINE_COLOUR, LINE_CELLS)
    _draw_lines(canvas, _frame(puzzle.size), glyphs.INK, FRAME_CELLS)


def _draw_clues(canvas: Canvas, puzzle: Puzzle) -> None:
    """As a setter would print them, so that an unsolved board can be read back."""
    _draw_lines(canvas, map(_edge, puzzle.borders), glyphs.INK, BORDER_CELLS)
    canvas.stamp(chaos_glyphs.king_ring, puzzle.kings)
    for cell, directions in puzzle.arrows.items():
        canvas.stamp(chaos_glyphs.arrows(directions), [cell])
    for cell, digit in puzzle.givens.items():
        place = chaos_glyphs.amid(puzzle.arrows.get(cell, ()))
        canvas.stamp(chaos_glyphs.given(digit, place), [cell])


def _draw_regions(canvas: Canvas, puzzle: Puzzle, solution: Solution) -> None:
    borders = [
        _edge((one, other))
        for one, other in _neighbours(puzzle)
        if solution.region(one) != solution.region(other)
    ]
    _draw_lines(canvas, borders + _frame(puzzle.size), _ink(canvas), BORDER_CELLS)


def _draw_lights(canvas: Canvas, puzzle: Puzzle, solution: Solution) -> None:
    for cell in puzzle.cells:
        if solution.digit(cell) in puzzle.lights:
            sign = chaos_glyphs.crown if cell in puzzle.kings else chaos_glyphs.lamp
            canvas.stamp(sign(puzzle.arrows.get(cell, ())), [cell])


def _draw_digits(canvas: Canvas, puzzle: Puzzle, solution: Solution) -> None:
    """On a picture, arrows may start from the cell's centre, so a digit steps aside."""
    placed = chaos_glyphs.amid if canvas.is_blank else chaos_glyphs.beside
    ink, casing = _ink(canvas), glyphs.INK if _is_dark(canvas) else None
    for cell in puzzle.cells:
        if cell not in puzzle.givens:
            place = placed(puzzle.arrows.get(cell, ()))
            canvas.stamp(chaos_glyphs.digit(solution.digit(cell), ink, place, casing), [cell])


def _is_dark(canvas: Canvas) -> bool:
    return canvas.ground is not None and bool(canvas.ground.mean() < DARK_GROUND)


def _ink(canvas: Canvas) -> Colour:
    return INK_ON_DARK if _is_dark(canvas) else INK_ON_LIGHT


def _draw_lines(
    canvas: Canvas, lines: Iterable[tuple[Point, Point]], colour: Colour, width: float
) -> None:
    for start, stop in lines:
        canvas.line(start, stop, colour, width)


def _neighbours(puzzle: Puzzle) -> list[Border]:
    return [
        ((row, col), other)
        for row, col in puzzle.cells
        for other in ((row, col + 1), (row + 1, col))
        if puzzle.has(other)
    ]


def _edge(border: Border) -> tuple[Point, Point]:
    """From the top left corner of the second cell to the bottom right corner of the first."""
    (row, col), (other_row, other_col) = border
    return (other_col, other_row), (col + 1, row + 1)


def _frame(size: int) -> list[tuple[Point, Point]]:
    across: list[tuple[Point, Point]] = [((0, side), (size, side)) for side in (0, size)]
    return across + [((side, 0), (side, size)) for side in (0, size)]
