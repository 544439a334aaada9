"""The unknowns of a puzzle, and the gates that its rules are built from."""

from collections.abc import Sequence
from itertools import combinations, count, product
from string import ascii_uppercase

from akari.encode.board import Cell
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import Puzzle, Solution
from akari.encode.sat import Formula

SIDES = ("N", "E", "S", "W")


class Variables(Formula[Cell]):
    """Digits and edges come first, and decide all the rest. A demand is named by its cell."""

    def __init__(self, puzzle: Puzzle, *, switchable: bool = False) -> None:
        self.puzzle = puzzle
        self.digits = range(1, puzzle.size + 1)
        self.edges = puzzle.edges
        numbers = count(1)
        self.holds = {key: next(numbers) for key in product(puzzle.cells, self.digits)}
        self.open = {edge: next(numbers) for edge in self.edges}
        """By two cells that share a side, in either order: they share a region too."""
        self.unknowns = len(self.holds) + len(self.open)
        self.open |= {(other, cell): number for (cell, other), number in self.open.items()}
        super().__init__(self.unknowns, switchable=switchable)
        self.true = self.new_variable()
        self.clauses.append([self.true])
        self._gates: dict[frozenset[int], int] = {}

    def literals(self, progress: Progress) -> list[int]:
        """What each of its moves says, in their order."""
        return [
            *(self.holds[written] for written in sorted(progress.digits.items())),
            *(-self.open[pair] for pair in sorted(progress.borders)),
            *(self.open[pair] for pair in sorted(progress.joins)),
        ]

    def light(self, cell: Cell) -> int:
        return self.either(*(self.holds[cell, digit] for digit in self.puzzle.lights))

    def both(self, *literals: int) -> int:
        """A literal that is true exactly if all of these are. Equal gates are made once."""
        inputs = frozenset(literals) - {self.true}
        if -self.true in inputs:
            return -self.true
        if len(inputs) < 2:
            return next(iter(inputs), self.true)
        if inputs not in self._gates:
            gate = self._gates[inputs] = self.new_variable()
            self.clauses += ([-gate, literal] for literal in inputs)
            self.clauses.append([gate, *(-literal for literal in inputs)])
        return self._gates[inputs]

    def either(self, *literals: int) -> int:
        return -self.both(*(-literal for literal in literals))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.clauses.append(literals)
        self.clauses += combinations([-literal for literal in literals], 2)

    def solution(self, model: set[int]) -> Solution:
        """The grid that a model stands for, with its regions lettered in reading order."""
        letters, region = iter(ascii_uppercase), dict[Cell, str]()
        for first in self.puzzle.cells:
            if first not in region:
                region |= dict.fromkeys(self._region_of(first, model), next(letters))
        digit = {cell: str(d) for (cell, d), number in self.holds.items() if number in model}
        span = range(self.puzzle.size)
        return Solution(
            tuple("".join(digit[row, col] for col in span) for row in span),
            tuple("".join(region[row, col] for col in span) for row in span),
        )

    def cells_of(self, unknowns: set[int]) -> tuple[Cell, ...]:
        """The cells whose digit, or one of whose sides, is among these variables."""
        cells = {cell for (cell, _), number in self.holds.items() if number in unknowns}
        cells |= {cell for (cell, _), number in self.open.items() if number in unknowns}
        return tuple(sorted(cells))

    def _region_of(self, first: Cell, model: set[int]) -> list[Cell]:
        cells = [first]
        for cell in cells:
            joined = (
                other for other in self.puzzle.beside(cell) if self.open[cell, other] in model
            )
            cells += [other for other in joined if other not in cells]
        return cells
