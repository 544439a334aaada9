"""The text grid: a row a line, a symbol a cell, and a blank line between boards."""

import re
from collections.abc import Iterator

from encode.board import SYMBOLS, Board
from encode.errors import BadTextError, TooLargeError
from encode.limits import MAX_TEXT_SIDE_CELLS

ROW_END = "/"
LEGEND = "Use . for an open cell, # for a wall, 0-4 or ? for a clue, * for a bulb, x for a mark."

_FOREIGN = re.compile(f"[^{re.escape(SYMBOLS)}]")
_ONE_LINE = re.compile(rf"\s*[{re.escape(SYMBOLS + ROW_END)}]+\s*")
_LINE = re.compile(r"[^\n]*\n")
_INVISIBLE = "\ufeff\u200b"
_TYPESET_DOTS = "\u2026"  # what a phone or a word processor makes of three full stops


def read(text: str) -> list[Board]:
    boards = [Board(tuple(rows)) for rows in _blocks(text)]
    if not boards:
        raise BadTextError(f"The text is blank. Write the puzzle a row a line. {LEGEND}")
    return boards


def write(board: Board) -> str:
    return "\n".join(board.rows)


def is_one_line_grid(line: str) -> bool:
    return bool(_ONE_LINE.fullmatch(line))


def _blocks(text: str) -> Iterator[list[str]]:
    rows: list[str] = []
    for number, line in enumerate(_lines(text), 1):
        if line:
            unit = "Row" if ROW_END in line else "Line"
            for row in line.removesuffix(ROW_END).split(ROW_END, MAX_TEXT_SIDE_CELLS):
                _check(row, rows, unit, len(rows) + 1 if unit == "Row" else number)
                rows.append(row)
        elif rows:
            yield rows
            rows = []
    if rows:
        yield rows


def _lines(text: str) -> Iterator[str]:
    """The lines without their padding, one at a time, since a text may be huge."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace(_TYPESET_DOTS, "...")
    for invisible in _INVISIBLE:
        text = text.replace(invisible, "")
    for match in _LINE.finditer(text + "\n"):
        line = match.group().strip()
        cells = line.split(maxsplit=MAX_TEXT_SIDE_CELLS)
        spaced_out = all(len(cell) == 1 for cell in cells[:MAX_TEXT_SIDE_CELLS])
        yield "".join(cells) if spaced_out else line


def _check(row: str, above: list[str], unit: str, number: int) -> None:
    if len(above) == MAX_TEXT_SIDE_CELLS:
        raise _too_large()
    if foreign := _FOREIGN.search(row):
        raise BadTextError(
            f"{unit} {number} has {foreign.group()!r}, which is not part of a puzzle. {LEGEND}"
        )
    if len(row) > MAX_TEXT_SIDE_CELLS:
        raise _too_large()
    if not row:
        raise BadTextError(f"{unit} {number} is empty. Put one {ROW_END} between two rows.")
    if above and len(row) != len(above[0]):
        raise BadTextError(
            f"{unit} {number} has {len(row)} cell{'s' * (len(row) != 1)}, but the row above has "
            f"{len(above[0])}. Make the rows equally long, with a blank line between boards."
        )


def _too_large() -> TooLargeError:
    side = MAX_TEXT_SIDE_CELLS
    return TooLargeError(f"The board is larger than {side}x{side} cells, the limit for text.")
