"""A grid laid out for a terminal: square-ish cells, numbered rows and columns, and light."""

import shutil
from collections.abc import Iterable, Sequence

import click

from akari.encode.board import BULB, FLOORS, WALL, Board, named_cell

CELL_COLUMNS = 3

# Numbers in the 256-colour palette. Each cell sets both of its colours, to suit any theme.
INK, PAPER, WALL_GREY, LIGHT, GLOW, FAINT = 16, 255, 236, 230, 220, 245


def draw_grid(rows: Sequence[str], flagged: Iterable[str], *, colour: bool) -> list[str]:
    """The lines to print, with flagged cells in brackets. A grid too wide to fit stays plain."""
    board = Board(tuple(rows))
    margin = len(str(board.height))
    if margin + 1 + board.width * CELL_COLUMNS > shutil.get_terminal_size().columns:
        return list(rows)
    lit, flags = board.lit_by(board.bulbs), set(map(named_cell, flagged))
    numbers = "".join(f"{col:>2} " for col in range(1, board.width + 1))
    lines = [click.style(f"{'':{margin}} {numbers}".rstrip(), dim=True)]
    for row, line in enumerate(rows):
        cells = [
            _cell(symbol, lit=(row, col) in lit, flagged=(row, col) in flags, colour=colour)
            for col, symbol in enumerate(line)
        ]
        lines.append(click.style(f"{row + 1:>{margin}} ", dim=True) + "".join(cells))
    return lines


def _cell(symbol: str, *, lit: bool, flagged: bool, colour: bool) -> str:
    shown = " " if colour and symbol == WALL else symbol
    text = f"[{shown}]" if flagged else f" {shown} "
    if symbol not in FLOORS:
        return click.style(text, fg=PAPER, bg=WALL_GREY, bold=True)
    if symbol == BULB:
        return click.style(text, fg=INK, bg=GLOW, bold=True)
    return click.style(text, fg=INK if flagged else FAINT, bg=LIGHT if lit else PAPER)
