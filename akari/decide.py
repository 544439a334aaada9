"""Settle on a puzzle for each reading of a page, and on which of them to report."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from akari import unsure
from akari.found import Findings
from akari.kinds import kind_named
from akari.kinds.decision import Decision, looks_right
from akari.kinds.thresholds import THRESHOLDS
from akari.options import Options
from akari.vision.find.refine import LEAST_SIDE
from akari.vision.read import MISSED, PageReader
from akari.vision.reading import Reading

LEFT_OUT = "A board that the edge of the picture cuts off was left out."


def decide(
    readings: Sequence[Reading[Any]], reader: PageReader, page: int, options: Options
) -> Findings:
    """The boards of one page that are worth reporting, and a warning for any that is left out."""
    decided = [(reading, kind_named(reading.kind).decide(reading, options)) for reading in readings]
    decisions = [decision for _, decision in decided if decision]
    if not decisions:
        raise reader.other_grid()
    convincing = [decision for decision in decisions if decision.convincing] or decisions
    kept = [decision for decision in convincing if not decision.partial] or convincing
    left_out = [LEFT_OUT] * (len(kept) < len(convincing))
    if any(_is_plainly_a_board(r) and not any(d is c for c in convincing) for r, d in decided):
        left_out.append(MISSED)
    usual = [_size(decision) for decision in kept if decision.proper]
    boards, warnings = [], list(left_out)
    for decision in kept:
        # A misprint has the size of the puzzles around it; a logo or a worked example has not.
        is_odd = (
            decision.proper is False and 2 * len(usual) > len(kept) and _size(decision) not in usual
        )
        found = decision.found
        reasons = found.unsure + (unsure.IMPROPER,) * is_odd
        boards.append(replace(found, page=page, unsure=reasons, pictured=found.puzzle))
        warnings += decision.warnings
    return Findings(boards, warnings, complete=not left_out)


def _is_plainly_a_board(reading: Reading[Any]) -> bool:
    """Squared paper looks like the inside of a board, and a toolbar like a strip of one."""
    is_wide = min(reading.lattice.rows, reading.lattice.cols) >= LEAST_SIDE
    return looks_right(reading) and is_wide and reading.framing.edge_confidence >= THRESHOLDS.edge


def _size(decision: Decision) -> tuple[int, int]:
    return decision.found.puzzle.width, decision.found.puzzle.height
