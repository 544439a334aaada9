"""Chaos Construction's entry in the registry."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from akari.encode.chaos.puzzle import Puzzle
from akari.kinds.chaos import check, marking, mend, printed, solve, terminal, text
from akari.kinds.kind import Kind
from akari.options import Options

if TYPE_CHECKING:
    from akari.kinds.decision import Decision
    from akari.vision.cells.reader import CellReader
    from akari.vision.reading import Reading


def _reader() -> CellReader:
    from akari.vision.cells.chaos.cells import READER

    return READER


def _decide(reading: Reading[Any], options: Options) -> Decision | None:
    from akari.kinds.chaos.decide import decide  # text must not pay for importing OpenCV

    return decide(reading, options)


KIND = Kind(
    name="chaos",
    puzzle=Puzzle,
    claims=text.claims,
    find_in_text=text.find_in_text,
    json_key="puzzle",
    from_json=text.from_json,
    reader=_reader,
    decide=_decide,
    mend=mend.mend,
    tasks={"read": solve.read, "solve": solve.solve, "check": check.check, "hint": check.hint},
    match=marking.match,
    printed=printed.printed,
    write=text.write,
    lines=terminal.lines,
    conflict="The clues in these cells cannot all be met: {}.",
    unfinished="No mistakes so far, but it is not finished.",
)
