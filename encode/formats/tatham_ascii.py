"""What Copy gives in Simon Tatham's Light Up: rows like `|L|1|x|#|` between `+-+-+` lines."""

import re
from itertools import groupby

from akari.encode.board import BULB, DIGITS, MARK, OPEN, WALL, Board
from akari.encode.formats import grid
from akari.encode.formats.parsed import Parsed
from akari.errors import BadTextError

_SYMBOLS = {" ": OPEN, ".": OPEN, "L": BULB} | {symbol: symbol for symbol in WALL + MARK + DIGITS}
_ROW = re.compile(r"\|(?:[ .Lx#0-4]\|)++")


def read(text: str) -> Parsed:
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    runs = groupby(lines, key=lambda line: line[1].startswith(("+-", "|")))
    boards = [_board(list(run)) for is_drawing, run in runs if is_drawing]
    if not boards:
        raise BadTextError("There are no rows like |L|1|x|#| here. In the game, choose Copy again.")
    return Parsed("tatham-ascii", boards)


def _board(lines: list[tuple[int, str]]) -> Board:
    rows: list[str] = []
    for number, line in lines:
        if line.startswith("|"):
            if not _ROW.fullmatch(line):
                raise BadTextError(
                    f"Line {number} is not a row like |L|1|x|#|.| |. Copy the board again."
                )
            grid.check_fit(line[1::2], rows, f"Line {number}")
            rows.append("".join(_SYMBOLS[symbol] for symbol in line[1::2]))
    if not rows or lines[0][1] != lines[-1][1] or len(lines[0][1]) != 2 * len(rows[0]) + 1:
        raise BadTextError(
            f"The frame that starts on line {lines[0][0]} is not whole. Copy all of it again."
        )
    return Board(tuple(rows))
