"""What `sure` means: this command's answer can be trusted without a look.

A misread board seldom has exactly one solution, and many doubts change no answer. So the likely
readings of the doubtful cells are weighed, each by its likelihood and by whether it makes a proper
puzzle, and a doubt matters when enough of that weight gives another answer.
"""

import heapq
import json
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from akari.encode.solver.solve import Status
from akari.results.board import BoardResult, Reason

THRESHOLDS_PATH = Path(__file__).with_suffix(".json")
MOST_READINGS = 32
LEAST_ODDS = 0.001
"""A reading that is less likely than this, against the likeliest, is not tried."""
UNTRIED = 0.12
"""The weight of a reading that is not tried: about the share of misread boards that are proper."""
MISPRINT = 0.003
"""The weight of a puzzle with no solution or several, against 1 for a proper one."""
UNPROVEN = 0.05
"""The same for several solutions on a whole screenshot: hobby games do not prove their puzzles."""

Changes = tuple[tuple[str, str], ...]
"""A reading, as the cells in which it differs from the board, with their values."""
Chances = Mapping[str, Mapping[str, float]]
"""For each doubtful cell, the probability of each value. The first is the board's own."""


@dataclass(frozen=True)
class Thresholds:
    """Where an answer stops being sure. `python -m training.fit_sure` fits these."""

    answer: float
    """The most weight on readings of a cell that give another solution."""
    print: float
    """The most weight on another wall or clue in a cell, where the puzzle is the answer."""
    bulb: float
    """The most probability that a bulb was invented or missed."""
    mark: float
    """The most probability that a no-bulb mark was invented, or that a wrong one was missed."""
    edge: float
    """The least confidence in where the grid ends."""
    misfit: float
    """The most, in cells, by which the lattice may have been off."""
    astray: float
    """The most of the lattice that may lie across cells, as one with a line too few does."""
    open_side: float
    """The most probability that the board goes on beyond a side."""
    whole: float
    """The same, for a picture that shows beyond doubt that its board is whole."""


THRESHOLDS = Thresholds(**json.loads(THRESHOLDS_PATH.read_text()))


def weight_of(status: Status, whole: bool) -> float:
    several = UNPROVEN if whole else MISPRINT
    return {"unique": 1, "multiple": several, "none": MISPRINT, "timeout": UNTRIED}[status]


def likely_readings(chances: Chances) -> dict[Changes, float]:
    """The likeliest readings with their probabilities, in order, and the board's own."""
    best: list[tuple[float, Changes]] = [(1, ())]
    own = 1.0
    for cell, values in chances.items():
        first = next(iter(values))
        own *= values[first]
        longer = (
            (so_far * chance, changes if value == first else (*changes, (cell, value)))
            for so_far, changes in best
            for value, chance in values.items()
        )
        best = heapq.nlargest(MOST_READINGS, longer)
    return {changes: p for p, changes in best if p > best[0][0] * LEAST_ODDS} | {(): own}


def risks(chances: Chances, judge: Callable[[Changes], tuple[float, Hashable]]) -> dict[str, float]:
    """For each cell, the share of the weight that reads it otherwise and so answers otherwise.

    `judge` gives the weight and the answer of a reading.
    """
    readings, (_, answer) = likely_readings(chances), judge(())
    total = UNTRIED * max(0, 1 - sum(readings.values()))
    against = {
        cell: UNTRIED * (1 - next(iter(values.values()))) for cell, values in chances.items()
    }
    for changes, likelihood in readings.items():
        weight, other = judge(changes)
        total += likelihood * weight
        for change in changes:
            rest = tuple(each for each in changes if each != change)
            is_cause = other != answer and other != judge(rest)[1]
            against[change[0]] += likelihood * (weight * is_cause - UNTRIED)
    return {cell: weight / total for cell, weight in against.items()}


def with_matters(board: BoardResult, cells: Collection[str]) -> BoardResult:
    return replace(board, doubts=[replace(d, matters=d.cell in cells) for d in board.doubts])


def with_sure(board: BoardResult, status: Status | None) -> BoardResult:
    """The last word. `status` is None for a puzzle that needs no proof: typed, or vouched for."""
    reasons: set[Reason] = {*board.unsure} - {"doubts", "improper"}
    if board.doubtful:
        reasons.add("doubts")
    else:
        reasons.discard("hidden")
    if status == "none" or (status == "multiple" and not board.whole):
        reasons.add("improper")
    return replace(board, unsure=[reason for reason in get_args(Reason) if reason in reasons])
