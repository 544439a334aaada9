"""From a reading of a Chaos Construction's cells to a board, with its doubts."""

from __future__ import annotations

from dataclasses import replace

from akari.encode.chaos.as_json import position_to_dict
from akari.errors import BadTextError, UsageError
from akari.kinds.candidate import MOSTLY_DOUBTFUL, Candidate, framed, looks_right
from akari.kinds.chaos.doubts import doubt_of
from akari.options import Options
from akari.results.board import BoardResult, noted
from akari.results.notes import notes_from
from akari.results.puzzles import with_chaos
from akari.vision.cells.chaos import outputs
from akari.vision.cells.chaos.cells import ChaosCells
from akari.vision.cells.chaos.likeliest import likeliest
from akari.vision.reading import Reading

LEGIBLE_PART = 0.6
"""Handwriting leaves many small doubts. Only those below this tell against its being a board."""


def candidate_of(reading: Reading[ChaosCells], options: Options) -> Candidate | None:
    try:
        position, unclear, warnings = likeliest(reading.cells, options.lights)
    except BadTextError as error:  # All else comes from the lattice, so it is the user's lights.
        raise UsageError(error.message) from None
    has_arrows = bool(position.puzzle.arrows)  # Without any it is a sudoku, or an empty grid.
    illegible = sum(each.confidence < LEGIBLE_PART for each in unclear)
    is_legible = illegible < MOSTLY_DOUBTFUL * position.size**2
    if not ((has_arrows and is_legible) or reading.vouched):
        return None
    board = with_chaos(BoardResult(doubts=[doubt_of(*each) for each in unclear]), position)
    board = noted(
        replace(board, pictured=position_to_dict(position)), *notes_from("other", warnings)
    )
    hidden = bool((reading.cells.flags[..., outputs.HIDDEN] > 0.5).any())
    board = framed(board, reading, odd=not has_arrows, hidden=hidden)
    return Candidate(board, reading.framing.cut, is_legible and looks_right(reading))
