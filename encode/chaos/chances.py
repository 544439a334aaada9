"""What an unclear cell may hold: values that `edited` takes, each with its probability.

The first is the cell as read, and the others follow, likeliest first. What they leave short of 1
is the chance of something else, as in a hidden cell.
"""

from collections.abc import Mapping, Sequence

from akari.encode.board import Cell
from akari.encode.chaos.edits import AND, TERMS, edited
from akari.encode.chaos.position import Position
from akari.encode.chaos.puzzle import DIRECTION_WORDS

Chances = Mapping[str, float]

SURE_PART = 0.9
"""A digit, arrow, king or border is doubtful when it is less likely."""
MAX_READINGS = 12
PLACES = 3
"""Decimal places. A reading whose chance rounds to nothing is left out."""
UNLISTED = 0.005
"""About the chance of all those that are left out."""
_SIDE_WORDS = {"N": "above", "E": "on the right", "S": "below", "W": "on the left"}


def together(parts: Sequence[Chances], visible: float = 1) -> dict[str, float]:
    """The readings of a cell from those of its independent parts, each with its reading first."""
    readings: list[tuple[tuple[str, ...], float]] = [((), visible)]
    for part in parts:
        read, *others = (((*terms, t), p * part[t]) for terms, p in readings for t in part)
        readings = [read, *sorted(others, key=lambda other: -other[1])][:MAX_READINGS]
    rounded = [(AND.join(terms), round(float(chance), PLACES)) for terms, chance in readings]
    return dict(rounded[:1] + [reading for reading in rounded[1:] if reading[1]])


def still_reads(position: Position, cell: Cell, chances: Chances) -> bool:
    """Whether the cell holds what was read, so that nobody has corrected it."""
    as_read = edited(position, cell, next(iter(chances))) if chances else position
    return (as_read.puzzle, as_read.progress) == (position.puzzle, position.progress)


def left_after(chances: Chances, value: str) -> dict[str, float]:
    """The chances of the parts that the user's value does not name; none if those are clear."""
    named, left = set(map(_part, value.split(AND))), dict[str, float]()
    for reading, chance in chances.items():
        if rest := AND.join(term for term in reading.split(AND) if _part(term) not in named):
            left[rest] = round(left.get(rest, 0) + chance, PLACES)
    return left if next(iter(left.values()), 1) < SURE_PART else {}


def _part(text: str) -> tuple[str, str]:
    part, which, _ = TERMS[text]
    return part, "" if part == "digit" else which


def print_risk(position: Position, cell: Cell, chances: Chances) -> float:
    """The chance that the print differs from how it was read, whatever the player's work is."""
    return max(0.0, 1 - sum(_with_this_print(position, cell, chances).values()))


def given_the_print(position: Position, cell: Cell, chances: Chances) -> dict[str, float]:
    """What is left once the print is known to be the position's, likeliest first."""
    left = _with_this_print(position, cell, chances)
    total = sum(left.values()) + max(_unseen(chances), UNLISTED)
    likeliest_first = sorted(left, key=lambda value: -left[value])
    return {value: round(left[value] / total, PLACES) for value in likeliest_first if left[value]}


def _with_this_print(position: Position, cell: Cell, chances: Chances) -> Chances:
    return {v: p for v, p in chances.items() if edited(position, cell, v).puzzle == position.puzzle}


def is_hidden(chances: Chances) -> bool:
    return sum(chances.values()) < SURE_PART


def _unseen(chances: Chances) -> float:
    return 1 - sum(chances.values()) if is_hidden(chances) else 0


def both_in_words(chances: Chances) -> tuple[str, str]:
    """The cell as read, and what else it is likeliest to be."""
    read, *others = chances
    is_unseen = not others or _unseen(chances) > chances[others[0]]
    return in_words(read), "something hidden" if is_unseen else in_words(others[0])


def in_words(value: str) -> str:
    """your 6, no border below."""
    return ", ".join(map(_term_in_words, value.split(AND)))


def _term_in_words(text: str) -> str:
    part, which, whose = TERMS[text]
    owner = {"own": "your", "no": "no"}.get(whose, "a printed")
    if part == "digit":
        return "no digit" if which == "0" else f"{owner} {which}"
    places = DIRECTION_WORDS if part == "arrow" else _SIDE_WORDS
    return f"{owner} {part} {places.get(which, '')}".rstrip()
