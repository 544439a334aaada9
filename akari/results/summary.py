"""A result in a sentence or two, for a person. It never gives a solution away."""

from collections import Counter
from collections.abc import Sequence

from akari.encode.words import counted, listed, sentence
from akari.results.board import BoardResult, Repair, Score
from akari.results.mistakes import certain_count
from akari.results.puzzles import is_print_edited

MAX_NAMED = 4
STATUSES = {
    "unique": "one solution",
    "multiple": "several solutions",
    "none": "no solution",
    "timeout": "out of time",
}
_VERDICTS = {"solved": "solved", "incomplete": "unfinished", "mistakes": "with mistakes"}


def summary_of(boards: Sequence[BoardResult], complete: bool = True) -> str:
    boards = [board for board in boards if not board.printed_answer] or boards
    if not boards:
        return "No board was read."
    outcome = _of_one(boards[0]) if len(boards) == 1 else _of_several(boards)
    caveats = [
        *_flaws(boards),
        *_doubts(boards),
        *["a board may have been missed"] * (not complete),
    ]
    return " ".join(map(sentence, [outcome, ", and ".join(caveats)] if caveats else [outcome]))


def status_in_words(board: BoardResult) -> str:
    """Nobody is told flatly that their puzzle is broken, when the reading may be."""
    assert board.status
    is_suspect = board.status in ("none", "multiple") and not board.sure
    return STATUSES[board.status] + " as read" * is_suspect


def is_broken(board: BoardResult) -> bool:
    """Whether a picture is known to show a puzzle that does not have exactly one solution."""
    if board.page is None or not board.sure or board.status not in ("none", "multiple"):
        return False
    return not is_print_edited(board)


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
    if board.verdict == "incomplete" and board.grid and board.score and not board.score.right:
        return "no bulbs have been placed"
    if board.mistakes:
        certain = certain_count(board.mistakes)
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
    if board.printed_answer:
        return "it is the printed answer"
    return status_in_words(board) if board.status else "one board was read"


def _of_several(boards: Sequence[BoardResult]) -> str:
    counts = Counter(map(_in_a_count, boards))
    if len(counts) == 1:
        return f"{counted(len(boards), 'board')}, all {next(iter(counts))}"
    parts = (f"{count} {words}" for words, count in counts.most_common())
    return f"{counted(len(boards), 'board')}: {listed(parts)}"


def _in_a_count(board: BoardResult) -> str:
    if board.is_unmatched:
        return "not in the key"
    if board.verdict:
        return _VERDICTS[board.verdict]
    if board.status:
        return "with " * (board.status != "timeout") + status_in_words(board)
    return "read"


def _flaws(boards: Sequence[BoardResult]) -> list[str]:
    broken = [str(board.number) for board in boards if is_broken(board)]
    if len(boards) > 1:
        several = len(broken) > 1
        which = broken and f"board{'s' * several} {_few(broken)} {'are' if several else 'is'}"
        return [f"{which} broken as printed"] if broken else []
    flaws = ["the puzzle is broken as printed"] * len(broken)
    if repairs := boards[0].repairs:
        lead = "to mend it" if boards[0].sure else "if that is a misprint"
        return [": ".join([*flaws, f"{lead}, {repairs_in_words(repairs)}"])]
    return flaws


def _doubts(boards: Sequence[BoardResult]) -> list[str]:
    unsure = [board for board in boards if not board.sure]
    if not unsure:
        return []
    if len(boards) > 1:
        numbers = _few([str(board.number) for board in unsure])
        return [f"the reading is unsure on board{'s' * (len(unsure) > 1)} {numbers}"]
    if {"cut", "improper"} & set(unsure[0].unsure):
        return ["the reading is unsure: perhaps only part of the board shows"]
    cells = unsure[0].doubtful
    return [f"the reading is unsure at {_few(cells)}" if cells else "the reading is unsure"]


def _few(names: list[str]) -> str:
    more = len(names) - MAX_NAMED + 1
    return listed(names if more <= 1 else [*names[: MAX_NAMED - 1], f"{more} more"])
