"""A Chaos Construction puzzle and its solution. A puzzle that exists is a valid one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, get_args

from akari.encode.board import Cell, cell_name
from akari.errors import BadTextError

MIN_SIZE = 2
MAX_SIZE = 9  # A digit is one character.
KING_DIGIT = 8  # The original's only given is its king, an 8.

DIRECTIONS: Mapping[str, tuple[int, int]] = {  # name -> (down, right), clockwise
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}
DIRECTION_WORDS: Mapping[str, str] = {
    "N": "up",
    "NE": "up and right",
    "E": "right",
    "SE": "down and right",
    "S": "down",
    "SW": "down and left",
    "W": "left",
    "NW": "up and left",
}

# What must lie in a king's region for it to light a diagonal neighbour: that cell, or the 2x2.
KingDiagonal = Literal["region", "block"]
Border = tuple[Cell, Cell]


@dataclass(frozen=True)
class Puzzle:
    """The clues. Cells are (row, column) from 0; a border has its upper or left cell first."""

    size: int
    lights: tuple[int, ...]
    givens: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    kings: frozenset[Cell] = frozenset()
    arrows: Mapping[Cell, tuple[str, ...]] = field(default_factory=dict, hash=False)
    borders: frozenset[Border] = frozenset()
    king_diagonal: KingDiagonal = "region"

    def __post_init__(self) -> None:
        if problem := next(self._problems(), None):
            raise BadTextError(problem)
        # One form for one puzzle, so that equal puzzles compare and print the same.
        arrows = {
            cell: tuple(name for name in DIRECTIONS if name in names)
            for cell, names in sorted(self.arrows.items())
            if names
        }
        object.__setattr__(self, "lights", tuple(sorted(self.lights)))
        object.__setattr__(self, "givens", dict(sorted(self.givens.items())))
        object.__setattr__(self, "arrows", arrows)
        object.__setattr__(self, "borders", frozenset((min(b), max(b)) for b in self.borders))

    @property
    def width(self) -> int:
        return self.size

    @property
    def height(self) -> int:
        return self.size

    @property
    def cells(self) -> list[Cell]:
        """Every cell, in reading order."""
        return list(product(range(self.size), range(self.size)))

    @property
    def edges(self) -> list[Border]:
        """Every pair of cells that share a side."""
        return [(cell, other) for cell in self.cells for other in self.beside(cell) if cell < other]

    def beside(self, cell: Cell) -> list[Cell]:
        """The neighbours above, to the right, below and to the left."""
        row, col = cell
        around = (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)
        return list(filter(self.has, around))

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.size and 0 <= cell[1] < self.size

    def clues_at(self, cell: Cell) -> tuple[int | None, bool, tuple[str, ...] | None]:
        """Its given, whether it is a king, and its arrows."""
        return self.givens.get(cell), cell in self.kings, self.arrows.get(cell)

    def ray(self, cell: Cell, direction: str) -> list[Cell]:
        """The cells from the next one in this direction to the grid's edge."""
        down, right = DIRECTIONS[direction]
        ahead = ((cell[0] + down * n, cell[1] + right * n) for n in range(1, self.size))
        return [other for other in ahead if self.has(other)]

    def _problems(self) -> Iterator[str]:
        if not MIN_SIZE <= self.size <= MAX_SIZE:
            yield f'"size" must be from {MIN_SIZE} to {MAX_SIZE}, not {self.size}.'
        digits = range(1, self.size + 1)
        if not self.lights or len(set(self.lights).intersection(digits)) != len(self.lights):
            yield (
                f'"lights" must be one or more different digits from 1 to {self.size}, '
                f"not {list(self.lights)}."
            )
        ends = [cell for border in self.borders for cell in border]
        named: dict[str, Iterable[Cell]] = {
            "givens": self.givens,
            "kings": self.kings,
            "arrows": self.arrows,
            "borders": ends,
        }
        for name, cells in named.items():
            for cell in sorted(cells):
                if not self.has(cell):
                    yield f'"{name}": {cell_name(cell)} is off the {self.size}x{self.size} grid.'
        for cell, digit in self.givens.items():
            if digit not in digits:
                yield f'"givens": {cell_name(cell)} must be from 1 to {self.size}, not {digit}.'
        for cell, names in self.arrows.items():
            if not set(names) <= set(DIRECTIONS):
                yield f'"arrows": {cell_name(cell)} may point only {", ".join(DIRECTIONS)}.'
        for one, other in sorted(self.borders):
            if abs(one[0] - other[0]) + abs(one[1] - other[1]) != 1:
                yield f'"borders": {cell_name(one)} and {cell_name(other)} do not share a side.'
        if self.king_diagonal not in get_args(KingDiagonal):
            yield '"king_diagonal" must be "region" or "block".'


@dataclass(frozen=True)
class Solution:
    """A filled grid, a string a row. The cells of one region share a letter."""

    digits: tuple[str, ...]
    regions: tuple[str, ...]

    def digit(self, cell: Cell) -> int:
        return int(self.digits[cell[0]][cell[1]])

    def region(self, cell: Cell) -> str:
        return self.regions[cell[0]][cell[1]]


def default_lights(size: int) -> tuple[int, ...]:
    """7, 8 and 9 as in the original; on a smaller grid, the top two digits."""
    return (7, 8, 9) if size == MAX_SIZE else (size - 1, size)


def from_drawing(
    size: int,
    givens: Mapping[Cell, int],
    kings: Iterable[Cell],
    arrows: Mapping[Cell, Iterable[str]],
    borders: Iterable[Border],
    lights: Iterable[int] | None = None,
) -> tuple[Puzzle, list[str]]:
    """The puzzle that a picture or a link shows, and a warning for a king that is assumed."""
    digits = default_lights(size) if lights is None else tuple(lights)
    crowned, warnings = frozenset(kings), []
    eights = [cell for cell, digit in givens.items() if digit == KING_DIGIT]
    if not crowned and len(eights) == 1 and KING_DIGIT in digits:
        crowned = frozenset(eights)
        warnings.append(
            f"No king is marked, so the lone given {KING_DIGIT} at {cell_name(eights[0])} "
            "is taken as the king."
        )
    marked = {cell: tuple(names) for cell, names in arrows.items()}
    return Puzzle(size, digits, givens, crowned, marked, frozenset(borders)), warnings


def lit_by(puzzle: Puzzle, solution: Solution, cell: Cell) -> dict[str, tuple[Cell, ...]]:
    """The other cells that this one lights, by direction, nearest first. Empty for a non-light."""
    if solution.digit(cell) not in puzzle.lights:
        return {}
    beams = {name: _beam(puzzle, solution, cell, name) for name in DIRECTIONS}
    return {name: beam for name, beam in beams.items() if beam}


def _beam(puzzle: Puzzle, solution: Solution, light: Cell, direction: str) -> tuple[Cell, ...]:
    king, diagonal = light in puzzle.kings, all(DIRECTIONS[direction])
    if diagonal and not king:
        return ()
    beam = []
    for cell in puzzle.ray(light, direction)[: 1 if king else None]:
        needed = [cell]
        if diagonal and puzzle.king_diagonal == "block":
            needed += [(light[0], cell[1]), (cell[0], light[1])]
        if any(solution.region(other) != solution.region(light) for other in needed):
            break
        beam.append(cell)
    return tuple(beam)
