"""The options `page` and `board`, which work alike on every kind of input."""

from collections.abc import Callable
from dataclasses import replace

from akari.errors import NotFoundError
from akari.results.board import numbered
from akari.results.result import Result

OnPages = Callable[[range | None], Result]
"""An input's boards on some pages, or on all, numbered within those."""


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
