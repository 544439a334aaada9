"""Links to Kanpen: `bijutsukan.html?problem=H/W/row/row/`, with `_` after each cell."""

from urllib.parse import unquote

from akari.encode.board import DIGITS, OPEN, WALL
from akari.encode.formats.parsed import Parsed, board_of_tokens, checked_size
from akari.errors import BadTextError
from akari.limits import MAX_TEXT_LINES

_SYMBOLS = {".": OPEN, "5": WALL} | {digit: digit for digit in DIGITS}


def read(link: str) -> Parsed:
    problem = unquote(link.partition("problem=")[2].partition("&")[0])
    lines = problem.replace("_", " ").rstrip("/").split("/", MAX_TEXT_LINES)
    if len(lines) < 2:
        raise BadTextError("The Kanpen link has no height and width. Copy the whole link again.")
    height, width, *rows = lines
    return Parsed("kanpen-url", [board_of_tokens(rows, checked_size(width, height), _SYMBOLS)])
