"""Judge a filled grid by the rules. It shares nothing with the clauses, so it verifies them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from akari.encode.board import SIDES, Cell, cell_name
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import Puzzle, Solution, lit_by
from akari.encode.words import listed, named, sentence

BreachKind = Literal[
    "repeat", "region-size", "region-split", "given", "border", "king", "dark", "clash", "arrow",
    "wrong-digit", "wrong-border", "wrong-join",
]  # fmt: skip


@dataclass(frozen=True)
class Link:
    """One part of the chain from a wrong move to a broken rule."""

    message: str
    because: tuple[Cell, ...]
    supposed: Progress = field(default_factory=Progress)
    """The digit, border or join that would follow. The last link has none."""


@dataclass(frozen=True)
class Breach:
    """One broken rule, or one wrong move."""

    kind: BreachKind
    cells: tuple[Cell, ...]
    message: str
    moves: Progress = field(default_factory=Progress)
    """The digits, borders and joins that fit no solution."""
    chain: tuple[Link, ...] = ()
    """Why a move is wrong. Empty if no short chain was found."""
    causes: tuple[Cell, ...] = ()
    """The cells of the wrong moves that break this rule."""
    sure: bool = True
    """False if it rests on a doubtful cell."""

    @property
    def because(self) -> tuple[Cell, ...]:
        """The cells of its chain, from where that ends."""
        return tuple(dict.fromkeys(cell for link in self.chain[::-1] for cell in link.because))


def broken_rules(puzzle: Puzzle, solution: Solution) -> list[Breach]:
    """Empty if the grid solves the puzzle."""
    rules = (_repeats, _region_shapes, _clues, _light, _arrows)
    return [found for rule in rules for found in rule(puzzle, solution)]


def breach(kind: BreachKind, cells: list[Cell], message: str) -> Breach:
    return Breach(kind, tuple(cells), sentence(message))


def _repeats(puzzle: Puzzle, solution: Solution) -> Iterator[Breach]:
    places = defaultdict(list)
    for cell in puzzle.cells:
        row, col = cell
        for house in (f"row {row + 1}", f"column {col + 1}", f"region {solution.region(cell)}"):
            places[house, solution.digit(cell)].append(cell)
    for (house, digit), cells in places.items():
        if len(cells) > 1:
            yield breach("repeat", cells, f"{house} has more than one {digit}: {named(cells)}")


def _region_shapes(puzzle: Puzzle, solution: Solution) -> Iterator[Breach]:
    regions = defaultdict(list)
    for cell in puzzle.cells:
        regions[solution.region(cell)].append(cell)
    for letter, cells in regions.items():
        if len(cells) != puzzle.size:
            message = f"region {letter} must have {puzzle.size} cells, not {len(cells)}"
            yield breach("region-size", cells, message)
        piece = cells[:1]
        for row, col in piece:
            piece += {(row + down, col + right) for down, right in SIDES} & {*cells} - {*piece}
        if apart := [cell for cell in cells if cell not in piece]:
            message = f"region {letter} is in pieces: no path joins {cell_name(cells[0])} to"
            yield breach("region-split", cells, f"{message} {named(apart, 'or')}")


def _clues(puzzle: Puzzle, solution: Solution) -> Iterator[Breach]:
    for cell, digit in puzzle.givens.items():
        if solution.digit(cell) != digit:
            message = f"{cell_name(cell)} is given as {digit}, but holds {solution.digit(cell)}"
            yield breach("given", [cell], message)
    for one, other in sorted(puzzle.borders):
        if solution.region(one) == solution.region(other):
            message = f"{named([one, other])} share a region across a given border"
            yield breach("border", [one, other], message)
    for king in sorted(puzzle.kings):
        if solution.digit(king) not in puzzle.lights:
            lights = listed(map(str, puzzle.lights), "or")
            yield breach("king", [king], f"the king at {cell_name(king)} must hold {lights}")


def _light(puzzle: Puzzle, solution: Solution) -> Iterator[Breach]:
    lights = {cell for cell in puzzle.cells if solution.digit(cell) in puzzle.lights}
    shines = {
        (light, cell)
        for light in lights
        for beam in lit_by(puzzle, solution, light).values()
        for cell in beam
    }
    for light, cell in sorted(shines):
        if cell in lights and (light < cell or (cell, light) not in shines):
            message = f"the light at {cell_name(light)} shines on the light at {cell_name(cell)}"
            yield breach("clash", [light, cell], message)
    if dark := sorted(set(puzzle.cells) - lights - {cell for _, cell in shines}):
        yield breach("dark", dark, f"no light reaches {named(dark, 'or')}")


def _arrows(puzzle: Puzzle, solution: Solution) -> Iterator[Breach]:
    for cell, directions in puzzle.arrows.items():
        digit = solution.digit(cell)
        clue = f"the {digit} at {cell_name(cell)}"
        if digit in puzzle.lights:
            beams = lit_by(puzzle, solution, cell)
            count = 1 + sum(len(beams.get(direction, ())) for direction in directions)
            if count != digit:
                message = f"{clue} must light {digit} cells along its arrows, itself included"
                yield breach("arrow", [cell], f"{message}, but lights {count}")
            continue
        for direction in directions:
            source = puzzle.ray(cell, direction)[digit - 1 : digit]
            if not source or all(cell not in b for b in lit_by(puzzle, solution, *source).values()):
                message = f"{clue} points {direction}, but no light at distance {digit} lights it"
                yield breach("arrow", [cell, *source], message)
