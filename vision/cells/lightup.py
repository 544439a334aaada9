"""Read the cells of an Akari grid: a probability for each symbol, the right way up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from akari.encode.board import BULB, DIGITS, Cell
from akari.vision import network, outputs
from akari.vision.cells import clues, tesseract
from akari.vision.cells.reader import CellReader
from akari.vision.cells.upright import quarters_to_upright
from akari.vision.find.mesh import shifted, with_ring
from akari.vision.find.refine import Grid, solid
from akari.vision.lattice import Lattice
from akari.vision.outputs import LOPSIDED, SYMBOLS, WALL_CHANNELS, Place
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid

DIGIT_CHANNELS = slice(SYMBOLS.index(DIGITS[0]), SYMBOLS.index(DIGITS[-1]) + 1)
CLEAR, CLEAR_BULB = 0.97, 0.99
"""A cell less likely than this is seen in more views, which leave a doubt where they disagree. A
pencilled cross can pass for a star, so a bulb must be clearer."""
CONTEXT = 4
"""Cells that such a view takes in on each side, to tell wall from floor and dot from bulb."""
VIEWS = ((0.04, 0), (-0.04, 2))
"""Each is a shift in cells, and quarter turns."""
TESSERACT_ODDS = 3.0
"""How much Tesseract's vote counts under `auto`, which asks only where that could tip a digit."""


@dataclass(frozen=True)
class AkariCells:
    probabilities: Floats
    """(rows, cols, len(SYMBOLS))"""
    second_opinion: tesseract.Opinion
    """The clues that Tesseract reads otherwise, where its word is to be taken. They are doubts."""

    @property
    def labels(self) -> list[list[str]]:
        return [[SYMBOLS[index] for index in row] for row in self.probabilities.argmax(axis=2)]

    @property
    def confidence(self) -> Floats:
        return np.asarray(self.probabilities.max(axis=2), np.float32)

    @property
    def clue_count(self) -> float:
        return float(self.probabilities[..., DIGIT_CHANNELS].sum())

    def turned(self, quarters: int) -> AkariCells:
        """As `np.rot90` would have them."""
        places = np.rot90(np.indices(self.probabilities.shape[:2]).transpose(1, 2, 0), quarters)
        moved = {tuple(places[cell].tolist()): cell for cell in np.ndindex(places.shape[:2])}
        digits = {moved[cell]: digit for cell, digit in self.second_opinion.digits.items()}
        opinion = replace(self.second_opinion, digits=digits)
        return AkariCells(np.rot90(self.probabilities, quarters), opinion)

    def joined(self, second: AkariCells, axis: int) -> AkariCells:
        """With `second` below these (axis 0) or on their right (axis 1)."""
        ours, theirs = self.second_opinion, second.second_opinion
        down, right = self.probabilities.shape[0] * (1 - axis), self.probabilities.shape[1] * axis
        moved = {(row + down, col + right): digit for (row, col), digit in theirs.digits.items()}
        opinion = tesseract.Opinion(ours.digits | moved, ours.failure or theirs.failure)
        return AkariCells(np.concatenate([self.probabilities, second.probabilities], axis), opinion)


def read_cells(
    picture: Pyramid, grid: Grid, ocr: str, keep_turn: bool
) -> tuple[Lattice, AkariCells]:
    """The lattice, stood upright unless `keep_turn`, and the probabilities of its cells."""
    turns = grid.logits[..., outputs.TURN_CHANNELS]
    turn = _upright(turns, network.softmax(grid.logits[..., outputs.SYMBOL_CHANNELS]))
    probabilities, closer_turns = _read_turned(picture, grid, turn)
    if (better := _upright(turns + closer_turns, np.rot90(probabilities, -turn))) != turn:
        turn, (probabilities, _) = better, _read_turned(picture, grid, better)
    lattice = grid.lattice.turned(turn)
    cells = AkariCells(probabilities, _second_opinion(picture, lattice, probabilities, ocr))
    return (grid.lattice, cells.turned(-turn)) if keep_turn else (lattice, cells)


def _upright(turn_logits: Floats, probabilities: Floats) -> int:
    return quarters_to_upright(turn_logits, probabilities @ np.isin(list(SYMBOLS), list(LOPSIDED)))


def _read_turned(picture: Pyramid, grid: Grid, turn: int) -> tuple[Floats, Floats]:
    """The turned grid's probabilities, and what its clues, close up, say of the unturned one."""
    lattice, logits = grid.lattice.turned(turn), np.rot90(grid.logits, turn)
    first = logits[..., outputs.SYMBOL_CHANNELS]
    probabilities = network.softmax(first)
    if window := _around_unclear(probabilities):
        views = [first[window], *_more_views(picture, lattice.cropped(*window))]
        probabilities[window] = network.softmax(np.mean(views, axis=0))
    walls = probabilities[..., WALL_CHANNELS]
    chances, turns = clues.read(picture, lattice, walls, solid(logits))
    walls[:] = walls.sum(axis=2, keepdims=True) * chances
    return probabilities, np.roll(np.rot90(turns, -turn), -turn, axis=2)


def _around_unclear(probabilities: Floats) -> tuple[slice, slice] | None:
    """The rows and columns that hold every cell that is unclear but for its clue, with context."""
    is_bulb = probabilities.argmax(axis=2) == SYMBOLS.index(BULB)
    likeliest = np.maximum(probabilities.max(axis=2), probabilities[..., WALL_CHANNELS].sum(axis=2))
    unclear = np.nonzero(likeliest < np.where(is_bulb, CLEAR_BULB, CLEAR))
    if not unclear[0].size:
        return None
    rows, cols = (slice(max(0, at.min() - CONTEXT), at.max() + CONTEXT + 1) for at in unclear)
    return rows, cols


def _more_views(picture: Pyramid, lattice: Lattice) -> Iterator[Floats]:
    ringed = with_ring(lattice)
    for shift, turn in VIEWS:
        logits = network.run("cells", picture, shifted(ringed, shift).turned(turn), outputs.CELL_PX)
        yield np.rot90(logits[1:-1, 1:-1, outputs.SYMBOL_CHANNELS], -turn)


def _second_opinion(
    picture: Pyramid, lattice: Lattice, probabilities: Floats, ocr: str
) -> tesseract.Opinion:
    """Where Tesseract overrules the network: always if it was asked for, else in a close call."""
    asked_for = ocr == "tesseract"
    if not asked_for and (ocr != "auto" or not tesseract.is_installed()):
        return tesseract.Opinion()
    digits = probabilities[..., DIGIT_CHANNELS]
    totals, best = digits.sum(axis=2), digits.max(axis=2)
    wanted = (totals > 0.5) & (asked_for | ((totals - best) * TESSERACT_ODDS > best))
    cells: list[Cell] = [(row, col) for row, col in np.argwhere(wanted).tolist()]
    opinion = tesseract.read_digits(picture, lattice, cells)
    overruled = {
        cell: digit
        for cell, digit in opinion.digits.items()
        if (own := digits[cell][DIGITS.index(digit)]) < best[cell]
        and (asked_for or own * TESSERACT_ODDS > best[cell])
    }
    return tesseract.Opinion(overruled, opinion.failure if asked_for else None)


READER = CellReader(
    "akari",
    Place.AKARI,
    read_cells,
    lambda rows, cols: True,
    "An Akari has dark cells, some with a number from 0 to 4.",
    least_chance=0.2,  # The solver can tell: another puzzle is seldom a proper Akari.
)
