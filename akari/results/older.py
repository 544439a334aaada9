"""JSON from an earlier release, or written by hand, lifted to today's form before it is checked."""

from collections.abc import Mapping
from typing import Any

from akari.encode.chaos.edits import is_value

_CHAOS_WORDS = {  # in the order in which they are replaced
    "no digit": ".", "a printed arrow": "arrow", "a printed king": "king", "a printed": "printed",
    "your": "own", " on the": "", " and": "", ", ": "+", " ": "-",
}  # fmt: skip


def lifted(result: Any) -> Any:
    """Whatever is malformed is left for the check to name."""
    if not isinstance(result, Mapping):
        return result
    result = _without_nulls(result if "boards" in result else {"boards": [result]})
    if "notes" not in result and isinstance(warnings := result.get("warnings"), list):
        result["notes"] = [{"code": "other", "message": warning} for warning in warnings]
    if isinstance(boards := result.get("boards"), list | tuple):
        result["boards"] = [_board(each) if isinstance(each, Mapping) else each for each in boards]
    return result


def _board(stored: Mapping[str, Any]) -> dict[str, Any]:
    board = _without_nulls(stored)
    if isinstance(board.get("grid"), str):
        board["grid"] = [board["grid"]]
    if "unsure" not in board and board.get("sure") is False:  # before there were reasons
        board["unsure"] = ["doubts" if board.get("doubts") else "edge"]
    if "puzzle" in board and isinstance(doubts := board.get("doubts"), list):
        board["doubts"] = list(map(_chaos_doubt, doubts))
    return board


def _chaos_doubt(stored: Any) -> Any:
    """At first it had only words, such as "your 6, no border below", and no chances."""
    if not isinstance(stored, Mapping) or stored.get("chances") is not None:
        return stored
    read, other = (_as_value(str(stored.get(name))) for name in ("read", "or"))
    if not (is_value(read) and isinstance(sure := stored.get("confidence", 0.5), int | float)):
        return stored
    rival = {other: round(1 - sure, 2)} if is_value(other) and other != read else {}
    return {**stored, "chances": {read: sure, **rival}}


def _as_value(words: str) -> str:
    for old, new in _CHAOS_WORDS.items():
        words = words.replace(old, new)
    return words


def _without_nulls(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Null is as good as missing, but for a "key", where it says that none matched."""
    return {name: value for name, value in stored.items() if value is not None or name == "key"}
