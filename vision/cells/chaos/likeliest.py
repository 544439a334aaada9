"""From the probabilities of a Chaos Construction's cells to a position, and what is unclear in it.

The player's work is read from the pixels alone, and no solution changes how anything is read.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from akari.encode.board import Cell
from akari.encode.chaos.chances import SURE_PART, Chances, together
from akari.encode.chaos.edits import WAYS
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import DIRECTIONS, KING_DIGIT, Border, from_drawing
from akari.vision.cells.chaos import outputs
from akari.vision.cells.chaos.cells import ChaosCells

IDLE_ARROW_ODDS = 0.1
"""No setter needs an arrow that light cannot follow, while a digit's stroke can pass for one."""
_WHOSE = {outputs.NONE: "no", outputs.PRINTED: "printed", outputs.OWN: "own"}


class UnclearCell(NamedTuple):
    cell: Cell
    confidence: float
    """That of the least clear part."""
    chances: dict[str, float]
    """They name every part that is unclear, and no other."""


def likeliest(
    cells: ChaosCells, lights: Iterable[int] | None
) -> tuple[Position, list[UnclearCell], list[str]]:
    """The last is a warning for a king that is assumed. Raises BadTextError for bad lights."""
    cells = _wary_of_idle_arrows(cells)
    size = len(cells.digits)
    digits = cells.digits[..., : size + 1].argmax(axis=2)
    flags, authors = cells.flags > 0.5, cells.borders.argmax(axis=3)

    def written(own: bool) -> dict[Cell, int]:
        chosen = (digits > 0) & (flags[..., outputs.OWN_DIGIT] == own)
        return {cell: int(digits[cell]) for cell in _cells(chosen)}

    def drawn(author: int) -> frozenset[Border]:
        sides = np.argwhere(authors == author).tolist()
        return frozenset(((r, c), (r + below, c + 1 - below)) for r, c, below in sides)

    pointing = flags[..., outputs.ARROWS]
    arrows = {
        cell: [name for name, on in zip(DIRECTIONS, pointing[cell], strict=True) if on]
        for cell in _cells(pointing.sum(axis=2) > 0)
    }
    kings, borders = _cells(flags[..., outputs.KING]), drawn(outputs.PRINTED)
    puzzle, warnings = from_drawing(size, written(False), kings, arrows, borders, lights)
    position = Position(puzzle, Progress(written(True), drawn(outputs.OWN)))
    unclear = (_unclear(cells, position, cell) for cell in puzzle.cells)
    return position, list(filter(None, unclear)), warnings


def _wary_of_idle_arrows(cells: ChaosCells) -> ChaosCells:
    """Those that point off the grid, or diagonally with no king at either end, must be clearer."""
    flags, span = cells.flags.copy(), range(len(cells.flags))
    eights = (cells.digits.argmax(axis=2) == KING_DIGIT) & (flags[..., outputs.OWN_DIGIT] < 0.5)
    kings = (flags[..., outputs.KING] > 1 - SURE_PART) | eights
    arrows = flags[..., outputs.ARROWS]
    for row, col, (way, (down, right)) in product(span, span, enumerate(DIRECTIONS.values())):
        inside = row + down in span and col + right in span
        royal = inside and (kings[row, col] or kings[row + down, col + right])
        if not inside or (down and right and not royal):
            there = arrows[row, col, way]
            arrows[row, col, way] = there * IDLE_ARROW_ODDS / (there * IDLE_ARROW_ODDS + 1 - there)
    return replace(cells, flags=flags)


def _cells(chosen: np.ndarray) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(chosen).tolist()]


def _unclear(cells: ChaosCells, position: Position, cell: Cell) -> UnclearCell | None:
    digit, *others = _parts(cells, position, cell)
    flags = cells.flags[cell].tolist()
    visible, own = 1 - flags[outputs.HIDDEN], flags[outputs.OWN_DIGIT]
    if visible < 0.5:  # Its other parts are guesses, not worth a word.
        return UnclearCell(cell, visible, together([{next(iter(digit)): 1}], visible))
    written = position.digits.get(cell, 0)
    clarity = min(visible, float(cells.digits[cell][written]), max(own, 1 - own) if written else 1)
    parts = [(clarity, digit), *((max(part.values()), part) for part in others)]
    if not (unclear := [part for confidence, part in parts if confidence < SURE_PART]):
        return None
    return UnclearCell(cell, min(confidence for confidence, _ in parts), together(unclear, visible))


def _parts(cells: ChaosCells, position: Position, cell: Cell) -> Iterator[Chances]:
    """The readings of the digit, and then of each other part, with the one that was taken first."""
    flags, shares = cells.flags[cell].tolist(), cells.digits[cell].tolist()
    own = flags[outputs.OWN_DIGIT]
    digits = {".": shares[0]} | {
        f"{whose}-{digit}": shares[digit] * share
        for digit in range(1, position.size + 1)
        for whose, share in (("own", own), ("printed", 1 - own))
    }
    whose = "printed" if cell in position.puzzle.givens else "own"
    read = f"{whose}-{position.digits[cell]}" if cell in position.digits else "."
    yield {read: digits[read]} | digits
    for side, authors in zip(("right", "below"), cells.borders[cell].tolist(), strict=True):
        yield _likeliest_first({f"{_WHOSE[k]}-border-{side}": authors[k] for k in _WHOSE})
    for way, there in zip(WAYS, flags[outputs.ARROWS], strict=True):
        yield _likeliest_first({f"no-arrow-{way}": 1 - there, f"arrow-{way}": there})
    king = flags[outputs.KING]
    if (king > 0.5) == (cell in position.puzzle.kings):  # A lone 8 is the king, marked or not.
        yield _likeliest_first({"no-king": 1 - king, "king": king})


def _likeliest_first(part: Chances) -> Chances:
    return dict(sorted(part.items(), key=lambda reading: -reading[1]))
