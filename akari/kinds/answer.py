"""What a task gives back for one puzzle, of whatever kind."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from akari.results import BoardResult

if TYPE_CHECKING:
    from vision.overlay import Drawable

Task = Literal["read", "solve", "check", "hint"]


@dataclass(frozen=True)
class Answer:
    board: BoardResult
    draw: Callable[[], Drawable]
    """Says what to draw. It is called only if a picture is wanted, and must pickle."""
    warnings: Sequence[str] = ()
