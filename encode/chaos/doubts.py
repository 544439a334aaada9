"""The parts of a cell in a person's words, and mistakes that rest on a doubtful part.

A doubt names two readings of its cell's unclear parts, such as "your 6" or "your 8". The words
alone say what to change, so a doubt that was handed back as JSON serves as well as a fresh one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.breaches import breaches
from akari.encode.chaos.check import Breach
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import DIRECTION_WORDS, Puzzle
from akari.encode.words import listed

Author = Literal["no", "a printed", "your"]
OWN: Author = "your"
AUTHORS: tuple[Author, ...] = ("no", "a printed", OWN)
SIDES = ("on the right", "below")
BETWEEN_PARTS = ", "
HIDDEN = "something hidden"
_WORDS = re.compile(
    rf"(?P<author>{'|'.join(AUTHORS)}) (?:(?P<digit>[1-9]|digit)|border (?P<side>{'|'.join(SIDES)})"
    rf"|arrow (?P<way>{'|'.join(DIRECTION_WORDS.values())})|king)"
)


class Doubt(NamedTuple):
    cell: Cell
    read: str
    other: str


def digit_words(digit: int, own: bool) -> str:
    return f"{OWN if own else 'a printed'} {digit}" if digit else "no digit"


def border_words(author: Author, below: int) -> str:
    return f"{author} border {SIDES[below]}"


def arrow_words(direction: str, there: bool) -> str:
    return f"{AUTHORS[there]} arrow {DIRECTION_WORDS[direction]}"


def king_words(there: bool) -> str:
    return f"{AUTHORS[there]} king"


def reread(puzzle: Puzzle, progress: Progress, cell: Cell, words: str) -> tuple[Puzzle, Progress]:
    """With the cell's parts as the words say. Words that name no part change nothing."""
    for part in words.split(BETWEEN_PARTS):
        puzzle, progress = _with_part(puzzle, progress, cell, part)
    return puzzle, progress


def _with_part(
    puzzle: Puzzle, progress: Progress, cell: Cell, words: str
) -> tuple[Puzzle, Progress]:
    if not (match := _WORDS.fullmatch(words)) or not puzzle.has(cell):
        return puzzle, progress
    printed, own = match["author"] == "a printed", match["author"] == OWN
    if match["digit"]:
        givens, digits = (
            {c: d for c, d in written.items() if c != cell}
            for written in (puzzle.givens, progress.digits)
        )
        if (printed or own) and match["digit"] <= str(puzzle.size):
            (digits if own else givens)[cell] = int(match["digit"])
        return replace(puzzle, givens=givens), replace(progress, digits=digits)
    if match["side"]:
        below = SIDES.index(match["side"])
        pair = {(cell, (cell[0] + below, cell[1] + 1 - below))}.intersection(puzzle.edges)
        return (
            replace(puzzle, borders=puzzle.borders | pair if printed else puzzle.borders - pair),
            replace(progress, borders=progress.borders | pair if own else progress.borders - pair),
        )
    if match["way"]:
        ways = {name for name, text in DIRECTION_WORDS.items() if text == match["way"]}
        had = set(puzzle.arrows.get(cell, ()))
        arrows = {**puzzle.arrows, cell: tuple(had | ways if printed else had - ways)}
        return replace(puzzle, arrows=arrows), progress
    kings = puzzle.kings | {cell} if printed else puzzle.kings - {cell}
    return replace(puzzle, kings=kings), progress


def as_questions(
    position: Position, mistakes: Sequence[Breach], doubts: Sequence[Doubt]
) -> Iterator[Breach]:
    """A mistake that another reading may undo could be the reader's, so it is put as a question."""
    if not mistakes:
        return
    puzzle, progress = position.puzzle, position.progress
    doubts = [
        Doubt(cell, *part)
        for cell, read, other in doubts
        for part in zip(read.split(BETWEEN_PARTS), other.split(BETWEEN_PARTS), strict=False)
    ]
    others = [Position(*reread(puzzle, progress, doubt.cell, doubt.other)) for doubt in doubts]
    left = list(map(_broken, others))
    for doubt in doubts:
        puzzle, progress = reread(puzzle, progress, doubt.cell, doubt.other)
    left_by_all = _broken(Position(puzzle, progress))
    for mistake in mistakes:
        asked = [
            doubt
            for doubt, other, broken in zip(doubts, others, left, strict=True)
            if _rests_on(mistake, doubt, position, other, broken)
        ]
        if not (asked or mistake.moves or (mistake.kind, mistake.cells) in left_by_all):
            asked = list(doubts)
        yield _asking(mistake, asked) if asked else mistake


def _broken(position: Position) -> set[tuple[str, tuple[Cell, ...]]]:
    return {(breach.kind, breach.cells) for breach in breaches(position)}


def _rests_on(
    mistake: Breach,
    doubt: Doubt,
    position: Position,
    other: Position,
    broken: set[tuple[str, tuple[Cell, ...]]],
) -> bool:
    if not (moves := mistake.moves):
        hidden = doubt.other == HIDDEN and doubt.cell in mistake.cells
        return hidden or (mistake.kind, mistake.cells) not in broken
    if doubt.other == HIDDEN or other.puzzle != position.puzzle:
        return True  # Another clue may give another solution.
    kept = other.progress
    return not (moves.digits.items() <= kept.digits.items() and moves.borders <= kept.borders)


def _asking(mistake: Breach, doubts: list[Doubt]) -> Breach:
    nearest = [doubt for doubt in doubts if doubt.cell in mistake.cells] or doubts
    readings = listed(f"{doubt.read} at {cell_name(doubt.cell)}" for doubt in nearest[:3])
    claim = mistake.message[0].lower() + mistake.message[1:]
    return replace(mistake, message=f"Is there really {readings}? If so, {claim}", sure=False)
