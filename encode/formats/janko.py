"""The puzzle text of a page of janko.at, alone or with the page around it."""

import re

from akari.encode.board import DIGITS, OPEN, WALL, Board
from akari.encode.formats.parsed import Parsed, board_of_tokens, checked_size
from akari.errors import BadTextError

_SYMBOLS = {"-": OPEN, "x": WALL} | {digit: digit for digit in DIGITS}
_SECTION = re.compile(r"\[?(begin|problem|solution|moves|end)\]?")
_SCRIPT_TAG = re.compile("</?script[^<>]{0,200}>")

Sections = dict[str, list[str]]


def read(text: str) -> Parsed:
    puzzles: list[Sections] = [{}]
    lines: list[str] = []
    for line in map(str.strip, _SCRIPT_TAG.sub("\n", text).split("\n")):
        if section := _SECTION.fullmatch(line):
            if section[1] == "begin":
                puzzles.append({})
            lines = puzzles[-1][section[1]] = []
        elif line:
            lines.append(line)
    boards = [_board(sections) for sections in puzzles if "problem" in sections]
    if not boards:
        raise BadTextError("The janko text has no `problem` line. Copy it from `begin` to `end`.")
    return Parsed("janko", boards)


def _board(sections: Sections) -> Board:
    """The stored solution is not the player's work, so it is left out."""
    pairs = (line.split(maxsplit=1) for line in sections.get("begin", []))
    facts = {pair[0]: pair[-1] for pair in pairs}
    width, height = (facts.get(side, facts.get("size")) for side in ("cols", "rows"))
    if width is None or height is None:
        raise BadTextError("The janko text needs `size`, or `rows` and `cols`, after `begin`.")
    return board_of_tokens(sections["problem"], checked_size(width, height), _SYMBOLS)
