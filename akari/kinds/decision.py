"""What deciding on a board of any kind gives, and the reasons for doubt that all kinds share.

Solving proves little: a tenth of misread boards still have exactly one solution. So `sure` rests
on the pixels, and the solver only raises the bar where the reading makes no proper puzzle.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from akari import unsure
from akari.encode.board import Cell
from akari.found import CellDoubt, Found
from akari.kinds.thresholds import THRESHOLDS
from akari.vision.reading import Reading

SURE_KIND = 0.8
SURE_CELL_PX = 10
MOSTLY_DOUBTFUL = 0.25
"""The share of doubtful cells past which a grid is more likely no board than a poor one."""


@dataclass(frozen=True)
class Decision:
    found: Found[Any]
    partial: bool
    """The picture shows only a part of the board, or seems to."""
    proper: bool | None
    """It has exactly one solution; None if that was not asked."""
    convincing: bool
    """False for what may be a logo or a keypad: reported only for want of anything better."""
    warnings: Sequence[str] = ()


def doubt(cell: Cell, read: str, other: str, confidence: float) -> CellDoubt:
    return CellDoubt(cell, read, other, round(float(confidence), 2))


def looks_right(reading: Reading[Any]) -> bool:
    """The network plainly takes it for its kind, whatever its cells turn out to hold."""
    return reading.kind_confidence > SURE_KIND


def reasons_of(
    reading: Reading[Any], partial: bool, doubtful: bool, hidden: bool
) -> list[unsure.Reason]:
    """Why a reading is unsure; nothing if it is sure."""
    framing = reading.framing
    fits = framing.misfit <= THRESHOLDS.misfit and framing.astray <= THRESHOLDS.astray
    holds = {
        unsure.CUT: partial or framing.lopsided,
        unsure.EDGE: not partial and framing.edge_confidence < THRESHOLDS.edge,
        unsure.FIT: not partial and not fits,
        unsure.SMALL: framing.cell_px < SURE_CELL_PX,
        unsure.KIND: not looks_right(reading),
        unsure.HIDDEN: hidden,
        unsure.DOUBTS: doubtful,
    }
    return [reason for reason in holds if holds[reason]]
