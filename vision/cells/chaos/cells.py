"""Read the cells of a Chaos Construction grid: the print, and the player's digits and borders."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from akari.encode.chaos.puzzle import DIRECTIONS
from akari.vision import network
from akari.vision.cells.chaos import outputs
from akari.vision.cells.reader import CellReader
from akari.vision.cells.upright import quarters_to_upright
from akari.vision.find.mesh import shifted
from akari.vision.find.refine import Grid
from akari.vision.lattice import Lattice
from akari.vision.outputs import Place
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid

SHIFTS = (0.03, -0.03)
"""Cells by which two further looks are moved. A board is small, so three looks cost little."""


@dataclass(frozen=True)
class ChaosCells:
    """Probabilities, in the order of `outputs`."""

    digits: Floats
    """(size, size, 10): no digit, then 1 to 9."""
    borders: Floats
    """(size, size, 2, 3): on the right and below; none, printed or the player's."""
    flags: Floats

    @property
    def labels(self) -> list[list[str]]:
        """Each cell's digit and arrows, such as `8 N E`; `.` for an empty one."""
        rows = zip(self.digits.argmax(axis=2), self.flags[..., outputs.ARROWS] > 0.5, strict=True)
        return [list(map(_label, digits, arrows)) for digits, arrows in rows]

    @property
    def confidence(self) -> Floats:
        """That of each cell's least clear part."""
        flags = np.maximum(self.flags, 1 - self.flags)
        flags[..., outputs.HIDDEN] = 1 - self.flags[..., outputs.HIDDEN]
        flags[self.digits.argmax(axis=2) == 0, outputs.OWN_DIGIT] = 1
        parts = np.dstack([self.digits.max(axis=2), self.borders.max(axis=3), flags])
        return np.asarray(parts.min(axis=2), np.float32)


def _label(digit: int, arrows: np.ndarray) -> str:
    names = [name for name, on in zip(DIRECTIONS, arrows, strict=True) if on]
    return " ".join([str(digit)] * int(digit > 0) + names) or "."


def _look(picture: Pyramid, lattice: Lattice) -> Floats:
    return network.run("chaos", picture, lattice, outputs.CELL_PX)


def read_cells(
    picture: Pyramid, grid: Grid, ocr: str, keep_turn: bool
) -> tuple[Lattice, ChaosCells]:
    """The upright lattice and its cells. Tesseract is never asked: arrows touch these digits."""
    lattice, logits = grid.lattice, _look(picture, grid.lattice)
    voters = network.softmax(logits[..., outputs.DIGIT_CHANNELS])[..., outputs.LOPSIDED].sum(axis=2)
    if not keep_turn and (turn := quarters_to_upright(logits[..., outputs.TURN_CHANNELS], voters)):
        lattice = lattice.turned(turn)
        logits = _look(picture, lattice)
    logits = np.mean([logits, *(_look(picture, shifted(lattice, by)) for by in SHIFTS)], axis=0)
    digits = network.softmax(logits[..., outputs.DIGIT_CHANNELS])
    sides = np.stack([logits[..., channels] for channels in outputs.BORDER_CHANNELS], axis=2)
    borders = network.softmax(sides)
    borders[:, -1, 0] = borders[-1, :, 1] = np.arange(3) == outputs.NONE  # The frame.
    flags = network.sigmoid(logits[..., outputs.FLAG_CHANNELS])
    return lattice, ChaosCells(digits, borders, flags)


READER = CellReader(
    "chaos",
    Place.CHAOS,
    read_cells,
    lambda rows, cols: rows == cols and 4 <= rows <= 9,
    "A Chaos Construction is a square of 4 to 9 cells a side, with small arrows.",
)
