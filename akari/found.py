"""A puzzle as found in an input, before anything is asked of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from akari.encode.board import Cell, named_cell
from akari.results import Correction, Doubt

if TYPE_CHECKING:
    from akari.vision.lattice import Lattice

Puzzle = TypeVar("Puzzle", covariant=True)


@dataclass(frozen=True)
class Found(Generic[Puzzle]):
    """The type of `puzzle` is its kind. Text has no page and no lattice."""

    puzzle: Puzzle
    page: int | None = None
    lattice: Lattice | None = None
    sure: bool = True
    doubts: tuple[Doubt, ...] = ()
    corrections: tuple[Correction, ...] = ()
    advice: tuple[str, ...] = ()
    """Sentences on why the reading is unsure."""
    work: object = None
    """The player's answer, where it comes beside the puzzle and not in it. Not yet validated."""

    @property
    def flagged(self) -> tuple[Cell, ...]:
        """The cells that are doubtful or were corrected."""
        names = {doubt.cell for doubt in self.doubts} | {fix.cell for fix in self.corrections}
        return tuple(sorted(map(named_cell, names)))

    @property
    def corners(self) -> list[list[float]] | None:
        if self.lattice is None:
            return None
        return [[round(x, 1), round(y, 1)] for x, y in self.lattice.corners.tolist()]

    @property
    def warnings(self) -> list[str]:
        """What a person should know about the reading."""
        warnings = [
            f"{fix.cell} looked like {fix.seen}, but is taken as {fix.used} to fit the puzzle."
            for fix in self.corrections
        ]
        if not self.sure:
            unsure = "The reading is unsure: compare the grid with the picture."
            warnings.append(" ".join([unsure, *self.advice]))
        return warnings


Findings = tuple[list[Found[Any]], list[str]]
"""The puzzles of one input, and warnings about the input as a whole."""
