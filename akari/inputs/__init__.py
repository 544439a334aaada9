"""From a source to its boards as read. This is the one place for the options `page` and `board`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from akari.errors import NotFoundError
from akari.inputs import earlier, text
from akari.options import Options
from akari.outputs import refuse_to_debug_over
from akari.progress import OnProgress, silent
from akari.results.board import numbered
from akari.results.result import Origin, Result
from akari.source import Source

OnPages = Callable[[range | None], Result]
"""An input's boards on some pages, or on all, numbered within those."""


def boards_in(source: Source, options: Options, on_progress: OnProgress = silent) -> Result:
    """The boards that were asked for, of which there is at least one."""
    source = source.unpacked()
    picture, digest = source.picture, source.sha256
    files = (*source.files, *options.files)
    refuse_to_debug_over(options.debug, files)
    on_pages: OnPages
    if options.reading:
        on_pages = partial(on_pages_of, earlier.reading_of(source, options.reading))
    elif picture is not None and (options.corners or options.size or not source.is_result):
        from akari.inputs.picture import boards_in_picture  # text must not pay for OpenCV

        on_pages = partial(boards_in_picture, picture, options, on_progress)
    elif isinstance(source.content, Result):
        on_pages = partial(on_pages_of, earlier.reading_of(source, [source.content]))
    else:
        on_pages = partial(on_pages_of, text.boards_in_text(source, options))
    # Corners single out one board, which leaves nothing to choose.
    is_placed = options.corners and picture is not None
    result = selected(on_pages, options.page, None if is_placed else options.board)
    earlier_pages = source.content._origin.pages if isinstance(source.content, Result) else None
    pages = [result.boards[0].page or 1] if options.board else options.page or earlier_pages
    origin = Origin(picture, files, options.view, pages)
    return replace(result, source=source.name, sha256=digest, _origin=origin)


def selected(on_pages: OnPages, pages: range | None, number: int | None) -> Result:
    """A number counts within the pages, or from page 1 if they have fewer boards."""
    result = on_pages(pages)
    if number is None:
        return result
    boards = [board for board in result.boards if board.number == number]
    if not boards and pages and pages[0] > 1:
        boards = [b for b in on_pages(None).boards if b.number == number and b.page in pages]
    if not boards:
        last = max(board.number for board in result.boards)
        why = f"the last is {last}" if number > last else "the reading leaves it out"
        raise NotFoundError(f"There is no board {number}: {why}.")
    return replace(result, boards=boards, complete=True)  # others that were missed do not matter


def on_pages_of(result: Result, pages: range | None) -> Result:
    boards = [board for board in result.boards if pages is None or (board.page or 1) in pages]
    if pages and not boards:
        raise NotFoundError(f"There is no page {pages[-1]} with a board on it.")
    if len(boards) == len(result.boards):
        return result
    return replace(result, boards=numbered(boards))
