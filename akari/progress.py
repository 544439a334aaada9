"""How a long input tells its caller how far it has come."""

from collections.abc import Callable
from typing import Literal

Unit = Literal["page", "board"]
OnProgress = Callable[[Unit, int, int], None]
"""Called as each page is about to be read, or board answered: with its place, and their number."""


def silent(unit: Unit, place: int, total: int) -> None:
    """Show nothing."""
