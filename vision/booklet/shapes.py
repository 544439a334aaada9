"""What a page is made of. x runs right and y down; a grey runs from 0 (black) to 255 (white)."""

from dataclasses import dataclass, replace
from typing import Literal, Self

Point = tuple[float, float]

BLACK, WHITE = 0, 255


@dataclass(frozen=True)
class Frame:
    """Where a board's own units, which are cells, lie on the page."""

    left: float
    top: float
    cell: float

    def point(self, point: Point) -> Point:
        return self.left + point[0] * self.cell, self.top + point[1] * self.cell


@dataclass(frozen=True)
class Line:
    """With square ends, so that two meet in a clean corner."""

    start: Point
    end: Point
    width: float
    grey: int = BLACK

    def placed(self, frame: Frame) -> Self:
        start, end = frame.point(self.start), frame.point(self.end)
        return replace(self, start=start, end=end, width=self.width * frame.cell)


@dataclass(frozen=True)
class Polygon:
    corners: tuple[Point, ...]
    grey: int = BLACK

    def placed(self, frame: Frame) -> Self:
        return replace(self, corners=tuple(map(frame.point, self.corners)))


@dataclass(frozen=True)
class Ring:
    centre: Point
    radius: float
    width: float

    def placed(self, frame: Frame) -> Self:
        radius, width = self.radius * frame.cell, self.width * frame.cell
        return replace(self, centre=frame.point(self.centre), radius=radius, width=width)


@dataclass(frozen=True)
class Text:
    """One line. `at` is on its baseline."""

    words: str
    at: Point
    size: float
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    grey: int = BLACK

    def placed(self, frame: Frame) -> Self:
        return replace(self, at=frame.point(self.at), size=self.size * frame.cell)


Shape = Line | Polygon | Ring | Text


@dataclass(frozen=True)
class Figure:
    """A board, drawn in cells from its top left corner."""

    width: int
    height: int
    shapes: tuple[Shape, ...]


@dataclass(frozen=True)
class Pages:
    """A whole booklet, in points."""

    title: str
    size: Point
    shapes: list[list[Shape]]
    """Those of each page."""
    bookmarks: dict[int, str]
    """The sections, by the index of their first page."""
