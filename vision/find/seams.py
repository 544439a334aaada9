"""Tell where one lattice runs across boards that stand side by side."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from akari.vision.find.mesh import Patch
from akari.vision.page import Floats

LEAST_GAP = 0.14
"""Cells; heavy lines, folds and curl widen a step by less than this."""
LEAST_SIDE = 5
"""Cells on either side of a seam, which are needed to know the pitch there."""


def blocks(centres: Floats) -> list[tuple[slice, slice]]:
    """The rows and columns of each part between the seams, given the centres of the cells."""
    row_runs, col_runs = _runs(centres.transpose(1, 0, 2)), _runs(centres)
    return [(rows, cols) for rows in row_runs for cols in col_runs]


def islands(patch: Patch) -> list[Patch]:
    """The large pieces of a patch between rows or columns in which no square was found."""
    known = patch.weights > 0
    return [
        patch.cropped(rows, cols).trimmed()
        for rows in _filled(known.max(axis=1))
        for cols in _filled(known.max(axis=0))
        if known[rows, cols].sum() >= LEAST_SIDE
    ]


def unbroken(lines: NDArray[np.bool_]) -> list[slice]:
    """Each run of lines that are all true."""
    edges = np.flatnonzero(np.diff(lines, prepend=False, append=False)).reshape(-1, 2).tolist()
    return [slice(start, stop) for start, stop in edges]


def _filled(lines: NDArray[np.bool_]) -> list[slice]:
    return [run for run in unbroken(lines) if run.stop - run.start >= LEAST_SIDE]


def _runs(centres: Floats) -> list[slice]:
    count = centres.shape[1]
    cuts = []
    if count >= 2 * LEAST_SIDE:
        gaps = _gaps(np.linalg.norm(np.diff(centres, axis=1), axis=2))
        while gaps.max() > LEAST_GAP:
            widest = int(gaps.argmax())
            cuts.append(widest + LEAST_SIDE)
            gaps[max(0, widest + 1 - LEAST_SIDE) : widest + LEAST_SIDE] = 0
    return [slice(start, stop) for start, stop in pairwise([0, *sorted(cuts), count])]


def _gaps(steps: Floats) -> Floats:
    """For each inner line, the extra room around it in most rows, in cells.

    The network spreads a jump over three steps, so those are held against the ones beyond.
    """
    windows = np.lib.stride_tricks.sliding_window_view(steps, 2 * LEAST_SIDE - 1, axis=1)
    pitch = np.maximum(windows[..., 1:3].mean(axis=2), windows[..., 6:8].mean(axis=2))
    extra = windows[..., 3:6].sum(axis=2) / np.maximum(pitch, 1) - 3
    return np.asarray(np.quantile(extra, 0.25, axis=0), np.float32)
