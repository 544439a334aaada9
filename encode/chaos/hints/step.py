"""One deduction, and the rules that it can follow."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import Border
from akari.encode.words import named, sentence

Rule = Literal[
    "last-place", "last-digit", "equal-digits", "region-full", "region-apart", "region-grows",
    "arrow-target", "arrow-way", "arrow-count", "lights-apart", "only-light", "clues",
]  # fmt: skip


@dataclass(frozen=True)
class Step:
    rule: Rule
    move: Progress
    """One digit, border or join."""
    because: tuple[Cell, ...]
    message: str


@dataclass(frozen=True)
class Reason:
    """What can be followed by ", so", and the cells that it rests on."""

    text: str
    cells: tuple[Cell, ...]

    @classmethod
    def of(cls, *reasons: "Reason") -> "Reason":
        """One after another, a sentence each."""
        text = " ".join(sentence(reason.text) for reason in reasons).removesuffix(".")
        return cls(text, tuple(sorted({cell for reason in reasons for cell in reason.cells})))

    def so(self, consequence: str) -> "Reason":
        return Reason(f"{self.text}, so {consequence}", self.cells)


def conclusion(move: Progress) -> str:
    for cell, digit in move.digits.items():
        return f"{cell_name(cell)} is {digit}"
    pair = named(move.cells)
    return f"a border lies between {pair}" if move.borders else f"{pair} share a region"


def step(rule: Rule, move: Progress, because: Iterable[Cell], *premises: str | Reason) -> Step:
    """Each premise becomes a sentence, and the move a last one."""
    reasons = (Reason(each, ()) if isinstance(each, str) else each for each in premises)
    told = Reason.of(*reasons, Reason(f"so {conclusion(move)}", tuple(because)))
    return Step(rule, move, told.cells or move.cells, sentence(told.text))


def sharing(position: Position, pair: Border, cells: Iterable[Cell]) -> list[Reason]:
    """Which of the cells are known to share a region with either of the two neighbours."""
    others = sorted(set(cells).difference(pair))
    groups = ([end, *(c for c in others if position.is_joined(end, c))] for end in pair)
    return [Reason(f"{named(group)} share a region", (*group,)) for group in groups if group[1:]]


def a_digit(digit: int) -> str:
    return f"{'an' if digit == 8 else 'a'} {digit}"
