"""The board view: each board alone, cut out, straightened and upright, with its numbers.

A board's picture is one cell wider and higher than the board. The grid starts BEFORE a cell from
the left and the top, where the numbers are. Clients rely on that to draw over it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from akari.vision.draw.canvas import Drawable
from akari.vision.draw.clean import CELL_PX, blank_sheet, cell_side, clean_board, layout
from akari.vision.draw.glyphs import INK
from akari.vision.draw.raster_canvas import MARGINS_PER_CELL
from akari.vision.draw.render import encode_picture
from akari.vision.draw.warp import draw_on
from akari.vision.lattice import Lattice, crossings
from akari.vision.load.document import open_document, page_from_array
from akari.vision.page import Page, Pixels
from akari.vision.straighten import RIM, Pyramid, straighten_board

BEFORE = 0.75
NUMBER_CELLS = 0.36
LEAST_CELL_PX = 48  # smaller cells are enlarged, or their numbers could not be read
THUMBNAIL_PX = 440
MAX_THUMBNAIL_CELLS = 250_000  # of one input: some 2,500 boards of 10x10


def render_boards(
    source: bytes | Pixels | None,
    drawings: Sequence[Drawable],
    format: str,
    page: int | None = None,
    *,
    overlay: bool = True,
) -> bytes:
    """A PDF has a page for each board. Other formats set those of `page` side by side."""
    if format == "pdf":
        from akari.vision.draw.to_pdf import picture_pages  # only PDFs pay for loading pdfium

        return picture_pages(
            encode_picture(_sheet([drawing], beneath, overlay), "jpg")
            for beneath, on_page in _pages(source, drawings)
            for drawing in on_page
        )
    [(beneath, on_page)] = _pages(source, [d for d in drawings if page in (None, d.page)])
    return encode_picture(_sheet(on_page, beneath, overlay), format)


def thumbnails(source: bytes | Pixels | None, drawings: Sequence[Drawable]) -> list[bytes]:
    """A small JPEG of each board, or none at all if they have too many cells."""
    if sum(math.prod(drawing.shape) for drawing in drawings) > MAX_THUMBNAIL_CELLS:
        return []
    return [
        encode_picture(_sheet([each], page, True, THUMBNAIL_PX / (max(each.shape) + 1)), "jpg")
        for page, on_page in _pages(source, drawings)
        for each in on_page
    ]


def _pages(
    source: bytes | Pixels | None, drawings: Sequence[Drawable]
) -> Iterator[tuple[Page | None, Sequence[Drawable]]]:
    if not isinstance(source, bytes):
        yield None if source is None else page_from_array(source), drawings
        return
    with closing(open_document(source)) as document:
        for number, on_page in groupby(drawings, lambda drawing: drawing.page):
            yield document.displayed(number), list(on_page)


def _sheet(
    drawings: Sequence[Drawable], page: Page | None, overlay: bool, most_px: float = CELL_PX
) -> Pixels:
    places, (rows, cols) = layout([drawing.shape for drawing in drawings])
    lattices = [d.lattice.scaled(1 / page.scale) if d.lattice and page else None for d in drawings]
    pictured_px = max(max(each.cell_sides) if each else CELL_PX for each in lattices)
    side = cell_side(rows * cols, min(max(pictured_px, LEAST_CELL_PX), CELL_PX, most_px))
    sheet, picture = blank_sheet(rows, cols, side), Pyramid(page.pixels) if page else None
    inset = round(BEFORE * side) - side // MARGINS_PER_CELL
    for drawing, lattice, (row, col) in zip(drawings, lattices, places, strict=True):
        if picture and lattice:
            board = _cut_out(picture, lattice, side, drawing if overlay else None)
        else:
            board = clean_board(drawing, side)
        sheet[row * side + inset :, col * side + inset :][: len(board), : board.shape[1]] = board
    return _numbered(sheet, side, places, [drawing.shape for drawing in drawings])


def _cut_out(picture: Pyramid, lattice: Lattice, side: int, drawing: Drawable | None) -> Pixels:
    """With the same margin as a clean board has."""
    margin = side // MARGINS_PER_CELL
    spare = round(RIM * side) - margin
    flat = straighten_board(picture, lattice, side)
    height, width = lattice.rows * side + 2 * margin, lattice.cols * side + 2 * margin
    board = np.ascontiguousarray(flat[spare : spare + height, spare : spare + width])
    if drawing:
        draw_on(board, drawing, Lattice(crossings(lattice.rows, lattice.cols) * side + margin))
    return board


def _numbered(
    sheet: Pixels, side: int, places: Sequence[tuple[int, int]], shapes: Sequence[tuple[int, int]]
) -> Pixels:
    image = Image.fromarray(sheet)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(NUMBER_CELLS * side)
    aside, first = (BEFORE - 1 / MARGINS_PER_CELL) / 2, BEFORE + 0.5
    for (top, left), (rows, cols) in zip(places, shapes, strict=True):
        spots = [(col, first + col, aside) for col in range(cols)]
        spots += [(row, aside, first + row) for row in range(rows)]
        for index, x, y in spots:
            pen.text(((left + x) * side, (top + y) * side), str(index + 1), INK, font, "mm")
    return np.array(image)
