"""Game IDs of Simon Tatham's Light Up: `WxH:DESCRIPTION`. Walls and clues only."""

import re
from string import ascii_lowercase
from urllib.parse import unquote

from akari.encode.board import DIGITS, OPEN, UNKNOWN_CLUE, WALL, Board
from akari.encode.formats.parsed import Parsed, Size, checked_size, folded
from akari.errors import BadTextError, UsageError

MIN_SIDE_CELLS = 2
DEFAULT_HEIGHT = "7"  # a lone number sets only the width

_CELLS = {
    "B": WALL,
    **{digit: digit for digit in DIGITS},
    **{letter: OPEN * length for length, letter in enumerate(ascii_lowercase, 1)},
}
_LETTERS = {cells: letter for letter, cells in _CELLS.items()}
_PIECE = re.compile(rf"[0-4#]|\.{{1,{len(ascii_lowercase)}}}")
_PARAMETERS = re.compile("([0-9]+)(?:x([0-9]+))?(?:[bsd][0-9]+|r){0,4}")


def read(game_id: str) -> Parsed:
    parameters, colon, description = unquote(game_id).partition(":")
    if "#" in parameters:
        raise BadTextError(
            "This is a random seed, which holds no grid. Give the game ID, which has a colon: "
            "in the game, choose Game, Specific, or the link 'by game ID'."
        )
    if not colon:
        raise BadTextError("A game ID is a size, a colon and the cells, such as 4x2:a1aB2c.")
    return Parsed("tatham-id", [described(description.removesuffix("."), size_in(parameters))])


def size_in(parameters: str) -> Size:
    """The rest of the parameters are the generator's settings."""
    match = _PARAMETERS.fullmatch(parameters)
    if not match:
        raise BadTextError(f"The size must be written like 7x7, not {parameters!r:.30}.")
    return checked_size(match[1], match[2] or DEFAULT_HEIGHT)


def count_cells(description: str) -> int:
    if foreign := re.search("[^0-4Ba-z]", description):
        raise BadTextError(
            f"The puzzle has {foreign.group()!r} among its cells, where only 0-4, B and a-z can "
            "stand. Check that it is a Light Up puzzle, and copy it again."
        )
    return sum(description.count(letter) * len(cells) for letter, cells in _CELLS.items())


def described(description: str, size: Size) -> Board:
    width, height = size
    if (count := count_cells(description)) != width * height:
        raise BadTextError(
            f"The puzzle has {count} cells, but {width}x{height} needs {width * height}. "
            "Check that it is a Light Up puzzle, and copy all of it again."
        )
    return folded(description.translate(str.maketrans(_CELLS)), width)


def write(board: Board) -> str:
    if min(board.width, board.height) < MIN_SIDE_CELLS:
        raise UsageError(
            f"Tatham's Light Up cannot open a board of {board.width}x{board.height}: each side "
            f"needs {MIN_SIDE_CELLS} cells. Choose another format, such as pzpr-url."
        )
    cells = "".join(board.puzzle.rows).replace(UNKNOWN_CLUE, WALL)
    return f"{board.width}x{board.height}:" + "".join(_LETTERS[p] for p in _PIECE.findall(cells))
