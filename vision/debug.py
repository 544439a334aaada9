"""Pictures of each stage of reading, for the debug folder."""

from __future__ import annotations

from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

from akari.outputs import write_atomically
from akari.vision.find.mesh import Patch
from akari.vision.find.refine import Grid
from akari.vision.page import Pixels
from akari.vision.reading import Cells, Reading
from akari.vision.straighten import RIM, Pyramid, straighten

GREEN, ORANGE, RED, BLUE = (0, 170, 60), (255, 140, 0), (230, 20, 20), (30, 90, 255)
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

    def proposals(self, pixels: Pixels, patches: list[Patch]) -> None:
        """The proposed cell centres, larger where they are likelier; a colour for each patch."""
        if self.folder:
            picture = pixels.copy()
            for patch, colour in zip(patches, cycle((RED, GREEN, BLUE, ORANGE))):
                reach = np.linalg.norm(patch.pitch, axis=1).min() / 6
                for cell in zip(*np.nonzero(patch.weights), strict=True):
                    centre, radius = patch.centres[cell].round(), reach * patch.weights[cell]
                    cv2.circle(picture, centre.astype(int).tolist(), round(radius), colour, -1)
            self._write("2-proposals", picture)

    def grids(self, pixels: Pixels, boards: list[Grid], grids: list[Grid]) -> None:
        """Boards in green, other grids in orange."""
        if self.folder:
            picture = pixels.copy()
            for some, colour in ((grids, ORANGE), (boards, GREEN)):
                for grid in some:
                    mesh = np.round((grid.lattice.points - 0.5) * 8).astype(np.int32)
                    lines = [np.ascontiguousarray(line) for line in (*mesh, *mesh.swapaxes(0, 1))]
                    cv2.polylines(picture, lines, False, colour, 1, cv2.LINE_AA, 3)
            self._write("3-lattices", picture)

    def cells(self, picture: Pyramid, scale: float, readings: list[Reading[Cells]]) -> None:
        """Each board straightened, with each cell's symbol and, unless certain, its percentage."""
        for number, reading in enumerate(readings if self.folder else [], 1):
            flat = straighten(picture, reading.lattice.scaled(1 / scale).points, CELL_PX)
            symbols, font = reading.cells.labels, cv2.FONT_HERSHEY_SIMPLEX
            for (row, col), value in np.ndenumerate(reading.cells.confidence):
                certain = value > 0.995
                label = symbols[row][col] if certain else f"{symbols[row][col]} {value * 100:.0f}"
                at = (round((col + RIM) * CELL_PX) + 3, round((row + RIM) * CELL_PX) + 14)
                if label != ".":
                    colour = GREEN if certain else RED
                    cv2.putText(flat, label, at, font, 0.45, colour, 1, cv2.LINE_AA)
            self._write(f"4-cells-{number}", flat)
