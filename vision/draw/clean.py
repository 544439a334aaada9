"""Boards on white paper, for puzzles that came as text."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np

from akari.errors import TooLargeError
from akari.limits import MAX_PIXELS
from akari.vision.draw.canvas import Drawable
from akari.vision.draw.raster_canvas import MARGINS_PER_CELL, RasterCanvas
from akari.vision.page import Pixels

CELL_PX = 120  # a cell of 1 cm at 300 dpi
SMALLEST_CELL_PX = 8
SHEET_PIXELS = 12_000_000  # past this the cells shrink
GAP_CELLS = 1


def clean_board(drawing: Drawable, side: int) -> Pixels:
    """One board with cells of about so many pixels, and a quarter cell of paper round it."""
    canvas = RasterCanvas(drawing.shape, side)
    drawing.draw(canvas)
    return np.asarray(cv2.add(canvas.keep, canvas.add, canvas.keep), np.uint8)


def cell_side(cells: int, wanted: float = CELL_PX) -> int:
    """Pixels a cell for a picture of so many cells."""
    side = min(wanted, math.sqrt(SHEET_PIXELS / cells))
    return max(SMALLEST_CELL_PX, int(side // MARGINS_PER_CELL * MARGINS_PER_CELL))


def clean_sheet(drawings: Sequence[Drawable]) -> Pixels:
    """All the boards in one picture, in reading order, with cells of one size."""
    places, (rows, cols) = layout([drawing.shape for drawing in drawings])
    side = cell_side(rows * cols)
    sheet = blank_sheet(rows, cols, side)
    inset = GAP_CELLS * side // 2 - side // MARGINS_PER_CELL
    for drawing, (row, col) in zip(drawings, places, strict=True):
        board = clean_board(drawing, side)
        sheet[row * side + inset :, col * side + inset :][: len(board), : board.shape[1]] = board
    return sheet


def blank_sheet(rows: int, cols: int, side: int) -> Pixels:
    if rows * cols * side**2 > MAX_PIXELS:
        raise TooLargeError(
            f"These boards need a picture over the limit of {MAX_PIXELS // 10**6} million pixels. "
            "Draw them one at a time, or as a PDF."
        )
    return np.full((rows * side, cols * side, 3), 255, np.uint8)


def layout(shapes: Sequence[tuple[int, int]]) -> tuple[list[tuple[int, int]], tuple[int, int]]:
    """Set boards like words in lines, to a roughly square sheet: their places, and its size."""
    slots = [(rows + GAP_CELLS, cols + GAP_CELLS) for rows, cols in shapes]
    line_cells = math.sqrt(sum(rows * cols for rows, cols in slots))
    places = []
    top = left = bottom = right = 0
    for rows, cols in slots:
        if left >= line_cells:
            top, left = bottom, 0
        places.append((top, left))
        left += cols
        bottom, right = max(bottom, top + rows), max(right, left)
    return places, (bottom, right)
