"""Pack a drawing into a link that Penpa+ opens for solving, with the player's work if any."""

import base64
import json
import zlib
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

from akari.encode.board import Cell
from akari.encode.formats.penpa_link import BORDER_CELLS, Layer

SITE = "https://swaroopg92.github.io/penpa-edit/"
CELL_PX = 44
_STOPPED_CLOCK = "00:00:00:00:0"
# Penpa+ expects a key for each of its tools, whether or not that drew anything.
_EMPTY_LAYER: dict[str, Any] = {
    **{tool: {} for tool in ("surface", "number", "numberS", "symbol", "line", "lineE", "wall")},
    **{tool: {} for tool in ("cage", "deletelineE")},
    **{tool: [] for tool in ("thermo", "nobulbthermo", "arrows", "direction", "squareframe")},
    **{tool: [] for tool in ("polygon", "killercages")},
    **{f"command_{history}": {"__a": []} for history in ("undo", "redo", "replay")},
}


@dataclass(frozen=True)
class PenpaBoard:
    width: int
    height: int
    tool: str
    """The one that the player starts with."""
    tool_mode: tuple[str, int]
    dashed: bool = False
    title: str = ""
    rules: str = ""

    def centre(self, cell: Cell) -> int:
        """The index of the point in the cell's middle."""
        return (cell[0] + BORDER_CELLS) * (self.width + 2 * BORDER_CELLS) + cell[1] + BORDER_CELLS

    def corner(self, cell: Cell) -> int:
        """The index of the point at the cell's bottom right."""
        return self._points + self.centre(cell)

    def link(self, printed: Layer, played: Layer) -> str:
        grid = ["2" if self.dashed else "1", "2", "1"]
        cells = map(self.centre, product(range(self.height), range(self.width)))
        places = _json([after - before for before, after in pairwise([0, *cells])])
        puzzle = _json({**_EMPTY_LAYER, **printed})
        if any(played.values()):  # Only the kind of link that Clone makes holds this layer.
            tools = _json(
                {"grid": grid, "pu_a": {"edit_mode": self.tool, self.tool: self.tool_mode}}
            )
            lines = [tools, puzzle, _json({**_EMPTY_LAYER, **played}), places, "", _STOPPED_CLOCK]
            return f"{SITE}#m=edit&p={self._packed(lines)}&l=solvedup"
        tools = "~".join(map(_json, (grid, self.tool, self.tool_mode)))
        return f"{SITE}#m=solve&p={self._packed([tools, puzzle, '', places])}"

    @property
    def _points(self) -> int:
        return (self.width + 2 * BORDER_CELLS) * (self.height + 2 * BORDER_CELLS)

    def _packed(self, lines: list[str]) -> str:
        # Blocks of points: centres, corners, then the middles of lower sides and of right sides.
        block = {(1, 1): 0, (0, 0): 1, (1, 0): 2, (0, 1): 3}[self.width % 2, self.height % 2]
        middle = self.centre(((self.height - 1) // 2, (self.width - 1) // 2)) + block * self._points
        canvas = [CELL_PX * (side + 1) for side in (self.width, self.height)]
        header = ["square", self.width, self.height, CELL_PX, 0, 1, 1, *canvas, middle, middle]
        header += [0, 0, 0, 0, f"Title: {self.title}", "Author: ", ""]
        header += [self.rules.replace(",", "%2C"), "OFF", "false"]
        text = "\n".join([",".join(map(str, header)), "[0,0,0,0]", *lines]).replace("z", "zZ")
        return base64.b64encode(zlib.compress(text.encode(), 9, -zlib.MAX_WBITS)).decode()


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
