"""The file that puzz.link and pzv.jp save, with the player's bulbs and marks."""

import re

from akari.encode.board import BULB, DIGITS, MARK, OPEN, UNKNOWN_CLUE, WALL, Board
from akari.encode.formats.parsed import Parsed, board_of_tokens, checked_size, variant_claim
from akari.encode.formats.pzpr_url import check_name
from akari.errors import BadTextError
from akari.limits import MAX_TEXT_LINES, MAX_TEXT_SIDE_CELLS

_SYMBOLS = {".": OPEN, "-": WALL, "#": BULB, "+": MARK} | {digit: digit for digit in DIGITS}
_TOKENS = {symbol: token for token, symbol in _SYMBOLS.items()} | {UNKNOWN_CLUE: "-"}
_HEADER = re.compile(r"pzprv3(\.[0-9]+)?")
HEADER_LINES = 4


def read(text: str) -> Parsed:
    return read_lines(re.split("[/\n]", text, maxsplit=MAX_TEXT_LINES), "pzprv3")


def read_lines(given: list[str], format: str) -> Parsed:
    lines = [line.strip() for line in given if line.strip()]
    starts = [number for number, line in enumerate(lines) if _HEADER.fullmatch(line)]
    if not starts:  # only the rows were copied
        width = len(lines[0].split(maxsplit=MAX_TEXT_SIDE_CELLS)) if lines else 0
        size = checked_size(str(width), str(len(lines)))
        return Parsed(format, [board_of_tokens(lines, size, _SYMBOLS)])
    flags = enumerate(lines[start - 1] if start else "" for start in starts)
    claims = {index: variant_claim(flag) for index, flag in flags if flag.startswith("v:")}
    ends = [*starts[1:], len(lines)]
    boards = [_board(lines[start:end]) for start, end in zip(starts, ends, strict=True)]
    return Parsed(format, boards, claims=claims)


def _board(lines: list[str]) -> Board:
    """What follows the first block of rows (ticked clues, the history) changes no cell."""
    if len(lines) < HEADER_LINES:
        raise BadTextError("The pzprv3 file ends before its size. Save it again.")
    _, name, height, width = lines[:HEADER_LINES]
    check_name(name)
    size = checked_size(width, height)
    return board_of_tokens(lines[HEADER_LINES : HEADER_LINES + size[1]], size, _SYMBOLS)


def write(board: Board) -> str:
    rows = ("".join(f"{_TOKENS[symbol]} " for symbol in row) for row in board.rows)
    return "\n".join(["pzprv3", "lightup", str(board.height), str(board.width), *rows])
