"""Judge a player's position: the rules that it breaks, and what in it fits no solution."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from akari.encode.board import BULB, Board, Cell, cell_name
from akari.encode.checking.wrong_moves import misfits
from akari.encode.sat import Deadline
from akari.encode.solver.verify import broken_rule
from akari.encode.words import clue_name, counted, lighting, listed, named, sentence

Verdict = Literal["solved", "incomplete", "mistakes"]
MistakeKind = Literal["clash", "too-many", "too-few", "wrong-bulb", "wrong-mark"]

_ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class Mistake:
    kind: MistakeKind
    cells: tuple[Cell, ...]
    """A clue comes before its bulbs."""
    message: str
    sure: bool = True
    """False if it would go away with another reading of a doubtful cell."""


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    mistakes: tuple[Mistake, ...] = ()
    unlit: tuple[Cell, ...] = ()


def judge(board: Board, deadline: Deadline) -> Judgement:
    """Raises OutOfTime, or Impossible if the printed puzzle has no solution."""
    if broken_rule(board.rows) is None:
        return Judgement("solved")
    lit = _lamps(board)
    mistakes = [*_clashes(board), *_miscounts(board, lit)]
    found = misfits(board, {cell for mistake in mistakes for cell in mistake.cells}, deadline)
    mistakes += [_wrong_alone(board, cell) for cell in found.alone]
    mistakes += [_wrong_together(board, cells) for cells in found.together]
    unlit = tuple(cell for cell in board.puzzle.find(".") if cell not in lit)
    return Judgement("mistakes" if mistakes else "incomplete", tuple(mistakes), unlit)


def _lamps(board: Board) -> dict[Cell, Cell]:
    """For each lit cell, a bulb that lights it."""
    lamps: dict[Cell, Cell] = {}
    for run in reversed(board.runs):  # so that a bulb in the same row is the one named
        if bulb := next((cell for cell in run if cell in board.bulbs), None):
            lamps |= dict.fromkeys(run, bulb)
    return lamps


def _clashes(board: Board) -> Iterator[Mistake]:
    for run in board.runs:
        bulbs = tuple(cell for cell in run if cell in board.bulbs)
        if len(bulbs) > 1:
            line = "row" if bulbs[0][0] == bulbs[1][0] else "column"
            yield Mistake(
                "clash",
                bulbs,
                f"The bulbs at {named(bulbs)} shine on each other. "
                f"Two bulbs may not share a {line} unless a wall stands between them.",
            )


def _miscounts(board: Board, lit: Mapping[Cell, Cell]) -> Iterator[Mistake]:
    for clue, number in board.clues.items():
        sides = board.neighbours(clue)
        bulbs = [cell for cell in sides if cell in board.bulbs]
        blocked = [c for c in sides if c not in bulbs and (c in lit or c in board.marks)]
        if len(bulbs) > number:
            has = f"{clue_name(number, clue)} has {counted(len(bulbs), 'bulb')} beside it"
            wants = f"exactly {number}" if number else "none"
            message = sentence(f"{has}, at {named(bulbs)}, but must have {wants}")
            yield Mistake("too-many", (clue, *bulbs), message)
        elif blocked and (room := len(sides) - len(blocked)) < number:
            which = f"its {_ORDINALS[room]} bulb" if number > 1 else "its bulb"
            why = _why_blocked(blocked, lit)
            message = sentence(f"{clue_name(number, clue)} cannot get {which}: {why}")
            rule = "" if lit.keys().isdisjoint(blocked) else " A lit cell cannot take a bulb."
            yield Mistake("too-few", (clue,), message + rule)


def _why_blocked(cells: list[Cell], lamp_of: Mapping[Cell, Cell]) -> str:
    reasons = []
    if lit := {cell: lamp_of[cell] for cell in cells if cell in lamp_of}:
        reasons.append(lighting(lit))
    if marked := [cell for cell in cells if cell not in lit]:
        reasons.append(f"{named(marked)} {'are' if len(marked) > 1 else 'is'} marked empty")
    return ", and ".join(reasons)


def _wrong_alone(board: Board, cell: Cell) -> Mistake:
    cannot = "the puzzle cannot be finished with it there"
    if board[cell] == BULB:
        message = f"The bulb at {cell_name(cell)} is wrong: {cannot}. Take it out."
        return Mistake("wrong-bulb", (cell,), message)
    message = f"The no-bulb mark at {cell_name(cell)} is wrong: {cannot}. Rub it out."
    return Mistake("wrong-mark", (cell,), message)


def _wrong_together(board: Board, cells: list[Cell]) -> Mistake:
    things = listed(
        f"the {'bulb' if cell in board.bulbs else 'mark'} at {cell_name(cell)}" for cell in cells
    )
    each = "both" if len(cells) == 2 else "all"
    return Mistake(
        "wrong-mark" if board.bulbs.isdisjoint(cells) else "wrong-bulb",
        tuple(cells),
        sentence(f"{things} cannot {each} be right") + " Each fits a solution, but not together.",
    )
