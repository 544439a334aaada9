"""The doubts that the user's edits to a Chaos Construction have settled."""

from collections.abc import Mapping
from dataclasses import replace

from akari.encode.board import Cell
from akari.encode.chaos.doubts import reread
from akari.encode.chaos.puzzle import Puzzle
from akari.errors import UsageError
from akari.found import Found
from akari.kinds.chaos.solve import progress_of


def mend(found: Found[Puzzle], symbols: Mapping[Cell, str]) -> Found[Puzzle]:
    """A doubt is settled if its cell no longer holds what was read."""
    if symbols:
        raise UsageError(
            "Single cells can be set only in an Akari. "
            "For a Chaos Construction, edit its JSON and give that as the reading."
        )
    now = found.puzzle, progress_of(found)
    doubts = tuple(doubt for doubt in found.doubts if reread(*now, doubt.cell, doubt.read) == now)
    settled = ("doubts", "hidden") if found.doubts and not doubts else ()
    reasons = tuple(reason for reason in found.unsure if reason.code not in settled)
    return replace(found, doubts=doubts, unsure=reasons)
