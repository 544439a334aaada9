"""What deciding on a board of any kind gives, and the reasons for doubt that all kinds share.

Solving proves little: a tenth of misread boards still have exactly one solution. So `sure` rests
on the pixels, and the solver only raises the bar where the reading makes no proper puzzle.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from akari.encode.board import Cell, cell_name
from akari.found import Found
from akari.results import Doubt
from akari.vision.reading import Reading

DECIDING_SECONDS = 3.0
"""The most that the solver may spend on each question about a reading."""
SURE_EDGE = 0.8
SURE_KIND = 0.8
SURE_MISFIT = 0.2
SURE_CELL_PX = 10
MOSTLY_DOUBTFUL = 0.25
"""The share of doubtful cells past which a grid is more likely no board than a poor one."""


@dataclass(frozen=True)
class Decision:
    found: Found[Any]
    """It is sure unless it has advice."""
    partial: bool
    """The picture shows only a part of the board, or seems to."""
    proper: bool | None
    """It has exactly one solution; None if that was not asked."""
    convincing: bool
    """False for what may be a logo or a keypad: reported only for want of anything better."""
    warnings: Sequence[str] = ()


def doubt(cell: Cell, read: str, other: str, confidence: float) -> Doubt:
    return Doubt(cell_name(cell), read, other, round(float(confidence), 2))


def advice_on(reading: Reading[Any], partial: bool, doubtful: bool, hidden: bool) -> list[str]:
    """Why a reading is unsure, and what to try; nothing if it is sure."""
    framing = reading.framing
    whole = not partial
    reasons = {
        "The board runs off the picture, or may: get the whole grid in, with a margin.": (
            partial or framing.lopsided
        ),
        "It is not clear where the grid ends: check its size, or place its corners.": (
            whole and framing.edge_confidence < SURE_EDGE
        ),
        "The grid's lines could not be followed closely: lay the page flat.": (
            whole and framing.misfit > SURE_MISFIT
        ),
        "The cells are very small: move closer, or zoom in.": framing.cell_px < SURE_CELL_PX,
        "This may be another kind of puzzle.": reading.kind_confidence < SURE_KIND,
        "Some cells are hidden or strange: avoid glare, and keep the grid clear.": hidden,
        "Some cells are hard to make out: zoom in or move closer, and avoid blur and glare.": (
            doubtful and not hidden
        ),
    }
    return [sentence for sentence, holds in reasons.items() if holds]
