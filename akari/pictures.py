"""The puzzles in a picture or a PDF, with whatever the user has said about where they are."""

from collections.abc import Iterator
from pathlib import Path

from vision.read import read_page, read_placed
from vision.reading import Reading

from akari.decide import Decision, decide
from akari.found import Findings, Found
from akari.options import Options
from akari.results import Correction, Doubt
from encode.board import Board, cell_name
from encode.errors import NoBoardError, NotFoundError, TooLargeError, UsageError
from encode.limits import MAX_PICTURE_SIDE_CELLS
from vision.lattice import Lattice
from vision.load import load_pages, page_from_array
from vision.page import Page, Pixels

CONFIDENCE_DIGITS = 2


def find_in_picture(picture: bytes | Pixels, options: Options) -> Findings:
    grid = options.grid
    if grid and max(grid.height, grid.width) > MAX_PICTURE_SIDE_CELLS:
        side = MAX_PICTURE_SIDE_CELLS
        raise TooLargeError(f"The grid is over {side}x{side} cells, the limit for a picture.")
    if options.corners:
        pages = _pages(picture, options.page or 1)  # a page can be sharpened while this lives
        return _find_at_corners(next(pages), options)
    puzzles, warnings = _find_on_pages(_pages(picture, options.page), options)
    puzzles = options.chosen(puzzles)
    return [_overruled(puzzles[0], grid)] if grid else puzzles, warnings


def _pages(picture: bytes | Pixels, only: int | None) -> Iterator[Page]:
    if isinstance(picture, bytes):
        return load_pages(picture, only)
    if only not in (None, 1):
        raise NotFoundError(f"There is no page {only}: an array has one page.")
    return iter([page_from_array(picture)])


def _find_at_corners(page: Page, options: Options) -> Findings:
    """The corners single out one board, so the `board` option has nothing left to choose."""
    assert options.corners
    if grid := options.grid:
        lattice = Lattice.from_corners(options.corners, grid.height, grid.width)
        return [Found(grid, page.number, lattice)], []
    shape = (options.size[1], options.size[0]) if options.size else None
    debug = _debug_folder(page, options)
    reading = read_placed(page, options.corners, shape, ocr=options.ocr, debug=debug)
    return _decided([reading], page, options)


def _find_on_pages(pages: Iterator[Page], options: Options) -> Findings:
    puzzles: list[Found[Board]] = []
    warnings: list[str] = []
    blank: dict[int, NoBoardError] = {}
    for page in pages:
        try:
            readings = read_page(page, ocr=options.ocr, debug=_debug_folder(page, options))
        except NoBoardError as error:
            blank[page.number] = error.with_traceback(None)  # the traceback holds the pixels
            continue
        found, notes = _decided([_resized(r, page, options) for r in readings], page, options)
        puzzles += found
        warnings += notes
        if options.board and len(puzzles) >= options.board:
            break
    if not puzzles:
        raise next(iter(blank.values()))
    if blank:
        warnings.append(f"No board was found on page {', '.join(map(str, blank))}.")
    return puzzles, warnings


def _resized(reading: Reading, page: Page, options: Options) -> Reading:
    """Read the board again if the user says that it has another number of cells."""
    lattice = reading.lattice
    if options.size is None or options.size == (lattice.cols, lattice.rows):
        return reading
    width, height = options.size
    debug = _debug_folder(page, options)
    return read_placed(page, lattice.corners, (height, width), ocr=options.ocr, debug=debug)


def _overruled(found: Found[Board], grid: Board) -> Found[Board]:
    """The user's own reading, where the board was found."""
    lattice = found.lattice
    assert lattice
    if (lattice.rows, lattice.cols) != (grid.height, grid.width):
        lattice = Lattice.from_corners(lattice.corners, grid.height, grid.width)
    return Found(grid, found.page, lattice)


def _decided(readings: list[Reading], page: Page, options: Options) -> Findings:
    decisions, warnings = decide(readings, options.timeout)
    return [_found(decision, page) for decision in decisions], list(warnings)


def _found(decision: Decision, page: Page) -> Found[Board]:
    doubts = tuple(
        Doubt(cell_name(d.cell), d.read, d.other, round(float(d.confidence), CONFIDENCE_DIGITS))
        for d in decision.doubts
    )
    fixes = tuple(Correction(cell_name(c.cell), c.seen, c.used) for c in decision.corrections)
    sure = bool(decision.sure)
    return Found(
        decision.board, page.number, decision.lattice, sure, doubts, fixes, decision.advice
    )


def _debug_folder(page: Page, options: Options) -> Path | None:
    if options.debug is None:
        return None
    folder = options.debug if page.number == 1 else options.debug / f"page-{page.number}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the debug folder {folder}: {error.strerror}.") from None
    return folder
