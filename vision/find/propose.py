"""Propose where grids lie: cell centres from the proposer network, linked into patches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from akari.vision import network
from akari.vision.find import heatmap
from akari.vision.find.heatmap import BLOCK_PX, HEAT_STRIDE_PX, STRIDE_PX, Heatmap
from akari.vision.find.mesh import Patch
from akari.vision.page import Floats, Pixels
from akari.vision.straighten import Pyramid

WHOLE_PX = 240
"""A level whose shorter side is below this is searched whole; a finer one only where called for."""
STEP_LEVELS, DETAILED = 14, 0.13
"""A grid may be too fine to call for the first of those, which is therefore also searched wherever
this share of pixels differ by so many grey levels from the next, both across and down."""
COMPLETE = 0.95
"""The share of a board's rectangle that, once found, leaves nothing there for a finer look."""
LEAST_FINER = 0.1
"""The probability of a finer grid at which the next level is searched there."""
LEAST_HEAT = 0.25
CLEAR, BOARD_CELLS = 0.6, 16
"""So many cells of a puzzle, each so likely, are a board."""
LINK_TOLERANCE = 0.3
"""Cells by which a neighbour may lie off where it is expected."""
TILE_BLOCKS = 48
"""The side of the tiles in which a large level is searched, so that memory stays bounded."""
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


@dataclass(frozen=True)
class Proposal:
    patch: Patch
    puzzle: float
    """The probability that it is a puzzle of a known kind, and not some other grid."""

    @cached_property
    def is_clear(self) -> bool:
        """It is plainly a board, whatever the cell network may make of it."""
        return self.puzzle > CLEAR and int((self.patch.weights > CLEAR).sum()) >= BOARD_CELLS

    @property
    def cell_px(self) -> float:
        return float(np.linalg.norm(self.patch.pitch, axis=1).min())


@dataclass(frozen=True)
class Proposals:
    patches: list[Proposal]
    """The strongest first."""
    least_cell_px: float
    """Of the boards in sight; 0 if there is one whose cells are too small to propose."""


def propose(picture: Pyramid) -> Proposals:
    """Every patch of grid on every level of the pyramid, from coarse to fine."""
    shorter = min(picture.width, picture.height)
    proposals: list[Proposal] = []
    finer = np.ones((1, 1), np.float32)
    for halvings in range(max(0, int(np.log2(shorter / (2 * BLOCK_PX)))), -1, -1):
        zoom, side = 2**halvings, shorter >> halvings
        if WHOLE_PX <= side < 2 * WHOLE_PX:
            detail = _detail(picture.level(halvings), finer.shape)
            finer = np.maximum(finer, _unexplained(detail, proposals, 2 * zoom))
        wanted = None if side < WHOLE_PX else finer > LEAST_FINER
        if wanted is not None and not wanted.any():
            break
        heat = _search(picture.level(halvings), wanted)
        proposals += _link(heat, zoom)
        finer = _unexplained(heat.finer, proposals, zoom)
    proposals.sort(key=lambda one: -float(one.patch.weights.sum()) * (0.1 + one.puzzle))
    pitches = [one.cell_px for one in proposals if one.is_clear]
    too_fine = cv2.blur(finer, (3, 3)).max() > CLEAR
    return Proposals(proposals, 0 if too_fine else min(pitches, default=np.inf))


def _detail(level: Pixels, shape: tuple[int, ...]) -> Floats:
    """For so many rows and columns of blocks, a call for a look at those with fine detail."""
    grey = cv2.cvtColor(level, cv2.COLOR_RGB2GRAY)
    below, right = (max(0, n * BLOCK_PX + 1 - px) for n, px in zip(shape, grey.shape, strict=True))
    grey = cv2.copyMakeBorder(grey, 0, below, 0, right, cv2.BORDER_REPLICATE)
    steps = (cv2.absdiff(grey[:-1, :-1], beside) for beside in (grey[1:, :-1], grey[:-1, 1:]))
    down, across = (
        cv2.resize((step > STEP_LEVELS).astype(np.float32), shape[::-1], None, 0, 0, cv2.INTER_AREA)
        for step in steps
    )
    return np.asarray((np.minimum(down, across) > DETAILED) * CLEAR, np.float32)


