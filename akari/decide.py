"""Settle on a board for each reading, and on whether it is sure.

Solving proves little: a tenth of misread boards still have exactly one solution. So `sure` rests
on the pixels, and the solver only raises the bar where the reading makes no proper puzzle.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from encode.board import BULB, DIGITS, MARK, OPEN, WALL, Board, Cell
from encode.errors import NoBoardError
from encode.likeliest import Alternative, repair
from encode.solve import status_of
from vision.lattice import Lattice
from vision.outputs import SYMBOLS, UNREADABLE
from vision.page import Floats
from vision.read import OTHER_GRID
from vision.reading import Framing, Reading

# A cell is doubtful when the symbols that would change its meaning have more probability than this.
PRINT_DOUBT = 0.1
PRINT_DOUBT_IF_IMPROPER = 0.02
"""Few published puzzles have no solution or several, while most misread ones do."""
PLAY_DOUBT = 0.12
MISSED_MARK_DOUBT = 0.35
"""A mark that goes unseen changes no solution, and accuses nobody."""

REPAIR_BUDGET = math.log(300)
"""The most by which a corrected reading may be less likely than the first."""
DECIDING_SECONDS = 3.0
LEAST_SIDE = 3
SURE_EDGE = 0.8
SURE_KIND = 0.8
SURE_MISFIT = 0.2
SURE_CELL_PX = 10
MOSTLY_DOUBTFUL = 0.25
"""The share of doubtful cells past which a grid is more likely no board than a poor one."""

_READABLE = SYMBOLS.replace(UNREADABLE, "")
_ON_FLOOR = np.array([symbol in OPEN + BULB + MARK for symbol in SYMBOLS])


@dataclass(frozen=True)
class Doubt:
    cell: Cell
    read: str
    other: str
    confidence: float


@dataclass(frozen=True)
class Correction:
    cell: Cell
    seen: str
    used: str


@dataclass(frozen=True)
class Decision:
    board: Board
    lattice: Lattice
    doubts: tuple[Doubt, ...]
    corrections: tuple[Correction, ...]
    advice: tuple[str, ...]
    """Why the reading is unsure, and what to try."""
    partial: bool
    """The picture shows only a part of the board, or seems to."""
    proper: bool
    """It has exactly one solution."""
    convincing: bool
    """False for what may be a logo or a keypad: reported only for want of anything better."""

    @property
    def sure(self) -> bool:
        return not self.advice


def decide(readings: list[Reading], timeout: float) -> tuple[list[Decision], list[str]]:
    """The boards of one page that are worth reporting, and warnings about the others."""
    seconds = min(timeout, DECIDING_SECONDS)
    decisions = [d for reading in readings if (d := _decide(reading, seconds))]
    if not decisions:
        raise NoBoardError(OTHER_GRID)
    decisions = [decision for decision in decisions if decision.convincing] or decisions
    whole = [decision for decision in decisions if not decision.partial]
    warnings = []
    if whole and len(whole) < len(decisions):
        decisions, warnings = whole, ["A board that the edge of the picture cuts off was left out."]
    if sum(decision.proper for decision in decisions) > len(decisions) / 2:
        odd = "Unlike the other boards on the page, this one does not have exactly one solution."
        decisions = [d if d.proper else replace(d, advice=(*d.advice, odd)) for d in decisions]
    return decisions, warnings


def _decide(reading: Reading, seconds: float) -> Decision | None:
    probabilities, framing = reading.probabilities, reading.framing
    best = probabilities[..., : len(_READABLE)].argmax(axis=2)
    board = Board(tuple("".join(row) for row in np.array(list(_READABLE))[best]))
    proper = status_of(board, seconds) == "unique"
    if not (reading.placed or _could_be_akari(reading, board, proper)):
        return None
    doubtful = _doubtful(probabilities, best, PRINT_DOUBT if proper else PRINT_DOUBT_IF_IMPROPER)
    changes = {}
    if not proper and not framing.cut:
        changes = repair(
            board, _alternatives(probabilities, board, doubtful), REPAIR_BUDGET, seconds
        )
    corrections = tuple(
        Correction(cell, board[cell], used) for cell, used in sorted(changes.items())
    )
    board = board.with_cells(changes)
    doubts = tuple(_doubt(probabilities[cell], cell, board[cell]) for cell in doubtful)
    partial = framing.cut or (framing.touches_edge and not proper and not changes)
    advice = framing_advice(framing, partial) + _cell_advice(reading, doubtful)
    clear = len(doubtful) < MOSTLY_DOUBTFUL * best.size and reading.kind_confidence > SURE_KIND
    if (
        not (reading.placed or proper)
        and len(doubtful) > best.size / 2
        and framing.edge_confidence < SURE_EDGE
    ):
        return None
    convincing = bool(set(board.clues) - set(doubtful)) and (proper or clear)
    if not board.clues:
        advice.append("No clue was found on the board, so it may not be a puzzle.")
    return Decision(
        board,
        reading.lattice,
        doubts,
        corrections,
        tuple(advice),
        partial,
        proper or bool(changes),
        convincing,
    )


def _could_be_akari(reading: Reading, board: Board, proper: bool) -> bool:
    """A grid with neither clues nor a single solution is a crossword, a table or a pattern."""
    if min(board.height, board.width) < LEAST_SIDE:
        return proper and reading.kind_confidence > 0.95
    return proper or (bool(board.clues) and reading.kind_confidence > 0.6)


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


def _doubt(probabilities: Floats, cell: Cell, read: str) -> Doubt:
    chances = dict(zip(_READABLE, probabilities.tolist(), strict=False))
    confidence = chances.pop(read)
    return Doubt(cell, read, max(chances, key=chances.__getitem__), confidence)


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


def framing_advice(framing: Framing, partial: bool) -> list[str]:
    """Why the lattice of a board of any kind cannot be trusted; nothing if it can."""
    if partial:
        return ["The board runs off the picture, or may: get the whole grid in, with a margin."]
    advice = []
    if framing.edge_confidence < SURE_EDGE:
        advice.append("It is not clear where the grid ends: check its size, or place its corners.")
    if framing.misfit > SURE_MISFIT:
        advice.append("The grid's lines could not be followed closely: lay the page flat.")
    if framing.cell_px < SURE_CELL_PX:
        advice.append("The cells are very small: move closer, or zoom in.")
    return advice


def _cell_advice(reading: Reading, doubtful: list[Cell]) -> list[str]:
    advice = []
    if reading.kind_confidence < SURE_KIND:
        advice.append("This may be another kind of puzzle.")
    hidden = reading.probabilities[..., SYMBOLS.index(UNREADABLE)] > 0.5
    if hidden.any():
        advice.append("Some cells are hidden or strange: avoid glare, and keep the grid clear.")
    elif doubtful:
        advice.append("Some cells are hard to make out: move closer, hold still, avoid glare.")
    return advice
