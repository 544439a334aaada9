"""Links to Kanpen: `bijutsukan.html?problem=H/W/row/row/`, with `_` after each cell.

The site also takes `?pzpr=/W/H/BODY`, which is the end of a puzz.link link.
"""

from dataclasses import replace
from urllib.parse import unquote

from akari.encode.board import DIGITS, OPEN, WALL
from akari.encode.formats import pzpr_url
from akari.encode.formats.parsed import Parsed, board_of_tokens, checked_size
from akari.errors import BadTextError
from akari.limits import MAX_TEXT_LINES

_SYMBOLS = {".": OPEN, "5": WALL} | {digit: digit for digit in DIGITS}


def read(link: str) -> Parsed:
    if "?pzpr=" in link:
        path = unquote(link.partition("?pzpr=")[2]).removeprefix("/")
        return replace(pzpr_url.read(f"akari/{path}"), format="kanpen-url")
    problem = unquote(link.partition("problem=")[2].partition("&")[0])
    lines = problem.replace("_", " ").rstrip("/").split("/", MAX_TEXT_LINES)
    if len(lines) < 2:
        raise BadTextError("The Kanpen link has no height and width. Copy the whole link again.")
    height, width, *rows = lines
    return Parsed("kanpen-url", [board_of_tokens(rows, checked_size(width, height), _SYMBOLS)])
