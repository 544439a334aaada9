"""Chaos Construction's entry in the registry."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from akari.encode.chaos.puzzle import Puzzle
from akari.kinds.chaos import marking, printed, tasks, terminal
from akari.kinds.kind import Kind
from akari.options import Options

if TYPE_CHECKING:
    from akari.kinds.decision import Decision
    from akari.vision.reading import Reading


def _decide(reading: Reading[Any], options: Options) -> Decision | None:
    from akari.kinds.chaos.decide import decide  # text must not pay for importing OpenCV

    return decide(reading, options)


KIND = Kind(
    name="chaos",
    puzzle=Puzzle,
    claims=tasks.claims,
    find_in_text=tasks.find_in_text,
    json_key="puzzle",
    from_json=tasks.from_json,
    decide=_decide,
    mend=tasks.mend,
    tasks={"read": tasks.read, "solve": tasks.solve, "check": tasks.check, "hint": tasks.hint},
    match=marking.match,
    printed=printed.printed,
    write=tasks.write,
    lines=terminal.lines,
    conflict="The clues in these cells cannot all be met: {}.",
    unfinished="It is not filled in.",
)
