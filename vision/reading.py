"""A reading: what the pixels say about one board of any kind, before any logic is applied."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from akari.vision.lattice import Lattice
from akari.vision.page import Floats


class Cells(Protocol):
    """The probabilities of one kind of board's cells."""

    @property
    def labels(self) -> list[list[str]]:
        """The likeliest content of each cell, in a few characters."""

    @property
    def confidence(self) -> Floats:
        """For each cell, the probability of the least clear part of its label."""


KindOfCells = TypeVar("KindOfCells", bound=Cells, covariant=True)


@dataclass(frozen=True)
class Framing:
    """How well the lattice of a board is known."""

    cut: bool = False
    """A side that is probably open lies at or beyond the edge of the picture."""
    open_sides: tuple[float, ...] = (0, 0, 0, 0)
    """The probability that the upright board goes on beyond its top, right, bottom and left."""
    flat: bool = False
    """It shows no perspective, bend or uneven line, as in a screenshot or a scan."""
    edge_confidence: float = 1.0
    misfit: float = 0.0
    """How far off the lattice lay when the cells were read, in cells."""
    astray: float = 0.0
    """The share of the lattice that lies across the grid's cells, and not on them."""
    cell_px: float = 0.0
    """The shorter side of a typical cell, in the pixels that were read."""
    beside: bool = False
    """Another grid lies so near, with cells of the same size, that the two may be one board."""

    def turned(self, quarters: int) -> Framing:
        """With its sides named as `Lattice.turned` would have them."""
        return replace(self, open_sides=self.open_sides[quarters:] + self.open_sides[:quarters])

    def joined(self, second: Framing, axis: int) -> Framing:
        """That of two halves, with `second` below (axis 0) or on the right: the worse of each."""
        sides = list(map(max, self.open_sides, second.open_sides))
        sides[-axis], sides[2 - axis] = self.open_sides[-axis], second.open_sides[2 - axis]
        return Framing(
            cut=self.cut or second.cut,
            open_sides=tuple(sides),
            edge_confidence=min(self.edge_confidence, second.edge_confidence),
            misfit=max(self.misfit, second.misfit),
            astray=max(self.astray, second.astray),
            cell_px=min(self.cell_px, second.cell_px),
        )


@dataclass(frozen=True)
class Reading(Generic[KindOfCells]):
    kind: str
    lattice: Lattice
    """Upright, in displayed units."""
    cells: KindOfCells
    framing: Framing
    kind_confidence: float
    """That the board is of the kind that it was read as."""
    vouched: bool = False
    """The user said that this is a board, by placing it or naming its kind."""


@dataclass(frozen=True)
class PageReading:
    """The boards of one page, in reading order, and what concerns the page as a whole."""

    readings: Sequence[Reading[Cells]]
    warnings: Sequence[str] = ()
    missed: Sequence[str] = ()
    """A sentence for each thing that looks like a board but was not read. `check` then fails."""
