"""Save files of Simon Tatham's Light Up: the puzzle, and the moves that the player made."""

import re
from collections.abc import Iterator

from akari.encode.board import BULB, MARK, OPEN, Board, Cell
from akari.encode.formats import tatham_id
from akari.encode.formats.parsed import Parsed, whole_number
from akari.errors import BadTextError, TooLargeError
from akari.limits import MAX_TEXT_CELLS

SIGNATURE = "Simon Tatham's Portable Puzzle Collection"
GAME = "Light Up"
KEY_CHARACTERS = 8

Record = tuple[str, str]

_STEPS = ("MOVE", "SOLVE", "RESTART")
_NEEDED = ("GAME", "CPARAMS", "DESC", "STATEPOS")
_RECORD = re.compile(r"^[ \t]*([A-Z]+) *:([0-9]{1,9}):(.*)", re.MULTILINE)
_TOGGLE = re.compile("([LI])([0-9]{1,9}),([0-9]{1,9})")
_TOGGLED = {"L": BULB, "I": MARK}


def read(text: str) -> Parsed:
    games: list[list[Record]] = [[]]
    for key, value in _records(text):
        if key == "SAVEFILE" and games[-1]:
            games.append([])
        games[-1].append((key, value))
    boards, cells = [], 0
    for records in games:
        boards.append(_position(records))
        cells += boards[-1].width * boards[-1].height
        if cells > MAX_TEXT_CELLS:
            raise TooLargeError(f"The games are over the limit of {MAX_TEXT_CELLS:,} cells in all.")
    return Parsed("tatham-save", boards)


def _records(text: str) -> Iterator[Record]:
    for match in _RECORD.finditer(text):
        key, value = match[1], match[3].rstrip()
        if key in _NEEDED + _STEPS and len(value) != int(match[2]):
            raise _damaged(f"its {key} line is not as long as it says")
        yield key, value


def _position(records: list[Record]) -> Board:
    fields = dict(records)
    if fields.get("GAME", GAME) != GAME:
        raise BadTextError(f"This is a saved game of {fields['GAME']!r:.30}, not of {GAME}.")
    if missing := [key for key in _NEEDED if key not in fields]:
        raise _damaged(f"it has no {missing[0]} line")
    # PARAMS is for the next game, and may have another size.
    board = tatham_id.described(fields["DESC"], tatham_id.size_in(fields["CPARAMS"]))
    steps = [record for record in records if record[0] in _STEPS]
    taken = whole_number(fields["STATEPOS"], "STATEPOS") - 1  # later steps were undone
    if not 0 <= taken <= len(steps):
        raise _damaged("moves are missing")
    work: dict[Cell, str] = {}
    for key, value in steps[:taken]:
        if key == "RESTART":
            work.clear()
        else:
            _play(value, board, work)
    return board.with_cells(work)


def _play(step: str, board: Board, work: dict[Cell, str]) -> None:
    for item in (match.group() for match in re.finditer("[^;]+", step)):
        if item == "S":  # it only records that Solve was used
            continue
        toggle = _TOGGLE.fullmatch(item)
        if not toggle or not board.is_open(cell := (int(toggle[3]), int(toggle[2]))):
            raise _damaged(f"the move {item!r:.30} is not on an open cell")
        symbol = _TOGGLED[toggle[1]]
        work[cell] = OPEN if work.get(cell) == symbol else symbol


def _damaged(cause: str) -> BadTextError:
    return BadTextError(f"The save file is cut short or damaged: {cause}. Save the game again.")


def write(board: Board) -> str:
    size, description = tatham_id.write(board).split(":")
    moves = [
        ("MOVE", f"{letter}{col},{row}")
        for letter, symbol in _TOGGLED.items()
        for row, col in board.find(symbol)
    ]
    states = str(len(moves) + 1)
    records = [("SAVEFILE", SIGNATURE), ("VERSION", "1"), ("GAME", GAME)]
    records += [("PARAMS", size), ("CPARAMS", size), ("DESC", description)]
    records += [("NSTATES", states), ("STATEPOS", states), *moves]
    return "\n".join(f"{key:{KEY_CHARACTERS}}:{len(value)}:{value}" for key, value in records)
