"""Exit statuses. A run ends with the highest over its inputs."""

from enum import IntEnum

from akari import AkariError, BoardResult, Result, UsageError
from akari.options import Task


class Exit(IntEnum):
    DONE = 0
    NO = 1
    USAGE = 2
    UNREADABLE = 3
    OUT_OF_TIME = 4
    INTERRUPTED = 130


_OF_STATUS = {"none": Exit.NO, "timeout": Exit.OUT_OF_TIME}


def exit_of_result(task: Task, result: Result) -> Exit:
    """A check cannot say that all is right while a board may have been missed."""
    whole = Exit.NO if task == "check" and not result.complete else Exit.DONE
    boards = (board for board in result.boards if not board.printed_answer)
    return max([whole, *(_of_board(task, board) for board in boards)])


def _of_board(task: Task, board: BoardResult) -> Exit:
    if board.status in _OF_STATUS:
        return _OF_STATUS[board.status]
    if task in ("check", "hint") and board.verdict != "solved" and not board.steps:
        return Exit.NO
    return Exit.DONE


def exit_of_error(error: AkariError) -> Exit:
    return Exit.USAGE if isinstance(error, UsageError) else Exit.UNREADABLE
