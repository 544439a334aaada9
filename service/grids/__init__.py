"""A board laid out as text, for the terminal and for HTTP."""

from akari.results.board import BoardResult, cells_of
from akari.results.mistakes import folded
from akari.service.grids import chaos, lightup


def lines_of(board: BoardResult, *, on_terminal: bool = False, colour: bool = False) -> list[str]:
    """The cells that the answer speaks of are in brackets, where the layout has room."""
    if board.printed_answer:  # it would give the solution away
        return []
    flagged = [*board.doubtful, *board.conflict]
    flagged += [
        cell for m, _ in folded(board.mistakes) if m.kind != "region-size" for cell in m.cells
    ]
    lines = {"akari": lightup.lines, "chaos": chaos.lines}[board.kind]
    return lines(board, set(cells_of(flagged)), on_terminal, colour)
