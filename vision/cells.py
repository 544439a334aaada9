"""Read the cells of an Akari grid: a probability for each symbol, the right way up."""

from __future__ import annotations

import numpy as np

from encode.board import DIGITS
from vision import network, outputs, tesseract
from vision.lattice import Lattice
from vision.mesh import Patch, cell_steps
from vision.outputs import SYMBOLS
from vision.page import Floats
from vision.straighten import Pyramid
from vision.survey import Grid
from vision.twins import ask_twins

DIGIT_CHANNELS = slice(SYMBOLS.index(DIGITS[0]), SYMBOLS.index(DIGITS[-1]) + 1)
PLAIN = 0.97
"""A board with a cell less likely than this gets a second look, and the two are averaged."""
SHIFT = 0.05
"""Cells by which the second look is moved, so that it errs differently."""
UPRIGHT_PRIOR = 2.0
"""Log odds that a picture is upright rather than turned in one given way."""
DOUBTFUL_DIGIT = 0.85
"""Below this, `auto` asks Tesseract."""
TESSERACT_ODDS = 3.0
"""How much Tesseract's vote counts under `auto`."""
TESSERACT_ALONE = 0.8
"""The probability of a digit that rests on Tesseract's word: too low ever to be sure."""


def _turn(grid: Grid) -> int:
    """The quarter turns that stand the board upright, by the vote of its digits."""
    symbols = network.softmax(grid.said[..., outputs.SYMBOL_CHANNELS])
    lopsided = symbols[..., DIGIT_CHANNELS][..., 1:].sum(axis=2, keepdims=True)  # A 0 is no guide.
    turns = np.log(network.softmax(grid.said[..., outputs.TURN_CHANNELS]) + 0.02)
    votes = (turns * lopsided).sum(axis=(0, 1))
    votes[0] += UPRIGHT_PRIOR
    return -int(votes.argmax()) % 4


def with_ring(lattice: Lattice) -> Lattice:
    """The lattice and one more cell all round, as the network is used to seeing a board."""
    return Patch.of(lattice).padded(1, 1, 1, 1).lattice()


def _look(picture: Pyramid, lattice: Lattice) -> Floats:
    said = network.run("cells", picture, with_ring(lattice), outputs.CELL_PX)
    return network.softmax(said[1:-1, 1:-1, outputs.SYMBOL_CHANNELS])


def read_cells(
    picture: Pyramid, grid: Grid, ocr: str, keep_turn: bool = False
) -> tuple[Lattice, Floats]:
    """The lattice, stood upright unless `keep_turn`, and the probabilities of its cells."""
    turn = _turn(grid)
    lattice = grid.lattice.turned(turn)
    first = grid.said[..., outputs.SYMBOL_CHANNELS]
    probabilities = _look(picture, lattice) if turn else network.softmax(first)
    if probabilities.max(axis=2).min() < PLAIN:
        shift = SHIFT * cell_steps(lattice).mean(axis=(0, 1)).sum(axis=0)
        probabilities = (probabilities + _look(picture, Lattice(lattice.points + shift))) / 2
        ask_twins(picture, lattice, probabilities)
    if ocr == "tesseract" or (ocr == "auto" and tesseract.is_installed()):
        _ask_tesseract(picture, lattice, probabilities, every_clue=ocr == "tesseract")
    if keep_turn:
        return grid.lattice, np.rot90(probabilities, -turn)
    return lattice, probabilities


def _ask_tesseract(
    picture: Pyramid, lattice: Lattice, probabilities: Floats, every_clue: bool
) -> None:
    """Reshare, in place, what the digits of a cell hold together. A doubt stays a doubt."""
    digits = probabilities[..., DIGIT_CHANNELS]
    totals = digits.sum(axis=2)
    doubtful = digits.max(axis=2) < DOUBTFUL_DIGIT * totals
    cells = [
        (row, col) for row, col in np.argwhere((totals > 0.5) & (doubtful | every_clue)).tolist()
    ]
    for cell, digit in tesseract.read_digits(picture, lattice, cells).items() if cells else ():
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
