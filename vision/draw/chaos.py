"""What is drawn for a Chaos Construction board."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from akari.encode.board import Cell
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import Border, Puzzle, Solution
from akari.vision.draw import chaos_glyphs, glyphs
from akari.vision.draw.canvas import Canvas
from akari.vision.draw.chaos_light import shine
from akari.vision.draw.lightup import FRAME_CELLS, LINE_CELLS, LINE_COLOUR
from akari.vision.draw.pen import Colour, Point
from akari.vision.lattice import Lattice

BORDER_CELLS = 0.085
COVER_CELLS = 0.18  # wide enough to hide a border drawn by hand
JOIN_CELLS, JOIN_REACH = 0.04, 0.14
DARK_GROUND = 90  # the grey level under which blue ink would be lost
INK_ON_LIGHT, INK_ON_DARK = (20, 72, 184), (150, 196, 255)
LIGHT_ON_DARK = 0.6  # any brighter, and pale print is lost in it


@dataclass(frozen=True)
class ChaosDrawing:
    """A puzzle with work or a solution. The lattice is in displayed units, and None for text."""

    puzzle: Puzzle
    lattice: Lattice | None
    page: int = 1
    solution: Solution | None = None
    doubts: Collection[Cell] = ()
    mistakes: Collection[Cell] = ()
    progress: Progress = field(default_factory=Progress)
    ambiguous: Collection[Cell] = ()
    pictured: Position | None = None
    """What the picture shows. The user may have changed some of it since."""
    unclear: Collection[Cell] = ()
    """Where the player's digit may be misread, and so must not pass for the solution's."""

    @property
    def shape(self) -> tuple[int, int]:
        return self.puzzle.size, self.puzzle.size

    def draw(self, canvas: Canvas) -> None:
        """Light first, then lines, then what is in the cells, then flags."""
        puzzle, solution = self.puzzle, self.solution
        if self.pictured and not canvas.is_blank:
            _repaint(canvas, self.pictured, Position(puzzle, self.progress))
        if solution:
            shine(canvas, puzzle, solution, LIGHT_ON_DARK if _is_dark(canvas) else 1)
        if canvas.is_blank:
            _draw_grid(canvas, puzzle)
        if solution:
            _draw_regions(canvas, puzzle, solution)
            _draw_lights(canvas, puzzle, solution)
        if canvas.is_blank:
            _draw_clues(canvas, puzzle, puzzle.cells, puzzle.borders)
        if solution:
            _draw_answers(canvas, puzzle, solution, self.progress, self.unclear)
        elif canvas.is_blank:
            _draw_progress(canvas, puzzle, self.progress)
        canvas.stamp(glyphs.ambiguous, self.ambiguous)
        canvas.stamp(glyphs.conflict, self.mistakes)
        canvas.stamp(glyphs.doubt, self.doubts)


def _draw_grid(canvas: Canvas, puzzle: Puzzle) -> None:
    _draw_lines(canvas, map(edge_of, puzzle.edges), LINE_COLOUR, LINE_CELLS)
    _draw_lines(canvas, _frame(puzzle.size), glyphs.INK, FRAME_CELLS)


def _draw_clues(
    canvas: Canvas, puzzle: Puzzle, cells: Iterable[Cell], borders: Iterable[Border]
) -> None:
    """As a setter would print them, so that an unsolved board can be read back."""
    _draw_lines(canvas, map(edge_of, borders), glyphs.INK, BORDER_CELLS)
    for cell in cells:
        directions = puzzle.arrows.get(cell, ())
        canvas.stamp(chaos_glyphs.king_ring, puzzle.kings & {cell})
        if directions:
            canvas.stamp(chaos_glyphs.arrows(directions), [cell])
        if digit := puzzle.givens.get(cell):
            canvas.stamp(chaos_glyphs.given(digit, chaos_glyphs.amid(directions)), [cell])


def _repaint(canvas: Canvas, seen: Position, now: Position) -> None:
    """Cover the cells and sides of a picture that the user changed, with what they now hold."""
    puzzle, work, before = now.puzzle, now.progress, seen.progress
    cells = [
        cell
        for cell in puzzle.cells
        if (puzzle.clues_at(cell), work.digits.get(cell))
        != (seen.puzzle.clues_at(cell), before.digits.get(cell))
    ]
    sides = (puzzle.borders ^ seen.puzzle.borders) | (work.borders ^ before.borders)
    _draw_lines(canvas, map(_short_of_its_ends, sides), _paper(canvas), COVER_CELLS)
    _draw_lines(canvas, map(edge_of, sides), LINE_COLOUR, LINE_CELLS)
    canvas.stamp(glyphs.patch(glyphs.WHITE), cells)
    _draw_clues(canvas, puzzle, cells, sides & puzzle.borders)
    _draw_progress(canvas, puzzle, Progress({}, sides & work.borders, work.joins - before.joins))
    for cell in work.digits.keys() & cells:
        place = chaos_glyphs.amid(puzzle.arrows.get(cell, ()))
        canvas.stamp(chaos_glyphs.digit(work.digits[cell], INK_ON_LIGHT, place, None), [cell])


def _short_of_its_ends(border: Border) -> tuple[Point, Point]:
    """So that a cover over it spares the lines that meet there."""
    (left, top), (right, bottom) = edge_of(border)
    across, down = (0.8 * COVER_CELLS * length for length in (right - left, bottom - top))
    return (left + across, top + down), (right - across, bottom - down)


def _draw_regions(canvas: Canvas, puzzle: Puzzle, solution: Solution) -> None:
    borders = [
        edge_of((one, other))
        for one, other in puzzle.edges
        if solution.region(one) != solution.region(other)
    ]
    _draw_lines(canvas, borders + _frame(puzzle.size), _ink(canvas), BORDER_CELLS)


def _draw_lights(canvas: Canvas, puzzle: Puzzle, solution: Solution) -> None:
    for cell in puzzle.cells:
        if solution.digit(cell) in puzzle.lights:
            sign = chaos_glyphs.crown if cell in puzzle.kings else chaos_glyphs.lamp
            canvas.stamp(sign(puzzle.arrows.get(cell, ())), [cell])


def digit_place(canvas: Canvas, puzzle: Puzzle, cell: Cell) -> chaos_glyphs.DigitSpot:
    """On a picture, arrows may start from the cell's centre, so a digit steps aside."""
    placed = chaos_glyphs.amid if canvas.is_blank else chaos_glyphs.beside
    return placed(puzzle.arrows.get(cell, ()))


