"""Two boards that line up across a gutter are one, when only the whole is a proper puzzle."""

from collections.abc import Callable, Sequence
from typing import Any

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
        apart = sum(_corrections_needed(single[index][1]) for index in spread.halves)
        if apart and _corrections_needed(whole := judge(spread.whole), apart=False) < apart:
            joined[min(spread.halves)] = spread.whole, whole
            single = {index: each for index, each in single.items() if index not in spread.halves}
    return [each for _, each in sorted((single | joined).items())]


def _corrections_needed(candidate: Candidate | None, apart: bool = True) -> float:
    """To make it a proper puzzle; infinite if none do, or if apart it is seen to be cut."""
    if not (candidate and candidate.proper) or (apart and candidate.board.open_sides):
        return float("inf")
    return len(candidate.board.corrections)
