"""The kinds of puzzle, and what can be asked of each.

A new kind is a module here with an entry in KINDS, and its name in `options.KindName`.
vision/kinds.py says how a kind is read from a picture, and service/looks.py how it is printed.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from akari.encode.board import Board
from akari.encode.chaos.puzzle import Puzzle
from akari.found import Findings, Found
from akari.kinds.answer import Answer, Task
from akari.kinds.chaos import tasks as chaos
from akari.kinds.lightup import check as coaching
from akari.kinds.lightup import solve as lightup
from akari.options import Options
from akari.results import BoardResult

__all__ = ["KINDS", "Task", "answer_task", "kind_of_text"]


@dataclass(frozen=True)
class Kind:
    puzzle: type
    claims: Callable[[str], bool]
    """Whether a text is meant as this kind."""
    find_in_text: Callable[[str, Options], Findings]
    write: Callable[[BoardResult, str], tuple[str, list[str]]]
    """The board as text in a format, and warnings on what that loses."""
    tasks: Mapping[Task, Callable[[Found[Any], Options], Answer]]


# A text goes to the first kind that claims it, so plain Akari, which takes any, stays last.
KINDS: Mapping[str, Kind] = {
    "chaos": Kind(
        Puzzle,
        chaos.claims,
        chaos.find_in_text,
        chaos.write,
        {"read": chaos.read, "solve": chaos.solve, "check": chaos.check, "hint": chaos.hint},
    ),
    "akari": Kind(
        Board,
        lambda text: True,
        lightup.find_in_text,
        lightup.write,
        {
            "read": lightup.read,
            "solve": lightup.solve,
            "check": coaching.check,
            "hint": coaching.hint,
        },
    ),
}


def kind_of_text(text: str, options: Options) -> Kind:
    if options.kind:
        return KINDS[options.kind]
    return next(kind for kind in KINDS.values() if kind.claims(text))


def answer_task(task: Task, found: Found[Any], options: Options) -> Answer:
    kind = next(kind for kind in KINDS.values() if isinstance(found.puzzle, kind.puzzle))
    return kind.tasks[task](found, options)
