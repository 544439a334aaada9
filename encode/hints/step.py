"""One deduction, the rules that it can follow, and how hard each is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from akari.encode.solver.bits import BitBoard, Mask, Spot
from akari.encode.words import clue_name, named

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = get_args(Grade)
Rule = Literal[
    "zero", "just-enough", "full", "only-place", "lit", "diagonal", "blocking", "lookahead", "cases"
]
GRADE_OF_RULE: Mapping[Rule, Grade] = {
    "zero": "easy",
    "just-enough": "easy",
    "full": "easy",
    "only-place": "easy",
    "lit": "easy",
    "diagonal": "medium",
    "blocking": "medium",
    "lookahead": "hard",
    "cases": "hard",
}


@dataclass(frozen=True)
class Deduction:
    rule: Rule
    message: str
    because: Mask
    bulbs: Mask = 0
    empty: Mask = 0


def names(board: BitBoard, cells: Mask, last: str = "and") -> str:
    return named(board.cells_in(cells), last)


def clue_at(board: BitBoard, clue: Spot) -> str:
    return clue_name(board.text[clue], divmod(clue, board.stride))


def lacking(board: BitBoard, bulbs: Mask, clue: Spot) -> int:
    """How many more bulbs the clue needs; below 0 if it has too many."""
    return int(board.text[clue]) - (board.beside(1 << clue) & bulbs).bit_count()
