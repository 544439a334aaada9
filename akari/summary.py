"""A result in a sentence or two, for a person. It never gives a solution away."""

from collections import Counter
from collections.abc import Sequence

from akari.encode.board import Board
from akari.encode.words import counted, listed, sentence
from akari.results import BoardResult, Repair, Score

MAX_NAMED = 4
STATUSES = {
    "unique": "one solution",
    "multiple": "several solutions",
    "none": "no solution",
    "timeout": "out of time",
}
_IN_A_COUNT = {
    None: "read",
    "unique": "with one solution",
    "multiple": "with several solutions",
    "none": "with no solution",
    "timeout": "out of time",
    "solved": "solved",
    "incomplete": "unfinished",
    "mistakes": "with mistakes",
}


def summary_of(boards: Sequence[BoardResult], complete: bool = True) -> str:
    outcome = _of_one(boards[0]) if len(boards) == 1 else _of_several(boards)
    caveats = [
        *_flaws(boards),
        *_doubts(boards),
        *["a board may have been missed"] * (not complete),
    ]
    return " ".join(map(sentence, [outcome, ", and ".join(caveats)] if caveats else [outcome]))


def is_broken(board: BoardResult) -> bool:
    """Whether a picture clearly shows a puzzle that does not have exactly one solution."""
    if board.page is None or not board.sure or board.status not in ("none", "multiple"):
        return False
    return len({Board(tuple(rows)).puzzle for rows in (board.grid, board.pictured) if rows}) < 2


def score_in_words(score: Score) -> str:
    return f"{score.right} right, {score.wrong} wrong, {score.missing} missing"


def repairs_in_words(repairs: Sequence[Repair]) -> str:
    things = {"#": "a plain wall", ".": "empty"}
    choices: dict[str, list[str]] = {}
    for repair in repairs:
        choices.setdefault(repair.cell, []).append(things.get(repair.to, f"a {repair.to}"))
    return "make " + ", or ".join(f"{cell} {listed(to, 'or')}" for cell, to in choices.items())


def _of_one(board: BoardResult) -> str:
    if board.is_unmatched:
        return "it is none of the key's puzzles"
    if board.verdict == "incomplete" and board.score and not board.score.right:
        return "no bulbs have been placed"
    if board.mistakes:
        certain = sum(mistake.sure for mistake in board.mistakes)
        if not certain:
            return "there may be a mistake, or the picture was misread"
        return f"there {'is' if certain == 1 else 'are'} {counted(certain, 'mistake')}"
    if board.verdict == "solved":
        return "solved, with no mistakes"
    if board.steps:
        hints = "here is a hint" if len(board.steps) == 1 else f"here are {len(board.steps)} steps"
        return f"no mistakes so far, and {hints}"
    if board.verdict:
        return "no mistakes so far, but it is not finished"
    return STATUSES[board.status] if board.status else "one board was read"


def _of_several(boards: Sequence[BoardResult]) -> str:
    counts = Counter(
        "not in the key" if board.is_unmatched else _IN_A_COUNT[board.verdict or board.status]
        for board in boards
    )
    if len(counts) == 1:
        return f"{counted(len(boards), 'board')}, all {next(iter(counts))}"
    parts = (f"{count} {words}" for words, count in counts.most_common())
    return f"{counted(len(boards), 'board')}: {listed(parts)}"


def _flaws(boards: Sequence[BoardResult]) -> list[str]:
    broken = [str(board.number) for board in boards if is_broken(board)]
    if len(boards) > 1:
        several = len(broken) > 1
        which = broken and f"board{'s' * several} {_few(broken)} {'are' if several else 'is'}"
        return [f"{which} broken as printed"] if broken else []
    flaws = ["the puzzle is broken as printed"] * len(broken)
    if repairs := boards[0].repairs:
        return [": ".join([*flaws, f"to mend it, {repairs_in_words(repairs)}"])]
    return flaws


def _doubts(boards: Sequence[BoardResult]) -> list[str]:
    unsure = [board for board in boards if not board.sure]
    if not unsure:
        return []
    if len(boards) > 1:
        numbers = _few([str(board.number) for board in unsure])
        return [f"the reading is unsure on board{'s' * (len(unsure) > 1)} {numbers}"]
    cells = [doubt.cell for doubt in unsure[0].doubts]
    return [f"the reading is unsure at {_few(cells)}" if cells else "the reading is unsure"]


def _few(names: list[str]) -> str:
    more = len(names) - MAX_NAMED + 1
    return listed(names if more <= 1 else [*names[: MAX_NAMED - 1], f"{more} more"])
