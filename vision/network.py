"""Run a shipped network: on one input, or over every cell of a lattice."""

from __future__ import annotations

import threading
from functools import cache
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from akari.vision.lattice import Lattice
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid, normalise, straighten

MODELS = Path(__file__).with_name("models")
TILE = 28
"""Cells; a wider lattice is read in tiles, since attention costs the square of the cells."""
OVERLAP = 2
"""Cells of context that a tile borrows from its neighbours."""

_lock = threading.Lock()  # A Net is not thread-safe.


@cache
def _load(name: str) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every non-ASCII path.
    return cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8))


def tiles(count: int, longest: int = TILE) -> list[tuple[int, int]]:
    """The start and stop of the fewest even spans that cover `count` cells."""
    spans = -(-count // longest)
    return list(pairwise(round(count * k / spans) for k in range(spans + 1)))


def in_blocks(board: Floats) -> Floats:
    """A network's input: the picture, bordered with zeros, as 12 planes of 2x2 pixel blocks.

    OpenCV convolves 12 planes in far less time than 3 planes of four times the area.
    """
    bordered = cv2.copyMakeBorder(board, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    height, width = bordered.shape[0] // 2, bordered.shape[1] // 2
    blocks = bordered.reshape(height, 2, width, 6).transpose(1, 3, 0, 2)
    return np.ascontiguousarray(blocks, np.float32).reshape(12, height, width)


def forward(name: str, blocks: Floats) -> Floats:
    """The raw outputs of the model `name` for one input, with the channels last."""
    with _lock:
        network = _load(name)
        network.setInput(blocks[None])
        return np.array(network.forward()[0].transpose(1, 2, 0), np.float32, order="C")


def run(name: str, picture: Pyramid, lattice: Lattice, cell_px: int) -> Floats:
    """The raw outputs of the model `name`, as (rows, cols, channels)."""
    bands = []
    for top, bottom in tiles(lattice.rows):
        band = []
        for left, right in tiles(lattice.cols):
            row, col = max(0, top - OVERLAP), max(0, left - OVERLAP)
            mesh = lattice.points[row : bottom + OVERLAP + 1, col : right + OVERLAP + 1]
            cells = forward(name, in_blocks(normalise(straighten(picture, mesh, cell_px))))
            band.append(cells[top - row : bottom - row, left - col : right - col])
        bands.append(np.concatenate(band, axis=1))
    return np.asarray(np.concatenate(bands), np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True), np.float32)
