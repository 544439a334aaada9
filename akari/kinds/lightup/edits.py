"""The user's changes to the cells of an Akari, and the doubts that they settle."""

from dataclasses import replace

from akari.encode.board import BULB, MARK, SYMBOLS, cell_name, named_cell
from akari.errors import UsageError
from akari.kinds.lightup.doubts import doubt_of, merged
from akari.options import Options
from akari.results.board import BoardResult
from akari.results.puzzles import grid_of


def edited(board: BoardResult, options: Options) -> BoardResult:
    """A doubt is settled if its cell is set, or no longer holds what was read."""
    symbols = dict(options.set)
    for cell, symbol in options.set:
        if symbol not in set(SYMBOLS):
            raise UsageError(
                f"A cell of an Akari is set to one of {' '.join(SYMBOLS)}, not {symbol!r:.30}."
            )
        if symbols[cell] != symbol:
            raise UsageError(f"{cell_name(cell)} is set twice, to different symbols. Keep one.")
    grid = grid_of(board).with_cells(symbols) if symbols else grid_of(board)

    def stands(name: str, symbol: str) -> bool:
        return named_cell(name) not in symbols and grid[named_cell(name)] == symbol

    board = replace(
        board,
        grid=list(grid.rows),
        doubts=[doubt for doubt in board.doubts if stands(doubt.cell, doubt.read)],
        corrections=[fix for fix in board.corrections if stands(fix.cell, fix.used)],
    )
    return _crosses_as_bulbs(board) if options.crosses == "bulbs" else board


def _crosses_as_bulbs(board: BoardResult) -> BoardResult:
    doubts = (
        doubt_of(doubt.cell, doubt.read.replace(MARK, BULB), merged(doubt, BULB + MARK))
        for doubt in board.doubts
    )
    return replace(
        board,
        grid=[row.replace(MARK, BULB) for row in board.grid],
        pictured=board.pictured and [row.replace(MARK, BULB) for row in board.pictured],
        doubts=list(filter(None, doubts)),
    )
