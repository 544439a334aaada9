"""From the probabilities of an Akari's cells to a board, with its doubts and corrections."""

from __future__ import annotations

import math

import numpy as np

from akari.encode.board import DIGITS, FLOORS, MARK, OPEN, WALL, Board, Cell
from akari.encode.solver.likeliest import Alternative, repair
from akari.encode.solver.solve import status_of
from akari.found import CellCorrection, CellDoubt, Found
from akari.kinds.decision import (
    MOSTLY_DOUBTFUL,
    Decision,
    doubt,
    looks_right,
    reasons_of,
)
from akari.kinds.thresholds import THRESHOLDS
from akari.limits import DECIDING_SECONDS
from akari.options import Options
from akari.unsure import Reason
from akari.vision.cells.lightup import AkariCells
from akari.vision.outputs import SYMBOLS, UNREADABLE
from akari.vision.page import Floats
from akari.vision.reading import Reading

REPAIR_BUDGET = math.log(300)
"""The most by which a corrected reading may be less likely than the first."""
LEAST_SIDE = 3

NO_CLUE = Reason("kind", "No clue was found on the board, so it may not be a puzzle.")
NO_WALL = Reason("kind", "The board has numbers but no plain wall, so it may be another puzzle.")

_READABLE = SYMBOLS.replace(UNREADABLE, "")
_ON_FLOOR = np.array([symbol in FLOORS for symbol in SYMBOLS])


def decide(reading: Reading[AkariCells], options: Options) -> Decision | None:
    probabilities, framing = reading.cells.probabilities, reading.framing
    seconds, opinion = min(options.timeout, DECIDING_SECONDS), reading.cells.second_opinion
    seen = likeliest_board(probabilities).with_cells(opinion.digits)
    proper = status_of(seen, seconds) == "unique"
    doubtful = sorted(_over(probabilities, THRESHOLDS.of_cells(proper)) | {*opinion.digits})
    # The stricter bar for an improper puzzle decides whether it is sure, not whether it is a board.
    unclear = _over(probabilities, THRESHOLDS.of_cells(proper=True))
    murk = len(unclear) / (seen.height * seen.width)
    if not (reading.vouched or _could_be_akari(reading, seen, proper, murk)):
        return None
    changes = {}
    if not proper and not framing.cut:
        changes = repair(seen, _alternatives(probabilities, seen, doubtful), REPAIR_BUDGET, seconds)
    board = seen.with_cells(changes)
    partial = framing.cut or (framing.touches_edge and not proper and not changes)
    hidden = bool((probabilities[..., SYMBOLS.index(UNREADABLE)] > 0.5).any())
    reasons = reasons_of(reading, partial, bool(doubtful), hidden)
    if not board.clues:
        reasons.append(NO_CLUE)
    elif not (proper or reading.vouched or any(board.find(WALL))):
        reasons.append(NO_WALL)
    found = Found(
        board,
        lattice=reading.lattice,
        doubts=tuple(_doubt(probabilities[cell], cell, board[cell]) for cell in doubtful),
        corrections=tuple(CellCorrection(c, seen[c], board[c]) for c in sorted(changes)),
        unsure=tuple(reasons),
    )
    clear = murk < MOSTLY_DOUBTFUL and looks_right(reading)
    convincing = bool(set(board.clues) - unclear) and (proper or clear)
    return Decision(found, partial, proper or bool(changes), convincing, opinion.warnings)


def likeliest_board(probabilities: Floats) -> Board:
    best = probabilities[..., : len(_READABLE)].argmax(axis=2)
    return Board(tuple("".join(row) for row in np.array(list(_READABLE))[best]))


def risks(probabilities: Floats) -> Floats:
    """For each cell, the probability of each error in `Thresholds.of_cells`."""
    best = probabilities[..., : len(_READABLE)].argmax(axis=2)
    own = np.take_along_axis(probabilities, best[..., None], axis=2)[..., 0]
    as_printed = np.where(_ON_FLOOR[best], probabilities[..., _ON_FLOOR].sum(axis=2), own)
    empty, mark = SYMBOLS.index(OPEN), SYMBOLS.index(MARK)
    invented = np.where(best == mark, probabilities[..., empty], 0)
    missed = np.where(best == empty, probabilities[..., mark], 0)
    return np.dstack([1 - as_printed, as_printed - own - invented - missed, invented, missed])


def _over(probabilities: Floats, limits: tuple[float, ...]) -> set[Cell]:
    cells = np.argwhere((risks(probabilities) > limits).any(axis=2))
    return {(row, col) for row, col in cells.tolist()}


def _could_be_akari(reading: Reading[AkariCells], board: Board, proper: bool, murk: float) -> bool:
    """A grid with neither clues nor a single solution is a crossword, a table or a pattern."""
    if min(board.height, board.width) < LEAST_SIDE:
        return proper and looks_right(reading)
    plausible = murk < MOSTLY_DOUBTFUL or (looks_right(reading) and any(board.find(WALL)))
    return proper or (bool(board.clues) and plausible)


def _doubt(probabilities: Floats, cell: Cell, read: str) -> CellDoubt:
    chances = dict(zip(_READABLE, probabilities.tolist(), strict=False))
    confidence = chances.pop(read)
    return doubt(cell, read, max(chances, key=chances.__getitem__), confidence)


def _alternatives(probabilities: Floats, board: Board, doubtful: list[Cell]) -> list[Alternative]:
    """Other printed symbols for the doubtful cells. The player's bulbs and marks have none.

    Only a cell that shows a clue, or is hidden, may become one: any clue that is put on a plain
    wall is likely to leave one solution, so that proves nothing.
    """
    printed, found = OPEN + WALL + DIGITS, []
    for cell in doubtful:
        if board[cell] in printed:
            chances = dict(zip(SYMBOLS, probabilities[cell].tolist(), strict=True))
            hidden = chances[UNREADABLE] / len(printed) + 1e-9
            inked = board[cell] in DIGITS or chances[UNREADABLE] > chances[board[cell]]
            for symbol in (printed if inked else OPEN + WALL).replace(board[cell], ""):
                odds = (chances[board[cell]] + hidden) / (chances[symbol] + hidden)
                found.append(Alternative(cell, symbol, math.log(odds)))
    return found
