"""Exit statuses. A run ends with the highest over its inputs."""

from enum import IntEnum

from akari import AkariError, Result, UsageError


class Exit(IntEnum):
    DONE = 0
    NO = 1
    USAGE = 2
    UNREADABLE = 3
    OUT_OF_TIME = 4
    INTERRUPTED = 130


_OF_STATUS = {"none": Exit.NO, "timeout": Exit.OUT_OF_TIME}


def exit_of_result(result: Result) -> Exit:
    return max(_OF_STATUS.get(board.status or "", Exit.DONE) for board in result.boards)


def exit_of_error(error: AkariError) -> Exit:
    return Exit.USAGE if isinstance(error, UsageError) else Exit.UNREADABLE
