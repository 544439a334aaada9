"""Plain Akari's entry in the registry."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from akari.encode.board import Board
from akari.kinds.kind import Kind, deferred
from akari.kinds.lightup import marking, mend, solve, terminal, text

if TYPE_CHECKING:
    from akari.vision.cells.reader import CellReader


def _reader() -> CellReader:
    from akari.vision.cells.lightup import READER

    return READER


_later = partial(deferred, "akari.kinds.lightup")

KIND = Kind(
    name="akari",
    puzzle=Board,
    claims=lambda text: True,
    find_in_text=text.find_in_text,
    json_key="grid",
    from_json=text.from_json,
    reader=_reader,
    decide=_later("decide.decide"),
    mend=mend.mend,
    tasks={
        "read": marking.heeding_crosses(solve.read),
        "solve": marking.heeding_crosses(solve.solve),
        "check": marking.heeding_crosses(_later("check.check")),
        "hint": marking.heeding_crosses(_later("hint.hint")),
    },
    match=marking.match,
    printed=_later("printed.printed"),
    write=text.write,
    lines=terminal.lines,
    conflict="These clues and cells cannot all be met and lit: {}.",
    unfinished="No mistakes so far, but it is not finished.",
)
