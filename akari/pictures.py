"""The puzzles in a picture or a PDF, with whatever the user has said about where they are."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from akari.decide import decide
from akari.encode.board import Board
from akari.encode.chaos.puzzle import Puzzle
from akari.errors import NoBoardError, NotFoundError, UsageError
from akari.found import Findings, Found
from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.options import Options
from akari.vision.find.placed import too_many_cells
from akari.vision.lattice import Lattice
from akari.vision.load.document import load_pages, page_from_array
from akari.vision.page import Page, Pixels
from akari.vision.read import read_page, read_placed
from akari.vision.reading import Reading

FARTHEST_CORNER = 1.5
"""From the middle of the picture, in its widths and heights: a board may be partly out of it."""


def find_in_picture(picture: bytes | Pixels, options: Options) -> Findings:
    grid = options.grid
    if grid and max(grid.height, grid.width) > MAX_PICTURE_SIDE_CELLS:
        raise too_many_cells()
    if options.corners:
        pages = _pages(picture, options.page or 1)  # a page can be sharpened while this lives
        return _find_at_corners(next(pages), options)
    puzzles, warnings = _find_on_pages(_pages(picture, options.page), options)
    puzzles = options.chosen(puzzles)
    return _overruled(puzzles[0], grid, warnings) if grid else (puzzles, warnings)


def _pages(picture: bytes | Pixels, only: int | None) -> Iterator[Page]:
    if isinstance(picture, bytes):
        return load_pages(picture, only)
    if only not in (None, 1):
        raise NotFoundError(f"There is no page {only}: an array has one page.")
    return iter([page_from_array(picture)])


def _find_at_corners(page: Page, options: Options) -> Findings:
    """The corners single out one board, so the `board` option has nothing left to choose."""
    assert options.corners
    height, width = (side * page.scale for side in page.pixels.shape[:2])
    middle = np.mean(options.corners, axis=0) / (width, height)
    farthest = np.abs(np.array(options.corners) / (width, height) - 0.5).max()
    if np.abs(middle - 0.5).max() > 0.5 or farthest > FARTHEST_CORNER:
        raise UsageError(
            f"The corners lie outside the picture, which is {width:.0f} wide and {height:.0f} high."
        )
    if grid := options.grid:
        lattice = Lattice.from_corners(options.corners, grid.height, grid.width)
        return [Found(grid, page.number, lattice)], []
    shape = (options.size[1], options.size[0]) if options.size else None
    debug = _debug_folder(page, options)
    reading = read_placed(
        page, options.corners, shape, kind=options.kind, ocr=options.ocr, debug=debug
    )
    return decide([reading], page.number, options)


def _find_on_pages(pages: Iterator[Page], options: Options) -> Findings:
    puzzles: list[Found[Any]] = []
    warnings: list[str] = []
    blank: dict[int, NoBoardError] = {}
    for page in pages:
        try:
            readings = read_page(
                page, kind=options.kind, ocr=options.ocr, debug=_debug_folder(page, options)
            )
            found, notes = decide(readings, page.number, options)
            found = [_resized(board, readings, page, options) for board in found]
        except NoBoardError as error:
            blank[page.number] = error.with_traceback(None)  # the traceback holds the pixels
            continue
        puzzles += found
        warnings += notes
        if options.board and len(puzzles) >= options.board:
            break
    if not puzzles:
        raise next(iter(blank.values()))
    if blank:
        warnings.append(f"No board was found on page {', '.join(map(str, blank))}.")
    return puzzles, warnings


def _resized(
    found: Found[Any], readings: list[Reading[Any]], page: Page, options: Options
) -> Found[Any]:
    """Read the board again, as the same kind, if the user says that it has another size."""
    lattice = found.lattice
    assert lattice
    if options.size is None or options.size == (lattice.cols, lattice.rows):
        return found
    kind = next(reading.kind for reading in readings if reading.lattice is lattice)
    width, height = options.size
    debug = _debug_folder(page, options)
    again = read_placed(
        page, lattice.corners, (height, width), kind=kind, ocr=options.ocr, debug=debug
    )
    return decide([again], page.number, options)[0][0]


def _overruled(found: Found[Any], grid: Board | Puzzle, warnings: list[str]) -> Findings:
    """The user's own reading, where the board was found."""
    lattice = found.lattice
    assert lattice
    if (lattice.rows, lattice.cols) != (grid.height, grid.width):
        warnings.append(
            f"Your grid is {grid.width}x{grid.height}, but the board in the picture looks "
            f"{lattice.cols}x{lattice.rows}. Check its rows, or give its corners too."
        )
        lattice = Lattice.from_corners(lattice.corners, grid.height, grid.width)
    return [Found(grid, found.page, lattice)], warnings


def _debug_folder(page: Page, options: Options) -> Path | None:
    if options.debug is None:
        return None
    folder = options.debug if page.number == 1 else options.debug / f"page-{page.number}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the debug folder {folder}: {error.strerror}.") from None
    return folder
