"""A reading: what the pixels say about one board, before any logic has been applied."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.lattice import Lattice
from vision.outputs import SYMBOLS
from vision.page import Floats


@dataclass(frozen=True)
class Framing:
    """How well the lattice of a board is known, whatever kind of board it is."""

    cut: bool = False
    """Part of the board lies beyond the picture."""
    touches_edge: bool = False
    """The board ends where the picture does, so it may have been cut along a line."""
    edge_confidence: float = 1.0
    misfit: float = 0.0
    """How far off the lattice lay when the cells were read, in cells."""
    cell_px: float = 0.0
    """The shorter side of a typical cell, in the pixels that were read."""


@dataclass(frozen=True)
class Reading:
    lattice: Lattice
    """Upright, in displayed units."""
    probabilities: Floats
    """(rows, cols, len(SYMBOLS))"""
    framing: Framing
    kind_confidence: float
    """That this is an Akari and not some other grid."""
    placed: bool = False
    """The user said that the board is here."""

    @property
    def likeliest(self) -> list[str]:
        return ["".join(row) for row in np.array(list(SYMBOLS))[self.probabilities.argmax(axis=2)]]
