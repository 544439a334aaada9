"""A check of a filled grid against the rules. It shares no code with the solver, on purpose."""

import re
from collections.abc import Sequence

_PLAIN = str.maketrans("01234?x", "######.")
_CLUE = re.compile("[0-4]")
_TWO_BULBS = re.compile(r"\*\.*\*")


def broken_rule(rows: Sequence[str]) -> str | None:
    """A rule that the grid's bulbs break, in words; None if they solve it."""
    width = len(rows[0]) + 2
    framed = "#" * width + "".join([f"#{row}#" for row in rows]) + "#" * width
    across = framed.translate(_PLAIN)
    down = _transposed(across, width)
    if _TWO_BULBS.search(across) or _TWO_BULBS.search(down):
        return "two bulbs see each other"
    lit_down = _transposed(_with_light(down), len(rows) + 2)
    if (".", ".") in zip(_with_light(across), lit_down, strict=True):
        return "a cell is not lit"
    for clue in _CLUE.finditer(framed):
        at = clue.start()
        beside = framed[at - width] + framed[at - 1] + framed[at + 1] + framed[at + width]
        if beside.count("*") != int(clue.group()):
            return "a clue has the wrong number of bulbs"
    return None


def _transposed(text: str, width: int) -> str:
    return "".join([text[col::width] for col in range(width)])


def _with_light(text: str) -> str:
    return "#".join(["*" * len(run) if "*" in run else run for run in text.split("#")])
