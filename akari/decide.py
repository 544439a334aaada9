"""Settle on a puzzle for each reading of a page, and on which of them to report."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from akari.errors import NoBoardError
from akari.found import Findings
from akari.kinds.chaos import decide as chaos
from akari.kinds.decision import Decision
from akari.kinds.lightup import decide as lightup
from akari.options import Options
from akari.vision.read import OTHER_GRID
from akari.vision.reading import Reading

DECIDERS: Mapping[str, Callable[[Reading[Any], Options], Decision | None]] = {
    "akari": lightup.decide,
    "chaos": chaos.decide,
}
"""By kind. None means that the grid is no such board after all."""

LEFT_OUT = "A board that the edge of the picture cuts off was left out."
ODD_ONE = "Unlike the other boards on the page, this one does not have exactly one solution."


def decide(readings: list[Reading[Any]], page: int, options: Options) -> Findings:
    """The boards of one page that are worth reporting, and warnings."""
    decisions = [d for r in readings if (d := DECIDERS[r.kind](r, options))]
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
        advice = (*decision.found.advice, *[ODD_ONE] * (mostly_proper and decision.proper is False))
        boards.append(replace(decision.found, page=page, advice=advice, sure=not advice))
        warnings += decision.warnings
    return boards, warnings