def _draw_digits(canvas: Canvas, puzzle: Puzzle, digits: Mapping[Cell, int]) -> None:
    ink, casing = _ink(canvas), glyphs.INK if _is_dark(canvas) else None
    for cell, digit in digits.items():
        if cell not in puzzle.givens:
            place = digit_place(canvas, puzzle, cell)
            canvas.stamp(chaos_glyphs.digit(digit, ink, place, casing), [cell])


def _draw_answers(
    canvas: Canvas,
    puzzle: Puzzle,
    solution: Solution,
    progress: Progress,
    unclear: Collection[Cell],
) -> None:
    """On a picture, the player's right digits stand, and any others are covered."""
    covered = dict.fromkeys(set(unclear) - puzzle.givens.keys(), 0)
    written = {} if canvas.is_blank else {**progress.digits, **covered}
    lacking = {c: solution.digit(c) for c in puzzle.cells if written.get(c) != solution.digit(c)}
    canvas.stamp(chaos_glyphs.patch(_paper(canvas)), lacking.keys() & written.keys())
    _draw_digits(canvas, puzzle, lacking)


def _draw_progress(canvas: Canvas, puzzle: Puzzle, progress: Progress) -> None:
    _draw_lines(canvas, map(edge_of, progress.borders), _ink(canvas), BORDER_CELLS)
    _draw_lines(canvas, map(join_of, progress.joins), _ink(canvas), JOIN_CELLS)
    _draw_digits(canvas, puzzle, progress.digits)


def _is_dark(canvas: Canvas) -> bool:
    return canvas.ground is not None and bool(canvas.ground.mean() < DARK_GROUND)


def _paper(canvas: Canvas) -> Colour:
    return glyphs.INK if _is_dark(canvas) else glyphs.WHITE


def _ink(canvas: Canvas) -> Colour:
    return INK_ON_DARK if _is_dark(canvas) else INK_ON_LIGHT


def _draw_lines(
    canvas: Canvas, lines: Iterable[tuple[Point, Point]], colour: Colour, width: float
) -> None:
    for start, stop in lines:
        canvas.line(start, stop, colour, width)


def edge_of(border: Border) -> tuple[Point, Point]:
    """From the top left corner of the second cell to the bottom right corner of the first."""
    (row, col), (other_row, other_col) = border
    return (other_col, other_row), (col + 1, row + 1)


def join_of(pair: Border, reach: float = JOIN_REACH) -> tuple[Point, Point]:
    """A short stroke across the side that two cells share."""
    (left, top), (right, bottom) = edge_of(pair)
    x, y = (left + right) / 2, (top + bottom) / 2
    across, down = (reach, 0.0) if left == right else (0.0, reach)
    return (x - across, y - down), (x + across, y + down)


def _frame(size: int) -> list[tuple[Point, Point]]:
    across: list[tuple[Point, Point]] = [((0, side), (size, side)) for side in (0, size)]
    return across + [((side, 0), (side, size)) for side in (0, size)]
