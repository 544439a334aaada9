"""Find every grid in a picture: refine each proposal that no good grid already explains."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from akari.vision.find.mesh import Patch
from akari.vision.find.propose import Proposal
from akari.vision.find.refine import GOOD, Grid, Prediction, refine
from akari.vision.find.rivals import best_of_rivals
from akari.vision.find.seams import parted
from akari.vision.outputs import Place
from akari.vision.straighten import Pyramid

HOPELESS, HOPELESS_TRIES = 0.1, 3
"""Hardly any board is proposed as so unlikely a puzzle. A few are tried, for want of a good one."""
LEAST_CELLS = 5
"""Nor is one proposed with fewer cells, each counted by its likelihood."""
MOST_FAILURES = 8
"""The strongest proposals come first, so after this many failures the unclear ones are noise."""
SEED_CELLS = 12
"""What is left of a patch that ran across several grids is tried in pieces of this side."""


@dataclass(frozen=True)
class Detection:
    grids: list[Grid]
    """They do not overlap. The best comes first."""
    missed: bool
    """Something is plainly a board, but no grid explains it."""


def detect(picture: Pyramid, proposals: Sequence[Proposal], any_kind: bool = False) -> Detection:
    """`any_kind` is as for `refine`."""
    found: list[Grid] = []
    hopeless = [proposal for proposal in proposals if proposal.puzzle < HOPELESS]
    failures = 0
    for proposal in [p for p in proposals if p.puzzle >= HOPELESS] + hopeless[:HOPELESS_TRIES]:
        is_noise = proposal.puzzle < HOPELESS or proposal.patch.weights.sum() < LEAST_CELLS
        if is_noise and any(grid.is_good_puzzle for grid in found):
            continue
        # A clear board may lie on a grid that is no puzzle, such as a tablecloth.
        known = [g for g in found if g.quality > GOOD and (g.puzzle > 0.5 or not proposal.is_clear)]
        rest = _without(proposal.patch, known)
        whole = rest.weights.sum() > proposal.patch.weights.sum() / 2
        seed = rest.trimmed() if whole and _block(rest, 2) else _seed(rest)
        while seed and (failures < MOST_FAILURES or proposal.is_clear):
            grid = refine(picture, seed, found, any_kind)
            grids = [best_of_rivals(picture, p) for p in parted(picture, grid)] if grid else []
            left = _without(rest, grids)
            found += grids
            failures += all(one.quality < GOOD / 2 for one in grids)
            if left.weights.sum() == rest.weights.sum():
                break
            rest, seed = left, _seed(left)
    kept: list[Grid] = []
    for grid in sorted(found, key=_merit, reverse=True):
        if not any(map(grid.overlaps, kept)) and not any(one.lies_on(grid) for one in found):
            kept.append(grid)
    return Detection(kept, any(_is_missed(picture, proposal, kept) for proposal in proposals))


def _merit(grid: Grid) -> float:
    """Of two grids in one place, the one to keep is the larger and the better."""
    return cv2.contourArea(grid.lattice.outline) * (grid.quality + 0.1) ** 2


def _is_missed(picture: Pyramid, proposal: Proposal, grids: list[Grid]) -> bool:
    """Both networks must see a board there: the proposer alone also marks squared paper."""
    if not proposal.is_clear:
        return False
    rest = replace(proposal, patch=_without(proposal.patch, grids))
    if not rest.is_clear or not (seed := _seed(rest.patch)):
        return False
    places = Prediction.at(picture, seed.lattice()).places
    harmless = places[..., Place.OUTSIDE] + places[..., Place.OTHER]
    return bool(np.average(harmless, weights=seed.weights) < 0.5)


def _without(patch: Patch, grids: list[Grid]) -> Patch:
    """The patch, with the centres that lie on those grids forgotten."""
    weights = patch.weights.copy()
    for grid in grids:
        outline = grid.lattice.outline
        near = (patch.centres > outline.min(axis=0)) & (patch.centres < outline.max(axis=0))
        cells = near.all(axis=2) & (weights > 0)
        sides = [cv2.pointPolygonTest(outline, at, False) for at in patch.centres[cells].tolist()]
        weights[cells] *= np.less(sides, 0)
    return replace(patch, weights=weights)


def _block(patch: Patch, side: int) -> list[int]:
    """The top left cell of the first square of known cells with that side; empty if none."""
    known, square = (patch.weights > 0).astype(np.uint8), np.ones((side, side), np.uint8)
    full = cv2.erode(known, square, anchor=(0, 0), borderType=cv2.BORDER_CONSTANT, borderValue=[0])
    return list(np.argwhere(full)[:1].ravel().tolist())


def _seed(patch: Patch) -> Patch | None:
    if not (corner := _block(patch, 3)):
        return None
    rows, cols = (slice(start, start + SEED_CELLS) for start in corner)
    return patch.cropped(rows, cols).trimmed()
