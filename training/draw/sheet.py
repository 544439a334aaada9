"""A flat sheet of paper or screen with one grid on it, and the truth about that grid."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np
from PIL import Image, ImageDraw

from akari.vision.lattice import crossings
from akari.vision.outputs import Place
from akari.vision.page import Floats
from training.draw.colours import WHITE, Colour

Box = tuple[float, float, float, float]
FAR = 12
"""Cells; further than any margin."""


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
    firm: bool = False
    """Nothing on it is faint, so a scan in pure black and white keeps all that it says."""
    patterned: bool = False
    """Its walls bear a bold pattern, behind their clues."""
    open_side: int | None = None
    """The board goes on unseen beyond the left (0), top, right or bottom of this grid."""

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

    def beside(self, side: int, gap: float, depth: float, overhang: float = FAR) -> Box:
        """A strip along the left (0), top, right or bottom side of the grid."""
        w, h = self.cols, self.rows
        return [
            (-gap - depth, -overhang, -gap, h + overhang),
            (-overhang, -gap - depth, w + overhang, -gap),
            (w + gap, -overhang, w + gap + depth, h + overhang),
            (-overhang, h + gap, w + overhang, h + gap + depth),
        ][side]

    def extended(self, side: int, lines: int) -> Sheet:
        """The same image, with so many more lines of the grid on that side; or fewer."""
        x, y = -lines * (side == 0), -lines * (side == 1)
        rows, cols = self.rows + lines * (side % 2), self.cols + lines * (1 - side % 2)
        return replace(
            self,
            origin_px=self.px(x, y),
            rows=rows,
            cols=cols,
            grid=[row[x : x + cols] for row in self.grid[y : y + rows]],
            neighbours=[(a - x, b - y, c - x, d - y) for a, b, c, d in self.neighbours],
        )

    def colour_at(self, x: float, y: float) -> Colour:
        left, top = self.px(x, y)
        red, green, blue = self.image.crop((left, top, left + 1, top + 1)).tobytes()
        return red, green, blue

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
