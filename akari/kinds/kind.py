"""All that a kind of puzzle must supply. Its methods import what is slow, as text must not be."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from akari.encode.solver.solve import Status
from akari.options import Options, Task
from akari.results.board import BoardResult
from akari.results.result import Result

if TYPE_CHECKING:
    from akari.kinds.candidate import Candidate
    from akari.vision.booklet.shapes import Figure
    from akari.vision.cells.reader import CellReader
    from akari.vision.reading import Reading


@dataclass(frozen=True)
class Printed:
    """What a booklet shows of one puzzle."""

    puzzle: Figure
    solution: Figure | None
    caption: str
    """Beside its number: its grade, or what else a solver must know."""
    rules: Sequence[str]
    """A paragraph each. A booklet gives each once."""


class Kind(Protocol):
    def claims(self, text: str) -> bool:
        """Whether a text is meant as this kind."""

    def from_text(self, text: str, options: Options) -> Result: ...

    def cell_reader(self) -> CellReader: ...

    def from_picture(self, reading: Reading[Any], options: Options) -> Candidate | None:
        """None if the grid is no such board after all."""

    def edited(self, board: BoardResult, options: Options) -> BoardResult:
        """With the user's changes to its cells, and without the doubts that those settle."""

    def match(self, sheet: BoardResult, puzzles: Sequence[BoardResult]) -> BoardResult | None:
        """The player's work on the print of its puzzle among these, whose number is its `key`."""

    def is_solved(self, board: BoardResult) -> bool:
        """Whether it is filled in, and breaks no rule."""

    def puzzle_id(self, board: BoardResult) -> str:
        """A text that is the same for the same print, at any quarter turn."""

    def status(self, board: BoardResult, options: Options) -> Status:
        """As far as a short search can tell."""

    def doubts_that_matter(
        self, board: BoardResult, task: Task, options: Options
    ) -> Collection[str]:
        """The doubtful cells on which the task's answer hangs."""

    def solve(self, board: BoardResult, options: Options) -> BoardResult: ...

    def check(self, board: BoardResult, options: Options, steps: int | None) -> BoardResult:
        """The verdict, and up to so many next steps. The solution is kept back."""

    def write(self, board: BoardResult, format: str) -> BoardResult:
        """With its `text`, and notes on what the format loses."""

    def printed(self, solved: BoardResult, options: Options) -> Printed: ...
