"""A Chaos Construction on paper."""

from akari.encode.chaos.puzzle import Puzzle
from akari.encode.words import listed
from akari.kinds.answer import Answer
from akari.kinds.printed import Printed
from akari.options import Options
from akari.vision.booklet.boards import chaos_figure

RULES = (
    "Chaos Construction: Akari. Divide a grid of N rows into N regions, and fill it so that each "
    "row, column and region holds 1 to N once. Bold lines are borders. The digits named above the "
    "grid are lights: each lights its own cell, and shines along its row and column as far as a "
    "border. Every cell must be lit, and no light may shine on another."
)
KINGS = (
    "A circled cell is a king: a light that instead shines on those of its eight neighbours that "
    "are in its region."
)
BLOCKS = 'Where a grid says "blocks", a king shines diagonally only if the whole 2x2 is its region.'
ARROWS = (
    "Arrows on a light: its digit counts the cells that it lights in those directions together, "
    "itself included. Arrows on any other digit: that many cells away in each of those directions "
    "is a light that shines on it. A missing arrow says nothing."
)


def printed(solved: Answer, options: Options) -> Printed:
    puzzle: Puzzle = solved.found.puzzle
    by_blocks = bool(puzzle.kings) and puzzle.king_diagonal == "block"
    note = f"Chaos, lights {listed(map(str, puzzle.lights))}" + ", blocks" * by_blocks
    rules = [RULES, *[KINGS] * bool(puzzle.kings), *[BLOCKS] * by_blocks]
    rules += [ARROWS] * bool(puzzle.arrows)
    solution = chaos_figure(puzzle, solved.solution) if solved.solution else None
    return Printed(chaos_figure(puzzle), solution, note, rules)
