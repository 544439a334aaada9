"""A puzzle as found in an input, before anything is asked of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from akari.encode.board import Cell, cell_name
from akari.unsure import Reason, advice_on

if TYPE_CHECKING:
    from akari.vision.lattice import Lattice

Puzzle = TypeVar("Puzzle", covariant=True)


@dataclass(frozen=True)
class CellDoubt:
    cell: Cell
    read: str
    other: str
    confidence: float


@dataclass(frozen=True)
class CellCorrection:
    """A doubtful cell that the program changed, so that the puzzle works."""

    cell: Cell
    seen: str
    used: str


@dataclass(frozen=True)
class Found(Generic[Puzzle]):
    """The type of `puzzle` is its kind. Text has no page and no lattice."""

    puzzle: Puzzle
    page: int | None = None
    lattice: Lattice | None = None
    unsure: tuple[Reason, ...] = ()
    doubts: tuple[CellDoubt, ...] = ()
    corrections: tuple[CellCorrection, ...] = ()
    work: object = None
    """The player's work, in its kind's own form, where that comes beside the puzzle."""
    pictured: Puzzle | None = None
    """The puzzle as it was read from its picture, before the user changed anything."""
    number: int = 1

    @property
    def sure(self) -> bool:
        return not self.unsure

    @property
    def flagged(self) -> tuple[Cell, ...]:
        """The cells that are doubtful, or that the program corrected."""
        cells = {doubt.cell for doubt in self.doubts} | {fix.cell for fix in self.corrections}
        return tuple(sorted(cells))

    @property
    def warnings(self) -> list[str]:
        """What a person should know about the reading."""
        warnings = [
            f"{cell_name(fix.cell)} looked like {fix.seen}, "
            f"but is taken as {fix.used} to fit the puzzle."
            for fix in self.corrections
        ]
        return warnings if self.sure else [*warnings, advice_on(self.unsure)]


@dataclass(frozen=True)
class Findings:
    """The puzzles of one input or one page, and what concerns none of them alone."""

    puzzles: Sequence[Found[Any]]
    warnings: Sequence[str] = ()
    complete: bool = True
    """False if something that looks like a board is not among them. A warning says what."""

    def __add__(self, more: Findings) -> Findings:
        return Findings(
            [*self.puzzles, *more.puzzles],
            [*self.warnings, *more.warnings],
            self.complete and more.complete,
        )
