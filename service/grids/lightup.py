"""A grid laid out for a terminal: square-ish cells, numbered rows and columns, and light."""

from shutil import get_terminal_size

from click import style

from akari.encode.board import BULB, FLOORS, WALL, Cell
from akari.results.board import BoardResult, Step, cells_of
from akari.results.puzzles import grid_of, solved_grid_of

CELL_COLUMNS = 3

# Numbers in the 256-colour palette. Each cell sets both of its colours, to suit any theme.
INK, PAPER, WALL_GREY, LIGHT, GLOW, FAINT = 16, 255, 236, 230, 220, 245


def lines(result: BoardResult, flags: set[Cell], on_terminal: bool, colour: bool) -> list[str]:
    """Flagged cells are in brackets. In a pipe, or too wide to fit, a grid stays plain."""
    board = solved_grid_of(result) or grid_of(result)
    margin = len(str(board.height))
    if not on_terminal or margin + 1 + board.width * CELL_COLUMNS > get_terminal_size().columns:
        return list(board.rows)
    lit = board.lit_by(board.bulbs)
    if result.steps and isinstance(step := result.steps[0], Step):
        flags = flags.union(cells_of(step.bulbs + step.empty))
    numbers = "".join(f"{col:>2} " for col in range(1, board.width + 1))
    rows = [style(f"{'':{margin}} {numbers}".rstrip(), dim=True)]
    for row, line in enumerate(board.rows):
        cells = [
            _cell(symbol, lit=(row, col) in lit, flagged=(row, col) in flags, colour=colour)
            for col, symbol in enumerate(line)
        ]
        rows.append(style(f"{row + 1:>{margin}} ", dim=True) + "".join(cells))
    return rows


def _cell(symbol: str, *, lit: bool, flagged: bool, colour: bool) -> str:
    shown = " " if colour and symbol == WALL else symbol
    text = f"[{shown}]" if flagged else f" {shown} "
    if symbol not in FLOORS:
        return style(text, fg=PAPER, bg=WALL_GREY, bold=True)
    if symbol == BULB:
        return style(text, fg=INK, bg=GLOW, bold=True)
    return style(text, fg=INK if flagged else FAINT, bg=LIGHT if lit else PAPER)
