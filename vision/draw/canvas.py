"""A transparent sheet over one board, addressed in cells. It knows no kind of puzzle."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from akari.encode.board import Cell
from akari.vision.draw.glyphs import Glyph
from akari.vision.draw.pen import Colour, Point
from akari.vision.lattice import Lattice
from akari.vision.page import Floats

Mask = NDArray[np.bool_]
Line = tuple[Point, Point]

SHADOW = (30, 42, 85)


class Drawable(Protocol):
    """Anything that `render` can draw: a board of any kind, with what is to be said about it."""

    @property
    def lattice(self) -> Lattice | None: ...

    @property
    def page(self) -> int: ...

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""

    def draw(self, canvas: Canvas) -> None: ...


@dataclass(frozen=True)
class OverReading:
    """What is drawn over a board as read, and so lies where that does."""

    reading: Drawable

    @property
    def lattice(self) -> Lattice | None:
        return self.reading.lattice

    @property
    def page(self) -> int:
        return self.reading.page

    @property
    def shape(self) -> tuple[int, int]:
        return self.reading.shape


class Canvas(ABC):
    """Pictures have a RasterCanvas, and PDFs a VectorCanvas."""

    def __init__(self, shape: tuple[int, int], ground: Floats | None) -> None:
        """`ground` is how bright each cell is in the picture, 0 to 255; None on blank paper."""
        self.rows, self.cols = shape
        self.ground = ground

    @property
    def is_blank(self) -> bool:
        """Whether no picture lies beneath, so that the puzzle itself has to be drawn."""
        return self.ground is None

    @abstractmethod
    def stamp(self, glyph: Glyph, cells: Iterable[Cell]) -> None:
        """Put a glyph in each of the cells."""

    @abstractmethod
    def fill(self, cells: Iterable[Cell], colour: Colour) -> None:
        """Paint whole cells."""

    @abstractmethod
    def line(self, start: Point, stop: Point, colour: Colour, width: float) -> None:
        """A line across or down, between crossings given as (x, y). Its width is in cells."""

    @abstractmethod
    def shadow(self, cells: Iterable[Cell]) -> None:
        """Veil the cells that no bulb lights."""

    @abstractmethod
    def light(self, floor: Mask, glow: Callable[[], Floats], rays: Iterable[Line]) -> None:
        """Show light: on a screen as a glow, and for paper as thin rays.

        The glow is its strength from 0 to 1, at a whole number of samples a cell.
        """
