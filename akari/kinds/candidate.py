"""A grid of a picture as a board of any kind, with the reasons for doubt that its framing gives."""

from dataclasses import dataclass, replace
from typing import Any, get_args

from akari.confidence import THRESHOLDS
from akari.results.board import BoardResult, Reason, Side, placed
from akari.vision.reading import Reading

SURE_KIND = 0.8
SURE_CELL_PX = 10
PROPER_PARTS = 0.08
"""The share of parts of published puzzles with one solution, which so tells against a cover."""
MOSTLY_DOUBTFUL = 0.25
"""The share of doubtful cells past which a grid is more likely no board than a poor one."""


@dataclass(frozen=True, eq=False)
class Candidate:
    board: BoardResult
    partial: bool
    """The edge of the picture cuts it off, or seems to."""
    convincing: bool
    """False for what may be a logo or a keypad: reported only for want of anything better."""
    proper: bool = False
    """It is known to have exactly one solution, perhaps by its corrections."""


def looks_right(reading: Reading[Any]) -> bool:
    """The network plainly takes it for its kind, whatever its cells turn out to hold."""
    return reading.kind_confidence > SURE_KIND


def is_whole(reading: Reading[Any]) -> bool:
    framing = reading.framing
    return framing.flat and not framing.beside and max(framing.open_sides) < THRESHOLDS.whole


def framed(
    board: BoardResult, reading: Reading[Any], *, odd: bool, hidden: bool, proper: bool = False
) -> BoardResult:
    """The board in its place. It is `odd` if it lacks what every puzzle of its kind has."""
    framing = reading.framing
    chances = zip(get_args(Side), framing.open_sides, strict=True)
    prior = PROPER_PARTS if proper and not framing.cut else 1
    open_sides = [s for s, p in chances if p * prior / (p * prior + 1 - p) > THRESHOLDS.open_side]
    fits = framing.misfit <= THRESHOLDS.misfit and framing.astray <= THRESHOLDS.astray
    holds: dict[Reason, bool] = {
        "cut": framing.cut or bool(open_sides),
        "edge": not open_sides and framing.edge_confidence < THRESHOLDS.edge,
        "fit": not open_sides and not fits,
        "small": framing.cell_px < SURE_CELL_PX,
        "kind": odd or not looks_right(reading),
        "hidden": hidden,
    }
    reasons = [reason for reason in holds if holds[reason]]
    board = replace(board, unsure=reasons, open_sides=open_sides, whole=is_whole(reading))
    return placed(board, reading.lattice)
