"""Puzzles as text. Every format goes through `read_boards` and `write_board`."""

from collections.abc import Callable, Mapping

from encode.board import Board
from encode.errors import UsageError
from encode.formats import grid

READERS: Mapping[str, Callable[[str], list[Board]]] = {"text": grid.read}
WRITERS: Mapping[str, Callable[[Board], str]] = {"text": grid.write}


def read_boards(text: str, format: str | None = None) -> list[Board]:
    """The boards in a text, at least one. Raises BadTextError or TooLargeError."""
    if format is not None and format not in READERS:
        raise UsageError(f"There is no format {format!r}. Choose from: {', '.join(READERS)}.")
    return READERS[format or "text"](text)


def write_board(board: Board, format: str = "text") -> str:
    return WRITERS[format](board)


def is_puzzle(line: str) -> bool:
    """Whether one line, which might be a file's name, is itself a puzzle."""
    return grid.is_one_line_grid(line)