def _unexplained(finer: Floats, proposals: list[Proposal], zoom: int) -> Floats:
    """A level's calls for a finer look, less those on a board that is already complete."""
    for one in proposals:
        known = one.patch.weights > 0
        if one.is_clear and known.mean() >= COMPLETE:
            hull = cv2.convexHull((one.patch.centres[known] / (zoom * STRIDE_PX)).astype(np.int32))
            rim = max(3, round(one.cell_px / (zoom * STRIDE_PX)))
            cv2.polylines(cv2.fillConvexPoly(finer, hull, 0), [hull], True, 0, rim)
    return finer


def _search(pixels: Pixels, wanted: NDArray[np.bool_] | None) -> Heatmap:
    """The heat map of a level: all of it, or only around the wanted blocks."""
    rows, cols = (-(-side // BLOCK_PX) for side in pixels.shape[:2])
    per = BLOCK_PX // STRIDE_PX
    logits = np.full((rows * per, cols * per, heatmap.CHANNELS), -20, np.float32)
    boxes = [(0, 0, cols, rows)]
    if wanted is not None:
        wider = cv2.dilate(wanted[:rows, :cols].astype(np.uint8), np.ones((3, 3), np.uint8))
        boxes = cv2.connectedComponentsWithStats(wider)[2][1:, :4].tolist()
    for x, y, width, height in boxes:
        spans = network.tiles(height, TILE_BLOCKS), network.tiles(width, TILE_BLOCKS)
        for (top, bottom), (left, right) in product(*spans):
            core = np.array([y + top, y + bottom, x + left, x + right])
            outer = np.maximum(core + np.array([-1, 1, -1, 1]), 0)
            tile = Heatmap.of(pixels[_area(outer * BLOCK_PX)]).logits
            logits[_area(core * per)] = tile[_area((core - outer[[0, 0, 2, 2]]) * per)]
    return Heatmap(logits)


def _area(bounds: NDArray[np.int64]) -> tuple[slice, slice]:
    return slice(*bounds[:2]), slice(*bounds[2:])


def _neighbours(points: Floats, steps: Floats) -> list[list[int]]:
    """For each point, the one that lies a step away in each of four ways, or -1."""
    origin = points.min(axis=0)
    x, y = ((points - origin) / HEAT_STRIDE_PX).round().astype(int).T
    empty, index = np.ones((y.max() + 1, x.max() + 1), np.uint8), np.arange(len(points))
    empty[y, x] = 0
    nearest = cv2.distanceTransformWithLabels(
        empty, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )[1]
    owners = np.zeros(len(points) + 1, int)
    owners[nearest[y, x]] = index
    expected = points[:, None] + np.concatenate([steps, -steps], axis=1)
    at = ((expected - origin) / HEAT_STRIDE_PX).round().astype(int).clip(0, (x.max(), y.max()))
    others = owners[nearest[at[..., 1], at[..., 0]]]
    off = np.abs((points[others] - expected) @ np.linalg.inv(steps + 1e-3 * np.eye(2))).max(axis=2)
    return list(np.where((off < LINK_TOLERANCE) & (others != index[:, None]), others, -1).tolist())


def _link(heat: Heatmap, zoom: int) -> Iterator[Proposal]:
    """Number the cells outwards from the likeliest, along links that both ends agree on."""
    points, likelihoods = heat.peaks(LEAST_HEAT)
    if not len(points):
        return
    steps, puzzle = heat.at(points)
    neighbours, taken = _neighbours(points, steps), set[int]()
    for seed in np.argsort(-likelihoods).tolist():
        if seed in taken:
            continue
        ways = np.concatenate([steps[seed], -steps[seed]])
        right = int(ways[:, 0].argmax())
        taken.add(seed)
        reached = [(seed, 0, 0, right)]  # A point, its cell, and which of its ways leads right.
        for point, row, col, turn in reached:
            for way, (down, across) in enumerate(STEPS):
                other = neighbours[point][(way + turn) % 4]
                if other >= 0 and other not in taken and point in neighbours[other]:
                    taken.add(other)
                    back = neighbours[other].index(point)
                    reached.append((other, row + down, col + across, (back - way + 2) % 4))
        if len(reached) >= len(STEPS):
            members, rows, cols, _ = np.array(reached[::-1]).T
            pitch = np.roll(ways, -right, axis=0)[:2]
            patch = Patch.of_cells(rows, cols, points[members], likelihoods[members], pitch)
            yield Proposal(patch.scaled(zoom), float(puzzle[members].mean()))
