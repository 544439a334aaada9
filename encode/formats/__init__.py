"""Puzzles as text. Every format goes through `read_text` and `write_board`."""

from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module

from akari.encode.board import BULB, MARK, UNKNOWN_CLUE, Board
from akari.encode.formats import grid
from akari.encode.formats.parsed import Parsed, Size
from akari.errors import BadTextError, UsageError

# Format -> its module here, which has `read` and perhaps `write`. Each is imported when it is
# first needed, so that our own grid pays for none of them.
READERS: Mapping[str, str] = {
    "text": "grid",
    "text-dash": "dialects",
    "text-x": "dialects",
    "text-triples": "triples",
    "pzpr-url": "pzpr_url",
    "pzprv3": "pzprv3",
    "pzprv3-url": "pzprv3_url",
    "kanpen-url": "kanpen_url",
    "tatham-id": "tatham_id",
    "tatham-url": "tatham_url",
    "tatham-save": "tatham_save",
    "tatham-ascii": "tatham_ascii",
    "janko": "janko",
    "task": "task",
    "penpa-url": "penpa",
}

# Format -> the symbols that it cannot hold.
WRITERS: Mapping[str, str] = {
    "text": "",
    "pzpr-url": UNKNOWN_CLUE + BULB + MARK,
    "pzprv3": UNKNOWN_CLUE,
    "pzprv3-url": UNKNOWN_CLUE,
    "tatham-id": UNKNOWN_CLUE + BULB + MARK,
    "tatham-url": UNKNOWN_CLUE + BULB + MARK,
    "tatham-save": UNKNOWN_CLUE,
    "penpa-url": "",
}


def read_text(text: str, format: str | None = None, size: Size | None = None) -> Parsed:
    """The boards in a text, at least one, and warnings. Raises BadTextError or TooLargeError.

    Without `format` it is detected. `size` is for a task string, which holds none.
    """
    if format is not None and format not in READERS:
        raise UsageError(f"There is no format {format!r}. Choose from: {', '.join(READERS)}.")
    if format in (None, "text") and grid.is_clean(text, may_be_foreign=format is None):
        with suppress(BadTextError):  # the long way may mend it, and else says what is wrong
            return Parsed("text", grid.read(text))
    from akari.encode.formats.detect import read_any

    return read_any(text, format, size)


def read_boards(text: str, format: str | None = None) -> list[Board]:
    return read_text(text, format).boards


def write_board(board: Board, format: str = "text") -> str:
    """Raises UsageError if the format cannot hold a board of this size. See also `losses`."""
    return str(import_module(f"{__name__}.{READERS[format]}").write(board))


def losses(board: Board, format: str) -> list[str]:
    """Warnings on what of the board the format leaves out."""
    lost = {symbol for symbol in WRITERS[format] if any(symbol in row for row in board.rows)}
    warnings = []
    if UNKNOWN_CLUE in lost:
        warnings.append(f"The format {format} has no ? clue, so each is written as a plain wall.")
    if work := [name for symbol, name in ((BULB, "bulbs"), (MARK, "marks")) if symbol in lost]:
        warnings.append(
            f"The format {format} holds only walls and clues, so the {' and '.join(work)} are "
            "left out. The formats text, pzprv3, pzprv3-url and tatham-save keep them."
        )
    return warnings


def is_puzzle(line: str) -> bool:
    """Whether one line, which might be a file's name, is itself a puzzle."""
    is_json = line.lstrip().startswith("{") and (":" in line or "".join(line.split()) == "{}")
    return is_json or grid.is_one_line_grid(line) or is_link(line)


def is_link(line: str) -> bool:
    """Whether one line is a puzzle link, a game ID or the like."""
    from akari.encode.formats.signs import stands_alone

    return stands_alone(line)
