"""Lay a canvas on a picture through the lattice, so that it follows perspective and curl."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

import cv2
import numpy as np

from akari.vision.draw.canvas import Drawable
from akari.vision.draw.raster_canvas import RasterCanvas, blend
from akari.vision.lattice import Lattice, crossings
from akari.vision.page import Floats, Pixels

Area = tuple[slice, slice]

SMALL_CELL_PX = 32  # a smaller cell is drawn at twice its size, or sampling would blur it
LARGEST_CELL_PX = 640
# With cells and a picture this large, the drawing is warped at half size: a quarter of the work,
# and still as sharp as a photo is.
LARGE_CELL_PX, LARGE_PIXELS = 96, 6_000_000
CANVAS_PIXELS = 16_000_000
TILE_PX = 768  # warped at a time, which bounds memory on any picture
KNOT_PX = 8  # the way back to the board is solved this far apart, and interpolated between
CURL_ROUNDS = 8
# Where a cell's own colour is sampled: clear of its edges, and of what is drawn in its middle.
GROUND_SPOTS = [
    spot for spot in itertools.product((0.16, 0.5, 0.84), repeat=2) if spot != (0.5,) * 2
]


def draw_on(pixels: Pixels, drawing: Drawable, lattice: Lattice) -> None:
    """Draw into the pixels. The lattice is in their units."""
    is_large = min(lattice.cell_sides) >= LARGE_CELL_PX and pixels.size >= 3 * LARGE_PIXELS
    step = 2 if is_large else 1
    canvas = RasterCanvas(
        drawing.shape, _canvas_side(lattice.scaled(1 / step)), ground(pixels, lattice)
    )
    drawing.draw(canvas)
    # OpenCV warps four channels more than twice as fast as three.
    layers = [cv2.cvtColor(layer, cv2.COLOR_RGB2RGBA) for layer in (canvas.keep, canvas.add)]
    clear = [layer[0, 0].tolist() for layer in layers]
    for row, col, part in lattice.parts:
        ys = _span(canvas, row, row + part.rows, lattice.rows)
        xs = _span(canvas, col, col + part.cols, lattice.cols)
        origin = np.array([col, row]) * canvas.side + canvas.margin - (xs.start, ys.start) - 0.5
        for area in _tiles(*extent(pixels, part)):
            source, tile = _canvas_positions(part, canvas.side, origin, area, step), pixels[area]
            shown = zip(layers, clear, strict=True)
            blend(tile, *(_warped(it[ys, xs], rim, source, step, tile.shape) for it, rim in shown))


def _span(canvas: RasterCanvas, start: int, stop: int, count: int) -> slice:
    """The canvas's pixels for some of `count` rows or columns, and the margin where they end."""
    first, last = (canvas.margin + line * canvas.side for line in (start, stop))
    return slice(first if start else 0, last if stop < count else None)


def _tiles(rows: slice, cols: slice) -> Iterator[Area]:
    for top in range(rows.start, rows.stop, TILE_PX):
        for left in range(cols.start, cols.stop, TILE_PX):
            yield np.s_[top : min(top + TILE_PX, rows.stop), left : min(left + TILE_PX, cols.stop)]


def _warped(
    layer: np.ndarray, clear: list[int], source: Floats, step: int, shape: tuple[int, ...]
) -> Pixels:
    """A layer as a tile shows it, and `clear` beyond the layer."""
    patch = cv2.remap(layer, source, None, cv2.INTER_LINEAR, None, cv2.BORDER_CONSTANT, clear)
    patch = cv2.cvtColor(patch, cv2.COLOR_RGBA2RGB)
    if step > 1:
        patch = cv2.resize(patch, None, fx=step, fy=step)
    return np.asarray(patch[KNOT_PX:, KNOT_PX:][: shape[0], : shape[1]], np.uint8)


def extent(pixels: Pixels, lattice: Lattice) -> Area:
    """The part of the picture that a drawing can touch."""
    reach = max(lattice.cell_sides) / 2
    size = pixels.shape[1::-1]
    left, top = (lattice.outline.min(axis=0) - reach).clip(0, size).astype(int).tolist()
    right, bottom = (lattice.outline.max(axis=0) + reach + 1).clip(0, size).astype(int).tolist()
    return np.s_[top:bottom, left:right]


def _canvas_side(lattice: Lattice) -> int:
    side = max(lattice.cell_sides)
    side = 2 * side if side < SMALL_CELL_PX else max(1.2 * side, 2 * SMALL_CELL_PX)
    room = math.sqrt(CANVAS_PIXELS / (lattice.rows * lattice.cols))
    return max(8, round(min(side, LARGEST_CELL_PX, room)))


def ground(pixels: Pixels, lattice: Lattice) -> Floats:
    """How bright each cell's background is."""
    spots = crossings(lattice.rows - 1, lattice.cols - 1)[:, :, None] + np.array(GROUND_SPOTS)
    places = lattice.at(spots.reshape(lattice.rows, -1, 2))
    xy = places.astype(int).clip(0, np.subtract(pixels.shape[1::-1], 1))
    grey = cv2.cvtColor(pixels[xy[..., 1], xy[..., 0]], cv2.COLOR_RGB2GRAY)
    return np.asarray(np.median(grey.reshape(lattice.rows, lattice.cols, -1), axis=2), np.float32)


def _canvas_positions(lattice: Lattice, side: int, origin: Floats, area: Area, step: int) -> Floats:
    """The place on the canvas of every `step`th pixel of the area, and of a knot round it."""
    ys, xs = (
        np.arange(span.start - KNOT_PX / 2, span.stop + 1.5 * KNOT_PX, KNOT_PX) for span in area
    )
    knots = _board_positions(lattice, np.stack(np.meshgrid(xs, ys), -1).astype(np.float32))
    places, zoom = knots * side + origin.astype(np.float32), KNOT_PX // step
    return np.asarray(cv2.resize(places, None, fx=zoom, fy=zoom), np.float32)


def _board_positions(lattice: Lattice, points: Floats) -> Floats:
    """The mesh backwards: undo the perspective exactly, then the curl by successive guesses."""
    flat = crossings(lattice.rows, lattice.cols)
    view = cv2.getPerspectiveTransform(lattice.corners, Lattice(flat).corners)
    view = view / (view[2] @ (*lattice.corners.mean(axis=0), 1))

    def flattened(xy: Floats) -> Floats:
        mapped = cv2.transform(xy, view)
        # Past the horizon the sign would flip, and bring far pixels back onto the board.
        return np.asarray(mapped[..., :2] / np.maximum(mapped[..., 2:], 1e-3), np.float32)

    curl = flattened(lattice.points) - flat
    target = guess = flattened(points).clip(-1000, 1000)
    for _ in range(CURL_ROUNDS):
        # Short steps, which settle even where a cell is twice as wide as the rest.
        guess = guess + np.float32(0.7) * (target - _sample(curl, guess) - guess)
    return guess


def _sample(image: np.ndarray, positions: Floats) -> np.ndarray:
    return cv2.remap(image, positions, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload, no-any-return, unused-ignore]
