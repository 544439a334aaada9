"""A Chaos Construction's puzzle in a key."""

from collections.abc import Sequence
from dataclasses import replace

from akari.encode.board import cell_name, named_cell
from akari.encode.chaos.doubts import OWN, reread
from akari.encode.chaos.key import differences, quarter_turns
from akari.results.board import BoardResult, cells_of
from akari.results.puzzles import chaos_of, with_chaos

MAX_EXCUSED_CLUES = 4  # it has few, and a sheet that is all in doubt must not match any puzzle


def match(sheet: BoardResult, puzzles: Sequence[BoardResult]) -> BoardResult | None:
    """The key settles the doubts that it overrules, unless they touch the player's work too."""
    (seen, progress), doubtful = chaos_of(sheet), cells_of(doubt.cell for doubt in sheet.doubts)
    fits = [
        (wrong, original, turned)
        for original in puzzles
        if original.width == sheet.width
        for turned in quarter_turns(chaos_of(original)[0])
        if len(wrong := differences(seen, turned)) <= MAX_EXCUSED_CLUES
        and all(cells.intersection(doubtful) for cells in wrong)
    ]
    if not fits:
        return None
    wrong, original, turned = min(fits, key=lambda fit: len(fit[0]))
    is_certain = original.sure and all(fit[2] == turned for fit in fits)
    overruled = {cell_name(cell) for cells in wrong for cell in cells if is_certain}
    doubts = [d for d in sheet.doubts if d.cell not in overruled or OWN in d.read + d.other]
    for doubt in doubts:
        if doubt.cell in overruled and OWN not in doubt.read:  # It is no print, so it is theirs.
            _, progress = reread(turned, progress, named_cell(doubt.cell), doubt.other)
    as_set = replace(sheet, doubts=doubts, key=original.number)
    return with_chaos(as_set, turned, progress.beyond(turned))
