"""From the probabilities of an Akari's cells to a board, with its doubts and corrections."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from akari.encode.board import DIGITS, FLOORS, MARK, OPEN, WALL, Board, Cell
from akari.encode.solver.likeliest import Alternative, repair
from akari.encode.solver.solve import status_of
from akari.found import CellCorrection, CellDoubt, Found
from akari.kinds.decision import (
    MOSTLY_DOUBTFUL,
    SURE_EDGE,
    SURE_KIND,
    Decision,
    doubt,
    reasons_of,
)
from akari.limits import DECIDING_SECONDS
from akari.options import Options
from akari.unsure import Reason
from akari.vision.cells.lightup import AkariCells
from akari.vision.lattice import Lattice
from akari.vision.outputs import SYMBOLS, UNREADABLE
from akari.vision.page import Floats
from akari.vision.reading import Reading

# A cell is doubtful when the symbols that would change its meaning have more probability than this.
PRINT_DOUBT = 0.1
PRINT_DOUBT_IF_IMPROPER = 0.02
"""Few published puzzles have no solution or several, while most misread ones do."""
PLAY_DOUBT = 0.12
MISSED_MARK_DOUBT = 0.35
"""A mark that goes unseen changes no solution, and accuses nobody."""

REPAIR_BUDGET = math.log(300)
"""The most by which a corrected reading may be less likely than the first."""
LEAST_SIDE = 3
MURKY_SIDE = 0.6
"""The share of doubts and marks from which an outer row or column may be no part of the board."""

NO_CLUE = Reason("kind", "No clue was found on the board, so it may not be a puzzle.")
NO_WALL = Reason("kind", "The board has numbers but no plain wall, so it may be another puzzle.")

_READABLE = SYMBOLS.replace(UNREADABLE, "")
_ON_FLOOR = np.array([symbol in FLOORS for symbol in SYMBOLS])


def decide(reading: Reading[AkariCells], options: Options) -> Decision | None:
    probabilities, framing = reading.cells.probabilities, reading.framing
    seconds = min(options.timeout, DECIDING_SECONDS)
    best = probabilities[..., : len(_READABLE)].argmax(axis=2)
    seen = Board(tuple("".join(row) for row in np.array(list(_READABLE))[best]))
    proper = status_of(seen, seconds) == "unique"
    doubtful = _doubtful(probabilities, best, PRINT_DOUBT if proper else PRINT_DOUBT_IF_IMPROPER)
    if not (proper or reading.vouched) and (
        smaller := _without_murky_side(reading, seen, doubtful, seconds)
    ):
        return decide(smaller, options)
    murk = len(doubtful) / best.size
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
    clear = murk < MOSTLY_DOUBTFUL and reading.kind_confidence > SURE_KIND
    convincing = bool(set(board.clues) - set(doubtful)) and (proper or clear)
    return Decision(found, partial, proper or bool(changes), convincing, reading.cells.warnings)


def _without_murky_side(
    reading: Reading[AkariCells], board: Board, doubtful: list[Cell], seconds: float
) -> Reading[AkariCells] | None:
    """A toolbar or headers can pass for outer cells: doubts or marks that spoil the puzzle."""
    murky = np.zeros((board.height, board.width), bool)
    for cell in doubtful:
        murky[cell] = True
    if min(murky.shape) <= LEAST_SIDE:
        return None
    symbols = np.array([list(row) for row in board.rows])
    suspect = murky | (symbols == MARK)
    for rest in (np.s_[1:, :], np.s_[:-1, :], np.s_[:, 1:], np.s_[:, :-1], np.s_[1:, 1:]):
        side = np.ones_like(murky)
        side[rest] = False
        if suspect[side].mean() < MURKY_SIDE or murky[rest].mean() > MOSTLY_DOUBTFUL:
            continue
        if status_of(Board(tuple(map("".join, symbols[rest]))), seconds) == "unique":
            return replace(
                reading,
                lattice=Lattice(reading.lattice.points[rest]),
                cells=AkariCells(reading.cells.probabilities[rest]),
                framing=replace(reading.framing, edge_confidence=0.0),
            )
    return None


def _could_be_akari(reading: Reading[AkariCells], board: Board, proper: bool, murk: float) -> bool:
    """A grid with neither clues nor a single solution is a crossword, a table or a pattern."""
    if min(board.height, board.width) < LEAST_SIDE:
        return proper and reading.kind_confidence > 0.95
    most_murk = 0.5 if reading.framing.edge_confidence < SURE_EDGE else 0.7
    if not any(board.find(WALL)):
        most_murk = MOSTLY_DOUBTFUL
    return proper or (bool(board.clues) and reading.kind_confidence > 0.6 and murk <= most_murk)


def _doubtful(probabilities: Floats, best: np.ndarray, print_doubt: float) -> list[Cell]:
    """The cells where the puzzle, or the player's work, could well be other than as read."""
    own = np.take_along_axis(probabilities, best[..., None], axis=2)[..., 0]
    as_printed = np.where(_ON_FLOOR[best], probabilities[..., _ON_FLOOR].sum(axis=2), own)
    missed_mark = np.where(best == SYMBOLS.index(OPEN), probabilities[..., SYMBOLS.index(MARK)], 0)
    doubtful = (
        (1 - as_printed > print_doubt)
        | (as_printed - own - missed_mark > PLAY_DOUBT)
        | (missed_mark > MISSED_MARK_DOUBT)
    )
    return [(row, col) for row, col in np.argwhere(doubtful).tolist()]


def _doubt(probabilities: Floats, cell: Cell, read: str) -> CellDoubt:
    chances = dict(zip(_READABLE, probabilities.tolist(), strict=False))
    confidence = chances.pop(read)
    return doubt(cell, read, max(chances, key=chances.__getitem__), confidence)


def _alternatives(probabilities: Floats, board: Board, doubtful: list[Cell]) -> list[Alternative]:
    """Other printed symbols for the doubtful cells. The player's bulbs and marks have none."""
    printed, found = OPEN + WALL + DIGITS, []
    for cell in doubtful:
        if board[cell] in printed:
            chances = dict(zip(SYMBOLS, probabilities[cell].tolist(), strict=True))
            hidden = chances[UNREADABLE] / len(printed) + 1e-9
            for symbol in printed.replace(board[cell], ""):
                odds = (chances[board[cell]] + hidden) / (chances[symbol] + hidden)
                found.append(Alternative(cell, symbol, math.log(odds)))
    return found
