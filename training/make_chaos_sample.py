"""Make samples/chaos.json: a 9x9 Chaos Construction whose only given digit is its king.

    python -m training.make_chaos_sample [SEED] > samples/chaos.json

A search from the king alone takes too long. So a grid with dark cells is mended a few regions at
a time, and its digits are then chosen to allow many arrows. Last, arrows are taken away for as
long as the solution stays the only one. That step has a time limit, so the arrows that a seed
keeps can differ between machines.
"""

import json
import math
import random
import sys
from collections.abc import Iterator
from dataclasses import replace

from akari.encode.board import Cell
from akari.encode.chaos.as_json import puzzle_to_dict
from akari.encode.chaos.puzzle import DIRECTIONS, KING_DIGIT, Puzzle, Solution, from_drawing, lit_by
from akari.encode.chaos.rules import all_rules_but_darkness
from akari.encode.chaos.solve import solve
from akari.encode.chaos.variables import Variables
from akari.encode.sat import Deadline, Solver

SIZE = 9
KING = (2, 6)
SEVEN = (5, 1)  # with no arrow on a 7, the 7s and 9s could trade places
SCATTERED_EDGES = 8  # opened at random, so that each grid starts elsewhere
MENDED_REGIONS = (3, 4, 4, 5)  # how many may change shape in one step
DIGIT_TRIES = 10
FILL_SECONDS = 600
TRIAL_SECONDS = 5  # an arrow stays if the puzzle takes longer than this without it


def lit_grid(cnf: Variables, solver: Solver, lit: dict[Cell, int], dice: random.Random) -> Solution:
    """Each step lights one dark cell. Some may darken another, to get out of a dead end."""
    while not solver.solve([cnf.open[edge] for edge in dice.sample(cnf.edges, SCATTERED_EDGES)]):
        continue
    model = solver.true_among(cnf.variables)

    def holds(literal: int) -> bool:
        return (abs(literal) in model) == (literal > 0)

    while dark := [cell for cell in lit if not holds(lit[cell])]:
        grid, target = cnf.solution(model), dice.choice(dark)
        near = sorted(lit, key=lambda cell: math.dist(cell, target) + 3 * dice.random())
        loose = list(dict.fromkeys(map(grid.region, near)))[: dice.choice(MENDED_REGIONS)]
        kept = [edge for edge in cnf.edges if not {*map(grid.region, edge)} <= {*loose}]
        shapes = [cnf.open[edge] if holds(cnf.open[edge]) else -cnf.open[edge] for edge in kept]
        wanted = [lit[cell] for cell in near if cell == target or cell not in dark]
        spared = dice.choice([None, lit[dice.choice(near[1:SIZE])]])
        if solver.solve(shapes + [literal for literal in wanted if literal != spared]):
            model = solver.true_among(cnf.variables)
    return cnf.solution(model)


def arrow_places(puzzle: Puzzle, grid: Solution) -> Iterator[tuple[Cell, int, str]]:
    """Each lit cell, with the distance and the direction of its light."""
    back = {(-down, -right): name for name, (down, right) in DIRECTIONS.items()}
    for light in puzzle.cells:
        for direction, beam in lit_by(puzzle, grid, light).items():
            yield from ((cell, n, back[DIRECTIONS[direction]]) for n, cell in enumerate(beam, 1))


def with_arrows(cnf: Variables, solver: Solver, grid: Solution, dice: random.Random) -> Puzzle:
    """Keep the regions and the places of the lights, and draw every arrow that can be true."""
    puzzle = cnf.puzzle
    kept = [cnf.open[a, b] for a, b in cnf.edges if grid.region(a) == grid.region(b)]
    kept += [cnf.light(cell) for cell in puzzle.cells if grid.digit(cell) in puzzle.lights]
    places = list(arrow_places(puzzle, grid))
    places.sort(key=lambda place: -place[1] * dice.random())  # the far ones are the rare ones
    arrows = dict(puzzle.arrows)
    for cell, distance, direction in places:
        if solver.solve([*kept, cnf.holds[cell, distance]]):
            kept.append(cnf.holds[cell, distance])
            arrows[cell] = (*arrows.get(cell, ()), direction)
    return replace(puzzle, givens={KING: KING_DIGIT}, arrows=arrows)


def thinned(puzzle: Puzzle, dice: random.Random) -> Puzzle:
    for gone in dice.sample(list(puzzle.arrows), len(puzzle.arrows)):
        arrows = {cell: ways for cell, ways in puzzle.arrows.items() if cell != gone}
        if solve(trial := replace(puzzle, arrows=arrows), TRIAL_SECONDS).status == "unique":
            puzzle = trial
    return puzzle


def make(dice: random.Random) -> Puzzle:
    bare, _ = from_drawing(SIZE, {KING: KING_DIGIT, SEVEN: 7}, [KING], {SEVEN: "E"}, [])
    cnf = Variables(bare)
    lit = all_rules_but_darkness(cnf)
    with Solver(cnf, Deadline(FILL_SECONDS)) as solver:
        while True:
            grid = lit_grid(cnf, solver, lit, dice)
            for _ in range(DIGIT_TRIES):
                puzzle = with_arrows(cnf, solver, grid, dice)
                if solve(puzzle, TRIAL_SECONDS).status == "unique":
                    return thinned(puzzle, dice)


if __name__ == "__main__":
    seed = int(sys.argv[1]) if sys.argv[1:] else 1
    print(json.dumps(puzzle_to_dict(make(random.Random(seed)))))
