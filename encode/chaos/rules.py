"""A puzzle as clauses, one function a rule. Those of digits and regions are in regions.py."""

from itertools import accumulate, pairwise, product

from akari.encode.board import Cell
from akari.encode.chaos import regions
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle
from akari.encode.chaos.variables import SIDES, Variables
from akari.encode.sat import Clause

Beams = dict[tuple[Cell, str], dict[Cell, int]]
"""By cell and direction, nearest first: each cell in reach of a light there, and if it is lit."""


def encode(puzzle: Puzzle, *, switchable: bool = False) -> Variables:
    cnf = Variables(puzzle, switchable=switchable)
    cnf.clauses += [[lit] for lit in all_rules_but_darkness(cnf).values()]
    return cnf


def all_rules_but_darkness(cnf: Variables) -> dict[Cell, int]:
    """Add those rules, and give for each cell the literal that says it is lit."""
    puzzle = cnf.puzzle
    regions.each_digit_once_in_a_line(cnf)
    regions.no_border_ends_inside_the_grid(cnf)
    regions.each_digit_once_in_a_region(cnf)
    beams = {key: _beam(cnf, *key) for key in product(puzzle.cells, DIRECTIONS)}
    givens_kings_and_borders(cnf)
    for cell, directions in puzzle.arrows.items():
        cnf.demand(cell, arrows_of_a_light(cnf, beams, cell))
        for direction in directions:
            cnf.demand(cell, arrow_of_a_non_light(cnf, beams, cell, direction))
    return no_light_shines_on_a_light(cnf, beams)


def no_light_shines_on_a_light(cnf: Variables, beams: Beams) -> dict[Cell, int]:
    sources: dict[Cell, list[int]] = {cell: [] for cell in cnf.puzzle.cells}
    for king, direction in product(sorted(cnf.puzzle.kings), DIRECTIONS):
        for cell, reaches in beams[king, direction].items():
            sources[cell].append(reaches)
    for cell, side in product(cnf.puzzle.cells, SIDES):
        sources[cell].append(_lit_from(cnf, cell, side))
    for cell, ways in sources.items():
        cnf.clauses += ([-cnf.light(cell), -way] for way in ways)
    return {cell: cnf.either(cnf.light(cell), *ways) for cell, ways in sources.items()}


def givens_kings_and_borders(cnf: Variables) -> None:
    puzzle = cnf.puzzle
    for cell, digit in puzzle.givens.items():
        cnf.demand(cell, [[cnf.holds[cell, digit]]])
    cnf.clauses += [[cnf.light(king)] for king in sorted(puzzle.kings)]  # part of the board itself
    for border in sorted(puzzle.borders):
        cnf.demand(border[0], [[-cnf.open[border]]])


def arrow_of_a_non_light(cnf: Variables, beams: Beams, cell: Cell, direction: str) -> list[Clause]:
    """The digit is the distance to a light that shines on this cell, and the other way round."""
    down, right = DIRECTIONS[direction]
    back = next(name for name, step in DIRECTIONS.items() if step == (-down, -right))
    sources = dict(enumerate(cnf.puzzle.ray(cell, direction), 1))
    clauses: list[Clause] = []
    for digit in set(cnf.digits).difference(cnf.puzzle.lights):
        source, holds = sources.get(digit), cnf.holds[cell, digit]
        if source is None or cell not in beams[source, back]:
            clauses.append([-holds])
            continue
        shines = cnf.both(cnf.light(source), beams[source, back][cell])
        clauses.append([-holds, shines])
        if direction in SIDES and source not in cnf.puzzle.kings:  # two lights never share a beam
            clauses.append([holds, -shines])
    return clauses


def arrows_of_a_light(cnf: Variables, beams: Beams, cell: Cell) -> list[Clause]:
    """The digit counts the light and the cells that it lights along its arrows."""
    puzzle = cnf.puzzle
    most = 1 + puzzle.size - len(puzzle.lights)  # itself, and its region's non-lights
    at_least = [cnf.true, cnf.true] + [-cnf.true] * most  # by count, from 0
    for direction in puzzle.arrows[cell]:
        for reaches in beams[cell, direction].values():
            steps = pairwise(at_least)
            at_least[1:] = [cnf.either(same, cnf.both(less, reaches)) for less, same in steps]
    clauses: list[Clause] = []
    for digit in puzzle.lights:
        counted = (at_least[digit], -at_least[digit + 1]) if digit <= most else (-cnf.true,)
        clauses += ([-cnf.holds[cell, digit], literal] for literal in counted)
    return clauses


def _lit_from(cnf: Variables, cell: Cell, side: str) -> int:
    """Whether the beam of an ordinary light comes in through this side."""
    lit = -cnf.true
    for far, near in pairwise(reversed([cell, *cnf.puzzle.ray(cell, side)])):
        shines = lit if far in cnf.puzzle.kings else cnf.either(cnf.light(far), lit)
        lit = cnf.both(cnf.open[far, near], shines)
    return lit


def _beam(cnf: Variables, light: Cell, direction: str) -> dict[Cell, int]:
    is_king = light in cnf.puzzle.kings
    cells = cnf.puzzle.ray(light, direction)[: 1 if is_king else None]
    if direction in SIDES:
        edges = (cnf.open[edge] for edge in pairwise([light, *cells]))
        return dict(zip(cells, accumulate(edges, cnf.both), strict=True))
    return {cell: _round_the_corner(cnf, light, cell) for cell in cells if is_king}


def _round_the_corner(cnf: Variables, king: Cell, cell: Cell) -> int:
    """A longer way round than these two would surround a region too small to be one."""
    corners = (king[0], cell[1]), (cell[0], king[1])
    routes = [cnf.both(cnf.open[king, corner], cnf.open[corner, cell]) for corner in corners]
    return cnf.both(*routes) if cnf.puzzle.king_diagonal == "block" else cnf.either(*routes)
