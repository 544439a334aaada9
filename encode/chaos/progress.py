"""The player's work on a Chaos Construction, apart from what is printed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from akari.encode.board import Cell
from akari.encode.chaos.puzzle import Border, Puzzle, Solution
from akari.encode.words import clue_name, named


@dataclass(frozen=True)
class Progress:
    """Right or wrong. A pair of neighbours has its upper or left cell first."""

    digits: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    borders: frozenset[Border] = frozenset()
    joins: frozenset[Border] = frozenset()
    """Neighbours that are taken to share a region."""

    @classmethod
    def of(cls, moves: Iterable["Progress"]) -> "Progress":
        return reduce(or_, moves, cls())

    def __len__(self) -> int:
        return len(self.digits) + len(self.borders) + len(self.joins)

    def __or__(self, other: "Progress") -> "Progress":
        digits = {**self.digits, **other.digits}
        return Progress(digits, self.borders | other.borders, self.joins | other.joins)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Those that hold a digit, or lie beside a border or a join."""
        beside = {cell for pair in self.borders | self.joins for cell in pair}
        return tuple(sorted({*self.digits, *beside}))

    @property
    def name(self) -> str:
        """Of a single move."""
        for cell, digit in self.digits.items():
            return clue_name(digit, cell)
        return f"the {'border between' if self.borders else 'join of'} {named(self.cells)}"

    def moves(self) -> Iterator["Progress"]:
        """Each digit, border and join by itself."""
        yield from (Progress({cell: digit}) for cell, digit in sorted(self.digits.items()))
        yield from (border(*pair) for pair in sorted(self.borders))
        yield from (join(*pair) for pair in sorted(self.joins))

    def beyond(self, puzzle: Puzzle) -> "Progress":
        """Without what only repeats the print."""
        own = {cell: d for cell, d in self.digits.items() if puzzle.givens.get(cell) != d}
        return Progress(own, self.borders - puzzle.borders, self.joins)


def pair_of(one: Cell, other: Cell) -> Border:
    return min(one, other), max(one, other)


def border(one: Cell, other: Cell) -> Progress:
    return Progress(borders=frozenset({pair_of(one, other)}))


def join(one: Cell, other: Cell) -> Progress:
    return Progress(joins=frozenset({pair_of(one, other)}))


def filled_in(puzzle: Puzzle, solution: Solution) -> Progress:
    """All that a player writes to give this grid."""
    parted = {(a, b) for a, b in puzzle.edges if solution.region(a) != solution.region(b)}
    digits = {cell: solution.digit(cell) for cell in puzzle.cells}
    return Progress(digits, frozenset(parted)).beyond(puzzle)
