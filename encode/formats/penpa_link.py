"""Unpack a Penpa+ link into its drawing. Penpa+ knows no rules, and neither does this module."""

import base64
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from akari.encode.board import Cell
from akari.encode.formats.parsed import checked_size
from akari.errors import BadTextError, TooLargeError
from akari.limits import MAX_INFLATED_MEGABYTES

Layer = Mapping[str, Any]
"""By tool, such as `surface` or `number`: what it drew, most often by point index."""

BORDER_CELLS = 2  # the indexes count these unseen cells on every side
MAX_INFLATED_BYTES = MAX_INFLATED_MEGABYTES * 1024 * 1024

_HEADER, _PUZZLE, _PLAYER, _CELLS, _TAGS = 0, 3, 4, 5, 17  # lines
_HISTORY = "command_"
_TURN = slice(4, 7)  # fields of the header: the rotation and two mirror signs
_TITLE, _RULES = 15, 18
_ESCAPES = {"%2C": ",", "%2D": " ", "%2E": "&", "%2F": "="}  # Penpa+'s own, in those two fields
_WORDS = {
    "9": "qa", "Q": "pu_q", "A": "pu_a", "G": "grid", "M": "edit_mode", "S": "surface",
    "L": "line", "E": "lineE", "W": "wall", "C": "cage", "N": "number", "Y": "symbol",
    "P": "special", "B": "board", "R": "command_redo", "U": "command_undo",
    "8": "command_replay", "1": "numberS", "F": "freeline", "2": "freelineE", "T": "thermo",
    "3": "arrows", "D": "direction", "0": "squareframe", "5": "polygon", "4": "deletelineE",
    "6": "killercages", "7": "nobulbthermo", "_": "__a",
}  # fmt: skip
_CODES = {"zZ": "z", "zO": "null"} | {f"z{code}": f'"{word}"' for code, word in _WORDS.items()}


@dataclass(frozen=True)
class PenpaDrawing:
    """A rectangular board, and what is drawn on and around it."""

    width: int
    height: int
    puzzle: Layer
    player: Layer
    """Empty in a link that was shared for solving."""
    tags: tuple[str, ...]
    title: str
    rules: str
    """Like the title, the setter's own words: on one line, and empty if there are none."""
    warnings: tuple[str, ...]
    stride: int
    """The number of indexes in a row."""
    points: int
    """The number of indexes of cells. Further blocks of this size are corners and edges."""
    origin: int
    """The index of the board's top left cell."""

    def place(self, index: int) -> Cell:
        """The cell that a point belongs to, from the board's top left. It may be off the board."""
        row, col = divmod(index % self.points, self.stride)
        return row - self.origin // self.stride, col - self.origin % self.stride

    def cell(self, key: str) -> Cell | None:
        """The cell of the board whose centre has this index, if there is one."""
        if not re.fullmatch("[0-9]{1,9}", key) or int(key) >= self.points:
            return None
        row, col = self.place(int(key))
        return (row, col) if 0 <= row < self.height and 0 <= col < self.width else None


def drawn_in_cells(
    drawing: PenpaDrawing, layer: Layer, tool: str, left_out: set[str]
) -> Iterator[tuple[Cell, Any]]:
    """What the tool drew in the board's cells. Anything else is noted in `left_out`."""
    for key, value in drawn_with(layer, tool).items():
        if cell := drawing.cell(key):
            yield cell, value
        else:
            left_out.add("things outside the cells")


def other_tools(drawing: PenpaDrawing, read: tuple[str, ...]) -> set[str]:
    """In words, what the puzzle holds beyond the tools that are `read`."""
    return {
        f"what the tool {tool!r:.30} drew"
        for tool, drawn in drawing.puzzle.items()
        if drawn and tool not in read and not tool.startswith(_HISTORY)
    }


def warning_on(left_out: set[str]) -> str:
    return f"The Penpa+ drawing may have other rules. Left out: {', '.join(sorted(left_out))}."


def drawn_with(layer: Layer, tool: str) -> Mapping[str, Any]:
    drawn = layer.get(tool) or {}
    if not isinstance(drawn, dict):
        raise damaged()
    return drawn


