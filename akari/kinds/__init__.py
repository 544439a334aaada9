"""What can be asked of each kind of puzzle.

A kind is a table of tasks, entered in KINDS under its puzzle's type.
A task is one more entry in the table of each kind that can do it.
"""

from collections.abc import Callable, Mapping
from typing import Any

from akari.found import Found
from akari.kinds import coaching, lightup
from akari.kinds.answer import Answer, Task
from akari.options import Options
from encode.board import Board

__all__ = ["Task", "answer_task"]

KINDS: Mapping[type, Mapping[Task, Callable[[Found[Any], Options], Answer]]] = {
    Board: {
        "read": lightup.read,
        "solve": lightup.solve,
        "check": coaching.check,
        "hint": coaching.hint,
    },
}


def answer_task(task: Task, found: Found[Any], options: Options) -> Answer:
    return KINDS[type(found.puzzle)][task](found, options)
