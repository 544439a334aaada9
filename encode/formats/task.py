"""Task strings of puzzle-light-up.com: the cells of a Tatham game ID, without its size."""

import re
from math import isqrt

from akari.encode.formats.parsed import Parsed, Size, checked_size
from akari.encode.formats.tatham_id import count_cells, described
from akari.errors import BadTextError

_TASK = re.compile(r"\btask\s{0,9}=\s{0,9}['\"]([^'\"]*)")
_WHOLE_LINK = "If it is the end of a puzz.link link, give the whole link."


def read(text: str, size: Size | None) -> Parsed:
    """The text is the string alone, or the source of its page."""
    match = _TASK.search(text)
    task = match[1] if match else text.strip()
    sides = [re.search(rf"puzzle{side}\W{{1,9}}([0-9]+)", text) for side in ("Width", "Height")]
    if sides[0] and sides[1]:
        size = checked_size(sides[0][1], sides[1][1])
    if size:
        return Parsed("task", [described(task, size)])
    count = count_cells(task)
    side = isqrt(count)
    if side * side != count:
        raise BadTextError(
            f"As a task string this has {count} cells, which make no square. Give its size, "
            f"or put WxH: in front of it. {_WHOLE_LINK}",
            option="size",
        )
    warning = (
        f"The text is read as a task string, which holds no size, and taken as {side}x{side}. "
        "If that is wrong, give its size." + ("" if match or "B" in task else f" {_WHOLE_LINK}")
    )
    return Parsed("task", [described(task, checked_size(str(side), str(side)))], [warning])
