"""Part boards that stand so close that one mesh has stretched across the gap between them."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise, product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from akari.vision.find.refine import LEAST_SIDE, Grid, nudge
from akari.vision.lattice import Lattice
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid

LEAST_GAP, STANDS_OUT = 0.13, 8
"""A gap is this many cells wide, and this many times the usual unevenness of its grid's lines."""


def parted(picture: Pyramid, grid: Grid) -> list[Grid]:
    """The parts between the gaps. The network cannot see one, once the mesh has swallowed it."""
    spans = list(product(_spans(grid.centres.swapaxes(0, 1)), _spans(grid.centres)))
    if len(spans) == 1:
        return [grid]
    parts = (nudge(picture, Lattice(grid.lattice.points[span])) for span in spans)
    return [replace(p, edge_confidence=max(p.edge_confidence, grid.edge_confidence)) for p in parts]


def _spans(centres: Floats) -> list[slice]:
    """The crossings of each run of columns that has no gap in it."""
    count, cuts = centres.shape[1], []
    if count >= 2 * LEAST_SIDE:
        steps = np.median(np.linalg.norm(np.diff(centres, axis=1), axis=2), axis=0)
        around = sliding_window_view(np.pad(steps, LEAST_SIDE, "edge"), 2 * LEAST_SIDE + 1)
        extra = around / np.median(around, axis=1, keepdims=True) - 1
        least = max(LEAST_GAP, STANDS_OUT * np.median(np.abs(np.diff(np.log(steps)))))
        # The network spreads a jump over three steps.
        is_gap = extra[:, LEAST_SIDE - 1 : LEAST_SIDE + 2].sum(axis=1) > least
        lines = np.flatnonzero(is_gap & (extra[:, 1:-1].argmax(axis=1) == LEAST_SIDE - 1)) + 1
        cuts = [line for line in lines.tolist() if LEAST_SIDE <= line <= count - LEAST_SIDE]
    return [slice(start, stop + 1) for start, stop in pairwise([0, *cuts, count])]
