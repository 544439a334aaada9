"""Settle on a puzzle for each reading of a page, and on which of them to report."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from akari import unsure
from akari.errors import NoBoardError
from akari.found import Findings
from akari.kinds import kind_named
from akari.options import Options
from akari.vision.read import OTHER_GRID
from akari.vision.reading import Reading

LEFT_OUT = "A board that the edge of the picture cuts off was left out."


def decide(readings: Sequence[Reading[Any]], page: int, options: Options) -> Findings:
    """The boards of one page that are worth reporting, and warnings."""
    decisions = [d for r in readings if (d := kind_named(r.kind).decide(r, options))]
    if not decisions:
        raise NoBoardError(OTHER_GRID)
    decisions = [decision for decision in decisions if decision.convincing] or decisions
    whole = [decision for decision in decisions if not decision.partial]
    warnings = []
    if whole and len(whole) < len(decisions):
        decisions, warnings = whole, [LEFT_OUT]
    mostly_proper = sum(decision.proper is True for decision in decisions) > len(decisions) / 2
    boards = []
    for decision in decisions:
        found, is_odd = decision.found, mostly_proper and decision.proper is False
        reasons = found.unsure + (unsure.IMPROPER,) * is_odd
        boards.append(replace(found, page=page, unsure=reasons, pictured=found.puzzle))
        warnings += decision.warnings
    return Findings(boards, warnings)
