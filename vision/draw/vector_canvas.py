"""Draw in a PDF's own operators. Each glyph is stored once in a file, however often it shows."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import ArrayLike
from pikepdf import Array, Dictionary, Name, Object, Pdf

from akari.encode.board import Cell
from akari.vision.draw.canvas import SHADOW, Canvas, Line, Mask
from akari.vision.draw.glyphs import Glyph
from akari.vision.draw.pen import BOLD, Colour, Point
from akari.vision.lattice import Lattice
from akari.vision.page import Floats

GLYPH_SIDE_PX = 120  # glyphs choose their detail as for a cell of 1 cm at 300 dpi
STRAIGHT_CELLS = 0.01  # a line leaves out the points that bend it by less than this
RAY_COLOUR = (255, 196, 0)
RAY_CELLS = 0.2
RAY_OPACITY = 0.25  # plain alpha, since printers and viewers differ on blend modes
SHADOW_OPACITY = 0.18  # lighter than on a screen, to spare ink
CAP_HEIGHT = 0.71  # this and the widths are Helvetica's, in font sizes
DIGIT_WIDTH = 0.556
WIDTHS = {"!": 0.333, "?": 0.611}


def operator(name: str, operands: ArrayLike) -> str:
    """A line of a content stream. PDF has no exponents."""
    numbers = (f"{value:.4f}".rstrip("0").rstrip(".") for value in np.ravel(operands).tolist())
    return " ".join([*numbers, name])


def form(pdf: Pdf, operators: Iterable[str], box: ArrayLike, resources: Dictionary) -> Object:
    """A drawing that a page or an annotation can show."""
    return pdf.make_stream(
        "\n".join(operators).encode("latin-1"),
        Type=Name.XObject,
        Subtype=Name.Form,
        BBox=Array(np.ravel(box).tolist()),
        Resources=resources,
    )


class GlyphStore:
    """The glyphs that one PDF holds."""

    def __init__(self, pdf: Pdf) -> None:
        self.pdf = pdf
        self._forms: dict[Glyph, tuple[str, Object]] = {}

    def get(self, glyph: Glyph) -> tuple[str, Object]:
        """Its name and its form."""
        if glyph not in self._forms:
            pen = VectorPen()
            glyph(pen)
            drawn = form(self.pdf, pen.operators, (-0.6, -0.6, 0.6, 0.6), pen.resources)
            self._forms[glyph] = f"/G{len(self._forms)}", drawn
        return self._forms[glyph]


class VectorPen:
    """A Pen."""

    side = GLYPH_SIDE_PX

    def __init__(self) -> None:
        self.operators = ["1 J 1 j"]
        self.resources = Dictionary(Font=Dictionary(), Shading=Dictionary())

    def fill(self, points: ArrayLike, colour: Colour) -> None:
        self.operators += [_paint("rg", colour), *_path(points), "f"]

    def stroke(self, points: ArrayLike, colour: Colour, width: float, closed: bool = False) -> None:
        style = [_paint("RG", colour), operator("w", width)]
        self.operators += [*style, *_path(points), "s" if closed else "S"]

    def shade(
        self, points: ArrayLike, centre: Point, stops: Sequence[tuple[float, Colour]]
    ) -> None:
        radii, colours = zip(*stops, strict=True)
        steps = [
            Dictionary(FunctionType=2, Domain=[0, 1], N=1, C0=_shares(inner), C1=_shares(outer))
            for inner, outer in pairwise(colours)
        ]
        reach = [radii[0], radii[-1]]
        name = f"/S{len(self.resources.Shading)}"
        self.resources.Shading[name] = Dictionary(
            ShadingType=3,
            ColorSpace=Name.DeviceRGB,
            Coords=[*centre, radii[0], *centre, radii[-1]],
            Domain=reach,
            Extend=[True, True],
            Function=Dictionary(
                FunctionType=3,
                Domain=reach,
                Functions=steps,
                Bounds=list(radii[1:-1]),
                Encode=[0, 1] * len(steps),
            ),
        )
        self.operators += ["q", *_path(points), f"W n {name} sh Q"]

    def write(
        self, text: str, centre: Point, size: float, colour: Colour, weight: float = BOLD
    ) -> None:
        font = "/Helvetica-Bold" if weight >= BOLD else "/Helvetica"  # every viewer has these
        self.resources.Font[font] = Dictionary(
            Type=Name.Font, Subtype=Name.Type1, BaseFont=Name(font)
        )
        width = sum(WIDTHS.get(character, DIGIT_WIDTH) for character in text)
        start = centre[0] - width * size / 2, centre[1] + CAP_HEIGHT * size / 2
        place = operator("Tm", (size, 0, 0, -size, *start))
        self.operators += [
            _paint("rg", colour),
            f"BT {font} 1 Tf {place} <{text.encode('ascii').hex()}> Tj ET",
        ]


class VectorCanvas(Canvas):
    """It draws in the lattice's units, through the lattice, so it follows a skewed scan."""

    def __init__(self, glyphs: GlyphStore, lattice: Lattice, ground: Floats | None = None) -> None:
        super().__init__((lattice.rows, lattice.cols), ground)
        self._glyphs = glyphs
        self._lattice = lattice
        self._side = min(lattice.cell_sides)
        # A page may leave any style set, so the drawing starts from its own.
        self._operators = ["[] 0 d 1 j /Solid gs"]
        self._resources = Dictionary(
            XObject=Dictionary(),
            ExtGState=Dictionary(
                Solid=Dictionary(CA=1, ca=1),
                Ray=Dictionary(CA=RAY_OPACITY),
                Shadow=Dictionary(ca=SHADOW_OPACITY),
            ),
        )
        outline = lattice.outline
        self.box = np.array(
            [outline.min(axis=0) - self._side / 4, outline.max(axis=0) + self._side / 4]
        )

    def stamp(self, glyph: Glyph, cells: Iterable[Cell]) -> None:
        if not len(corners := self._corners(cells)):
            return
        name, self._resources.XObject[name] = self._glyphs.get(glyph)
        top_left, top_right, bottom_right, bottom_left = corners.transpose(1, 0, 2)
        across = (top_right - top_left + bottom_right - bottom_left) / 2
        down = (bottom_left - top_left + bottom_right - top_right) / 2
        for matrix in np.hstack([across, down, corners.mean(axis=1)]).round(2):
            self._operators.append(f"q {operator('cm', matrix)} {name} Do Q")

    def fill(self, cells: Iterable[Cell], colour: Colour) -> None:
        # One path, since viewers show a seam between two that touch.
        if paths := [" ".join(_path(corners.round(2))) for corners in self._corners(cells)]:
            self._operators += [_paint("rg", colour), *paths, "f"]

    def line(self, start: Point, stop: Point, colour: Colour, width: float) -> None:
        style = [_paint("RG", colour), operator("w 2 J", width * self._side)]
        self._operators += [*style, *self._along(start, stop), "S"]

    def shadow(self, cells: Iterable[Cell]) -> None:
        self._operators.append("q /Shadow gs")
        self.fill(cells, SHADOW)
        self._operators.append("Q")

    def light(self, floor: Mask, glow: Callable[[], Floats], rays: Iterable[Line]) -> None:
        if paths := [step for start, stop in rays for step in self._along(start, stop)]:
            style = [_paint("RG", RAY_COLOUR), operator("w 1 J", RAY_CELLS * self._side)]
            self._operators += ["q /Ray gs", *style, *paths, "S Q"]

    def finish(self) -> Object:
        """All that was drawn, as a form."""
        return form(self._glyphs.pdf, self._operators, self.box, self._resources)

    def _corners(self, cells: Iterable[Cell]) -> Floats:
        """Those of each cell, clockwise from the top left."""
        row, col = np.array(sorted(cells), int).reshape(-1, 2).T
        return np.asarray(self._lattice.quads[row, col])

    def _along(self, start: Point, stop: Point) -> list[str]:
        points = self._lattice.at(np.linspace(start, stop, math.ceil(math.dist(start, stop)) + 1))
        return _path(cv2.approxPolyDP(points, STRAIGHT_CELLS * self._side, False).round(2))


def _path(points: ArrayLike) -> list[str]:
    first, *rest = np.reshape(points, (-1, 2)).astype(float).round(3)
    return [operator("m", first), *(operator("l", point) for point in rest)]


def _shares(colour: Colour) -> list[float]:
    return [round(level / 255, 3) for level in colour]


def _paint(name: str, colour: Colour) -> str:
    return operator(name, _shares(colour))
