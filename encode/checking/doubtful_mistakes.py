"""A mistake that rests on a doubtful cell may be the reader's, so it is put as a question."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from akari.encode.board import BULB, FLOORS, MARK, OPEN, WALL, Board, Cell, cell_name
from akari.encode.checking.check import Mistake, judge
from akari.encode.sat import Deadline, OutOfTime
from akari.encode.solver.propagate import Impossible
from akari.encode.words import listed

MAX_REREADINGS = 40  # each is a whole check; past this, doubtful cells are tried only together
_THINGS = {BULB: "a bulb", MARK: "a no-bulb mark", OPEN: "empty", WALL: "a plain wall"}


def as_questions(
    board: Board, mistakes: tuple[Mistake, ...], others: Mapping[Cell, str], deadline: Deadline
) -> tuple[Mistake, ...]:
    """`others` says what else each doubtful cell may be."""
    asked: dict[Mistake, list[Cell]] = {}
    for mistake in mistakes:
        if mistake.is_move and others.keys() & mistake.cells:
            asked[mistake] = [cell for cell in mistake.cells if cell in others]
    with suppress(OutOfTime):
        for changes in _rereadings(board, others):
            if len(asked) == len(mistakes):
                break
            with suppress(Impossible):
                left = judge(board.with_cells(changes), deadline).mistakes
                for mistake in mistakes:
                    if not any(_is_the_same(mistake, other) for other in left):
                        own = [cell for cell in mistake.cells if cell in changes]
                        asked.setdefault(mistake, own or list(changes))
    return tuple(_asking(board, m, asked[m]) if m in asked else m for m in mistakes)


def _rereadings(board: Board, others: Mapping[Cell, str]) -> Iterator[dict[Cell, str]]:
    for cell in list(others)[:MAX_REREADINGS]:
        yield {cell: others[cell]}
    played = {cell: other for cell, other in others.items() if board.is_open(cell)}
    yield {cell: other for cell, other in played.items() if other in FLOORS}
    yield dict.fromkeys(played, OPEN)


def _is_the_same(one: Mistake, other: Mistake) -> bool:
    """A clash of three bulbs is still there when it has become a clash of two."""
    cells, other_cells = set(one.cells), set(other.cells)
    return one.kind == other.kind and (cells <= other_cells or other_cells <= cells)


def _asking(board: Board, mistake: Mistake, cells: list[Cell]) -> Mistake:
    readings = listed(
        f"{cell_name(cell)} really {_THINGS.get(board[cell], f'a {board[cell]}')}" for cell in cells
    )
    claim = mistake.message[0].lower() + mistake.message[1:]
    return replace(mistake, message=f"Is {readings}? If so, {claim}", sure=False)
