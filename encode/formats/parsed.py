"""What every reader returns, and the checks on a size that come before a board is made."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from akari.encode.board import Board
from akari.errors import BadTextError, TooLargeError
from akari.limits import MAX_TEXT_SIDE_CELLS

Size = tuple[int, int]
"""Width and height, in cells."""

MAX_NUMBER_DIGITS = 9


class Claim(NamedTuple):
    """What a link or a file has that speaks of other rules."""

    evidence: str
    """A noun phrase, such as `the title "Shakashaka"`."""
    is_firm: bool
    """False where it may be harmless, as a mere name is."""


@dataclass(frozen=True)
class Parsed:
    format: str
    boards: list[Board]
    warnings: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    """Warnings that naming the format would settle."""
    claims: dict[int, Claim] = field(default_factory=dict)
    """By the index of their boards."""


def variant_claim(flag: str) -> Claim:
    """puzz.link marks a variant with `v:`, and perhaps a name."""
    return Claim(f"the variant flag {flag!r:.30}", is_firm=True)


def whole_number(text: str, what: str) -> int:
    if not re.fullmatch("[0-9]+", text.strip()):
        raise BadTextError(f"The {what} must be a whole number, not {text!r:.30}.")
    if len(text.strip()) > MAX_NUMBER_DIGITS:
        raise too_large()
    return int(text)


def checked_size(width: str, height: str) -> Size:
    size = whole_number(width, "width"), whole_number(height, "height")
    if max(size) > MAX_TEXT_SIDE_CELLS:
        raise too_large()
    if min(size) == 0:
        raise BadTextError(f"A board of {size[0]}x{size[1]} has no cells. Check the size.")
    return size


def folded(cells: str, width: int) -> Board:
    """The board whose cells, in reading order, are these."""
    return Board(tuple(cells[start : start + width] for start in range(0, len(cells), width)))


def board_of_tokens(lines: list[str], size: Size, symbols: dict[str, str]) -> Board:
    """The board of a format that has a row a line, and spaces between its cells."""
    width, height = size
    if len(lines) != height:
        raise BadTextError(f"The size says {height} rows, not {len(lines)}. Copy the puzzle again.")
    rows = []
    for number, line in enumerate(lines, 1):
        tokens = line.split(maxsplit=width)
        if len(tokens) != width:
            raise BadTextError(f"Row {number} does not have the {width} cells that the size says.")
        if foreign := [token for token in tokens if token not in symbols]:
            raise BadTextError(
                f"Row {number} has {foreign[0]!r:.30}. In this format a cell is one of: "
                f"{' '.join(symbols)}"
            )
        rows.append("".join(symbols[token] for token in tokens))
    return Board(tuple(rows))


def too_large() -> TooLargeError:
    side = MAX_TEXT_SIDE_CELLS
    return TooLargeError(f"The board is larger than {side}x{side} cells, the limit for text.")
