"""A pzprv3 file as a link: its lines, each percent-encoded, joined by slashes."""

from urllib.parse import quote, unquote

from akari.encode.board import Board
from akari.encode.formats import pzprv3
from akari.encode.formats.parsed import Parsed
from akari.encode.formats.pzpr_url import query_of
from akari.limits import MAX_TEXT_LINES

PREFIX = "https://puzz.link/p?"


def read(link: str) -> Parsed:
    lines = query_of(link).partition("&")[0].split("/", MAX_TEXT_LINES)
    return pzprv3.read_lines([unquote(line) for line in lines], "pzprv3-url")


def write(board: Board) -> str:
    return PREFIX + "".join(f"{quote(line)}/" for line in pzprv3.write(board).splitlines())
