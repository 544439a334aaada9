"""The puzzles in a picture or a PDF, with whatever the user has said about where they are."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from akari.corners import find_at_corners, read_at
from akari.decide import decide
from akari.errors import (
    AkariError,
    DamagedError,
    NoBoardError,
    NotFoundError,
    TooLargeError,
    UsageError,
)
from akari.found import Findings, Found
from akari.kinds import kind_of, kinds
from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.mend import chosen, numbered
from akari.options import Options
from akari.progress import Progress, silent, tracked
from akari.vision.find.placed import too_many_cells
from akari.vision.lattice import Lattice
from akari.vision.load.document import Document, open_document, page_numbers
from akari.vision.page import Page, Pixels
from akari.vision.read import PageReader


def find_in_picture(
    picture: bytes | Pixels, options: Options, progress: Progress = silent
) -> Findings:
    """The boards that were asked for, numbered."""
    grid = options.grid
    if grid and max(grid.height, grid.width) > MAX_PICTURE_SIDE_CELLS:
        raise too_many_cells()
    with closing(open_document(picture)) as document:
        numbers = page_numbers(document, options.page)
        if options.corners:
            page = document.page(numbers[0])
            return find_at_corners(page, _page_reader(page, options.kind, options), options)
        findings = _find_on_pages(document, numbers, options, progress)
        if numbers[0] > 1 and (options.board or 0) > len(findings.puzzles):
            # No board has that number within these pages, but one may, counted from page 1.
            with suppress(NotFoundError):
                so_far = _find_on_pages(document, range(1, numbers[-1] + 1), options, progress)
                meant = chosen(so_far, options.board)
                if meant.puzzles[0].page in numbers:
                    return replace(findings, puzzles=meant.puzzles)
    return chosen(findings, options.board)


def _find_on_pages(
    document: Document, numbers: Sequence[int], options: Options, progress: Progress
) -> Findings:
    """A page that fails is a warning, as long as another has a board."""
    findings = Findings([])
    blank: dict[int, NoBoardError] = {}
    failures: list[AkariError] = []
    for number in tracked(numbers, "page", progress):
        try:
            findings += _find_on_page(document.page(number), options)
        except NoBoardError as error:
            blank[number] = error.with_traceback(None)  # the traceback holds the pixels
        except (DamagedError, TooLargeError) as error:
            label = f"On page {number}: " * (len(document) > 1)
            failures.append(type(error)(label + error.message))
            findings += Findings([], [failures[-1].message], complete=False)
        if options.board and len(findings.puzzles) >= options.board:
            break
    if not findings.puzzles:
        raise next(iter([*failures, *blank.values()]), NoBoardError(" ".join(findings.warnings)))
    if blank:
        findings += Findings([], [f"No board was found on page {', '.join(map(str, blank))}."])
    return numbered(findings)


def _find_on_page(page: Page, options: Options) -> Findings:
    reader = _page_reader(page, options.kind, options)
    read = reader.read(page)
    notes = Findings([], [*read.warnings, *read.missed], complete=not read.missed)
    if not read.readings:
        return notes
    # A grid of just the size that the user gave is their board.
    readings = [
        replace(reading, vouched=True) if _has_size(reading.lattice, options.size) else reading
        for reading in read.readings
    ]
    findings = decide(readings, reader, page.number, options)
    return replace(findings, puzzles=[_resized(f, page, options) for f in findings.puzzles]) + notes


def _has_size(lattice: Lattice, size: tuple[int, int] | None) -> bool:
    return (lattice.cols, lattice.rows) == size


def _resized(found: Found[Any], page: Page, options: Options) -> Found[Any]:
    """Read the board again, as the same kind, if the user says that it has another size."""
    assert found.lattice
    if options.size is None or _has_size(found.lattice, options.size):
        return found
    reader = _page_reader(page, kind_of(found).name, options)
    return read_at(page, found.lattice.corners, reader, options).puzzles[0]


def _page_reader(page: Page, kind: str | None, options: Options) -> PageReader:
    readers = [known.reader() for known in reversed(kinds())]
    return PageReader(readers, kind, options.ocr, _debug_folder(page, options))


def _debug_folder(page: Page, options: Options) -> Path | None:
    if options.debug is None:
        return None
    folder = options.debug if page.number == 1 else options.debug / f"page-{page.number}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the debug folder {folder}: {error.strerror}.") from None
    return folder
