"""A puzzle with the player's progress on it: what is settled of regions and light, and what not.

A *room* is all that can be reached without crossing a border, so a region lies within one.
A *piece* is all that is known to share a region: cells that are joined, or a room of just the
size of a region.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import pairwise, takewhile
from math import inf

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.progress import Progress, pair_of
from akari.encode.chaos.puzzle import DIRECTIONS, Border, Puzzle

Cells = tuple[Cell, ...]
Link = Callable[[Cell, Cell], bool]


class Position:
    def __init__(self, puzzle: Puzzle, progress: Progress) -> None:
        self.puzzle, self.progress, self.size = puzzle, progress, puzzle.size
        self.digits = {**progress.digits, **puzzle.givens}
        self.borders = puzzle.borders | progress.borders
        self.room = self._groups(self.is_open)
        self.piece = self._groups(
            lambda a, b: (
                pair_of(a, b) in progress.joins
                or (len(self.room[a]) == self.size and self.is_open(a, b))
            )
        )

    def after(self, *moves: Progress) -> "Position":
        return Position(self.puzzle, Progress.of([self.progress, *moves]))

    def is_open(self, one: Cell, other: Cell) -> bool:
        """Whether no border lies between two neighbours."""
        return pair_of(one, other) not in self.borders

    def is_joined(self, one: Cell, other: Cell) -> bool:
        return other in self.piece[one]

    @cached_property
    def rooms(self) -> list[Cells]:
        return sorted(set(self.room.values()))

    @cached_property
    def pieces(self) -> list[Cells]:
        return sorted(set(self.piece.values()))

    @cached_property
    def empty(self) -> list[Cell]:
        return [cell for cell in self.puzzle.cells if cell not in self.digits]

    @cached_property
    def undecided(self) -> list[Border]:
        """The neighbours that are neither parted nor joined."""
        return [e for e in self.puzzle.edges if e not in self.borders and not self.is_joined(*e)]

    @cached_property
    def lights(self) -> list[Cell]:
        """The cells that are known to hold a light. An empty king is one."""
        written = {cell for cell, digit in self.digits.items() if digit in self.puzzle.lights}
        return sorted(written | (self.puzzle.kings - self.digits.keys()))

    def houses(self) -> Iterator[tuple[str, Cells]]:
        """Each row, column and piece, under the name that a sentence gives it."""
        span = range(self.size)
        yield from ((f"row {row + 1}", tuple((row, col) for col in span)) for row in span)
        yield from ((f"column {col + 1}", tuple((row, col) for row in span)) for col in span)
        yield from ((region_name(piece[0]), piece) for piece in self.pieces if len(piece) > 1)

    def beam(self, light: Cell, direction: str, link: Link) -> list[Cell]:
        """What a light there would shine on, if it passed between the neighbours that `link`."""
        king, ray = light in self.puzzle.kings, self.puzzle.ray(light, direction)
        if not all(DIRECTIONS[direction]):
            steps = takewhile(lambda step: link(*step), pairwise([light, *ray]))
            return [cell for _, cell in steps][: 1 if king else None]
        if not (king and ray):
            return []
        corners = (light[0], ray[0][1]), (ray[0][0], light[1])
        routes = [link(light, corner) and link(corner, ray[0]) for corner in corners]
        return ray[:1] if (all if self.puzzle.king_diagonal == "block" else any)(routes) else []

    def shone_on(self, light: Cell, link: Link) -> list[Cell]:
        return [cell for direction in DIRECTIONS for cell in self.beam(light, direction, link)]

    def counted(self, light: Cell, link: Link) -> list[Cell]:
        """The cells that a light there would light along its arrows, itself included."""
        return [
            light,
            *(c for way in self.puzzle.arrows[light] for c in self.beam(light, way, link)),
        ]

    def non_lights_facing(self, cell: Cell) -> list[Cell]:
        """The digits that could light the cell, if only they were lights."""
        others = self.digits.keys() - self.lights
        near = (c for c in others if in_line(c, cell) or c in self.puzzle.kings)
        return sorted(other for other in near if cell in self.shone_on(other, self.is_open))

    @cached_property
    def sources(self) -> dict[Cell, list[Cell]]:
        """For each cell, the others from which a light could still reach it."""
        sources: dict[Cell, list[Cell]] = {cell: [] for cell in self.puzzle.cells}
        for light in self.puzzle.cells:
            if light not in self.digits or light in self.lights:
                for cell in self.shone_on(light, self.is_open):
                    sources[cell].append(light)
        return sources

    def spread(self, start: Iterable[Cell], link: Link, enough: float = inf) -> Cells:
        """All that can be reached from `start` through neighbours that `link`, or `enough`."""
        cells = list(start)
        seen = set(cells)
        for cell in cells:
            if len(cells) >= enough:
                break
            for other in self.puzzle.beside(cell):
                if other not in seen and link(cell, other):
                    seen.add(other)
                    cells.append(other)
        return tuple(sorted(cells))

    def _groups(self, link: Link) -> dict[Cell, Cells]:
        group_of: dict[Cell, Cells] = {}
        for cell in self.puzzle.cells:
            if cell not in group_of:
                group = self.spread([cell], link)
                group_of |= dict.fromkeys(group, group)
        return group_of


def in_line(one: Cell, other: Cell) -> bool:
    """Whether they share a row or a column."""
    return one[0] == other[0] or one[1] == other[1]


def region_name(cell: Cell) -> str:
    """No letters are drawn on a grid, so a region is named by a cell in it."""
    return f"the region of {cell_name(cell)}"
