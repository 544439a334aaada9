"""Read the cells of an Akari grid: a probability for each symbol, the right way up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from akari.encode.board import DIGITS, FLOORS, UNKNOWN_CLUE, WALL
from akari.vision import network, outputs
from akari.vision.cells import tesseract
from akari.vision.cells.palette import ask_colours
from akari.vision.cells.same_colour import ask_twins
from akari.vision.cells.upright import quarters_to_upright
from akari.vision.find.mesh import shifted, with_ring
from akari.vision.find.refine import Grid
from akari.vision.lattice import Lattice
from akari.vision.outputs import SYMBOLS
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid

DIGIT_CHANNELS = slice(SYMBOLS.index(DIGITS[0]), SYMBOLS.index(DIGITS[-1]) + 1)
WALL_CHANNELS = slice(SYMBOLS.index(WALL), SYMBOLS.index(UNKNOWN_CLUE) + 1)
FLOOR_CHANNELS = [SYMBOLS.index(symbol) for symbol in FLOORS]
BULGE = 0.4
"""Magnifies the middle of a cell by 1.7, for the small digits of large buttons."""
PLAIN = 0.97
"""A board with a cell less likely than this gets a second look, and the two are averaged."""
BLOCK_SIDE = 32
"""Cells; a larger board is looked at again in blocks, so one unclear cell does not slow it all."""
SHIFT = 0.05
"""Cells by which the second look is moved, so that it errs differently."""
DOUBTFUL_DIGIT = 0.85
"""Below this, `auto` asks Tesseract."""
TESSERACT_ODDS = 3.0
"""How much Tesseract's vote counts under `auto`."""
TESSERACT_ALONE = 0.8
"""The probability of a digit that rests on Tesseract's word: too low ever to be sure."""


@dataclass(frozen=True)
class AkariCells:
    probabilities: Floats
    """(rows, cols, len(SYMBOLS))"""
    warnings: tuple[str, ...] = ()

    @property
    def labels(self) -> list[list[str]]:
        return [[SYMBOLS[index] for index in row] for row in self.probabilities.argmax(axis=2)]

    @property
    def confidence(self) -> Floats:
        return np.asarray(self.probabilities.max(axis=2), np.float32)


def _look(picture: Pyramid, lattice: Lattice, bulge: float = 0) -> Floats:
    said = network.run("cells", picture, with_ring(lattice), outputs.CELL_PX, bulge)
    return network.softmax(said[1:-1, 1:-1, outputs.SYMBOL_CHANNELS])


def read_cells(
    picture: Pyramid, grid: Grid, ocr: str, keep_turn: bool
) -> tuple[Lattice, AkariCells]:
    """The lattice, stood upright unless `keep_turn`, and the probabilities of its cells."""
    first = network.softmax(grid.said[..., outputs.SYMBOL_CHANNELS])
    voters = first[..., DIGIT_CHANNELS][..., 1:].sum(axis=2)  # A 0 is no guide.
    turn = quarters_to_upright(grid.said[..., outputs.TURN_CHANNELS], voters)
    lattice = grid.lattice.turned(turn)
    probabilities = _look(picture, lattice) if turn else first
    unclear = list(_unclear_blocks(lattice, probabilities))
    for block, cells in unclear:
        cells[:] = (cells + _look(picture, shifted(block, SHIFT))) / 2
        _reread_play(picture, block, cells)
    if unclear:
        ask_twins(picture, lattice, probabilities)
    for block, cells in unclear:
        _magnify_clues(picture, block, cells)
    ask_colours(picture, lattice, probabilities)
    warnings: tuple[str, ...] = ()
    if ocr == "tesseract":
        warnings = _ask_tesseract(picture, lattice, probabilities, every_clue=True).warnings
    elif ocr == "auto" and tesseract.is_installed():
        _ask_tesseract(picture, lattice, probabilities, every_clue=False)
    if keep_turn:
        return grid.lattice, AkariCells(np.rot90(probabilities, -turn), warnings)
    return lattice, AkariCells(probabilities, warnings)


def _unclear_blocks(lattice: Lattice, probabilities: Floats) -> Iterator[tuple[Lattice, Floats]]:
    """The parts of the board that need more looks, each with a view of its probabilities."""
    rows, cols = (network.tiles(count, BLOCK_SIDE) for count in (lattice.rows, lattice.cols))
    for (top, bottom), (left, right) in product(rows, cols):
        cells = probabilities[top:bottom, left:right]
        if cells.max(axis=2).min() < PLAIN:
            yield Lattice(lattice.points[top : bottom + 1, left : right + 1]), cells


def _reread_play(picture: Pyramid, lattice: Lattice, probabilities: Floats) -> None:
    """Reshare, in place, what is on the floor, by a third look: a pencil mark has no way up."""
    play = probabilities[..., FLOOR_CHANNELS]
    totals = play.sum(axis=2, keepdims=True)
    if (totals[..., 0] - play.max(axis=2)).max() < 1 - PLAIN:
        return
    again = np.rot90(_look(picture, lattice.turned(2)), 2)[..., FLOOR_CHANNELS] + 1e-9
    again *= totals / again.sum(axis=2, keepdims=True)
    probabilities[..., FLOOR_CHANNELS] = (2 * play + again) / 3


def _magnify_clues(picture: Pyramid, lattice: Lattice, probabilities: Floats) -> None:
    """Reshare, in place, what is written on the walls, if that is much clearer when magnified."""
    written = probabilities[..., WALL_CHANNELS]
    totals = written.sum(axis=2, keepdims=True)
    walls = totals[..., 0] > 0.5
    murk = (1 - written[walls] / totals[walls]).min(axis=1)
    if murk.max(initial=0) < 1 - PLAIN or min(lattice.cell_sides) < outputs.CELL_PX:
        return
    closer = _look(picture, lattice, BULGE)[..., WALL_CHANNELS][walls] + 1e-9
    closer /= closer.sum(axis=1, keepdims=True)
    if (1 - closer).min(axis=1).sum() < murk.sum() / 2:
        # Where the two looks are each fairly sure of a different digit, a doubt must remain.
        first = written[walls] / totals[walls]
        clash = (first.argmax(axis=1) != closer.argmax(axis=1)) & (murk < 0.2)
        written[walls] = np.where(clash[:, None], (first + closer) / 2, closer) * totals[walls]


def _ask_tesseract(
    picture: Pyramid, lattice: Lattice, probabilities: Floats, every_clue: bool
) -> tesseract.Opinion:
    """Reshare, in place, what the digits of a cell hold together. A doubt stays a doubt."""
    digits = probabilities[..., DIGIT_CHANNELS]
    totals = digits.sum(axis=2)
    doubtful = digits.max(axis=2) < DOUBTFUL_DIGIT * totals
    cells = [
        (row, col) for row, col in np.argwhere((totals > 0.5) & (doubtful | every_clue)).tolist()
    ]
    opinion = tesseract.read_digits(picture, lattice, cells)
    for cell, digit in opinion.digits.items():
        shares, vote = digits[cell] / totals[cell] + 1e-9, DIGITS.index(digit)
        if every_clue and shares.argmax() == vote:
            continue
        odds = shares[vote] * TESSERACT_ODDS
        share = (
            TESSERACT_ALONE
            if every_clue
            else min(TESSERACT_ALONE, odds / (odds + 1 - shares[vote]))
        )
        shares[vote] = 0
        shares *= (1 - share) / shares.sum()
        shares[vote] = share
        digits[cell] = shares * totals[cell]
    return opinion
