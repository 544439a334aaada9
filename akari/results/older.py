"""JSON from an earlier release, or written by hand, lifted to today's form before it is checked."""

from collections.abc import Mapping
from typing import Any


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
    return board


def _without_nulls(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Null is as good as missing, but for a "key", where it says that none matched."""
    return {name: value for name, value in stored.items() if value is not None or name == "key"}
