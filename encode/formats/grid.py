"""Our own grid, when it is clean: a row a line, a symbol a cell, a blank line between boards."""

import re
from collections.abc import Iterator

from akari.encode.board import BULB, MARK, SYMBOLS, UNKNOWN_CLUE, WALL, Board
from akari.encode.formats.parsed import too_large
from akari.errors import BadTextError
from akari.limits import MAX_TEXT_SIDE_CELLS

ROW_END = "/"
LEGEND = "Use . for an open cell, # for a wall, 0-4 or ? for a clue, * for a bulb, x for a mark."

_CLEAN = re.compile(rf"[{re.escape(SYMBOLS + ROW_END)}\n]+")
_SIZE_FIRST = re.compile(r"\n*[0-9]+(x[0-9]+)?\n")
_LINE = re.compile(r"[^\n]*\n")


def is_clean(text: str, may_be_foreign: bool) -> bool:
    """Whether the text is written just as `write` would, and can be meant no other way."""
    if not _CLEAN.fullmatch(text):
        return False
    return not may_be_foreign or not (_SIZE_FIRST.match(text) or has_doubtful_x(text))


def has_doubtful_x(cells: str) -> bool:
    """Others write a wall as x. Only a symbol of our own shows that it is a mark."""
    return MARK in cells and not any(symbol in cells for symbol in (WALL, BULB, UNKNOWN_CLUE))


def is_one_line_grid(line: str) -> bool:
    return bool(_CLEAN.fullmatch(line.strip()))


def read(text: str) -> list[Board]:
    boards = [Board(tuple(rows)) for rows in _blocks(text)]
    if not boards:
        raise blank()
    return boards


def write(board: Board) -> str:
    return "\n".join(board.rows)


def _blocks(text: str) -> Iterator[list[str]]:
    rows: list[str] = []
    for number, match in enumerate(_LINE.finditer(text + "\n\n"), 1):
        if line := match.group()[:-1]:
            for row in rows_in(line):
                place = f"Row {len(rows) + 1}" if ROW_END in line else f"Line {number}"
                check_fit(row, rows, place)
                rows.append(row)
        elif rows:
            yield rows
            rows = []


def rows_in(line: str) -> list[str]:
    return line.removesuffix(ROW_END).split(ROW_END, MAX_TEXT_SIDE_CELLS)


def check_fit(row: str, above: list[str], place: str) -> None:
    if len(above) == MAX_TEXT_SIDE_CELLS or len(row) > MAX_TEXT_SIDE_CELLS:
        raise too_large()
    if not row:
        raise BadTextError(f"{place} is empty. Put one {ROW_END} between two rows.")
    if above and len(row) != len(above[0]):
        raise BadTextError(
            f"{place} has {len(row)} cell{'s' * (len(row) != 1)}, but the row above has "
            f"{len(above[0])}. Make the rows equally long, with a blank line between boards."
        )


def blank() -> BadTextError:
    return BadTextError(f"The text is blank. Write the puzzle a row a line. {LEGEND}")
