"""A Chaos Construction's puzzle in a key."""

from collections.abc import Sequence
from dataclasses import replace

from akari.encode.chaos.chances import SURE_PART, given_the_print
from akari.encode.chaos.edits import edited
from akari.encode.chaos.key import differences, quarter_turns
from akari.encode.chaos.position import Position
from akari.kinds.chaos.doubts import doubt_of
from akari.results.board import BoardResult, cells_of
from akari.results.puzzles import chaos_of, with_chaos

MAX_EXCUSED_CLUES = 4  # it has few, and a sheet that is all in doubt must not match any puzzle


def match(sheet: BoardResult, puzzles: Sequence[BoardResult]) -> BoardResult | None:
    """A key that is sure settles every doubt about the print."""
    seen, doubtful = chaos_of(sheet), cells_of(doubt.cell for doubt in sheet.doubts)
    fits = [
        (len(wrong), original, turned)
        for original in puzzles
        if original.width == sheet.width
        for turned in quarter_turns(chaos_of(original).puzzle)
        if len(wrong := differences(seen.puzzle, turned)) <= MAX_EXCUSED_CLUES
        and all(cells.intersection(doubtful) for cells in wrong)
    ]
    if not fits:
        return None
    _, original, turned = min(fits, key=lambda fit: fit[0])
    position, doubts = Position(turned, seen.progress.beyond(turned)), sheet.doubts
    if original.sure and all(fit[2] == turned for fit in fits):
        doubts = []
        for cell, doubt in zip(doubtful, sheet.doubts, strict=True):
            if chances := given_the_print(position, cell, doubt.chances):
                value, chance = next(iter(chances.items()))
                position = edited(position, cell, value)
                doubts += [doubt_of(cell, chance, chances)] * (chance < SURE_PART)
    return with_chaos(replace(sheet, doubts=doubts, key=original.number), position)
