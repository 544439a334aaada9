"""One board as shapes, in black and grey so that any printer does it justice. Lengths in cells."""

import math
from collections.abc import Iterator
from itertools import product

from akari.encode.board import BULB, DIGITS, FLOORS, UNKNOWN_CLUE, Board, Cell
from akari.encode.chaos.puzzle import DIRECTIONS, Border, Puzzle, Solution
from akari.vision.booklet.shapes import (
    BLACK,
    WHITE,
    Figure,
    Line,
    Point,
    Polygon,
    Ring,
    Shape,
    Text,
)

RULE_WIDTH, FRAME_WIDTH, BORDER_WIDTH = 0.025, 0.07, 0.09
RULE_GREY, LIGHT_GREY, ANSWER_GREY = 70, 222, 70
DIGIT_SIZE, DIGIT_AMID_ARROWS_SIZE = 0.68, 0.5
DIGIT_HEIGHT = 0.71  # of the font's size
BULB_RADIUS, BULB_WIDTH = 0.3, 0.075
KING_RADIUS, KING_WIDTH = 0.41, 0.028
ARROW = ((0.235, 0.03), (0.315, 0.03), (0.315, 0.105), (0.455, 0))
"""One side of an arrow that points along x, from the centre of its cell."""
DIAGONAL_SHIFT = 0.09  # a corner has more room


def akari_figure(board: Board) -> Figure:
    """With the bulbs that the board has."""
    shapes: list[Shape] = list(_ruling(board.width, board.height))
    for cell in product(range(board.height), range(board.width)):
        symbol = board[cell]
        if symbol == BULB:
            shapes.append(Ring(_centre(cell), BULB_RADIUS, BULB_WIDTH))
        elif symbol not in FLOORS:
            shapes.append(_square(cell, BLACK, grown=RULE_WIDTH / 2))
        if symbol in DIGITS + UNKNOWN_CLUE:
            shapes.append(_digit(symbol, cell, DIGIT_SIZE, WHITE, bold=True))
    return Figure(board.width, board.height, tuple(shapes))


def chaos_figure(puzzle: Puzzle, solution: Solution | None = None) -> Figure:
    """An answer has every digit and border, and its lights are shaded."""
    shapes: list[Shape] = []
    digits, borders = dict(puzzle.givens), set(puzzle.borders)
    if solution:
        digits = {cell: solution.digit(cell) for cell in puzzle.cells}
        borders = set(_borders_of(puzzle, solution))
        shapes += [_square(cell, LIGHT_GREY) for cell in digits if digits[cell] in puzzle.lights]
    shapes += _ruling(puzzle.size, puzzle.size)
    shapes += map(_border, sorted(borders))
    shapes += [Ring(_centre(cell), KING_RADIUS, KING_WIDTH) for cell in sorted(puzzle.kings)]
    shapes += [_arrow(cell, name) for cell, names in puzzle.arrows.items() for name in names]
    for cell, digit in digits.items():
        size = DIGIT_AMID_ARROWS_SIZE if cell in puzzle.arrows else DIGIT_SIZE
        given = cell in puzzle.givens
        grey = BLACK if given else ANSWER_GREY
        shapes.append(_digit(str(digit), cell, size, grey, bold=given and solution is not None))
    return Figure(puzzle.size, puzzle.size, tuple(shapes))


def _ruling(width: int, height: int) -> Iterator[Line]:
    yield from (Line((0, y), (width, y), RULE_WIDTH, RULE_GREY) for y in range(1, height))
    yield from (Line((x, 0), (x, height), RULE_WIDTH, RULE_GREY) for x in range(1, width))
    corners = [(0, 0), (width, 0), (width, height), (0, height)]
    yield from (Line(corners[side - 1], corners[side], FRAME_WIDTH) for side in range(4))


def _centre(cell: Cell) -> Point:
    return cell[1] + 0.5, cell[0] + 0.5


def _square(cell: Cell, grey: int, grown: float = 0) -> Polygon:
    (x, y), half = _centre(cell), 0.5 + grown
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return Polygon(tuple((x + right * half, y + down * half) for right, down in signs), grey)


def _digit(symbol: str, cell: Cell, size: float, grey: int, *, bold: bool) -> Text:
    x, y = _centre(cell)
    return Text(symbol, (x, y + size * DIGIT_HEIGHT / 2), size, "middle", bold, grey)


def _borders_of(puzzle: Puzzle, solution: Solution) -> Iterator[Border]:
    for row, col in puzzle.cells:
        for other in ((row + 1, col), (row, col + 1)):
            if puzzle.has(other) and solution.region(other) != solution.region((row, col)):
                yield (row, col), other


def _border(border: Border) -> Line:
    (row, col), (other_row, other_col) = border
    return Line((other_col, other_row), (col + 1, row + 1), BORDER_WIDTH)


def _arrow(cell: Cell, direction: str) -> Polygon:
    down, right = DIRECTIONS[direction]
    length, shift = math.hypot(down, right), DIAGONAL_SHIFT * abs(down * right)
    (x, y), cos, sin = _centre(cell), right / length, down / length
    outline = [*ARROW, *((along, -aside) for along, aside in ARROW[-2::-1])]
    return Polygon(
        tuple(
            (x + (along + shift) * cos - aside * sin, y + (along + shift) * sin + aside * cos)
            for along, aside in outline
        )
    )
