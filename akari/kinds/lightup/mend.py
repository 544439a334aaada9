"""The user's corrections to an Akari as read, and the doubts that they settle."""

from collections.abc import Mapping
from dataclasses import replace

from akari.encode.board import SYMBOLS, Board, Cell, cell_name
from akari.encode.solver.solve import status_of
from akari.errors import BadTextError, UsageError
from akari.found import Found
from akari.limits import DECIDING_SECONDS


def mend(found: Found[Board], symbols: Mapping[Cell, str]) -> Found[Board]:
    """A doubt is settled if its cell is set, or no longer holds what was read."""
    _check(found, symbols)
    board = found.puzzle.with_cells(symbols)
    doubts = tuple(d for d in found.doubts if d.cell not in symbols and board[d.cell] == d.read)
    fixes = tuple(c for c in found.corrections if c.cell not in symbols and board[c.cell] == c.used)
    found, had_doubts = replace(found, puzzle=board, corrections=fixes), bool(found.doubts)
    settled = {"doubts", "hidden"} if had_doubts and not doubts else set()
    was_improper = any(reason.code == "improper" for reason in found.unsure)
    if was_improper and edited(found) and status_of(board, DECIDING_SECONDS) == "unique":
        settled.add("improper")
    reasons = tuple(reason for reason in found.unsure if reason.code not in settled)
    return replace(found, doubts=doubts, unsure=reasons)


def edited(found: Found[Board]) -> tuple[Cell, ...]:
    """The cells that are no longer as they were read from the picture."""
    board, pictured = found.puzzle, found.pictured
    if pictured is None or pictured == board:
        return ()
    return tuple(cell for cell in board.find(SYMBOLS) if board[cell] != pictured[cell])


def _check(found: Found[Board], symbols: Mapping[Cell, str]) -> None:
    board = found.puzzle
    for row, col in symbols:
        if row >= board.height or col >= board.width:
            raise UsageError(
                f"There is no cell {cell_name((row, col))} to set: "
                f"the board has {board.height} rows and {board.width} columns."
            )
    for doubt in found.doubts:
        if not {doubt.read, doubt.other} <= set(SYMBOLS):
            raise BadTextError(
                f"The doubt at {cell_name(doubt.cell)} must be between two of: {' '.join(SYMBOLS)}"
            )