def payload_of(link: str) -> str:
    """The value of `p`. A form decoder would turn each + of its base64 into a space."""
    match = re.search("(?:^|[#?&])p=([^&]+)", link)
    if not match:
        raise BadTextError(
            "The Penpa+ link holds no puzzle, and links are never fetched. "
            "In Penpa+, choose Share and copy the long link."
        )
    return unquote(match[1])


def decode(link: str) -> PenpaDrawing:
    text = _inflated(payload_of(link))
    lines = re.sub("z.", lambda code: _CODES.get(code[0], code[0]), text).split("\n", _TAGS + 1)
    header = lines[_HEADER].split(",")
    if header[0][:1].isdigit():
        raise BadTextError("The Penpa+ link has an old layout. Open it, and share it again.")
    if len(lines) <= _CELLS or len(header) < _TURN.stop:
        raise damaged()
    if header[0] not in ("square", "sudoku"):
        raise BadTextError(f"The Penpa+ grid is {header[0]!r:.30}. Only square grids can be read.")
    stride, rows = (side + 2 * BORDER_CELLS for side in checked_size(*header[1:3]))
    origin, width, height = _rectangle(_json(lines[_CELLS], list), stride, stride * rows)
    tags = _json(lines[_TAGS], list) if len(lines) > _TAGS else []
    turned = "The Penpa+ drawing is rotated or mirrored. It is read as it was before that."
    return PenpaDrawing(
        width,
        height,
        puzzle=_json(lines[_PUZZLE], dict),
        player=_json(lines[_PLAYER], dict),
        tags=tuple(_plain(tag) for tag in tags if isinstance(tag, str)),
        title=_words(header, _TITLE).removeprefix("Title:").strip(),
        rules=_words(header, _rules_field(header)),
        warnings=() if header[_TURN] == ["0", "1", "1"] else (turned,),
        stride=stride,
        points=stride * rows,
        origin=origin,
    )


def _rules_field(header: list[str]) -> int:
    """Commas in the source, which comes before, are not escaped. A switch follows the rules."""
    switches = (at for at in range(_RULES + 1, len(header)) if header[at] in ("ON", "OFF"))
    return next(switches, _RULES + 1) - 1


def _words(header: list[str], field: int) -> str:
    return _plain(
        re.sub("%2[C-F]", lambda code: _ESCAPES[code[0]], "".join(header[field : field + 1]))
    )


def _plain(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _inflated(payload: str) -> str:
    payload = payload.rstrip(".=")
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        packed = base64.b64decode(payload + "=" * (-len(payload) % 4), validate=True)
        data = inflater.decompress(packed, MAX_INFLATED_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged() from None
    if len(data) > MAX_INFLATED_BYTES:
        raise TooLargeError(
            f"The Penpa+ link unpacks to more than the limit of {MAX_INFLATED_MEGABYTES} MB."
        )
    if not inflater.eof:
        raise damaged()
    return data.decode(errors="replace")


def _json(line: str, kind: type) -> Any:
    try:
        value = json.loads(line.strip() or "null")
    except (ValueError, RecursionError):
        raise damaged() from None
    if value is not None and not isinstance(value, kind):
        raise damaged()
    return value or kind()


def _rectangle(steps: list[Any], stride: int, points: int) -> tuple[int, int, int]:
    """The first index, width and height of the cells, each given as a step from the last."""
    if not steps or not all(isinstance(step, int) and abs(step) < points for step in steps):
        raise damaged()
    indexes = set(accumulate(steps))
    if min(indexes) < 0 or max(indexes) >= points:
        raise damaged()
    rows, cols = {index // stride for index in indexes}, {index % stride for index in indexes}
    width, height = checked_size(str(max(cols) - min(cols) + 1), str(max(rows) - min(rows) + 1))
    if len(indexes) != width * height:
        raise BadTextError("The Penpa+ board has holes. Only a whole rectangle can be read.")
    return min(indexes), width, height


def damaged() -> BadTextError:
    return BadTextError("The Penpa+ link is cut short or damaged. Copy the whole link again.")
