"""Plain Akari from and to text and JSON."""

from collections.abc import Mapping
from typing import Any

from akari.encode.board import Board
from akari.encode.formats import losses, read_boards, read_text, write_board
from akari.errors import BadTextError
from akari.found import Findings, Found
from akari.kinds.answer import Answer
from akari.options import Options


def find_in_text(text: str, options: Options) -> Findings:
    parsed = read_text(text, options.format, options.size)
    if options.corners or (options.size and parsed.format != "task"):
        parsed.warnings.append("The corners and size are ignored: they are for pictures.")
    return Findings([Found(board) for board in parsed.boards], parsed.warnings)


def from_json(fields: Mapping[str, Any], options: Options) -> Found[Board]:
    board = _board(fields, "grid")
    pictured = _board(fields, "pictured") if fields.get("pictured") else None
    if pictured and (pictured.height, pictured.width) != (board.height, board.width):
        pictured = None
    return Found(board, pictured=pictured)


def _board(fields: Mapping[str, Any], name: str) -> Board:
    rows = [fields[name]] if isinstance(fields[name], str) else fields[name]
    if isinstance(rows, list | tuple) and all(isinstance(row, str) and row for row in rows):
        boards = read_boards("\n".join(rows), "text")
        if len(boards) == 1 and boards[0].height >= len(rows):  # no row may pass for a title
            return boards[0]
    raise BadTextError(f'"{name}" must be the rows of one board, such as ["1..", "..#"].')


def write(answer: Answer, format: str) -> tuple[str, list[str]]:
    board: Board = answer.solution or answer.found.puzzle
    return write_board(board, format), losses(board, format)
