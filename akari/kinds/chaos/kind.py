"""Chaos Construction's entry in the registry."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from akari.encode.chaos.puzzle import Puzzle
from akari.kinds.chaos import text
from akari.kinds.kind import Kind, deferred

if TYPE_CHECKING:
    from akari.vision.cells.reader import CellReader


def _reader() -> CellReader:
    from akari.vision.cells.chaos.cells import READER

    return READER


_later = partial(deferred, "akari.kinds.chaos")

KIND = Kind(
    name="chaos",
    puzzle=Puzzle,
    claims=text.claims,
    find_in_text=text.find_in_text,
    json_key="puzzle",
    from_json=text.from_json,
    reader=_reader,
    decide=_later("decide.decide"),
    mend=_later("mend.mend"),
    tasks={
        "read": _later("solve.read"),
        "solve": _later("solve.solve"),
        "check": _later("check.check"),
        "hint": _later("check.hint"),
    },
    match=_later("marking.match"),
    printed=_later("printed.printed"),
    write=text.write,
    lines=_later("terminal.lines"),
    conflict="The clues in these cells cannot all be met: {}.",
    unfinished="No mistakes so far, but it is not finished.",
)
