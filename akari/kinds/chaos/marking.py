"""A Chaos Construction's puzzle in a key."""

from collections.abc import Sequence
from dataclasses import replace

from akari.encode.chaos.key import differences, quarter_turns
from akari.encode.chaos.puzzle import Puzzle
from akari.found import Found

MAX_EXCUSED_CLUES = 4  # it has few, and a sheet that is all in doubt must not match any puzzle


def match(
    sheet: Found[Puzzle], puzzles: Sequence[Found[Puzzle]]
) -> tuple[int, Found[Puzzle]] | None:
    """A doubt may be about the player's digits too, so only one that the key overrules goes."""
    fits = [
        (wrong, original, turned)
        for original in puzzles
        if original.puzzle.size == sheet.puzzle.size
        for turned in quarter_turns(original.puzzle)
        if len(wrong := differences(sheet.puzzle, turned)) <= MAX_EXCUSED_CLUES
        and all(cells.intersection(sheet.flagged) for cells in wrong)
    ]
    if not fits:
        return None
    wrong, original, turned = min(fits, key=lambda fit: len(fit[0]))
    is_certain = original.sure and all(fit[2] == turned for fit in fits)
    overruled = set().union(*wrong) if is_certain else set()
    doubts = tuple(doubt for doubt in sheet.doubts if doubt.cell not in overruled)
    settled = ("edge", "kind", "improper", *["doubts"] * (not doubts)) if is_certain else ()
    reasons = tuple(reason for reason in sheet.unsure if reason.code not in settled)
    as_set = replace(sheet, puzzle=turned, doubts=doubts, corrections=(), unsure=reasons)
    return original.number, as_set
