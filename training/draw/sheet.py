"""A flat sheet of paper or screen with one grid on it, and the truth about that grid."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from PIL import Image, ImageDraw

from akari.vision.lattice import crossings
from akari.vision.outputs import Place
from akari.vision.page import Floats
from training.draw.colours import WHITE, Colour

Box = tuple[float, float, float, float]


@dataclass
class Sheet:
    """Positions are in cells from the grid's top left corner, unless their name says px."""

    image: Image.Image
    origin_px: tuple[int, int]
    cell_px: tuple[int, int]
    rows: int
    cols: int
    paper: bool
    ground: Colour = WHITE
    place: Place = Place.AKARI
    grid: list[str] = field(default_factory=list)
    neighbours: list[Box] = field(default_factory=list)
    """Where other grids lie beside this one."""
    by_hand: bool = False
    """The board itself is drawn by hand, not printed."""
    ruled: bool = False
    """The paper's own squares or dots are the size of the cells."""

    @classmethod
    def blank(
        cls, rows: int, cols: int, cell_px: tuple[int, int], margins: Box, paper: bool
    ) -> Sheet:
        """Margins are left, top, right, bottom; a negative one cuts the grid."""
        left, top, right, bottom = margins
        width, height = cell_px
        size = (round((left + cols + right) * width), round((top + rows + bottom) * height))
        origin = (round(left * width), round(top * height))
        return cls(Image.new("RGB", size, WHITE), origin, cell_px, rows, cols, paper)

    @property
    def unit_px(self) -> int:
        return min(self.cell_px)

    @property
    def mesh(self) -> Floats:
        return np.asarray(self.to_px(crossings(self.rows, self.cols)), np.float32)

    def to_px(self, points: Floats) -> Floats:
        return np.asarray(points * self.cell_px + self.origin_px, np.float32)

    def px(self, x: float, y: float) -> tuple[int, int]:
        return (
            round(self.origin_px[0] + x * self.cell_px[0]),
            round(self.origin_px[1] + y * self.cell_px[1]),
        )

    def box_px(self, box: Box) -> tuple[int, int, int, int]:
        left, top = self.px(box[0], box[1])
        right, bottom = self.px(box[2], box[3])
        return left, top, max(left + 1, right), max(top + 1, bottom)

    def fill(self, box: Box, colour: Colour) -> None:
        self.image.paste(colour, self.box_px(box))

    def outline(self, box: Box, colour: Colour, width: float, radius: float = 0) -> None:
        width_px = max(1, round(width * self.unit_px))
        round_box(self.image, self.box_px(box), radius * self.unit_px, None, colour, width_px)

    def stamp(self, x: float, y: float, sprite: Image.Image, colour: Colour | None = None) -> None:
        """Centre an RGBA sprite, or a mask in `colour`, on x, y."""
        at = self.px(
            x - sprite.width / 2 / self.cell_px[0], y - sprite.height / 2 / self.cell_px[1]
        )
        self.image.paste(sprite if colour is None else colour, at, sprite)

    def cells(self, symbols: str | None = None) -> list[tuple[int, int]]:
        return [
            (row, col)
            for row in range(self.rows)
            for col in range(self.cols)
            if symbols is None or self.grid[row][col] in symbols
        ]


def round_box(
    image: Image.Image,
    box_px: Box,
    radius_px: float,
    fill: Colour | None,
    edge: Colour,
    edge_px: int,
) -> None:
    """Pillow raises when the corners of a nearly square box meet, so they are kept apart."""
    left, top, right, bottom = (round(side) for side in box_px)
    radius_px = max(0, min(radius_px, min(right - left, bottom - top) / 2 - 1))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((left, top, right, bottom), radius_px, fill, edge, edge_px)


def mask_of(alpha: Floats) -> Image.Image:
    return Image.fromarray((np.clip(alpha, 0, 1) * 255).astype(np.uint8))
