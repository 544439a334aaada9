"""The clauses against brute force, which knows only the independent check."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from akari.encode.board import Cell
from akari.encode.chaos.as_json import read_all
from akari.encode.chaos.check import broken_rules
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle, Solution, lit_by
from akari.encode.chaos.regions import (
    each_digit_once_in_a_line,
    each_digit_once_in_a_region,
    no_border_ends_inside_the_grid,
)
from akari.encode.chaos.rules import encode
from akari.encode.chaos.solve import code_of, solve
from akari.encode.chaos.variables import Variables
from akari.encode.sat import Deadline, Solver
from tests.encode.chaos.grids import solutions_of

PATIENCE_SECONDS = 3000  # so that the share left for explanations is never short
BARE = [
    Puzzle(2, (2,)),
    Puzzle(3, (3,), kings=frozenset({(1, 1)})),
    Puzzle(3, (2, 3)),
    Puzzle(4, (3, 4), {(0, 0): 1, (0, 1): 3, (1, 0): 2}),
    Puzzle(4, (3, 4), {(0, 0): 1}, kings=frozenset({(1, 1), (1, 3)})),
    Puzzle(4, (2, 3), {(3, 3): 1, (3, 2): 2}, kings=frozenset({(0, 1)})),
    Puzzle(4, (3,), {(0, 0): 1}, kings=frozenset({(1, 2)})),
    Puzzle(4, (3,), {(0, 0): 1}, kings=frozenset({(1, 2)}), king_diagonal="block"),
]


def models_of(puzzle: Puzzle, most: int) -> list[Solution]:
    cnf, found = encode(puzzle), list[Solution]()
    with Solver(cnf, Deadline(PATIENCE_SECONDS)) as solver:
        while len(found) < most and solver.solve():
            model = solver.true_among(cnf.unknowns)
            found.append(cnf.solution(model))
            solver.add([-unknown for unknown in model])
    return found


def with_random_clues(bare: Puzzle, dice: random.Random) -> Puzzle:
    def cells(most: int) -> list[Cell]:
        return dice.sample(bare.cells, dice.randint(0, most))

    ways = [*DIRECTIONS, *"NESW" * 2]
    return replace(
        bare,
        givens={cell: dice.randint(1, bare.size) for cell in cells(2)} | dict(bare.givens),
        arrows={cell: tuple(dice.sample(ways, dice.choice([1, 1, 2]))) for cell in cells(2)},
        borders=frozenset((cell, below) for cell in cells(2) for below in bare.ray(cell, "S")[:1]),
    )


def clues_in(puzzle: Puzzle, cells: set[Cell]) -> Puzzle:
    return replace(
        puzzle,
        givens={cell: digit for cell, digit in puzzle.givens.items() if cell in cells},
        arrows={cell: ways for cell, ways in puzzle.arrows.items() if cell in cells},
        borders=frozenset(border for border in puzzle.borders if border[0] in cells),
    )


def differing(puzzle: Puzzle, grids: list[Solution]) -> tuple[Cell, ...]:
    def look(grid: Solution, cell: Cell) -> tuple[int, ...]:
        beside = [other for side in "NESW" for other in puzzle.ray(cell, side)[:1]]
        return grid.digit(cell), *(grid.region(other) == grid.region(cell) for other in beside)

    return tuple(cell for cell in puzzle.cells if len({look(grid, cell) for grid in grids}) > 1)


@pytest.mark.parametrize("bare", BARE)
def test_models_statuses_and_explanations_agree_with_brute_force(bare: Puzzle) -> None:
    everything, dice = solutions_of(replace(bare, givens={})), random.Random(1)

    def fitting(puzzle: Puzzle) -> list[Solution]:
        return [grid for grid in everything if not broken_rules(puzzle, grid)]

    for puzzle in [bare, *(with_random_clues(bare, dice) for _ in range(12))]:
        truth, outcome = fitting(puzzle), solve(puzzle, PATIENCE_SECONDS)
        assert sorted(map(repr, models_of(puzzle, len(truth) + 1))) == sorted(map(repr, truth))
        assert outcome.status == ("none", "unique", "multiple")[min(len(truth), 2)]
        assert outcome.ambiguous == differing(puzzle, truth)
        if not truth:
            conflict = set(outcome.conflict)
            assert not fitting(clues_in(puzzle, conflict))
            assert all(fitting(clues_in(puzzle, conflict - {c})) for c in conflict)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_larger_models_pass_the_check(size: int) -> None:
    puzzle = Puzzle(size, (size - 1, size), kings=frozenset({(1, 2)}))
    grids = models_of(puzzle, 20)
    assert len(set(grids)) == 20
    assert not any(broken_rules(puzzle, grid) for grid in grids)


def test_a_region_may_be_a_full_block() -> None:
    """A 3x3 has more cycles than any other region, and its tree must break them all."""
    cnf = Variables(Puzzle(9, (9,)))
    no_border_ends_inside_the_grid(cnf)
    each_digit_once_in_a_region(cnf)
    each_digit_once_in_a_line(cnf)
    inside = [(a, b) for a, b in cnf.edges if (a[0] // 3, a[1] // 3) == (b[0] // 3, b[1] // 3)]
    with Solver(cnf, Deadline(PATIENCE_SECONDS)) as solver:
        assert solver.solve([cnf.open[edge] for edge in inside])
        grid = cnf.solution(solver.true_among(cnf.unknowns))
    assert grid.regions[::3] == ("AAABBBCCC", "DDDEEEFFF", "GGGHHHIII")


def test_the_rival_reading_needs_the_whole_block_for_a_diagonal() -> None:
    grid = Solution(("312", "123", "231"), ("AAB", "CAB", "CCB"))
    puzzle = Puzzle(3, (3,), kings=frozenset({(0, 0)}))
    assert lit_by(puzzle, grid, (0, 0)) == {"E": ((0, 1),), "SE": ((1, 1),)}
    assert lit_by(replace(puzzle, king_diagonal="block"), grid, (0, 0)) == {"E": ((0, 1),)}


def test_the_code_is_the_last_column_of_a_small_grid_with_dashes_at_borders() -> None:
    assert code_of(Solution(("312", "123", "231"), ("AAA", "BCC", "BBC"))) == "2-31"


def test_the_sample_has_one_solution_and_needs_its_arrows(samples: Path) -> None:
    (document,) = read_all((samples / "chaos.json").read_text())
    assert solve(document.puzzle).status == "unique"
    assert solve(replace(document.puzzle, arrows={}), 0.5).status in ("multiple", "timeout")
