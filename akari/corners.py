"""`--corners`: the one board that lies where the user says."""

import numpy as np
from numpy.typing import ArrayLike

from akari.decide import decide
from akari.errors import UsageError
from akari.found import Findings, Found
from akari.options import Options
from akari.vision.lattice import Lattice
from akari.vision.page import Page
from akari.vision.read import PageReader

FARTHEST_CORNER = 1.5
"""From the middle of the picture, in its widths and heights: a board may be partly out of it."""


def find_at_corners(page: Page, reader: PageReader, options: Options) -> Findings:
    """The corners single out one board, so the `board` option has nothing left to choose."""
    assert options.corners
    height, width = (side * page.scale for side in page.pixels.shape[:2])
    middle = np.mean(options.corners, axis=0) / (width, height)
    farthest = np.abs(np.array(options.corners) / (width, height) - 0.5).max()
    if np.abs(middle - 0.5).max() > 0.5 or farthest > FARTHEST_CORNER:
        raise UsageError(
            f"The corners lie outside the picture, which is {width:.0f} wide and {height:.0f} high."
        )
    if grid := options.grid:
        lattice = Lattice.from_corners(options.corners, grid.height, grid.width)
        return Findings([Found(grid, page.number, lattice)])
    return read_at(page, options.corners, reader, options)


def read_at(page: Page, corners: ArrayLike, reader: PageReader, options: Options) -> Findings:
    shape = (options.size[1], options.size[0]) if options.size else None
    return decide([reader.read_placed(page, corners, shape)], reader, page.number, options)
