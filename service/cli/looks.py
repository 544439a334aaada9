"""How each kind of puzzle is printed: its grid, and the sentences that speak of its rules."""

import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from akari import BoardResult
from akari.service.cli.chaos_art import draw_chaos
from akari.service.cli.grid_art import draw_grid


@dataclass(frozen=True)
class Look:
    rows: Callable[[BoardResult, Collection[str], bool], list[str]]
    """The lines of a board, given the cells to flag and whether to use colour."""
    conflict: str
    """With {} for the cells."""
    unfinished: str


def _draw_akari(board: BoardResult, flagged: Collection[str], colour: bool) -> list[str]:
    rows = list(board.solution or board.grid)
    return draw_grid(rows, flagged, colour=colour) if sys.stdout.isatty() else rows


LOOKS: Mapping[str, Look] = {
    "akari": Look(
        _draw_akari,
        conflict="These clues and cells cannot all be met and lit: {}.",
        unfinished="No mistakes so far, but it is not finished.",
    ),
    "chaos": Look(
        draw_chaos,
        conflict="The clues in these cells cannot all be met: {}.",
        unfinished="It is not filled in.",
    ),
}
