"""Read the cells of an Akari grid: a probability for each symbol, the right way up."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from akari.encode.board import BULB, DIGITS, UNKNOWN_CLUE, WALL, Cell
from akari.vision import network, outputs
from akari.vision.cells import tesseract
from akari.vision.cells.reader import CellReader
from akari.vision.cells.upright import quarters_to_upright
from akari.vision.find.mesh import shifted, with_ring
from akari.vision.find.refine import Grid
from akari.vision.lattice import Lattice
from akari.vision.outputs import SYMBOLS, Place
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid

DIGIT_CHANNELS = slice(SYMBOLS.index(DIGITS[0]), SYMBOLS.index(DIGITS[-1]) + 1)
CLEAR, CLEAR_BULB = 0.97, 0.99
"""A cell less likely than this is seen in more views, which err differently. A pencilled
cross can pass for a star, so a bulb must be clearer."""
CONTEXT = 4
"""Cells that such a view takes in on each side, to tell wall from floor and dot from bulb."""
VIEWS = ((0, 0), (0.04, 0), (-0.04, 0), (0, 2))
"""Each is a shift in cells, and quarter turns."""
WALL_CHANNELS = [SYMBOLS.index(symbol) for symbol in WALL + DIGITS + UNKNOWN_CLUE]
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
    first = network.softmax(grid.logits[..., outputs.SYMBOL_CHANNELS])
    voters = first[..., DIGIT_CHANNELS][..., 1:].sum(axis=2)  # A 0 is no guide.
    turn = quarters_to_upright(grid.logits[..., outputs.TURN_CHANNELS], voters)
    lattice = grid.lattice.turned(turn)
    probabilities = np.rot90(first, turn).copy()
    if window := _around_unclear(probabilities):
        probabilities[window] = _in_more_views(picture, lattice.cropped(*window))
    cells = AkariCells(probabilities, _second_opinion(picture, lattice, probabilities, ocr))
    return (grid.lattice, cells.turned(-turn)) if keep_turn else (lattice, cells)


def _around_unclear(probabilities: Floats) -> tuple[slice, slice] | None:
    """The rows and columns that hold every unclear cell, with its context."""
    is_bulb = probabilities.argmax(axis=2) == SYMBOLS.index(BULB)
    unclear = np.nonzero(probabilities.max(axis=2) < np.where(is_bulb, CLEAR_BULB, CLEAR))
    if not unclear[0].size:
        return None
    rows, cols = (slice(max(0, at.min() - CONTEXT), at.max() + CONTEXT + 1) for at in unclear)
    return rows, cols


def _view(picture: Pyramid, lattice: Lattice, bulge: float = 0) -> Floats:
    logits = network.run("cells", picture, with_ring(lattice), outputs.CELL_PX, bulge)
    return network.softmax(logits[1:-1, 1:-1, outputs.SYMBOL_CHANNELS])


def _in_more_views(picture: Pyramid, lattice: Lattice) -> Floats:
    """Magnifying blurs pencil dots, so that view judges only what a wall bears."""
    views = [
        np.rot90(_view(picture, shifted(lattice, shift).turned(turn)), -turn)
        for shift, turn in VIEWS
    ]
    pooled = _pooled(views)
    walls = pooled[..., WALL_CHANNELS].sum(axis=2, keepdims=True)
    if (walls[..., 0] - pooled[..., WALL_CHANNELS].max(axis=2)).max() > 1 - CLEAR:
        views += [_view(picture, lattice, outputs.BULGE)] * 2
        pooled[..., WALL_CHANNELS] = walls * _pooled([view[..., WALL_CHANNELS] for view in views])
    return pooled


def _pooled(views: list[Floats]) -> Floats:
    """The geometric mean. Where views disagree, it leaves a doubt."""
    return network.softmax(np.log(np.add(views, 1e-6, dtype=np.float32)).mean(axis=0))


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
)
