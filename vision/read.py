"""From a page to the readings of its boards."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from akari.errors import NoBoardError
from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.vision.cells import tesseract
from akari.vision.debug import Notebook
from akari.vision.find.detect import find_grids
from akari.vision.find.placed import place_grid, too_many_cells
from akari.vision.find.refine import Grid, resurvey
from akari.vision.kinds import KINDS, is_board, likeliest_kind
from akari.vision.lattice import Lattice
from akari.vision.page import Page
from akari.vision.reading import Cells, Framing, PageReading, Reading
from akari.vision.straighten import Pyramid

ENOUGH_CELL_PX = 24
"""With smaller cells, a page that was decoded at reduced size is decoded again."""
LEAST_SIDE_PX = 16
CUT = 0.3
"""Cells by which a crossing must lie beyond the picture for the board to count as cut."""
TOUCHING = 0.3
"""Cells between a board and the picture's edge, below which the board may go on unseen."""

NO_MARGIN = 0.2
"""Cells; a thinner strip of the next row could not be told from a margin."""

NO_GRID = (
    "No Akari board was found in the picture. Zoom in or move closer, get the whole grid in, and "
    "avoid blur and glare; or place the grid yourself by giving its corners and size."
)
OTHER_GRID = " ".join(
    ["The picture shows a grid, but no puzzle of a known kind."]
    + [kind.looks for kind in KINDS.values()]
    + ["If it is one, name its kind, or place it by giving its corners and size."]
)


def read_page(
    page: Page, *, kind: str | None = None, ocr: str = "auto", debug: Path | None = None
) -> PageReading:
    """Read every board on the page, in reading order."""
    if ocr == "tesseract":
        tesseract.require()
    if min(page.pixels.shape[:2]) < LEAST_SIDE_PX:
        raise NoBoardError("The picture is too small to hold a board. Use a larger copy.")
    notebook, picture = Notebook(debug), Pyramid(page.pixels)
    notebook.page(page.pixels)
    grids = find_grids(picture, notebook)
    return PageReading(read_grids(page, picture, grids, kind, ocr, notebook))


def read_grids(
    page: Page, picture: Pyramid, grids: list[Grid], kind: str | None, ocr: str, notebook: Notebook
) -> list[Reading[Cells]]:
    """Read those of `grids` that are boards."""
    boards = _boards_among(grids, kind)
    notebook.grids(page.pixels, boards, [g for g in grids if all(g is not b for b in boards)])
    if not boards:
        raise NoBoardError(OTHER_GRID if grids else NO_GRID)
    if any(max(b.lattice.rows, b.lattice.cols) > MAX_PICTURE_SIDE_CELLS for b in boards):
        raise too_many_cells()
    while page.sharper and min(min(b.lattice.cell_sides) for b in boards) < ENOUGH_CELL_PX:
        coarse, page = page, page.sharper()
        picture = Pyramid(page.pixels)
        boards = [resurvey(picture, b.scaled(coarse.scale / page.scale)) for b in boards]
    readings = in_reading_order([_read(page, picture, grid, kind, ocr) for grid in boards])
    _note(notebook, page, picture, readings)
    return readings


def read_placed(
    page: Page,
    corners: ArrayLike,
    size: tuple[int, int] | None,
    *,
    kind: str | None = None,
    ocr: str = "auto",
    debug: Path | None = None,
) -> Reading[Cells]:
    """Read the board whose TL, TR, BR and BL corners, and perhaps rows and columns, are given."""
    if ocr == "tesseract":
        tesseract.require()
    notebook, picture = Notebook(debug), Pyramid(page.pixels)
    notebook.page(page.pixels)
    grid = place_grid(picture, np.asarray(corners, np.float32) / np.float32(page.scale), size)
    notebook.grids(page.pixels, [grid], [])
    reading = _read(page, picture, grid, kind, ocr, placed=True)
    _note(notebook, page, picture, [reading])
    return reading


def _boards_among(grids: list[Grid], kind: str | None) -> list[Grid]:
    """With a kind named: the boards of that kind, or else the best grid that could be one."""
    boards = [grid for grid in grids if is_board(grid)]
    if kind is None:
        return boards
    possible = [grid for grid in grids if KINDS[kind].allows(grid.lattice.rows, grid.lattice.cols)]
    return [grid for grid in boards if likeliest_kind(grid) is KINDS[kind]] or possible[:1]


def _read(
    page: Page, picture: Pyramid, grid: Grid, named: str | None, ocr: str, placed: bool = False
) -> Reading[Cells]:
    kind, rows, cols = (
        KINDS[named] if named else likeliest_kind(grid),
        grid.lattice.rows,
        grid.lattice.cols,
    )
    if not kind.allows(rows, cols):
        raise NoBoardError(f"The grid has {cols}x{rows} cells. {kind.looks} Check the size.")
    lattice, cells = kind.read_cells(picture, grid, ocr, placed)
    confidence = 1.0 if named else float(grid.kinds[kind.place])
    vouched = placed or named is not None
    framing = _framing(picture, grid)
    return Reading(kind.name, lattice.scaled(page.scale), cells, framing, confidence, vouched)


def _framing(picture: Pyramid, grid: Grid) -> Framing:
    cell_px, points = min(grid.lattice.cell_sides), grid.lattice.points
    room = (
        np.minimum(points, np.array([picture.width, picture.height]) - points).min(axis=2) / cell_px
    )
    pairs = [
        sorted((np.median(a), np.median(b)))
        for a, b in ((room[0], room[-1]), (room[:, 0], room[:, -1]))
    ]
    return Framing(
        cut=bool(room.min() < -CUT),
        touches_edge=bool(room.min() < TOUCHING),
        lopsided=any(near < NO_MARGIN and far > 2 * TOUCHING for near, far in pairs),
        edge_confidence=grid.edge_confidence,
        misfit=grid.misfit,
        cell_px=cell_px,
    )


def _note(notebook: Notebook, page: Page, picture: Pyramid, readings: list[Reading[Cells]]) -> None:
    for number, reading in enumerate(readings if notebook.folder else [], 1):
        lattice = reading.lattice.scaled(1 / page.scale)
        notebook.cells(number, picture, lattice, reading.cells.labels, reading.cells.confidence)


def in_reading_order(readings: list[Reading[Cells]]) -> list[Reading[Cells]]:
    """Row by row and left to right, as the page would be held."""
    right = sum((r.lattice.corners[1] - r.lattice.corners[0] for r in readings), np.full(2, 1e-6))
    axes = np.array([right, [-right[1], right[0]]]).T

    def extent(lattice: Lattice) -> tuple[float, float, float]:
        x, y = (lattice.corners @ axes).T
        return float(x.min()), float(y.min()), float(y.max())

    waiting = sorted(((extent(r.lattice), r) for r in readings), key=lambda item: item[0][1])
    ordered = []
    while waiting:
        _, top, bottom = waiting[0][0]
        count = sum(box[1] <= top + 0.6 * (bottom - top) for box, _ in waiting)
        ordered += [reading for _, reading in sorted(waiting[:count], key=lambda item: item[0][0])]
        del waiting[:count]
    return ordered
