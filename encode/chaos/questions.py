"""Mistakes that rest on a doubtful cell could be the reader's, so they are put as questions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.breaches import breaches
from akari.encode.chaos.chances import Chances, in_words, is_hidden
from akari.encode.chaos.check import Breach
from akari.encode.chaos.edits import AND, edited
from akari.encode.chaos.position import Position
from akari.encode.words import listed

MAX_ASKED = 3


class _Rival(NamedTuple):
    """Another reading of one part of a cell. None stands for whatever a hidden cell may hold."""

    cell: Cell
    read: str
    other: str | None


def as_questions(
    position: Position, mistakes: Sequence[Breach], doubts: Mapping[Cell, Chances]
) -> Iterator[Breach]:
    if not mistakes:
        return
    rivals = [rival for cell, chances in doubts.items() for rival in _rivals(cell, chances)]
    others = [_reread(position, [rival]) for rival in rivals]
    left, left_by_all = list(map(_broken, others)), _broken(_reread(position, rivals))
    for mistake in mistakes:
        asked = [
            rival
            for rival, other, broken in zip(rivals, others, left, strict=True)
            if _rests_on(mistake, rival, position, other, broken)
        ]
        if not (asked or mistake.moves or (mistake.kind, mistake.cells) in left_by_all):
            asked = rivals
        yield _asking(mistake, asked) if asked else mistake


def _rivals(cell: Cell, chances: Chances) -> Iterator[_Rival]:
    """The likeliest other reading of each part."""
    for term, *terms in zip(*(value.split(AND) for value in chances), strict=False):
        if other := next((each for each in terms if each != term), None):
            yield _Rival(cell, term, other)
    if chances and is_hidden(chances):
        yield _Rival(cell, next(iter(chances)), None)


def _reread(position: Position, rivals: list[_Rival]) -> Position:
    for cell, _, other in rivals:
        position = edited(position, cell, other) if other else position
    return position


def _broken(position: Position) -> set[tuple[str, tuple[Cell, ...]]]:
    return {(breach.kind, breach.cells) for breach in breaches(position)}


def _rests_on(
    mistake: Breach,
    rival: _Rival,
    position: Position,
    other: Position,
    broken: set[tuple[str, tuple[Cell, ...]]],
) -> bool:
    if not (moves := mistake.moves):
        hidden = rival.other is None and rival.cell in mistake.cells
        return hidden or (mistake.kind, mistake.cells) not in broken
    if rival.other is None or other.puzzle != position.puzzle:
        return True  # Another clue may give another solution.
    kept = other.progress
    return not (moves.digits.items() <= kept.digits.items() and moves.borders <= kept.borders)


def _asking(mistake: Breach, rivals: list[_Rival]) -> Breach:
    nearest = [rival for rival in rivals if rival.cell in mistake.cells] or rivals
    readings = dict.fromkeys(f"{in_words(read)} at {cell_name(cell)}" for cell, read, _ in nearest)
    question = f"Is there really {listed(list(readings)[:MAX_ASKED])}?"
    claim = mistake.message[0].lower() + mistake.message[1:]
    return replace(mistake, message=f"{question} If so, {claim}", sure=False)
