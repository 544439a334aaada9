"""A Chaos Construction laid out for a terminal: its digits, region borders and clues."""

import click

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import Puzzle
from akari.results.board import BoardResult, ChaosStep, cells_of
from akari.results.puzzles import chaos_of, solved_chaos_of
from akari.service.grids.lightup import CELL_COLUMNS, GLOW, INK


def lines(board: BoardResult, flagged: set[Cell], on_terminal: bool, colour: bool) -> list[str]:
    """The lines to print, with flagged cells in brackets. Unsolved, the clues follow in words."""
    position, solution = chaos_of(board), solved_chaos_of(board)
    puzzle, progress = position.puzzle, position.progress
    if board.steps and isinstance(step := board.steps[0], ChaosStep):
        flagged = flagged.union(*map(cells_of, [step.digits, *step.borders, *step.joins]))
    span = range(puzzle.size)
    digits = {cell: solution.digit(cell) for cell in puzzle.cells} if solution else position.digits

    def parted(one: Cell, other: Cell) -> bool:
        if not (puzzle.has(one) and puzzle.has(other)):
            return puzzle.has(one) or puzzle.has(other)
        if solution:
            return solution.region(one) != solution.region(other)
        return (one, other) in position.borders

    wrong = {cells_of(m.cells) for m in board.mistakes if m.kind == "wrong-border" and m.sure}

    def side(one: Cell, other: Cell, line: str) -> str:
        drawn = "x" if (one, other) in wrong else line
        return drawn if parted(one, other) else " "

    def corner(row: int, col: int) -> str:
        across = sum(parted((row - 1, c), (row, c)) for c in (col - 1, col))
        down = sum(parted((r, col - 1), (r, col)) for r in (row - 1, row))
        return "+" if across and down else "-" if across > 1 else "|" if down > 1 else " "

    def content(cell: Cell) -> str:
        digit = digits.get(cell, ".")
        text = f"[{digit}]" if cell in flagged else f" {digit} "
        glows = colour and digit in puzzle.lights
        return click.style(text, fg=INK, bg=GLOW, bold=True) if glows else text

    def faint(text: str) -> str:
        return click.style(text, dim=True) if colour else text

    rows = [faint("  " + "".join(f"  {col + 1} " for col in span).rstrip())]
    for row in range(puzzle.size + 1):
        tops = (side((row - 1, col), (row, col), "-") for col in span)
        rule = "".join(corner(row, col) + top * CELL_COLUMNS for col, top in enumerate(tops))
        rows.append(f"  {rule}{corner(row, puzzle.size)}")
        if row in span:
            sides = (side((row, col - 1), (row, col), "|") for col in span)
            cells = "".join(left + content((row, col)) for col, left in enumerate(sides))
            rows.append(f"{faint(str(row + 1))} {cells}|")
    return rows + ([] if solution else _clues(puzzle, progress))


def _clues(puzzle: Puzzle, progress: Progress) -> list[str]:
    clues = {
        "Lights": list(map(str, puzzle.lights)),
        "Givens": list(map(cell_name, puzzle.givens)) if progress.digits else [],
        "Kings": list(map(cell_name, sorted(puzzle.kings))),
        "Arrows": [f"{cell_name(cell)} {'+'.join(ways)}" for cell, ways in puzzle.arrows.items()],
        "Joins": ["-".join(map(cell_name, pair)) for pair in sorted(progress.joins)],
    }
    return [f"{name}: {', '.join(items)}" for name, items in clues.items() if items]
