"""From a page to the readings of its boards: propose, detect, then read the cells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from akari.errors import NoBoardError
from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.vision.cells import tesseract
from akari.vision.cells.reader import CellReader, is_board, likeliest_reader
from akari.vision.debug import Notebook
from akari.vision.find.detect import detect
from akari.vision.find.framing import framing_of
from akari.vision.find.heatmap import BLOCK_PX
from akari.vision.find.order import reading_order
from akari.vision.find.placed import place_grid, too_many_cells
from akari.vision.find.propose import propose
from akari.vision.find.refine import Grid
from akari.vision.outputs import CELL_PX
from akari.vision.page import Page
from akari.vision.reading import Cells, PageReading, Reading
from akari.vision.spreads import has_neighbour
from akari.vision.straighten import Pyramid

NO_GRID = (
    "No Akari board was found in the picture. Zoom in or move closer, get the whole grid in, and "
    "avoid blur and glare; or place the grid yourself by giving its corners and size."
)
MISSED = (
    "Something in the picture looks like a board, but could not be read. Zoom in or move closer; "
    "or place it by giving its corners and size."
)


@dataclass(frozen=True)
class PageReader:
    readers: Sequence[CellReader]
    """One for each kind of board."""
    kind: str | None = None
    """The kind that the user named."""
    ocr: str = "auto"
    debug: Path | None = None

    def __post_init__(self) -> None:
        if self.ocr == "tesseract":
            tesseract.require()

    def other_grid(self) -> NoBoardError:
        return NoBoardError(
            "The picture shows a grid, but no puzzle of a known kind. "
            + " ".join(reader.description for reader in self.readers)
            + " If it is one, name its kind, or place it by giving its corners and size."
        )

    def read(self, page: Page) -> PageReading:
        """Every board on the page, in reading order."""
        if min(page.pixels.shape[:2]) < BLOCK_PX:
            raise NoBoardError("The picture is too small to hold a board. Use a larger copy.")
        while True:
            picture = Pyramid(page.pixels)
            proposals = propose(picture)
            if not page.sharper or proposals.least_cell_px >= CELL_PX:
                break
            page = page.sharper()
        detection = detect(picture, proposals.patches, any_kind=self.kind is not None)
        boards = self._boards_among(detection.grids)
        notebook = Notebook(self.debug)
        notebook.page(page.pixels)
        notebook.proposals(page.pixels, [proposal.patch for proposal in proposals.patches])
        notebook.grids(page.pixels, boards, detection.grids)
        fitting = [b for b in boards if max(b.logits.shape[:2]) <= MAX_PICTURE_SIDE_CELLS]
        missed = [MISSED] if detection.missed else []
        if boards and not fitting:
            raise too_many_cells()
        if len(fitting) < len(boards):
            missed.append(too_many_cells().message)
        if not boards and not missed:
            raise self.other_grid() if detection.grids else NoBoardError(NO_GRID)
        lattices = [grid.lattice for grid in detection.grids]
        readings = [
            self._read(page, picture, grid, beside=has_neighbour(grid.lattice, lattices))
            for grid in fitting
        ]
        readings = [readings[k] for k in reading_order([reading.lattice for reading in readings])]
        notebook.cells(picture, page.scale, readings)
        return PageReading(readings, missed=missed)

    def read_placed(
        self, page: Page, corners: ArrayLike, size: tuple[int, int] | None
    ) -> Reading[Cells]:
        """The board whose TL, TR, BR and BL corners, and perhaps rows and columns, are given."""
        notebook, picture = Notebook(self.debug), Pyramid(page.pixels)
        notebook.page(page.pixels)
        grid = place_grid(picture, np.asarray(corners, np.float32) / np.float32(page.scale), size)
        notebook.grids(page.pixels, [grid], [])
        reading = self._read(page, picture, grid, placed=True)
        notebook.cells(picture, page.scale, [reading])
        return reading

    def _boards_among(self, grids: list[Grid]) -> list[Grid]:
        """With a kind named: the boards of that kind, or else the best grid that could be one."""
        boards = [grid for grid in grids if is_board(grid, self.readers)]
        if self.kind is None:
            return boards
        named = [grid for grid in boards if likeliest_reader(grid, self.readers).kind == self.kind]
        return named or [g for g in grids if self._reader(g).allows(*g.logits.shape[:2])][:1]

    def _reader(self, grid: Grid) -> CellReader:
        return likeliest_reader(grid, [r for r in self.readers if self.kind in (None, r.kind)])

    def _read(
        self, page: Page, picture: Pyramid, grid: Grid, placed: bool = False, beside: bool = False
    ) -> Reading[Cells]:
        reader, rows, cols = self._reader(grid), grid.lattice.rows, grid.lattice.cols
        if not reader.allows(rows, cols):
            raise NoBoardError(
                f"The grid has {cols}x{rows} cells. {reader.description} Check the size."
            )
        lattice, cells = reader.read_cells(picture, grid, self.ocr, placed)
        confidence = 1.0 if self.kind else float(grid.kinds[reader.place])
        framing = replace(framing_of(picture, grid, lattice), beside=beside)
        vouched = placed or self.kind is not None
        return Reading(reader.kind, lattice.scaled(page.scale), cells, framing, confidence, vouched)
