"""How a long input tells its caller how far it has come."""

from collections.abc import Callable, Collection, Iterator
from typing import Literal, TypeVar

Item = TypeVar("Item")
Unit = Literal["page", "board"]
Progress = Callable[[Unit, int, int], None]
"""Called as each page is about to be read, or board answered: with its place, and their number."""


def silent(unit: Unit, place: int, total: int) -> None:
    """The Progress that shows nothing."""


def tracked(items: Collection[Item], unit: Unit, progress: Progress) -> Iterator[Item]:
    for place, item in enumerate(items, 1):
        progress(unit, place, len(items))
        yield item
