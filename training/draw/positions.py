"""Random positions to draw. Clues ignore the bulbs, so the reader cannot learn to lean on logic."""

from __future__ import annotations

from collections.abc import Iterator

from training.draw.dice import Dice

Cell = tuple[int, int]
OPEN = ".*x"
WALLS = "#01234?"
VOID = " "
"""Outside the shape of a board that is no rectangle."""


def sight(grid: list[str] | list[list[str]], row: int, col: int) -> Iterator[Cell]:
    """The cells that a bulb at row, col would light, itself first."""
    yield row, col
    for down, right in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        r, c = row + down, col + right
        while 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] in OPEN:
            yield r, c
            r, c = r + down, c + right


def in_a_corner(dice: Dice, radius: float) -> tuple[float, float]:
    """The x and y within a cell of a small mark that stays clear of the cell's sides."""
    inset = dice.uniform(radius + 0.06, 0.3)
    return dice.choice([inset, 1 - inset]), dice.choice([inset, 1 - inset])


def random_walls(dice: Dice, rows: int, cols: int, density: float | None) -> list[list[str]]:
    density = density or dice.choice(
        [dice.uniform(0.06, 0.25), dice.uniform(0.15, 0.3), dice.uniform(0.2, 0.48)]
    )
    walls = dice.arrays.random((rows, cols)) < density
    if dice.chance(0.07):
        side = dice.choice([walls[0], walls[-1], walls[:, 0], walls[:, -1]])
        side[:] = True
    if min(rows, cols) > 5 and (dice.chance(0.025) or dice.hard(0.04)):
        walls[[0, -1]] = walls[:, [0, -1]] = True
    if dice.chance(0.07):
        top, left = dice.randrange(rows), dice.randrange(cols)
        walls[top : top + dice.randint(2, 3), left : left + dice.randint(2, 3)] = True
    numbered = dice.uniform(0.3, 1.05)
    clues = "0011122233344" + ("??" if dice.chance(0.06) else "")
    return [
        [(dice.choice(clues) if dice.chance(numbered) else "#") if wall else "." for wall in row]
        for row in walls
    ]


def play(dice: Dice, grid: list[list[str]]) -> None:
    """Put in some or all of the bulbs, a few of them clashing, and perhaps marks."""
    cells = [(r, c) for r, row in enumerate(grid) for c, symbol in enumerate(row) if symbol == "."]
    dice.shuffle(cells)
    progress = dice.choice([1, dice.uniform(0.05, 0.7), dice.uniform(0.03, 0.3)])
    careless = dice.choice([0, 0.01, 0.08])
    lit: set[Cell] = set()
    for row, col in cells[: round(progress * len(cells))]:
        if (row, col) not in lit or dice.chance(careless):
            grid[row][col] = "*"
            lit.update(sight(grid, row, col))
    marked = dice.choice([0, dice.uniform(0.02, 0.2), dice.uniform(0.1, 0.4), dice.random()])
    for row, col in cells:
        if grid[row][col] == "." and dice.chance(marked):
            grid[row][col] = "x"


def random_position(
    dice: Dice, rows: int, cols: int, played: float = 0.7, density: float | None = None
) -> list[str]:
    grid = random_walls(dice, rows, cols, density)
    if dice.chance(played):
        play(dice, grid)
    return ["".join(row) for row in grid]
