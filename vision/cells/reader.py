"""What the read stage needs to know of a kind of board, and which kind a grid is."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from akari.vision.find.refine import Grid
from akari.vision.lattice import Lattice
from akari.vision.outputs import Place
from akari.vision.reading import Cells
from akari.vision.straighten import Pyramid


@dataclass(frozen=True)
class CellReader:
    kind: str
    place: Place
    """What the cell network calls this kind's cells."""
    read_cells: Callable[[Pyramid, Grid, str, bool], tuple[Lattice, Cells]]
    """Takes the OCR engine, and whether to keep the lattice's turn."""
    allows: Callable[[int, int], bool]
    """Whether a board can have so many rows and columns."""
    description: str
    """A sentence on what such a board looks like."""
    least_chance: float = 1
    """A grid this likely to be of the kind is read, though another kind be likelier."""


def likeliest_reader(grid: Grid, readers: Sequence[CellReader]) -> CellReader:
    size = grid.lattice.rows, grid.lattice.cols
    return max(readers, key=lambda one: (one.allows(*size), float(grid.kinds[one.place])))


def is_board(grid: Grid, readers: Sequence[CellReader]) -> bool:
    """Whether the grid may be of a known kind rather than anything else."""
    reader = likeliest_reader(grid, readers)
    return bool(grid.kinds[reader.place] >= min(grid.kinds.max(), reader.least_chance))
