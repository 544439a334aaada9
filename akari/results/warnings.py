"""The notes on each board. They name no flag or button: each door adds its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from akari.encode.words import listed
from akari.results.board import BoardResult, Reason
from akari.results.notes import Note
from akari.results.summary import STATUSES

_ADVICE: dict[Reason, str] = {
    "edge": "It is not clear where the grid ends: check its size, or place its corners.",
    "fit": "The grid's lines could not be followed closely: lay the page flat.",
    "small": "The cells are very small: move closer, or zoom in.",
    "kind": "It may be another kind of puzzle, or none.",
    "hidden": "Some cells are hidden or strange: avoid glare, and keep the grid clear.",
    "doubts": "Some cells are hard to make out: zoom in or move closer, and avoid blur and glare.",
}


def notes_on(boards: Sequence[BoardResult]) -> Iterator[Note]:
    for board in boards:
        label = f"Board {board.number}: " * (len(boards) > 1)
        for note in (*_on_the_reading(board), *board._notes):
            yield replace(note, message=label + note.message, board=board.number, page=board.page)


def _on_the_reading(board: BoardResult) -> Iterator[Note]:
    if board.printed_answer:  # nobody asked about it
        return
    for fix in board.corrections:
        if fix.cell in board.doubtful:
            words = (
                f"{fix.cell} looked like {fix.seen}, but is taken as {fix.used} to fit the puzzle."
            )
            yield Note("corrected", words, cells=[fix.cell])
    if not board.sure:
        yield Note("unsure", " ".join(_why_unsure(board)), cells=board.doubtful)
    if board.status == "multiple" and "improper" not in board.unsure:
        yield Note(
            "several-solutions", "The puzzle has several solutions, so a clue may be missing."
        )


def _why_unsure(board: BoardResult) -> Iterator[str]:
    if board.unsure != ["improper"]:
        yield (
            "The reading is unsure" + ": compare the grid with the picture" * bool(board.page) + "."
        )
    if "cut" in board.unsure:
        where = f"at the {listed(board.open_sides)}" if board.open_sides else "at one side"
        yield f"The board may be cut off or covered {where}: get the whole grid in, with a margin."
    elif "improper" in board.unsure:
        flaw = STATUSES[board.status] if board.status else "no solution, or several"
        yield (
            f"As read, it has {flaw}. Perhaps only part of it shows, a cell was misread, "
            "it has other rules, or it is a misprint."
        )
    said = {"doubts"} if "hidden" in board.unsure else set()
    yield from (_ADVICE[each] for each in board.unsure if each in _ADVICE.keys() - said)
