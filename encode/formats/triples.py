"""A list of walls: the width, the height, then `x y n` for each wall, counted from 1."""

from akari.encode.board import DIGITS, OPEN, WALL
from akari.encode.formats.parsed import Parsed, checked_size, folded, whole_number
from akari.encode.formats.titles import is_title
from akari.errors import BadTextError

_WALLS = {digit: digit for digit in DIGITS} | {"5": WALL}
_UPSIDE_DOWN = (
    "The text is read as text-triples, with y counted from the top. "
    "If its maker counts from the bottom, the board is upside down."
)


def read(text: str) -> Parsed:
    numbered = enumerate(text.split("\n"), 1)
    lines = [(number, line) for number, line in numbered if line.strip() and not is_title(line)]
    if len(lines) < 2:
        raise BadTextError("In text-triples, the first line is the width and the next the height.")
    width, height = checked_size(lines[0][1], lines[1][1])
    cells = [OPEN] * (width * height)
    for number, line in lines[2:]:
        fields = line.replace(",", " ").split(maxsplit=3)
        if len(fields) != 3 or fields[2] not in _WALLS:
            raise BadTextError(
                f"Line {number} must be a wall's x, y and clue, with 5 for no clue. "
                "If the text is not text-triples, name its format.",
                option="format",
            )
        x, y = (whole_number(field, f"place on line {number}") for field in fields[:2])
        if not (1 <= x <= width and 1 <= y <= height):
            raise BadTextError(f"Line {number} is off the {width}x{height} board. Count from 1.")
        index = (y - 1) * width + x - 1
        if cells[index] not in (OPEN, _WALLS[fields[2]]):
            raise BadTextError(f"Line {number} gives a second clue for one wall. Remove one.")
        cells[index] = _WALLS[fields[2]]
    return Parsed("text-triples", [folded("".join(cells), width)], [_UPSIDE_DOWN])
