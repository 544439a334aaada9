"""One deduction, and the rules that it can follow."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.progress import Progress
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
    """A clause that can follow "because", and the cells that it speaks of."""

    text: str
    cells: tuple[Cell, ...]


def conclusion(move: Progress) -> str:
    for cell, digit in move.digits.items():
        return f"{cell_name(cell)} is {digit}"
    pair = named(move.cells)
    return f"a border lies between {pair}" if move.borders else f"{pair} share a region"


def step(rule: Rule, move: Progress, because: Iterable[Cell], *premises: str) -> Step:
    """Each premise becomes a sentence, and the move a last one."""
    message = " ".join(map(sentence, (*premises, f"so {conclusion(move)}")))
    return Step(rule, move, tuple(sorted(set(because))) or move.cells, message)
