"""Which doubts about the print could change a puzzle's solution."""

from collections.abc import Iterator, Mapping
from functools import cache

from akari.encode.board import Cell
from akari.encode.chaos.chances import SURE_PART, Chances
from akari.encode.chaos.check import broken_rules
from akari.encode.chaos.edits import edited
from akari.encode.chaos.position import Position
from akari.encode.chaos.puzzle import Puzzle
from akari.encode.chaos.solve import solve
from akari.encode.sat import Deadline


def that_change_the_solution(
    position: Position, doubts: Mapping[Cell, Chances], deadline: Deadline
) -> Iterator[Cell]:
    """All but those whose likely readings are proved in time to have the same single solution."""
    solved = solve(position.puzzle, deadline.left(), 0)
    only = solved.solution if solved.status == "unique" else None

    @cache
    def is_alike(puzzle: Puzzle) -> bool:
        if not only or broken_rules(puzzle, only):
            return False
        is_stricter = _only_adds(position.puzzle, puzzle)
        return is_stricter or solve(puzzle, deadline.left(), 0).status == "unique"

    for cell, chances in doubts.items():
        alike = 0.0
        for value, chance in chances.items():
            if alike < SURE_PART and is_alike(edited(position, cell, value).puzzle):
                alike += chance
        if alike < SURE_PART:
            yield cell


def _only_adds(puzzle: Puzzle, other: Puzzle) -> bool:
    """More givens, borders or arrows allow no new solution. Another king may."""
    return (
        puzzle.kings == other.kings
        and puzzle.borders <= other.borders
        and puzzle.givens.items() <= other.givens.items()
        and all({*ways} <= {*other.arrows.get(cell, ())} for cell, ways in puzzle.arrows.items())
    )
