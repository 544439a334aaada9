"""The user's word on a reading: `grid`, `set` and `accept`, for one answer or to be stored."""

from dataclasses import replace
from functools import partial

from akari.encode.board import BULB, cell_name
from akari.encode.words import named
from akari.errors import UsageError
from akari.inputs import boards_in
from akari.inputs.selection import on_pages_of, selected
from akari.kinds import KINDS
from akari.options import Options
from akari.results.board import BoardResult, noted, placed, with_mesh
from akari.results.notes import Note
from akari.results.puzzles import grid_of
from akari.results.result import Result
from akari.source import Source


def with_corrections(result: Result, options: Options) -> Result:
    if (options.grid or options.set) and len(result.boards) > 1:
        what = "the grid is" if options.grid else "the cells are"
        raise UsageError(
            f"There are {len(result.boards)} boards. Say which {what} for.", option="board"
        )
    return replace(result, boards=[_corrected(board, options) for board in result.boards])


def corrected(reading: Result, source: Source, change: Options) -> Result:
    """An input's whole reading with one more correction in it, fit to be stored and handed back.

    With `corners`, a board is added if the pages have none, or if `board` is one past the last.
    """
    if not (reading.boards or change.corners):
        raise UsageError("No board was found in it. Say where one is, by giving its corners.")
    whole = boards_in(source, Options(reading=(reading,))) if reading.boards else reading
    boards, number = {board.number: board for board in whole.boards}, change.board
    following = max(boards, default=0) + 1
    is_blank = all(change.page and board.page not in change.page for board in whole.boards)
    if change.corners and (is_blank or number == following):
        new = with_corrections(boards_in(source, replace(change, board=None)), change)
        boards[following] = replace(new.boards[0], number=following)
        missed = [n for n in whole.notes if n.code == "missed-board"]
        found = next((n for n in missed if n.page in (None, new.boards[0].page)), None)
        notes = [note for note in whole.notes if note is not found]
        whole = replace(new, notes=notes, complete=not notes)
    else:
        meant = selected(partial(on_pages_of, whole), change.page, number)
        if len(meant.boards) > 1 and (change.corners or change.size):
            adding = f", or give board {following} to add one" * bool(change.corners)
            raise UsageError(
                f"There are {len(meant.boards)} boards. Say which{adding}.", option="board"
            )
        # Within some pages the boards have other numbers, but no two lie in the same place.
        olds = [
            max(whole.boards, key=lambda b: (b == m, b.number == m.number)) for m in meant.boards
        ]
        moved = [_read_again(old, source, change) for old in olds]
        new = with_corrections(replace(meant, boards=moved), change)
        boards |= {board.number: board for board in new.boards}
    in_order = sorted(boards.values(), key=lambda board: board.page or 1)
    return replace(whole, boards=list(map(with_mesh, in_order)))


def _read_again(board: BoardResult, source: Source, change: Options) -> BoardResult:
    if not change.corners and change.size in (None, (board.width, board.height)):
        return board
    if not (board.page and board.corners):
        raise UsageError("The corners and size are for pictures. Set cells, or give a grid.")
    corners = change.corners or tuple((x, y) for x, y in board.corners)
    placing = replace(change, corners=corners, page=range(board.page, board.page + 1))
    return replace(boards_in(source, placing).boards[0], number=board.number)


def _corrected(board: BoardResult, options: Options) -> BoardResult:
    if options.grid:
        board = _replaced(board, options.grid, options)
    for cell, _ in options.set:
        if cell[0] >= board.height or cell[1] >= board.width:
            raise UsageError(
                f"There is no cell {cell_name(cell)} to set: "
                f"the board has {board.height} rows and {board.width} columns."
            )
    board = KINDS[board.kind].edited(board, options)
    if options.kind == board.kind and not board.page:  # whatever rules its link claimed
        board = replace(board, unsure=[reason for reason in board.unsure if reason != "kind"])
    return replace(board, accepted=True) if options.accept else board


def _replaced(board: BoardResult, grid: BoardResult, options: Options) -> BoardResult:
    """The user's own reading, where the board was found."""
    new, lattice = replace(grid, number=board.number, page=board.page), board._lattice
    if lattice is None:
        return replace(new, accepted=True)
    if (board.height, board.width) != (new.height, new.width):
        note = Note(
            "grid-size",
            f"Your grid is {new.width}x{new.height}, but the board in the picture looks "
            f"{board.width}x{board.height}. Check its rows, or give its corners too.",
        )
        stretched = lattice.from_corners(lattice.corners, new.height, new.width)
        return noted(placed(replace(new, unsure=["edge"]), stretched), note)
    pictured = board.pictured if new.grid and board.grid else None
    new = placed(replace(new, accepted=True, pictured=pictured), lattice)
    shown = set(grid_of(board).find(BULB)) if pictured else set()
    if left_out := sorted(shown - grid_of(new).bulbs - dict(options.set).keys()):
        words = f"Your grid leaves out bulbs that the picture shows, at {named(left_out)}."
        return noted(new, Note("grid-omits-bulbs", words, cells=list(map(cell_name, left_out))))
    return new
