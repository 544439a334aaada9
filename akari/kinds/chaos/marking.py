"""A Chaos Construction's puzzle in a key."""

from collections.abc import Sequence
from dataclasses import replace

from akari.encode.chaos.doubts import OWN, reread
from akari.encode.chaos.key import differences, quarter_turns
from akari.encode.chaos.puzzle import Puzzle
from akari.found import Found
from akari.kinds.chaos.solve import progress_of

MAX_EXCUSED_CLUES = 4  # it has few, and a sheet that is all in doubt must not match any puzzle


def match(
    sheet: Found[Puzzle], puzzles: Sequence[Found[Puzzle]]
) -> tuple[int, Found[Puzzle]] | None:
    """The key settles the doubts that it overrules, unless they touch the player's work too."""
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
    doubts = tuple(d for d in sheet.doubts if d.cell not in overruled or OWN in d.read + d.other)
    progress = progress_of(sheet)
    for doubt in doubts:
        if doubt.cell in overruled and OWN not in doubt.read:  # It is no print, so it is theirs.
            _, progress = reread(turned, progress, doubt.cell, doubt.other)
    work = progress.beyond(turned) if progress else sheet.work
    settled = ("edge", "kind", "improper", *["doubts"] * (not doubts)) if is_certain else ()
    reasons = tuple(reason for reason in sheet.unsure if reason.code not in settled)
    as_set = replace(sheet, puzzle=turned, work=work, doubts=doubts, unsure=reasons)
    return original.number, as_set
