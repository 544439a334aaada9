"""What the tables and the gallery say of a board, beyond its JSON."""

import math
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from akari import BoardResult
from akari.encode.formats import write_board
from akari.encode.hints.grade import grade
from akari.encode.sat import Deadline, OutOfTime
from akari.kinds import KINDS
from akari.results.puzzles import grid_of
from akari.results.summary import summary_of
from akari.service.batch.record import OUTCOMES, PRINTED_ANSWER, BoardFacts
from akari.service.batch.settings import digest

GRADING_SECONDS = 2.0
ID_HEX_DIGITS = 9


def facts_of(board: BoardResult, corrected: Sequence[BoardResult]) -> BoardFacts:
    puzzle, difficulty = grid_of(board).puzzle if board.grid else None, board.difficulty
    if puzzle and board.status == "unique" and not difficulty:
        with suppress(OutOfTime):
            difficulty = grade(puzzle, Deadline(GRADING_SECONDS))
    return BoardFacts(
        outcome=outcome_of(board),
        summary=summary_of([board]),
        # The letter keeps a spreadsheet from taking it for a number.
        puzzle=f"p{digest(KINDS[board.kind].puzzle_id(board))[:ID_HEX_DIGITS]}",
        difficulty=difficulty,
        link=write_board(puzzle, "pzpr-url") if puzzle else None,
        corrected=any(is_same_board(board, each) for each in corrected),
    )


def is_same_board(one: BoardResult, other: BoardResult) -> bool:
    """Of two readings of one input, which may number their boards differently."""
    if not (one.corners and other.corners):
        return one.number == other.number
    near = math.dist(one.corners[0], one.corners[2]) / 10
    return one.page == other.page and math.dist(one.corners[0], other.corners[0]) < near


def file_time(file: str) -> str | None:
    try:
        time = datetime.fromtimestamp(Path(file).stat().st_mtime)
        return time.astimezone().isoformat(timespec="seconds")
    except (OSError, ValueError, OverflowError):
        return None


def outcome_of(board: BoardResult) -> str:
    if board.printed_answer:
        return PRINTED_ANSWER
    if not board.sure:
        return "unsure"
    if board.is_unmatched:
        return "unmatched"
    outcome = board.verdict or board.status
    return str(outcome) if outcome in OUTCOMES else "solved"
