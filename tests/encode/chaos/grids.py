"""Every filled grid of a small size, by brute force."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations, product
from string import ascii_uppercase

from akari.encode.board import SIDES, Cell
from akari.encode.chaos.check import broken_rules
from akari.encode.chaos.puzzle import Puzzle, Solution


@cache
def filled_grids(size: int) -> list[Solution]:
    """Those that obey the first rule."""
    cells = list(product(range(size), range(size)))
    squares: list[tuple[str, ...]] = [()]
    rows = ["".join(row) for row in permutations("123456789"[:size])]
    for _ in range(size):
        squares = [
            (*square, row)
            for square in squares
            for row in rows
            if all(a != b for above in square for a, b in zip(above, row, strict=True))
        ]
    return [
        Solution(square, _lettered(regions, size))
        for regions in _divisions(cells, size)
        for square in squares
        if all(len({square[r][c] for r, c in region}) == size for region in regions)
    ]


def solutions_of(puzzle: Puzzle) -> list[Solution]:
    return [grid for grid in filled_grids(puzzle.size) if not broken_rules(puzzle, grid)]


def _divisions(cells: list[Cell], size: int) -> Iterator[list[set[Cell]]]:
    if not cells:
        yield []
        return
    for others in combinations(cells[1:], size - 1):
        piece = [cells[0]]
        for row, col in piece:
            piece += {(row + down, col + right) for down, right in SIDES} & {*others} - {*piece}
        if len(piece) == size:
            rest = [cell for cell in cells if cell not in piece]
            yield from ([set(piece), *regions] for regions in _divisions(rest, size))


def _lettered(regions: list[set[Cell]], size: int) -> tuple[str, ...]:
    letter = {cell: ascii_uppercase[n] for n, region in enumerate(regions) for cell in region}
    return tuple("".join(letter[row, col] for col in range(size)) for row in range(size))
