"""All that a kind of puzzle must supply."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from akari.encode.board import Cell
from akari.found import Findings, Found
from akari.kinds import Task
from akari.kinds.answer import Answer
from akari.options import Options

if TYPE_CHECKING:
    from akari.kinds.decision import Decision
    from akari.kinds.printed import Printed
    from akari.vision.cells.reader import CellReader
    from akari.vision.reading import Reading


@dataclass(frozen=True)
class Kind:
    name: str
    puzzle: type
    """It has a `width` and a `height`."""
    claims: Callable[[str], bool]
    """Whether a text is meant as this kind."""
    find_in_text: Callable[[str, Options], Findings]
    json_key: str
    """The key of a board's JSON that holds the puzzle."""
    from_json: Callable[[Mapping[str, Any], Options], Found[Any]]
    """The puzzle and the player's work in a board's JSON. Raises BadTextError."""
    reader: Callable[[], CellReader]
    """How its cells are read in a picture. A function, since text must not import OpenCV."""
    decide: Callable[[Reading[Any], Options], Decision | None]
    """From a picture's probabilities to a puzzle; None if the grid is no such board after all."""
    mend: Callable[[Found[Any], Mapping[Cell, str]], Found[Any]]
    """Set these cells, if any, and drop the doubts that the user's edits have settled."""
    tasks: Mapping[Task, Callable[[Found[Any], Options], Answer]]
    match: Callable[[Found[Any], Sequence[Found[Any]]], tuple[int, Found[Any]] | None]
    """The number of the sheet's puzzle in a key, and the sheet with that one's clues."""
    printed: Callable[[Answer, Options], Printed]
    """What a booklet shows of a puzzle, from the answer that `solve` gave."""
    write: Callable[[Answer, str], tuple[str, list[str]]]
    """The board as text in a format, and warnings on what that loses."""
    lines: Callable[[Answer, bool, bool], list[str]]
    """The board to print, given whether that is on a terminal, and whether in colour."""
    conflict: str
    """The sentence for a puzzle with no solution, with {} for the cells."""
    unfinished: str
    """The sentence for work that has no mistake, but is not done."""


def deferred(package: str, name: str) -> Callable[..., Any]:
    """The package's "module.function", imported when it is called, so that text starts quickly."""
    module, function = name.split(".")
    return lambda *given: getattr(import_module(f"{package}.{module}"), function)(*given)
