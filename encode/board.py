"""The board, and the words that the whole project uses for it.

cell   one square, as (row, column) from 0
wall   a dark cell; it stops light
clue   a wall that says how many bulbs touch its sides
run    the open cells from one wall to the next, across or down
bulb   lights both of its runs
mark   the player's note that a cell holds no bulb
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

Cell = tuple[int, int]
Run = tuple[Cell, ...]

OPEN = "."
WALL = "#"
UNKNOWN_CLUE = "?"
DIGITS = "01234"
BULB = "*"
MARK = "x"
FLOORS = OPEN + BULB + MARK
SYMBOLS = FLOORS + WALL + UNKNOWN_CLUE + DIGITS

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))

_RUN = re.compile(f"[{re.escape(FLOORS)}]+")


def cell_name(cell: Cell) -> str:
    """Name a cell as people do: r1c1 is the top left."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def named_cell(name: str) -> Cell:
    """The cell that `cell_name` gives this name."""
    row, col = name.removeprefix("r").split("c")
    return int(row) - 1, int(col) - 1


def parsed_cell(name: object) -> Cell | None:
    """The cell that a user has named, in either case; None if that is no cell's name."""
    is_name = isinstance(name, str) and re.fullmatch(
        "r0*[1-9][0-9]{0,3}c0*[1-9][0-9]{0,3}", name.lower()
    )
    return named_cell(str(name).lower()) if is_name else None


@dataclass(frozen=True)
class Board:
    """A rectangle of SYMBOLS, one string a row. Parsers see to it that it is valid."""

    rows: tuple[str, ...]

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    def is_open(self, cell: Cell) -> bool:
        """Whether the cell is on the board and is no wall."""
        row, col = cell
        return 0 <= row < self.height and 0 <= col < self.width and self.rows[row][col] in FLOORS

    def find(self, symbols: str) -> Iterator[Cell]:
        """The cells that hold one of the symbols, in reading order."""
        pattern = re.compile(f"[{re.escape(symbols)}]")
        for row, line in enumerate(self.rows):
            for match in pattern.finditer(line):
                yield row, match.start()

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The open cells that touch the cell's sides."""
        around = ((cell[0] + down, cell[1] + right) for down, right in SIDES)
        return [other for other in around if self.is_open(other)]

    @cached_property
    def bulbs(self) -> frozenset[Cell]:
        return frozenset(self.find(BULB))

    @cached_property
    def marks(self) -> frozenset[Cell]:
        return frozenset(self.find(MARK))

    @cached_property
    def clues(self) -> Mapping[Cell, int]:
        """The number on each wall that has a known one."""
        return {cell: int(self[cell]) for cell in self.find(DIGITS)}

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        """Every run across, then every run down. Each open cell is in exactly two."""
        across = [
            tuple((row, col) for col in range(*match.span()))
            for row, line in enumerate(self.rows)
            for match in _RUN.finditer(line)
        ]
        down = [
            tuple((row, col) for row in range(*match.span()))
            for col, line in enumerate(zip(*self.rows, strict=True))
            for match in _RUN.finditer("".join(line))
        ]
        return (*across, *down)

    @property
    def puzzle(self) -> "Board":
        """The board as printed, without the player's bulbs and marks."""
        text = "\n".join(self.rows).replace(BULB, OPEN).replace(MARK, OPEN)
        return Board(tuple(text.split("\n")))

    def with_cells(self, symbols: Mapping[Cell, str]) -> "Board":
        """A copy with other symbols in the given cells."""
        rows = [list(line) for line in self.rows]
        for (row, col), symbol in symbols.items():
            rows[row][col] = symbol
        return Board(tuple(map("".join, rows)))

    def lit_by(self, bulbs: Iterable[Cell]) -> frozenset[Cell]:
        """The cells that these bulbs light, their own among them."""
        lamps = frozenset(bulbs)
        return frozenset(cell for run in self.runs if not lamps.isdisjoint(run) for cell in run)
