"""Compare a Chaos Construction with one that was set, however it was turned."""

from collections.abc import Iterator
from dataclasses import replace

from akari.encode.board import Cell
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle

_CLOCKWISE = list(DIRECTIONS)


def quarter_turns(puzzle: Puzzle) -> Iterator[Puzzle]:
    def moved(cell: Cell) -> Cell:
        return cell[1], puzzle.size - 1 - cell[0]

    for _ in range(4):
        yield puzzle
        puzzle = replace(
            puzzle,
            givens={moved(cell): digit for cell, digit in puzzle.givens.items()},
            kings=frozenset(map(moved, puzzle.kings)),
            arrows={moved(cell): tuple(map(_turned, ways)) for cell, ways in puzzle.arrows.items()},
            borders=frozenset((moved(one), moved(other)) for one, other in puzzle.borders),
        )


def differences(one: Puzzle, other: Puzzle) -> list[set[Cell]]:
    """For each clue that differs, the cells that it touches. The lights are not printed."""
    cells = [{cell} for cell in one.cells if one.clues_at(cell) != other.clues_at(cell)]
    return cells + [set(border) for border in one.borders ^ other.borders]


def _turned(direction: str) -> str:
    return _CLOCKWISE[(_CLOCKWISE.index(direction) + 2) % len(_CLOCKWISE)]
