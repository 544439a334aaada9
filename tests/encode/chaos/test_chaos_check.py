"""Each rule, broken on purpose in a grid that is otherwise right."""

from dataclasses import replace
from typing import Any

import pytest

from akari.encode.board import cell_name
from akari.encode.chaos.check import broken_rules
from akari.encode.chaos.puzzle import Puzzle, Solution

PUZZLE = Puzzle(3, (3,))
GRID = Solution(("312", "123", "231"), ("AAA", "BBB", "CCC"))
BENT = Solution(("312", "123", "231"), ("AAA", "BCC", "BBC"))


def breaches(puzzle: Puzzle, grid: Solution) -> list[str]:
    return [" ".join([b.kind, *map(cell_name, b.cells)]) for b in broken_rules(puzzle, grid)]


@pytest.mark.parametrize(
    ("clues", "expected"),
    [
        ({"arrows": {(0, 0): ("E", "S"), (0, 1): ("W",), (0, 2): ("W",)}}, []),
        ({"givens": {(0, 0): 3, (1, 1): 1}}, ["given r2c2"]),
        ({"borders": frozenset({((0, 0), (0, 1)), ((0, 0), (1, 0))})}, ["border r1c1 r1c2"]),
        ({"kings": frozenset({(0, 1)})}, ["king r1c2"]),
        ({"kings": frozenset({(0, 0)})}, ["dark r1c3"]),
        ({"arrows": {(2, 1): ("E",)}}, ["arrow r3c2"]),
        ({"arrows": {(1, 0): ("N",)}}, ["arrow r2c1 r1c1"]),
        ({"arrows": {(1, 1): ("E",)}}, ["arrow r2c2"]),
        ({"lights": (2, 3)}, ["clash r1c1 r1c3", "clash r2c2 r2c3", "clash r3c1 r3c2"]),
    ],
)
def test_a_clue_that_fails_is_named_with_its_cells(clues: Any, expected: list[str]) -> None:
    assert breaches(replace(PUZZLE, **clues), GRID) == expected


def test_repeats_are_named_in_rows_columns_and_regions() -> None:
    found = broken_rules(PUZZLE, replace(GRID, digits=("311", "123", "231")))
    assert [breach.message for breach in found] == [
        "Row 1 has more than one 1: r1c2 and r1c3.",
        "Region A has more than one 1: r1c2 and r1c3.",
        "Column 3 has more than one 1: r1c3 and r3c3.",
    ]


def test_a_region_in_pieces_or_of_the_wrong_size_is_named() -> None:
    found = breaches(PUZZLE, replace(GRID, regions=("AAA", "BBB", "CCA")))
    assert {"region-size r3c1 r3c2", "region-split r1c1 r1c2 r1c3 r3c3"} <= set(found)


def test_light_in_one_direction_only_is_a_clash_too() -> None:
    puzzle = Puzzle(3, (1, 3), kings=frozenset({(1, 0)}))
    assert "clash r2c1 r3c2" in breaches(puzzle, BENT)
    assert "clash r2c1 r3c2" not in breaches(replace(puzzle, king_diagonal="block"), BENT)
