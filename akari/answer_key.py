"""Marking against a key: the puzzles that were set, which a sheet must be one of."""

from collections.abc import Iterator
from dataclasses import replace

from akari.encode.words import listed
from akari.kinds import KINDS
from akari.results.board import BoardResult, noted
from akari.results.notes import Note
from akari.results.result import Result

NO_MATCH = "It is none of the key's puzzles, so it is not marked."
PERHAPS_MISREAD = " If it should be one, correct the reading."
OF_THE_WORK = ("small", "hidden")
"""The reasons for doubt that a key cannot settle, since they may touch the player's work."""


def as_set(sheet: BoardResult, key: Result) -> tuple[BoardResult, bool]:
    """The player's work on the print of its puzzle, and whether that print is beyond doubt."""
    puzzles = [each for each in key.boards if each.kind == sheet.kind and not each.printed_answer]
    matched = KINDS[sheet.kind].match(sheet, puzzles)
    if matched is None:
        note = Note("unmatched", NO_MATCH + PERHAPS_MISREAD * bool(sheet.page))
        return noted(replace(sheet, _has_key=True), note), False
    if is_known := next(each for each in puzzles if each.number == matched.key).sure:
        reasons = [reason for reason in matched.unsure if reason in OF_THE_WORK]
        matched = replace(matched, unsure=reasons, open_sides=[])
    return replace(matched, _has_key=True), is_known


def notes_on_key(key: Result) -> Iterator[Note]:
    if not key.complete:
        yield Note("key-unsure", "A board of the key may have been missed.")
    if unsure := [str(b.number) for b in key.boards if not (b.sure or b.printed_answer)]:
        yield Note(
            "key-unsure",
            f"The key's reading is unsure on board {listed(unsure)}. "
            "Check it with `read`, and give that text as the key.",
        )
