"""From the probabilities of a Chaos Construction's cells to a puzzle, with its doubts."""

from __future__ import annotations

import numpy as np

from akari.encode.board import Cell
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle, from_drawing
from akari.encode.chaos.solve import solve
from akari.errors import BadTextError, UsageError
from akari.found import CellDoubt, Found
from akari.kinds.decision import (
    MOSTLY_DOUBTFUL,
    SURE_KIND,
    Decision,
    doubt,
    reasons_of,
)
from akari.limits import DECIDING_SECONDS
from akari.options import Options
from akari.unsure import Reason
from akari.vision.cells.chaos import outputs
from akari.vision.cells.chaos.cells import ChaosCells, label
from akari.vision.reading import Reading

NO_ARROW = Reason("kind", "No arrow was found on the board, so it may be a sudoku.")
SURE_CELL = 0.9
"""A cell is doubtful when its digit, or any one of its arrows or borders, is less likely."""


def decide(reading: Reading[ChaosCells], options: Options) -> Decision | None:
    cells, size = reading.cells, reading.lattice.rows
    digits, flags = cells.digits[..., : size + 1].argmax(axis=2), cells.flags > 0.5
    puzzle, warnings = _puzzle(digits, flags, options)
    if not (puzzle.arrows or reading.vouched):
        return None  # Without arrows it is a sudoku, or an empty grid.
    chosen = np.take_along_axis(cells.digits, digits[..., None], axis=2)[..., 0]
    confidence = np.minimum(cells.confidence, chosen)
    doubts = tuple(
        _doubt(cells, cell, int(digits[cell]), float(confidence[cell]))
        for cell in _cells(confidence < SURE_CELL)
    )
    framing, seconds = reading.framing, min(options.timeout, DECIDING_SECONDS)
    # Solving takes seconds, so it is asked only where the board may have been cut.
    partial = framing.cut or (framing.touches_edge and solve(puzzle, seconds).status != "unique")
    reasons = reasons_of(reading, partial, bool(doubts), bool(flags[..., outputs.HIDDEN].any()))
    if not puzzle.arrows:
        reasons.append(NO_ARROW)
    found = Found(puzzle, lattice=reading.lattice, doubts=doubts, unsure=tuple(reasons))
    clear = len(doubts) < MOSTLY_DOUBTFUL * size**2 and reading.kind_confidence > SURE_KIND
    if not (clear or reading.vouched):
        return None
    return Decision(found, partial, None, clear, warnings)


def _cells(chosen: np.ndarray) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(chosen).tolist()]


def _puzzle(digits: np.ndarray, flags: np.ndarray, options: Options) -> tuple[Puzzle, list[str]]:
    givens = {cell: int(digits[cell]) for cell in _cells(digits > 0)}
    pointing = flags[..., outputs.ARROWS]
    arrows = {
        cell: [name for name, on in zip(DIRECTIONS, pointing[cell], strict=True) if on]
        for cell in _cells(pointing.sum(axis=2) > 0)
    }
    borders = [((r, c), (r, c + 1)) for r, c in _cells(flags[..., outputs.RIGHT_BORDER])]
    borders += [((r, c), (r + 1, c)) for r, c in _cells(flags[..., outputs.LOWER_BORDER])]
    kings = _cells(flags[..., outputs.KING])
    try:
        return from_drawing(len(digits), givens, kings, arrows, borders, options.lights)
    except BadTextError as error:  # All else comes from the lattice, so it is the user's lights.
        raise UsageError(error.message) from None


def _doubt(cells: ChaosCells, cell: Cell, digit: int, confidence: float) -> CellDoubt:
    """The rival is the cell with its least clear part read the other way."""
    flags = cells.flags[cell].copy()
    flags[outputs.HIDDEN] = 0
    seen, margins = flags > 0.5, np.maximum(flags, 1 - flags)
    if cells.digits[cell][digit] <= margins.min():
        rivals = np.where(np.arange(10) == digit, -1, cells.digits[cell])
        other = label(int(rivals.argmax()), seen)
    else:
        other = label(digit, seen ^ (np.arange(len(seen)) == margins.argmin()))
    return doubt(cell, label(digit, seen), other, confidence)
