"""What is drawn for an Akari board."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from akari.encode.board import BULB, DIGITS, FLOORS, MARK, OPEN, UNKNOWN_CLUE, WALL, Board, Cell
from akari.vision.draw import glyphs
from akari.vision.draw.canvas import Canvas, Mask
from akari.vision.draw.light import shine
from akari.vision.lattice import Lattice

LINE_COLOUR = (112, 117, 130)
LINE_CELLS = 0.022
FRAME_CELLS = 0.07


@dataclass(frozen=True)
class Drawing:
    """A board and its answer. The lattice is in displayed units, and None for text."""

    board: Board
    lattice: Lattice | None
    page: int = 1
    solution: frozenset[Cell] | None = None
    doubts: tuple[Cell, ...] = ()
    conflict: tuple[Cell, ...] = ()
    ambiguous: tuple[Cell, ...] = ()
    edited: tuple[Cell, ...] = ()
    """The cells that the user changed, so that the picture no longer shows what they hold."""

    @property
    def shape(self) -> tuple[int, int]:
        return self.board.height, self.board.width

    def draw(self, canvas: Canvas) -> None:
        """Light first, then the puzzle where no picture shows it, then bulbs, then flags."""
        added = self.board.bulbs if canvas.is_blank else self.board.bulbs.intersection(self.edited)
        if lamps := added if self.solution is None else self.solution:
            draw_light(canvas, self.board, lamps)
        if canvas.is_blank:
            draw_puzzle(canvas, self.board)
            draw_play(canvas, self.board, self.solution)
        else:
            repaint(canvas, self.board, self.edited, lamps)
        if self.solution is not None:
            draw_solution(canvas, self.board, self.solution)
        canvas.stamp(glyphs.ambiguous, self.ambiguous)
        canvas.stamp(glyphs.conflict, self.conflict)
        canvas.stamp(glyphs.doubt, self.doubts)


def draw_light(canvas: Canvas, board: Board, bulbs: Collection[Cell]) -> None:
    """The light of these bulbs."""
    symbols = np.frombuffer("".join(board.rows).encode(), np.uint8).reshape(board.height, -1)
    lamps: Mask = np.zeros(symbols.shape, bool)
    for cell in bulbs:
        lamps[cell] = True
    shine(canvas, lamps, np.isin(symbols, list(FLOORS.encode())))


def draw_puzzle(canvas: Canvas, board: Board) -> None:
    """The grid, the walls and their clues."""
    rows, cols = board.height, board.width
    across = [((0, row), (cols, row)) for row in range(rows + 1)]
    down = [((col, 0), (col, rows)) for col in range(cols + 1)]
    canvas.fill(board.find(WALL + UNKNOWN_CLUE + DIGITS), glyphs.INK)
    for start, stop in across + down:
        canvas.line(start, stop, LINE_COLOUR, LINE_CELLS)
    for start, stop in (across[0], across[-1], down[0], down[-1]):
        canvas.line(start, stop, glyphs.INK, FRAME_CELLS)
    for clue in DIGITS + UNKNOWN_CLUE:
        canvas.stamp(glyphs.digit(clue), board.find(clue))


def draw_play(canvas: Canvas, board: Board, solution: frozenset[Cell] | None) -> None:
    """The player's own bulbs and marks. With a solution, their wrong bulbs give no light."""
    wrong = frozenset() if solution is None else board.bulbs - solution
    canvas.stamp(glyphs.mark, board.marks - (solution or frozenset()))
    canvas.stamp(glyphs.bulb, board.bulbs - wrong)
    canvas.stamp(glyphs.cold_bulb, wrong)


def repaint(canvas: Canvas, board: Board, cells: Collection[Cell], lamps: Collection[Cell]) -> None:
    """Cover these cells of a picture with what they now hold, in the light of these bulbs."""
    lit = board.lit_by(lamps) if cells else frozenset()
    for cell in cells:
        symbol, floor = board[cell], glyphs.LIT_PAPER if cell in lit else glyphs.WHITE
        canvas.stamp(glyphs.patch(floor if symbol in FLOORS else glyphs.INK), [cell])
        if symbol not in (OPEN, WALL):
            played = {BULB: glyphs.bulb, MARK: glyphs.mark}
            canvas.stamp(played.get(symbol) or glyphs.digit(symbol), [cell])


def draw_solution(canvas: Canvas, board: Board, solution: frozenset[Cell]) -> None:
    """Keep the player's right bulbs, strike out their wrong ones, and add the rest."""
    canvas.stamp(glyphs.tick, board.bulbs & solution)
    canvas.stamp(glyphs.strike, board.bulbs - solution)
    canvas.stamp(glyphs.bulb, solution - board.bulbs)
