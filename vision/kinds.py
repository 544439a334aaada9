"""The kinds of board that can be read. Another is one more entry, and a Place to tell it by."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from akari.vision.cells import lightup as cells
from akari.vision.cells.chaos import cells as chaos_cells
from akari.vision.find.refine import Grid
from akari.vision.lattice import Lattice
from akari.vision.outputs import Place
from akari.vision.reading import Cells
from akari.vision.straighten import Pyramid

LEAST_KIND = 0.3
"""A grid is taken for a kind only if the network gives that kind this much."""


@dataclass(frozen=True)
class Kind:
    name: str
    place: Place
    read_cells: Callable[[Pyramid, Grid, str, bool], tuple[Lattice, Cells]]
    """Takes the OCR engine, and whether to keep the lattice's turn."""
    allows: Callable[[int, int], bool]
    """Whether a board can have so many rows and columns."""
    looks: str


_AKARI = Kind(
    "akari",
    Place.AKARI,
    cells.read_cells,
    lambda rows, cols: True,
    "An Akari has dark cells, some with a number from 0 to 4.",
)
_CHAOS = Kind(
    "chaos",
    Place.CHAOS,
    chaos_cells.read_cells,
    lambda rows, cols: rows == cols and 4 <= rows <= 9,
    "A Chaos Construction is a square of 4 to 9 cells a side, with small arrows.",
)
KINDS: Mapping[str, Kind] = {kind.name: kind for kind in (_AKARI, _CHAOS)}


def likeliest_kind(grid: Grid) -> Kind:
    possible = [
        kind for kind in KINDS.values() if kind.allows(grid.lattice.rows, grid.lattice.cols)
    ]
    return max(possible, key=lambda kind: float(grid.kinds[kind.place]))


def is_board(grid: Grid) -> bool:
    return bool(grid.kinds[likeliest_kind(grid).place] > max(LEAST_KIND, grid.kinds[Place.OTHER]))
