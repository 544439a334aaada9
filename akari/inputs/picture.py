"""The boards in a picture or a PDF, with whatever the user has said about where they are."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from akari.errors import AkariError, DamagedError, NoBoardError, TooLargeError, UsageError
from akari.inputs.candidates import boards_among
from akari.kinds import KINDS
from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.options import Options
from akari.progress import OnProgress
from akari.results.board import BoardResult, numbered, placed
from akari.results.notes import Note, notes_from
from akari.results.result import Result
from akari.vision.find.placed import too_many_cells
from akari.vision.lattice import Lattice
from akari.vision.load.document import open_document, page_numbers
from akari.vision.page import Page, Pixels
from akari.vision.read import PageReader

FARTHEST_CORNER = 1.5
"""From the middle of the picture, in its widths and heights: a board may be partly out of it."""


def boards_in_picture(
    picture: bytes | Pixels, options: Options, on_progress: OnProgress, pages: range | None
) -> Result:
    """A page that fails is a note, as long as another has a board."""
    if (grid := options.grid) and max(grid.height, grid.width) > MAX_PICTURE_SIDE_CELLS:
        raise too_many_cells()
    boards: list[BoardResult] = []
    notes: list[Note] = []
    blank: dict[int, AkariError] = {}
    failures: list[AkariError] = []
    with closing(open_document(picture)) as document:
        numbers = page_numbers(document, pages)
        if options.corners:
            return Result(boards=[_at_corners(document.page(numbers[0]), options)])
        for place, number in enumerate(numbers, 1):
            on_progress("page", place, len(numbers))
            try:
                found = _on_page(document.page(number), options)
            except NoBoardError as error:
                blank[number] = error.with_traceback(None)  # the traceback holds the pixels
            except (DamagedError, TooLargeError) as error:
                label = f"On page {number}: " * (len(document) > 1)
                failures.append(error.labelled(label))
                notes.append(Note("bad-page", failures[-1].message, page=number))
            else:
                boards += found.boards
                notes += found.notes
            if options.board and len(boards) >= options.board:
                break
    if not boards:
        missed = NoBoardError(" ".join(note.message for note in notes))
        raise next(iter([*failures, *blank.values()]), missed)
    complete = not notes
    if blank:
        notes.append(
            Note("blank-page", f"No board was found on page {', '.join(map(str, blank))}.")
        )
    return Result(boards=numbered(boards), notes=notes, complete=complete)


def _on_page(page: Page, options: Options) -> Result:
    """Each note tells of something like a board that is not among the boards."""
    reader = _page_reader(page, options)
    read = reader.read(page)
    missed = notes_from("missed-board", read.missed, page.number)
    if not read.readings:
        return Result(notes=missed)
    # A grid of just the size that the user gave is their board.
    readings = [
        replace(each, vouched=True)
        if (each.lattice.cols, each.lattice.rows) == options.size
        else each
        for each in read.readings
    ]
    found = boards_among(readings, reader, page.number, options)
    boards = [
        board
        if options.size in (None, (board.width, board.height))
        else _read_at(page, np.array(board.corners), replace(options, kind=board.kind))
        for board in found.boards
    ]
    return Result(boards=boards, notes=found.notes + missed)


def _at_corners(page: Page, options: Options) -> BoardResult:
    height, width = (side * page.scale for side in page.pixels.shape[:2])
    corners = np.array(options.corners)
    from_middle = corners / (width, height) - 0.5
    if np.abs(from_middle.mean(axis=0)).max() > 0.5 or np.abs(from_middle).max() > FARTHEST_CORNER:
        raise UsageError(
            f"The corners lie outside the picture, which is {width:.0f} wide and {height:.0f} high."
        )
    if grid := options.grid:
        lattice = Lattice.from_corners(corners, grid.height, grid.width)
        return placed(replace(grid, page=page.number), lattice)
    return _read_at(page, corners, options)


def _read_at(page: Page, corners: ArrayLike, options: Options) -> BoardResult:
    reader, shape = _page_reader(page, options), options.size and options.size[::-1]
    reading = reader.read_placed(page, corners, shape)
    return boards_among([reading], reader, page.number, options).boards[0]


def _page_reader(page: Page, options: Options) -> PageReader:
    readers = [kind.cell_reader() for kind in reversed([*KINDS.values()])]
    return PageReader(readers, options.kind, options.ocr, _debug_folder(page, options))


def _debug_folder(page: Page, options: Options) -> Path | None:
    if options.debug is None:
        return None
    folder = options.debug if page.number == 1 else options.debug / f"page-{page.number}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the debug folder {folder}: {error.strerror}.") from None
    return folder
