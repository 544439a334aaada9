"""Read the cells of a Chaos Construction grid: digits, arrows, kings and given borders."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from akari.encode.chaos.puzzle import DIRECTIONS
from akari.vision import network
from akari.vision.cells.chaos import outputs
from akari.vision.cells.reader import CellReader
from akari.vision.cells.upright import quarters_to_upright
from akari.vision.find.mesh import shifted, with_ring
from akari.vision.find.refine import Grid
from akari.vision.lattice import Lattice
from akari.vision.outputs import CELL_PX, Place
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid

FLAG_NAMES = (*DIRECTIONS, "king", "right-border", "lower-border", "hidden")
PLAIN = 0.8
"""A digit less likely than this gets a closer look."""
BULGE = 0.25
"""How much that look magnifies the middle of a cell; see `straighten`."""
SHIFTS = (0.03, -0.03)
"""Cells by which two further looks are moved. A board is small, so three looks cost little."""


def label(digit: int, flags: np.ndarray) -> str:
    """A cell in words, such as `8 N E king`; `.` for an empty one."""
    words = [str(digit)] * (digit > 0) + [n for n, on in zip(FLAG_NAMES, flags, strict=True) if on]
    return " ".join(words) or "."


@dataclass(frozen=True)
class ChaosCells:
    digits: Floats
    """(size, size, 10): no digit, then 1 to 9."""
    flags: Floats
    """(size, size, len(FLAG_NAMES))"""

    @property
    def labels(self) -> list[list[str]]:
        rows = zip(self.digits.argmax(axis=2), self.flags > 0.5, strict=True)
        return [list(map(label, digits, flags)) for digits, flags in rows]

    @property
    def confidence(self) -> Floats:
        flags = np.maximum(self.flags, 1 - self.flags)
        flags[..., outputs.HIDDEN] = 1 - self.flags[..., outputs.HIDDEN]
        return np.asarray(np.minimum(self.digits.max(axis=2), flags.min(axis=2)), np.float32)


def _look(picture: Pyramid, lattice: Lattice, bulge: float = 0) -> Floats:
    return network.run("chaos", picture, with_ring(lattice), CELL_PX, bulge)[1:-1, 1:-1]


def _magnify_digits(picture: Pyramid, lattice: Lattice, digits: Floats) -> None:
    """Give doubtful digits, in place, the mean with a closer look: those among arrows are small."""
    doubtful = digits.max(axis=2) < PLAIN
    if doubtful.any():
        closer = network.softmax(_look(picture, lattice, BULGE)[..., outputs.DIGIT_CHANNELS])
        digits[doubtful] = (digits[doubtful] + closer[doubtful]) / 2


def read_cells(
    picture: Pyramid, grid: Grid, ocr: str, keep_turn: bool
) -> tuple[Lattice, ChaosCells]:
    """The upright lattice and its cells. Tesseract is never asked: arrows touch these digits."""
    lattice, said = grid.lattice, _look(picture, grid.lattice)
    voters = network.softmax(said[..., outputs.DIGIT_CHANNELS])[..., outputs.LOPSIDED].sum(axis=2)
    if not keep_turn and (turn := quarters_to_upright(said[..., outputs.TURN_CHANNELS], voters)):
        lattice = lattice.turned(turn)
        said = _look(picture, lattice)
    looks = np.array([said, *(_look(picture, shifted(lattice, by)) for by in SHIFTS)])
    digits = network.softmax(looks[..., outputs.DIGIT_CHANNELS]).mean(axis=0)
    _magnify_digits(picture, lattice, digits)
    flags = (0.5 + 0.5 * np.tanh(looks[..., outputs.FLAG_CHANNELS] / 2)).mean(axis=0)
    flags[:, -1, outputs.RIGHT_BORDER] = flags[-1, :, outputs.LOWER_BORDER] = 0  # The frame.
    return lattice, ChaosCells(digits, flags)


READER = CellReader(
    "chaos",
    Place.CHAOS,
    read_cells,
    lambda rows, cols: rows == cols and 4 <= rows <= 9,
    "A Chaos Construction is a square of 4 to 9 cells a side, with small arrows.",
)
