"""A game ID as a link to Simon Tatham's page, or to the Android app."""

import re

from akari.encode.board import Board
from akari.encode.formats import tatham_id
from akari.encode.formats.parsed import Parsed
from akari.errors import BadTextError

PREFIX = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/lightup.html#"
_ID = re.compile(r"(?:lightup\.html(?:\?[^#]{0,999})?#|^sgtpuzzles:lightup:)(.+)")


def read(link: str) -> Parsed:
    match = _ID.search(link)
    if not match:
        raise BadTextError(
            "The link holds no Light Up puzzle, and links are never fetched. "
            "On the Light Up page, copy the link 'by game ID'."
        )
    return Parsed("tatham-url", tatham_id.read(match[1]).boards)


def write(board: Board) -> str:
    return PREFIX + tatham_id.write(board)
