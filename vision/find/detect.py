"""Find every grid in a picture."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import cv2
import numpy as np

from akari.vision.debug import Notebook
from akari.vision.find.counting import count_cells
from akari.vision.find.mesh import Patch
from akari.vision.find.patches import Neighbourhood
from akari.vision.find.refine import Grid, parts_of, survey
from akari.vision.find.seams import islands
from akari.vision.find.squares import (
    TRACERS,
    Tracer,
    any_edges,
    around_walls,
    dashed_lines,
    find_squares,
)
from akari.vision.kinds import is_board, likeliest_kind
from akari.vision.lattice import Lattice
from akari.vision.page import Floats, Pixels
from akari.vision.straighten import Pyramid

FINEST_PX = 2100
"""The search starts on a copy with no side longer than this."""
COARSEST_PX = 150
STRONG_PATCH = 5
"""Squares; a smaller patch is tried only when the strong ones gave no board."""
LARGE_PATCH = 25
"""Squares; a smaller patch is slow to grow, so it waits for what the second tracer offers."""
WEAK_KEPT = 4
WEAK_FAILURES = 20
MOST_PATCHES = 200
FAILURES = 40
"""Strong patches that may turn out to be no board before the search gives up."""
NO_ROOM_PX = 60
"""A margin that is narrower than this, and than two cells, holds no other board."""
SAME_PITCH = 1.35
"""Ratio of cell areas below which a patch is taken for part of a grid already seen."""


def _cell_area(lattice: Lattice) -> float:
    return cv2.contourArea(lattice.outline) / (lattice.rows * lattice.cols)


def _is_settled(grid: Grid) -> bool:
    """A board so plain that no other lattice in its place is worth trying."""
    fits = grid.edge_confidence > 0.7 and grid.misfit < 0.17
    plain = grid.clarity.mean() > 0.93 and grid.kinds[likeliest_kind(grid).place] > 0.9
    plain = plain and cv2.blur(grid.clarity, (3, 3)).min() > 0.7
    return bool(is_board(grid) and fits and plain and min(grid.clarity.shape) > 2)


def _fills(picture: Pyramid, lattice: Lattice) -> bool:
    corners, size = lattice.corners, np.array([picture.width, picture.height])
    frame = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
    return bool(np.abs(corners - frame).max() < min(NO_ROOM_PX, 2 * min(lattice.cell_sides)))


def _merit(grid: Grid) -> float:
    """Of two grids in one place, the one to keep is the larger, the clearer, the better fitting."""
    area = cv2.contourArea(grid.lattice.outline) * grid.clarity.size**0.25
    fit = (0.3 + grid.edge_confidence) * (1 - grid.misfit) * (1 + is_board(grid))
    return float(area * grid.clarity.mean() ** 6 * fit)


def _mendings(picture: Pyramid, grid: Grid) -> Iterator[Patch]:
    """Fresh starts for a lattice that slipped a line on the way."""
    yield Patch.of(grid.lattice).flattest_part().trimmed()
    corners = grid.lattice.corners
    if cv2.isContourConvex(corners):
        yield Patch.of(Lattice.from_corners(corners, *count_cells(picture, corners)))


@dataclass
class Search:
    picture: Pyramid
    notebook: Notebook
    grids: list[Grid] = field(default_factory=list)
    weak: list[Patch] = field(default_factory=list)
    combed: list[tuple[Neighbourhood, int]] = field(default_factory=list)
    failures: int = 0
    has_board: bool = False
    is_full: bool = False
    """A board leaves no room for another."""
    _seen: list[tuple[Floats, float | None]] = field(default_factory=list)
    """Outlines of the grids so far, with their cell area if another pitch is worth a try."""

    def is_taken(self, centre: Floats, pitch: Floats) -> bool:
        (a, b), (c, d) = pitch.tolist()
        return any(
            (area is None or 1 / SAME_PITCH < (a * d - b * c) / area < SAME_PITCH)
            and cv2.pointPolygonTest(outline, centre.tolist(), False) >= 0
            for outline, area in self._seen
        )

    def _survey(self, patch: Patch) -> Grid | None:
        grid = survey(self.picture, patch)
        settled = grid is not None and _is_settled(grid)
        self.failures += not settled
        if grid is not None:
            self.has_board |= settled
            self.is_full |= settled and _fills(self.picture, grid.lattice)
            self.grids.append(grid)
            self._seen.append((grid.lattice.outline, None if settled else _cell_area(grid.lattice)))
        return grid

    def _is_several(self, patch: Patch) -> bool:
        """Whether the patch jumped blank gaps: each piece then grows into a board of its own."""
        pieces, boards = islands(patch), list[Grid]()
        for piece in pieces if len(pieces) > 1 else ():
            grid = self._survey(piece)
            if not grid or not is_board(grid):
                return False
            if any(_overlap(grid.lattice, other.lattice) for other in boards):
                return False
            boards.append(grid)
        return bool(boards) and min(board.edge_confidence for board in boards) > 0.7

    def attempt(self, patch: Patch) -> None:
        grid = self._survey(patch)
        if grid is not None and is_board(grid) and not _is_settled(grid):
            if self._is_several(patch):
                self.grids = [other for other in self.grids if other is not grid]
                return
            for mended in _mendings(self.picture, grid):
                if (again := self._survey(mended)) and _is_settled(again):
                    return

    def comb(
        self, grey: Pixels, zoom: int, tracers: tuple[Tracer, ...] = TRACERS, rounded: bool = False
    ) -> None:
        """Try the strong patches of one copy of the picture, and put the weak ones by."""
        waiting: list[Patch] = []
        for tracer in tracers:
            if self.is_full or (tracer is around_walls and zoom == 1 and self.has_board):
                break  # Walls alone show as well in the next coarser copy.
            for patch in self._traced(grey, zoom, tracer, rounded):
                if self.failures >= FAILURES:
                    break
                if patch.weights.sum() >= LARGE_PATCH:
                    self.attempt(patch)
                else:
                    (waiting if patch.weights.sum() >= STRONG_PATCH else self.weak).append(patch)
            if tracer is not tracers[0]:
                self._try_each(waiting, FAILURES)
                waiting = []
        self._try_each(waiting, FAILURES)

    def _traced(self, grey: Pixels, zoom: int, tracer: Tracer, rounded: bool) -> Iterator[Patch]:
        lines = tracer(grey)
        for outline, area in self._seen:
            if area is None:
                cv2.fillPoly(lines, [(outline / zoom).astype(np.int32)], [0])
        squares = find_squares(lines, rounded)
        self.notebook.squares(f"{tracer.__name__}-{zoom}{'-rounded' * rounded}", lines, squares)
        if len(squares.centres):
            neighbourhood = Neighbourhood(squares)
            self.combed.append((neighbourhood, zoom))
            yield from self._patches(neighbourhood, zoom, crossed=True)

    def _try_each(self, patches: list[Patch], most_failures: int) -> None:
        for patch in patches:
            centre = patch.centres[patch.weights > 0][0]
            if self.failures < most_failures and not self.is_taken(centre, patch.pitch):
                self.attempt(patch)

    def _patches(self, neighbourhood: Neighbourhood, zoom: int, crossed: bool) -> Iterator[Patch]:
        patches = neighbourhood.patches(lambda c, p: self.is_taken(c * zoom, p * zoom), crossed)
        return (
            patch.scaled(zoom) for patch in islice(patches, MOST_PATCHES if crossed else WEAK_KEPT)
        )

    def try_weak(self) -> None:
        for neighbourhood, zoom in self.combed:
            self.weak += self._patches(neighbourhood, zoom, crossed=False)
        self.weak.sort(key=lambda p: -float(p.weights.sum() * np.linalg.det(p.pitch) ** 0.25))
        self.failures = 0
        self._try_each(self.weak, WEAK_FAILURES)


def _greys(picture: Pyramid, first: int) -> Iterator[tuple[Pixels, int]]:
    grey, zoom = cv2.cvtColor(picture.level(first), cv2.COLOR_RGB2GRAY), 2**first
    while True:
        yield np.asarray(grey, np.uint8), zoom
        if max(grey.shape) < 2 * COARSEST_PX or min(grey.shape) < 32:
            return
        even = grey[: grey.shape[0] // 2 * 2, : grey.shape[1] // 2 * 2]
        grey, zoom = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), zoom * 2


def find_grids(picture: Pyramid, notebook: Notebook) -> list[Grid]:
    """Grids of any kind that do not overlap, the best first."""
    first = max(0, int(np.ceil(np.log2(max(picture.width, picture.height) / FINEST_PX))))
    search = Search(picture, notebook)
    greys = list(_greys(picture, first))
    search.comb(*greys[0])
    solid = search.has_board  # A coarser copy joins the dashes of some boards and misses others.
    for grey, zoom in greys[1:]:
        search.comb(grey, zoom)
    if not solid:
        for grey, zoom in greys:
            search.comb(grey, zoom, (dashed_lines,))
            search.comb(255 - grey, zoom, (dashed_lines,))
    if first and not search.has_board:
        search.comb(*next(_greys(picture, first - 1)))
    if not search.has_board:
        red, _, blue = cv2.split(picture.level(first))  # Grey lines on yellow differ only in hue.
        search.comb(np.asarray(cv2.addWeighted(red, -0.5, blue, 0.5, 128), np.uint8), 2**first)
    if not any(map(is_board, search.grids)):
        search.failures = 0
        search.comb(*greys[0], (any_edges,), rounded=True)
    if not search.has_board:
        search.try_weak()
    kept: list[Grid] = []
    for grid in sorted(search.grids, key=_merit, reverse=True):
        if not any(_overlap(grid.lattice, other.lattice) for other in kept):
            kept.append(grid)
    return [part for grid in kept for part in parts_of(picture, grid)]


def _overlap(a: Lattice, b: Lattice) -> bool:
    hulls = [cv2.convexHull(lattice.outline) for lattice in (a, b)]
    shared, _ = cv2.intersectConvexConvex(hulls[0], hulls[1])
    return bool(shared > 0.25 * min(cv2.contourArea(hull) for hull in hulls))
