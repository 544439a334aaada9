"""Judge a player's position: the moves that fit no solution, and the rules that they break."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from akari.encode.board import Board, Cell, cell_name
from akari.encode.checking.wrong_moves import misfits
from akari.encode.sat import Deadline
from akari.encode.solver.verify import broken_rule
from akari.encode.words import clue_name, counted, lighting, listed, named, sentence

Verdict = Literal["solved", "incomplete", "mistakes"]
MistakeKind = Literal["clash", "too-many", "too-few", "wrong-bulb", "wrong-mark"]
Move = tuple[Cell, ...]
"""A bulb or a mark; or several, which are wrong only together."""

_ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class ToldLink:
    """A link of the chain from a wrong move. Its bulbs are only supposed."""

    message: str
    because: tuple[Cell, ...]
    bulbs: tuple[Cell, ...] = ()
    empty: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Mistake:
    """A wrong move, or a broken rule."""

    kind: MistakeKind
    cells: tuple[Cell, ...]
    """A clue comes before its bulbs."""
    message: str
    sure: bool = True
    """False if it would go away with another reading of a doubtful cell."""
    because: tuple[Cell, ...] = ()
    """Of a wrong move: the cells of its chain. The first is where a rule breaks."""
    causes: tuple[Cell, ...] = ()
    """Of a broken rule: the cells of the wrong moves that break it."""
    why: tuple[ToldLink, ...] = ()

    @property
    def is_move(self) -> bool:
        return self.kind in ("wrong-bulb", "wrong-mark")


@dataclass(frozen=True)
class Check:
    verdict: Verdict
    mistakes: tuple[Mistake, ...] = ()
    unlit: tuple[Cell, ...] = ()


def judge(board: Board, deadline: Deadline) -> Check:
    """Wrong moves come first. Raises OutOfTime, or Impossible if the puzzle has no solution."""
    if broken_rule(board.rows) is None:
        return Check("solved")
    found, lit = misfits(board, deadline), _lamps(board)
    moves: list[Move] = [*((cell,) for cell in found.alone), *map(tuple, found.together)]
    move_at = {cell: move for move in moves for cell in move}
    mistakes = [
        *(_wrong(board, move) for move in moves),
        *_clashes(board, move_at),
        *_miscounts(board, lit, move_at),
    ]
    unlit = tuple(cell for cell in board.puzzle.find(".") if cell not in lit)
    return Check("mistakes" if mistakes else "incomplete", tuple(mistakes), unlit)


def accusation(board: Board, move: Move) -> str:
    """the bulb at r2c3 is wrong"""
    things = listed(
        f"the {'bulb' if cell in board.bulbs else 'no-bulb mark'} at {cell_name(cell)}"
        for cell in move
    )
    if len(move) == 1:
        return f"{things} is wrong"
    return f"{things} may each be right, but not {'both' if len(move) == 2 else 'all'}"


def _wrong(board: Board, move: Move) -> Mistake:
    kind: MistakeKind = "wrong-mark" if board.bulbs.isdisjoint(move) else "wrong-bulb"
    cannot = f"the puzzle cannot be finished with {'it' if len(move) == 1 else 'them'} there"
    return Mistake(kind, move, sentence(f"{accusation(board, move)}: {cannot}"))


def _lamps(board: Board) -> dict[Cell, Cell]:
    """For each lit cell, a bulb that lights it."""
    lamps: dict[Cell, Cell] = {}
    for run in reversed(board.runs):  # so that a bulb in the same row is the one named
        if bulb := next((cell for cell in run if cell in board.bulbs), None):
            lamps |= dict.fromkeys(run, bulb)
    return lamps


def _clashes(board: Board, move_at: Mapping[Cell, Move]) -> Iterator[Mistake]:
    for run in board.runs:
        bulbs = tuple(cell for cell in run if cell in board.bulbs)
        if len(bulbs) > 1:
            line = "row" if bulbs[0][0] == bulbs[1][0] else "column"
            yield Mistake(
                "clash",
                bulbs,
                f"The bulbs at {named(bulbs)} shine on each other. "
                f"Two bulbs may not share a {line} unless a wall stands between them.",
                causes=_causes(bulbs, move_at),
            )


def _miscounts(
    board: Board, lit: Mapping[Cell, Cell], move_at: Mapping[Cell, Move]
) -> Iterator[Mistake]:
    blockers = _wrongly_blocked(board, frozenset(move_at))
    for clue, number in board.clues.items():
        sides = board.neighbours(clue)
        bulbs = [cell for cell in sides if cell in board.bulbs]
        blocked = [c for c in sides if c not in bulbs and (c in lit or c in board.marks)]
        if len(bulbs) > number:
            has = f"{clue_name(number, clue)} has {counted(len(bulbs), 'bulb')} beside it"
            wants = f"exactly {number}" if number else "none"
            message = sentence(f"{has}, at {named(bulbs)}, but must have {wants}")
            yield Mistake("too-many", (clue, *bulbs), message, causes=_causes(bulbs, move_at))
        elif blocked and (room := len(sides) - len(blocked)) < number:
            which = f"its {_ORDINALS[room]} bulb" if number > 1 else "its bulb"
            why = _why_blocked(blocked, lit)
            message = sentence(f"{clue_name(number, clue)} cannot get {which}: {why}")
            rule = "" if lit.keys().isdisjoint(blocked) else " A lit cell cannot take a bulb."
            causes = _causes((cell for side in blocked for cell in blockers.get(side, ())), move_at)
            yield Mistake("too-few", (clue,), message + rule, causes=causes)


def _wrongly_blocked(board: Board, wrong: frozenset[Cell]) -> dict[Cell, list[Cell]]:
    """For each cell that right moves leave free, the wrong moves that keep a bulb out of it."""
    blockers = defaultdict(list, {mark: [mark] for mark in wrong & board.marks})
    wrong_bulbs = wrong & board.bulbs
    for run in board.runs:
        if bulbs := wrong_bulbs.intersection(run):
            for cell in set(run) - board.bulbs:
                blockers[cell] += bulbs
    closed = board.lit_by(board.bulbs - wrong) | board.marks - wrong
    return {cell: moves for cell, moves in blockers.items() if cell not in closed}


def _causes(cells: Iterable[Cell], move_at: Mapping[Cell, Move]) -> tuple[Cell, ...]:
    return tuple(sorted({part for cell in cells for part in move_at.get(cell, ())}))


def _why_blocked(cells: list[Cell], lamp_of: Mapping[Cell, Cell]) -> str:
    reasons = []
    if lit := {cell: lamp_of[cell] for cell in cells if cell in lamp_of}:
        reasons.append(lighting(lit))
    if marked := [cell for cell in cells if cell not in lit]:
        reasons.append(f"{named(marked)} {'are' if len(marked) > 1 else 'is'} marked empty")
    return ", and ".join(reasons)
