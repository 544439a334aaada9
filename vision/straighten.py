"""Cut a board out of its picture along the mesh, so that every cell is the same square."""

from __future__ import annotations

import cv2
import numpy as np
from cv2.typing import MatLike

from akari.vision.lattice import Lattice, crossings
from akari.vision.page import Floats, Pixels

RIM = 1 / 3
"""How far the straightened picture reaches past the mesh, in cells."""
OVERSAMPLE_ABOVE = 1.2
"""Shrinking by more than this would drop thin strokes, unless sampled twice as finely first."""
EVEN = 0.015
"""Cells; a mesh this close to evenly spaced, as a screenshot's is, takes a much faster warp."""
LEAST_CONTRAST = 6.0
"""Grey levels; a flatter picture is not stretched further, since that would only show noise."""


class Pyramid:
    """A picture at full, half, quarter... size; each is made when first asked for."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]
        self.height, self.width = pixels.shape[:2]
        step = max(1, max(self.height, self.width) // 32)
        self.mean_colour = tuple(pixels[::step, ::step].mean(axis=(0, 1)).tolist())

    def level(self, halvings: int) -> Pixels:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            height, width = max(1, last.shape[0] // 2), max(1, last.shape[1] // 2)
            even = last[: 2 * height, : 2 * width]
            half = cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
            self._levels.append(np.asarray(half, np.uint8))
        return self._levels[halvings]


def straighten(picture: Pyramid, mesh: Floats, cell_px: int) -> Pixels:
    """The cells of `mesh` and a rim around them, at `cell_px` pixels a cell."""
    sides = [np.linalg.norm(np.diff(mesh, axis=a), axis=2).mean() for a in (0, 1)]
    shrink = float(np.sqrt(sides[0] * sides[1])) / cell_px
    halvings = max(0, int(np.log2(max(shrink, 1e-3) / OVERSAMPLE_ABOVE)))
    fine = 2 if shrink > OVERSAMPLE_ABOVE else 1
    mesh = mesh / np.float32(2**halvings) - np.float32(0.5)
    flat = _sampled(picture.level(halvings), mesh, cell_px * fine, picture.mean_colour)
    if fine > 1:
        flat = cv2.resize(flat, None, fx=1 / fine, fy=1 / fine, interpolation=cv2.INTER_AREA)
    return np.asarray(flat, np.uint8)


def _sampled(pixels: Pixels, mesh: Floats, cell_px: int, beyond: tuple[float, ...]) -> MatLike:
    cells = crossings(mesh.shape[0] - 1, mesh.shape[1] - 1).reshape(-1, 2)
    rim, points = round(RIM * cell_px), mesh.reshape(-1, 2)
    targets = np.column_stack([cells * cell_px + rim - 0.5, np.ones(len(cells))])
    view = np.linalg.lstsq(targets, points)[0]
    tolerance = EVEN * cell_px * np.linalg.norm(view[:2], axis=1).min()
    if np.abs(targets @ view - points).max() < tolerance:
        width, height = (cells[-1] * cell_px + 2 * rim).astype(int).tolist()
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(pixels, view.T, (width, height), flags=flags, borderValue=beyond)
    places = dense_map(mesh, cell_px)
    return cv2.remap(pixels, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_CONSTANT, beyond)


def straighten_board(picture: Pyramid, lattice: Lattice, cell_px: int) -> Pixels:
    """As `straighten`, with the halves on either side of a gutter closed up."""
    flats = [straighten(picture, part.points, cell_px) for _, _, part in lattice.parts]
    if not lattice.gutter:
        return flats[0]
    rim, axis = round(RIM * cell_px), lattice.gutter.axis
    first, second = (flat.swapaxes(0, axis) for flat in flats)
    return np.ascontiguousarray(np.concatenate([first[:-rim], second[rim:]]).swapaxes(0, axis))


def straighten_bare(picture: Pyramid, mesh: Floats, cell_px: int) -> Pixels:
    """The cells of `mesh` without the rim."""
    rim = round(RIM * cell_px)
    return straighten(picture, mesh, cell_px)[rim:-rim, rim:-rim]


def dense_map(mesh: Floats, cell_px: int) -> Floats:
    """Where each pixel of the straightened picture lies, interpolated between the crossings."""
    wider = np.pad(mesh, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    dense = cv2.resize(wider, None, fx=cell_px, fy=cell_px, interpolation=cv2.INTER_LINEAR)
    cut = cell_px * 3 // 2 - round(RIM * cell_px)
    return np.asarray(dense[cut:-cut, cut:-cut], np.float32)


def normalise(flat: Pixels) -> Floats:
    """Zero mean and unit contrast, keeping colours, so that dim and bright pictures look alike."""
    means, spreads = cv2.meanStdDev(flat)
    mean = float(means.mean())
    spread = max(float(np.sqrt((spreads**2).mean() + means.var())), LEAST_CONTRAST)
    levels = ((np.arange(256) - mean) / spread).astype(np.float32)
    return np.asarray(cv2.LUT(flat, levels), np.float32)
