"""Changes to one cell of a position, as a user types them: `5`, `own-border-below+no-king`.

A *term* says what one part of the cell is. A *value* is one or more terms joined by `+`.
"""

from dataclasses import replace
from typing import Literal, NamedTuple

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress, pair_of
from akari.encode.chaos.puzzle import DIRECTION_WORDS, MAX_SIZE, Border, Puzzle
from akari.errors import UsageError

AND = "+"
SIDES = {"above": "N", "right": "E", "below": "S", "left": "W"}
WAYS = {words.replace(" and ", "-"): name for name, words in DIRECTION_WORDS.items()}
WHAT_TO_SAY = (
    "Say a digit or . for none; border-above, -right, -below or -left; join-right or the like; "
    "arrow-up, arrow-down-left or the like; or king. Put own- or printed- before a digit or a "
    f"border to say whose it is, and no- before a word to remove that. Join several with {AND}."
)

Whose = Literal["own", "printed", "no", "as it was"]


class Term(NamedTuple):
    part: Literal["digit", "border", "join", "arrow", "king"]
    which: str
    """A digit, with 0 for none, or a direction."""
    whose: Whose


def _terms() -> dict[str, Term]:
    owners: dict[str, Whose] = {"": "as it was", "own-": "own", "printed-": "printed"}
    prefixes: dict[str, Whose] = {**owners, "no-": "no"}
    ways = WAYS | {name.lower(): name for name in WAYS.values()}
    terms = {".": Term("digit", "0", "as it was")}
    for prefix, whose in prefixes.items():
        if whose != "no":
            terms |= {f"{prefix}{d}": Term("digit", str(d), whose) for d in range(1, MAX_SIZE + 1)}
        terms |= {f"{prefix}border-{s}": Term("border", SIDES[s], whose) for s in SIDES}
        if whose != "printed":
            terms |= {f"{prefix}join-{s}": Term("join", SIDES[s], whose) for s in SIDES}
        if whose != "own":
            terms |= {f"{prefix}arrow-{way}": Term("arrow", ways[way], whose) for way in ways}
            terms[f"{prefix}king"] = Term("king", "", whose)
    return terms


TERMS = _terms()


def is_value(text: str) -> bool:
    return all(term in TERMS for term in text.split(AND))


def edited(position: Position, cell: Cell, value: str) -> Position:
    """What the value does not name stays as it was. Raises UsageError."""
    puzzle, work = position.puzzle, position.progress
    if not puzzle.has(cell):
        raise UsageError(f"{cell_name(cell)} is off the {puzzle.size}x{puzzle.size} grid.")
    for text in value.split(AND):
        if not (term := TERMS.get(text)):
            raise UsageError(f'{cell_name(cell)} cannot be set to "{text:.30}". {WHAT_TO_SAY}')
        puzzle, work = _with_term(puzzle, work, cell, term)
    return Position(puzzle, work.beyond(puzzle))


def _with_term(puzzle: Puzzle, work: Progress, cell: Cell, term: Term) -> tuple[Puzzle, Progress]:
    there = term.whose != "no"
    match term.part:
        case "digit":
            return _with_digit(puzzle, work, cell, int(term.which), term.whose)
        case "border":
            return _with_border(puzzle, work, _side(puzzle, cell, term.which), term.whose)
        case "join":
            pair = {_side(puzzle, cell, term.which)}
            joined = Progress(work.digits, work.borders - pair, work.joins | pair)
            return puzzle, joined if there else replace(work, joins=work.joins - pair)
        case "arrow":
            others = [way for way in puzzle.arrows.get(cell, ()) if way != term.which]
            ways = (*others, term.which) if there else tuple(others)
            return replace(puzzle, arrows={**puzzle.arrows, cell: ways}), work
        case "king":
            kings = puzzle.kings | {cell} if there else puzzle.kings - {cell}
            return replace(puzzle, kings=kings), work


def _with_digit(
    puzzle: Puzzle, work: Progress, cell: Cell, digit: int, whose: Whose
) -> tuple[Puzzle, Progress]:
    if digit > puzzle.size:
        raise UsageError(
            f"{cell_name(cell)} cannot be {digit}: this grid's digits go up to {puzzle.size}."
        )
    givens, own = dict(puzzle.givens), dict(work.digits)
    if whose == "as it was":
        written = givens if cell in givens and cell not in own else own
    else:
        written, other = (own, givens) if whose == "own" else (givens, own)
        other.pop(cell, None)
    written.pop(cell, None)
    if digit:
        written[cell] = digit
    return replace(puzzle, givens=givens), replace(work, digits=own)


def _with_border(
    puzzle: Puzzle, work: Progress, pair: Border, whose: Whose
) -> tuple[Puzzle, Progress]:
    if whose == "as it was":
        whose = "printed" if pair in puzzle.borders else "own"
    printed = puzzle.borders | {pair} if whose == "printed" else puzzle.borders - {pair}
    own = work.borders | {pair} if whose == "own" else work.borders - {pair}
    joins = work.joins if whose == "no" else work.joins - {pair}
    return replace(puzzle, borders=printed), Progress(work.digits, own, joins)


def _side(puzzle: Puzzle, cell: Cell, direction: str) -> Border:
    if not (beyond := puzzle.ray(cell, direction)):
        raise UsageError(
            f"That side of {cell_name(cell)} is the grid's edge. "
            "A border or a join lies between two cells."
        )
    return pair_of(cell, beyond[0])
