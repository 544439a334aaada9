"""Rule 1 as clauses: each row, column and connected region holds each digit once.

Regions have no names here. Each is a tree of open edges, and for each digit every edge of the
tree is a signpost that points towards that digit. A cell either holds the digit or has exactly
one signpost leading away. So in a piece of V cells and E edges, every digit occurs V - E times;
and as the piece is connected and holds some digit, that number is one. Connection, size and
different digits all follow, with no counter and no distances.
"""

from itertools import product

from akari.encode.board import Cell
from akari.encode.chaos.variables import Variables


def each_digit_once_in_a_line(cnf: Variables) -> None:
    span = range(cnf.puzzle.size)
    for cell in cnf.puzzle.cells:
        cnf.exactly_one([cnf.holds[cell, digit] for digit in cnf.digits])
    for line, digit in product(span, cnf.digits):
        cnf.exactly_one([cnf.holds[(line, col), digit] for col in span])
        cnf.exactly_one([cnf.holds[(row, line), digit] for row in span])


def no_border_ends_inside_the_grid(cnf: Variables) -> None:
    """Nine cells cannot surround another region, so this keeps every border out of a region."""
    for row, col in product(range(cnf.puzzle.size - 1), repeat=2):
        block = [(row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col)]
        edges = [cnf.open[block[n - 1], block[n]] for n in range(len(block))]
        cnf.clauses += ([edge if edge == last else -edge for edge in edges] for last in edges)


def each_digit_once_in_a_region(cnf: Variables) -> None:
    branches = {edge: _branch(cnf, *edge) for edge in cnf.edges}
    for digit in cnf.digits:
        ways = {cell: [cnf.holds[cell, digit]] for cell in cnf.puzzle.cells}
        for (one, other), branch in branches.items():
            there, back = cnf.new_variable(), cnf.new_variable()
            cnf.exactly_one([there, back, -branch])
            ways[one].append(there)
            ways[other].append(back)
        for choice in ways.values():
            cnf.exactly_one(choice)


def _branch(cnf: Variables, one: Cell, other: Cell) -> int:
    """Whether the edge is in its region's tree: all open ones but the bottom of each 2x2 are."""
    if one[0] != other[0] or one[0] == 0:
        return cnf.open[one, other]
    upwards = [cnf.open[(row, col), (row - 1, col)] for row, col in (one, other)]
    return cnf.both(cnf.open[one, other], -cnf.both(*upwards))
