"""Boards that lie beside each other, and the one board that two would be across a gutter.

Pixels alone cannot tell two puzzles from two halves, so whoever can solve them chooses.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import cast

import numpy as np

from akari.vision.cells.lightup import AkariCells
from akari.vision.lattice import Lattice
from akari.vision.page import Floats
from akari.vision.reading import Cells, Reading

WIDEST_GUTTER = 8
"""Cells; the inner margins of two pages, beside a large board's small cells."""
MOST_SLIP = 0.75
"""Cells by which binding and curl may move a row from its other half."""
PITCH_RATIO = 1.25
"""The most by which the cells of two halves differ in size, measured along the gutter."""
RIGHT, BELOW = 0, 1
"""A side is named by the anticlockwise quarter turns that bring it to the right."""


@dataclass(frozen=True)
class Spread:
    halves: tuple[int, int]
    """Their indices among the page's readings."""
    whole: Reading[AkariCells]


@dataclass(frozen=True)
class _Facing:
    """Two lattices with cells of one size, whose sides face each other across a narrow gap."""

    sides: tuple[int, int]
    gap: float
    """In cells."""
    lines_up: bool
    """Each row of one goes on in the other."""


def has_neighbour(lattice: Lattice, others: Sequence[Lattice]) -> bool:
    """Whether one of the others may be more of the same board, even if a row of it was missed."""
    return any(other is not lattice and _facing(lattice, other) for other in others)


def spreads_among(readings: Sequence[Reading[Cells]]) -> list[Spread]:
    """Every two Akari boards that line up, the closest first. A board may be in several.

    Three or more in a line are a sheet of puzzles.
    """
    boards = [
        (index, cast("Reading[AkariCells]", one))
        for index, one in enumerate(readings)
        if one.framing.beside and isinstance(one.cells, AkariCells)
    ]
    pairs = [
        ((i, j), a, b, facing)
        for (i, a), (j, b) in combinations(boards, 2)
        if (facing := _facing(a.lattice, b.lattice)) and facing.lines_up
    ]
    faced = {
        end for halves, _, _, facing in pairs for end in zip(halves, facing.sides, strict=True)
    }
    return [
        Spread(halves, _joined(a, b, facing.sides))
        for halves, a, b, facing in sorted(pairs, key=lambda pair: pair[-1].gap)
        if faced.isdisjoint(zip(halves, ((side + 2) % 4 for side in facing.sides), strict=True))
    ]


def _facing(a: Lattice, b: Lattice) -> _Facing | None:
    middles = [(c[[1, 2, 3, 0]] + c[[2, 3, 0, 1]]) / 2 for c in (a.corners, b.corners)]
    ours, theirs = divmod(int(np.linalg.norm(middles[0][:, None] - middles[1], axis=2).argmin()), 4)
    left, right = np.rot90(a.points, ours)[:, -2:], np.rot90(b.points, theirs + 2)[:, :2]
    downs = [(side[-1] - side[0]).mean(axis=0) / (len(side) - 1) for side in (left, right)]
    pitch = np.linalg.norm(downs, axis=1).min()
    if np.linalg.norm(downs[0] - downs[1]) > (PITCH_RATIO - 1) * pitch:
        return None
    # Each page dips into the gutter, so only the mean of their rows points straight across it.
    across = sum(np.diff(side, axis=1).mean(axis=(0, 1)) for side in (left, right)) / 2
    across *= pitch / np.linalg.norm(across)
    to_cells = np.linalg.pinv(np.array([across, np.mean(downs, axis=0)]))
    gap, slip = (right[:, 0].mean(axis=0) - left[:, 1].mean(axis=0)) @ to_cells
    if not -1 < gap < WIDEST_GUTTER or abs(slip) > min(len(left), len(right)) / 2:
        return None
    lines_up = len(left) == len(right) and _slip(right[:, 0] - left[:, 1], to_cells) < MOST_SLIP
    return _Facing((ours, theirs), float(gap), lines_up)


def _slip(jumps: Floats, to_cells: Floats) -> float:
    return float(np.abs((jumps @ to_cells)[:, 1]).mean())


def _joined(
    a: Reading[AkariCells], b: Reading[AkariCells], sides: tuple[int, int]
) -> Reading[AkariCells]:
    """Upright as the half with more clues is: one with few may have been stood up wrongly."""
    if b.cells.clue_count > a.cells.clue_count:
        return _joined(b, a, (sides[1], sides[0]))
    quarters = (sides[1] + 2 - sides[0]) % 4
    b = replace(
        b,
        lattice=b.lattice.turned(quarters),
        cells=b.cells.turned(quarters),
        framing=b.framing.turned(quarters),
    )
    first, second = (a, b) if sides[0] in (RIGHT, BELOW) else (b, a)
    axis = 1 - sides[0] % 2
    return replace(
        first,
        lattice=Lattice.joined(first.lattice, second.lattice, axis),
        cells=first.cells.joined(second.cells, axis),
        framing=first.framing.joined(second.framing, axis),
        kind_confidence=min(a.kind_confidence, b.kind_confidence),
    )
