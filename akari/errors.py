"""One error for each cause. Its message names the cause and says what to try."""

from typing import ClassVar, Self


class AkariError(Exception):
    """An input or an option that cannot be used. `code` is the cause, as JSON names it."""

    code: ClassVar[str] = "crashed"

    def __init__(self, message: str, *, option: str | None = None) -> None:
        """`option` is the keyword of one that would help. Each door has its own name for it."""
        super().__init__(message)
        self.message, self.option = message, option

    def labelled(self, label: str) -> Self:
        """The same error, with these words before it."""
        return type(self)(label + self.message, option=self.option)


class NotFoundError(AkariError):
    """The file, page or board does not exist, or cannot be opened."""

    code = "not-found"


class UnsupportedError(AkariError):
    """The bytes are neither a known kind of picture nor text."""

    code = "unsupported"


class DamagedError(AkariError):
    """The file is empty, cut short, corrupt or locked."""

    code = "damaged"


class TooLargeError(AkariError):
    """The input passes one of the limits."""

    code = "too-large"


class NoBoardError(AkariError):
    """The picture opens, but shows no board."""

    code = "no-board"


class BadTextError(AkariError):
    """The text is not a puzzle."""

    code = "bad-text"


class CrashedError(AkariError):
    """The fault is in this program, not in the input."""

    code = "crashed"


class UsageError(AkariError):
    """An option is wrong, or does not fit the input."""

    code = "usage"


def crashed(error: Exception) -> CrashedError:
    return CrashedError(
        f"Something went wrong in akari itself ({type(error).__name__}: {error}). "
        "Please report this, with the input."
    )
