"""From a source to its boards as read."""

from dataclasses import replace
from functools import partial

from akari.inputs import earlier, text
from akari.inputs.selection import OnPages, on_pages_of, selected
from akari.options import Options
from akari.outputs import refuse_to_debug_over
from akari.progress import OnProgress, silent
from akari.results.result import Origin, Result
from akari.source import Source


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
    is_single = options.board or is_placed
    pages = [result.boards[0].page or 1] if is_single else options.page or earlier_pages
    if options.reading and not pages:
        pages = options.reading[0]._origin.pages
    origin = Origin(picture, files, options.view, pages)
    return replace(result, source=source.name, sha256=digest, _origin=origin)
