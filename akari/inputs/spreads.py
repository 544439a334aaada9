"""Two boards that line up across a gutter are one, when only the whole is a proper puzzle."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from akari.encode.board import FLOORS
from akari.kinds.candidate import Candidate
from akari.vision.reading import Reading
from akari.vision.spreads import spreads_among

Judged = tuple[Reading[Any], Candidate | None]


def with_spreads_joined(
    readings: Sequence[Reading[Any]], judge: Callable[[Reading[Any]], Candidate | None]
) -> list[Judged]:
    """Each reading with its candidate. A joined board takes the place of its earlier half."""
    single = {index: (reading, judge(reading)) for index, reading in enumerate(readings)}
    joined: dict[int, Judged] = {}
    for spread in spreads_among(readings):
        if not single.keys() >= set(spread.halves):
            continue
        apart = _corrections_apart(*(single[index][1] for index in spread.halves))
        whole = judge(spread.whole) if apart else None
        if whole and whole.proper and len(whole.board.corrections) < apart:
            joined[min(spread.halves)] = spread.whole, whole
            single = {index: each for index, each in single.items() if index not in spread.halves}
    return [each for _, each in sorted((single | joined).items())]


def _corrections_apart(a: Candidate | None, b: Candidate | None) -> float:
    """How many it takes to make them two whole, proper puzzles; infinite if they cannot be."""
    if not (a and b and a.proper and b.proper) or a.board.open_sides or b.board.open_sides:
        return math.inf
    return math.inf if _mirror_each_other(a, b) else len(a.board.corrections + b.board.corrections)


def _mirror_each_other(a: Candidate, b: Candidate) -> bool:
    """As the walls of a symmetric puzzle's halves do, and those of two puzzles do not."""
    ours, theirs = ([[s in FLOORS for s in row] for row in half.board.grid] for half in (a, b))
    return ours != theirs and any(ours == np.flip(theirs, axes).tolist() for axes in (0, 1, (0, 1)))
