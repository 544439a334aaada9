"""What a booklet needs of one puzzle, of whatever kind."""

from collections.abc import Sequence
from dataclasses import dataclass

from akari.vision.booklet.shapes import Figure


@dataclass(frozen=True)
class Printed:
    puzzle: Figure
    solution: Figure | None
    note: str
    """Beside its number: its grade, or what else a solver must know."""
    rules: Sequence[str]
    """A paragraph each. A booklet gives each once."""
