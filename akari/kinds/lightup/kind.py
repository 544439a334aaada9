"""Plain Akari's entry in the registry."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from akari.encode.board import Board
from akari.kinds.kind import Kind
from akari.kinds.lightup import check, hint, marking, mend, printed, solve, terminal, text
from akari.options import Options

if TYPE_CHECKING:
    from akari.kinds.decision import Decision
    from akari.vision.cells.reader import CellReader
    from akari.vision.reading import Reading


def _reader() -> CellReader:
    from akari.vision.cells.lightup import READER

    return READER


def _decide(reading: Reading[Any], options: Options) -> Decision | None:
    from akari.kinds.lightup.decide import decide  # text must not pay for importing OpenCV

    return decide(reading, options)


KIND = Kind(
    name="akari",
    puzzle=Board,
    claims=lambda text: True,
    find_in_text=text.find_in_text,
    json_key="grid",
    from_json=text.from_json,
    reader=_reader,
    decide=_decide,
    mend=mend.mend,
    tasks={
        "read": marking.heeding_crosses(solve.read),
        "solve": marking.heeding_crosses(solve.solve),
        "check": marking.heeding_crosses(check.check),
        "hint": marking.heeding_crosses(hint.hint),
    },
    match=marking.match,
    printed=printed.printed,
    write=text.write,
    lines=terminal.lines,
    conflict="These clues and cells cannot all be met and lit: {}.",
    unfinished="No mistakes so far, but it is not finished.",
)
