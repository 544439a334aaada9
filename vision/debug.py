"""Pictures of each stage of reading, for `--debug DIR`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from akari.outputs import write_atomically
from akari.vision.find.squares import Squares
from akari.vision.lattice import Lattice
from akari.vision.page import Floats, Pixels
from akari.vision.straighten import RIM, Pyramid, straighten

if TYPE_CHECKING:
    from akari.vision.find.refine import Grid

GREEN, ORANGE, RED = (0, 170, 60), (255, 140, 0), (230, 20, 20)
CELL_PX = 48


class Notebook:
    """Draws and writes nothing when it has no folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    def _write(self, name: str, pixels: Pixels) -> None:
        assert self.folder
        picture = cv2.imencode(".png", pixels[..., ::-1])[1].tobytes()
        write_atomically(self.folder / f"{name}.png", picture)

    def page(self, pixels: Pixels) -> None:
        if self.folder:
            self._write("1-page", pixels)

    def squares(self, name: str, lines: Pixels, squares: Squares) -> None:
        if self.folder:
            picture = np.dstack([255 - lines] * 3)
            corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
            for quad in squares.centres[:, None] + corners @ squares.sides:
                cv2.polylines(picture, [quad.astype(np.int32)], True, GREEN, 2)
            self._write(f"2-squares-{name}", picture)

    def grids(self, pixels: Pixels, boards: list[Grid], others: list[Grid]) -> None:
        """Boards in green, other grids in orange."""
        if self.folder:
            picture = pixels.copy()
            for grids, colour in ((others, ORANGE), (boards, GREEN)):
                for grid in grids:
                    mesh = np.round((grid.lattice.points - 0.5) * 8).astype(np.int32)
                    lines = [np.ascontiguousarray(line) for line in (*mesh, *mesh.swapaxes(0, 1))]
                    cv2.polylines(picture, lines, False, colour, 1, cv2.LINE_AA, 3)
            self._write("3-lattices", picture)

    def cells(
        self,
        number: int,
        picture: Pyramid,
        lattice: Lattice,
        symbols: list[list[str]],
        confidence: Floats,
    ) -> None:
        """The straightened board, with each cell's symbol and, unless certain, its percentage."""
        if not self.folder:
            return
        flat = straighten(picture, lattice.points, CELL_PX)
        for (row, col), value in np.ndenumerate(confidence):
            certain = value > 0.995
            label = symbols[row][col] if certain else f"{symbols[row][col]} {value * 100:.0f}"
            at = (round((col + RIM) * CELL_PX) + 3, round((row + RIM) * CELL_PX) + 14)
            if label != ".":
                cv2.putText(
                    flat,
                    label,
                    at,
                    cv2.FONT_HERSHEY_SIMPLEX,
                    0.45,
                    GREEN if certain else RED,
                    1,
                    cv2.LINE_AA,
                )
        self._write(f"4-cells-{number}", flat)
